#!/bin/sh
# Makes sure that the browser tests have a Chromium. $1 is the virtual environment's bin folder.
set -eu

for name in chromium chromium-browser google-chrome; do
    if command -v "$name" >/dev/null; then exit 0; fi
done

if [ "$(id -u)" != 0 ]; then
    "$1/playwright" install --only-shell chromium
elif grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
else
    "$1/playwright" install --with-deps --only-shell chromium
fi

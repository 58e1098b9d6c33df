#!/bin/sh
# Installs Debian's Firefox for tests/browser/test_firefox.py, unless there is one already.
set -eu

if command -v firefox-esr >/dev/null || command -v firefox >/dev/null; then exit 0; fi

as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq firefox-esr

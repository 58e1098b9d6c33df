"""Drives an installed Firefox through WebDriver BiDi, which needs no driver program.

Playwright wants a Firefox of its own, and its BiDi mode sends commands that ESR releases lack.
"""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.studio import free_port, wait_for

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.call("session.new", capabilities={})

    def call(self, method, **params):
        sent = next(self._ids)
        self._socket.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=60))).get("id") != sent:
            continue
        assert reply["type"] == "success", reply
        return reply["result"]

    def sign_in(self, person):
        for name, value in person.client.cookies.items():
            text = {"type": "string", "value": value}
            cookie = {"name": name, "value": text, "domain": person.client.base_url.host}
            self.call("storage.setCookie", cookie=cookie)

    def open(self, url):
        tab = Tab(self, self.call("browsingContext.create", type="tab")["context"])
        tab.call("browsingContext.navigate", url=url, wait="complete")
        return tab


class Tab:
    def __init__(self, browser, context):
        self._browser, self._context = browser, context

    def call(self, method, **params):
        return self._browser.call(method, context=self._context, **params)

    def evaluate(self, expression):
        target = {"context": self._context}
        reply = self._browser.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def expect(self, selector, property_name, expected):
        """Waits until the first match of the selector has that value."""
        expression = f"document.querySelector({json.dumps(selector)})?.{property_name}"
        deadline = time.monotonic() + 20
        while (found := self.evaluate(expression).get("value")) != expected:
            assert time.monotonic() < deadline, f"{expression} is {found!r}, not {expected!r}"
            time.sleep(0.05)

    def click(self, selector):
        self.call("browsingContext.activate")
        element = self.evaluate(f"document.querySelector({json.dumps(selector)})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *presses])

    def type(self, text):
        kinds = ("keyDown", "keyUp")
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in kinds])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", actions=[source])


@contextmanager
def launched(profile):
    port = free_port()
    command = [FIREFOX, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(port, process)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()

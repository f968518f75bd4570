"""Debian's Firefox and WebKit, driven by WebDriver commands.

Playwright drives only its own builds of these. Debian has no geckodriver either, so
Firefox is given the same commands through Marionette, which it has built in.
"""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

PATIENCE_SECONDS = 120
ARROW_UP, ARROW_DOWN, ARROW_LEFT, ARROW_RIGHT = "\ue013", "\ue015", "\ue012", "\ue014"

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_MARIONETTE = {
    "url": "WebDriver:Navigate",
    "execute/sync": "WebDriver:ExecuteScript",
    "actions": "WebDriver:PerformActions",
    "value": "WebDriver:ElementSendKeys",
    "window/rect": "WebDriver:SetWindowRect",
}
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}


class Tab:
    """A page. `send` takes a command's name, any element's ID, and its parameters."""

    def __init__(self, send):
        self.send = send

    def open(self, address, width=1200):
        self.send("window/rect", width=width, height=800)
        self.send("url", url=address)
        self.run("""window.faults = [];
          addEventListener("error", (event) => faults.push(event.message));
          addEventListener("unhandledrejection", (e) => faults.push(`${e.reason}`));""")
        self.settle()

    def run(self, script, *arguments):
        return self.send("execute/sync", script=script, args=arguments)

    def wait(self, expression):
        return until(lambda: self.run(f"return {expression}"), expression)

    def find(self, selector):
        return self.wait(f"document.querySelector({json.dumps(selector)})")

    def settle(self):
        self.find(".workspace:not([aria-busy])")

    def expect(self, selector, text):
        found = f"document.querySelector({json.dumps(selector)})?.textContent"
        self.wait(f"{found}?.includes({json.dumps(text)})")

    def click(self, selector):
        move = {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}
        press = [{"type": name, "button": 0} for name in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *press]}
        self.send("actions", actions=[mouse])

    def type(self, keys):
        strokes = [{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")]
        self.send("actions", actions=[{"type": "key", "id": "k", "actions": strokes}])

    def choose(self, selector, path):
        self.send("value", self.find(selector)[_ELEMENT], text=str(path))


def until(attempt, what):
    """Return the first true result, trying again while nothing answers."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise TimeoutError(what)


@contextmanager
def _running(words, environment=None):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, env=environment, **quiet) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def firefox(program, profile):
    (profile / "user.js").write_text(
        "".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in _FIREFOX_PREFERENCES.items()
        )
    )

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(name, element=None, **parameters):
        parameters |= {"id": element} if element else {}
        message = json.dumps([0, 0, _MARIONETTE.get(name, name), parameters])
        line.sendall(f"{len(message)}:{message}".encode())
        _type, _number, error, result = receive()
        assert not error, error
        return result.get("value")

    words = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with _running(words):
        port = until((profile / "MarionetteActivePort").read_text, "Firefox's port")
        with socket.create_connection(("127.0.0.1", int(port))) as line:
            stream = line.makefile("rb")
            receive()  # Its greeting.
            send("WebDriver:NewSession")
            yield Tab(send)


@contextmanager
def webkit(program, screen):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, parameters):
        response = client.post(path, json=parameters)
        assert response.is_success, response.text
        return response.json()["value"]

    def send(name, element=None, **parameters):
        path = f"element/{element}/{name}" if element else name
        return post(f"{session}/{path}", parameters)

    settings = {"timeout": PATIENCE_SECONDS, "trust_env": False}
    environment = screen | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # There is no GPU.
    with (
        _running([program, f"--port={port}"], environment),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", **settings) as client,
    ):
        started = until(lambda: post("session", {"capabilities": {}}), "WebKit")
        session = f"session/{started['sessionId']}"
        try:
            yield Tab(send)
        finally:
            client.delete(session)

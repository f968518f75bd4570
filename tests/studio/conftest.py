"""A studio on a free port of this machine, and a way to call it as the page does."""

import io
import json
import shlex
from base64 import b64decode
from contextlib import contextmanager
from threading import Thread

import httpx
import pytest
from browsing import settled
from PIL import Image, ImageDraw

from damier.studio.server import listen, new_server


class Studio:
    def __init__(self, port, client):
        self.port, self.client = port, client
        self.address = f"http://127.0.0.1:{port}"

    def reply(self, call, kind="maze", values=None, lang="en", **details):
        body = {"kind": kind, "values": values or {}, **details}
        response = self.client.post(f"/api/{call}", params={"lang": lang}, json=body)
        return json.loads(response.text.splitlines()[-1])

    def ask(self, *arguments, **details):
        reply = self.reply(*arguments, **details)
        assert "answer" in reply, reply
        return reply["answer"]

    def error(self, *arguments, **details):
        return self.reply(*arguments, **details)["error"]

    def file(self, *arguments, **details):
        answer = self.ask(*arguments, **details)
        return answer["name"], b64decode(answer["data"])

    def upload(self, name, content):
        response = self.client.post(
            "/api/upload", params={"name": name}, content=content
        )
        return json.loads(response.text.splitlines()[-1])["answer"]["token"]


@contextmanager
def _serving(port=0):
    with listen(port) as listener:
        server, port = new_server(listener), listener.getsockname()[1]
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        address = f"http://127.0.0.1:{port}"
        try:
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield Studio(port, client)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    """Give a context manager that runs a studio of a test's own."""
    return _serving


@pytest.fixture(scope="session")
def studio():
    with _serving() as running:
        yield running


@pytest.fixture
def visit(open_page, studio):
    """Open a path of the studio in Chromium, and wait until it is shown."""

    def load(path, address=studio.address, **settings):
        return settled(open_page(address + path, address, **settings))

    return load


@pytest.fixture
def picture():
    """Return a PNG of a dark disc."""

    def draw(colour="black"):
        image, file = Image.new("RGB", (120, 120), "white"), io.BytesIO()
        ImageDraw.Draw(image).ellipse([10, 10, 110, 110], colour)
        image.save(file, "PNG")
        return file.getvalue()

    return draw


@pytest.fixture
def run_shown(damier, tmp_path):
    """Run a command line that the studio shows, pipe included, in an empty folder."""

    def run(line):
        out = ""
        for part in line.split(" | damier "):
            ran = damier(*shlex.split(part.removeprefix("damier ")), stdin=out)
            assert ran.status == 0, ran.err
            out = ran.out
        return tmp_path

    return run

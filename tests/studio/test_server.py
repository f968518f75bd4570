import asyncio
import re
import signal
import subprocess
import sys
import webbrowser
from queue import Queue

import httpx
import pytest

from damier.studio import server


def test_it_keeps_off_the_default_loop_of_windows(monkeypatch):
    with server.listen(0) as listener, monkeypatch.context() as patch:
        config = server.new_server(listener).config
        patch.setattr(sys, "platform", "win32")
        factory = config.get_loop_factory()
    assert factory is asyncio.SelectorEventLoop


def test_it_listens_on_loopback_and_steps_past_a_taken_port(monkeypatch):
    with server.listen(0) as first:
        host, port = first.getsockname()
        monkeypatch.setattr(server, "USUAL_PORTS", [port])
        with server.listen() as second:
            assert host == second.getsockname()[0] == "127.0.0.1"
            assert second.getsockname()[1] != port


def test_a_taken_port_that_was_asked_for_is_one_line(damier, studio):
    run = damier("studio", "--port", studio.port, "--no-browser")
    assert run.status == 2
    assert run.err.startswith("damier: --port: ") and run.err.count("\n") == 1


def test_the_command_opens_the_page_in_its_language(damier, monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr("uvicorn.Server.run", lambda self, sockets: None)
    run = damier("studio", "--port", 0, "--lang", "fr")
    address = opened.get(timeout=30)
    assert address.endswith("/?lang=fr") and address in run.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_it_quietly_in_the_middle_of_long_work():
    words = [sys.executable, "-m", "damier", "studio", "--port", "0", "--no-browser"]
    values = {"size": "45", "book.count": "500", "book.difficulty": "hard"}
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http\S+", process.stderr.readline())[0]
            body = {"kind": "maze", "values": values}
            with httpx.stream(
                "POST", f"{address}api/pages", json=body, timeout=120, trust_env=False
            ) as response:
                lines = response.iter_lines()
                assert any("Making puzzles" in line for line in lines)
                process.send_signal(signal.SIGINT)
                assert process.wait(timeout=60) == 130
                assert all(line.startswith('{"progress"') for line in lines)
            assert process.stderr.read().count("\n") == 1
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/pipes/play", "text/html"),
        ("/static/views/play.js", "text/javascript"),
        ("/static/bold.ttf", "font/ttf"),
    ],
)
def test_the_pages_files_are_served(studio, path, media_type):
    assert studio.client.get(path).headers["content-type"].startswith(media_type)


def test_only_the_pages_files_are_served(studio):
    assert studio.client.get("/static/..%2Fserver.py").status_code == 404
    assert studio.client.post("/api/nothing", json={}).status_code == 404
    assert studio.client.post("/api/setup?lang=..", json={}).status_code == 404

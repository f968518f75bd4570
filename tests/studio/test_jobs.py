import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.studio import forms
from damier.studio.jobs import reply_lines


def reply(work, lang="en"):
    async def read():
        return [json.loads(line) async for line in reply_lines(work, lang, bool)]

    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, read()).result()


def test_an_error_names_its_field_in_the_pages_language():
    def work():
        raise OptionError("size", _("Easy"))

    assert reply(work, "fr")[-1] == {"error": {"text": "Facile", "field": "size"}}


def test_a_fault_is_logged_and_not_shown(caplog):
    assert "fault" in reply(lambda: {}["secret"])[-1]["error"]["text"]
    assert "KeyError" in caplog.text


def test_long_work_reports_lets_others_by_and_stops_when_left(serving, monkeypatch):
    stopped = Event()

    def endless(request):
        try:
            with task(_("Drawing"), 4) as work:
                work.advance(1)
                while not stopped.wait(0.01):
                    work.advance(0)
        finally:
            stopped.set()

    monkeypatch.setattr(forms, "setup", endless)
    with serving() as studio:
        with studio.client.stream("POST", "/api/setup", json={}) as response:
            lines = map(json.loads, response.iter_lines())
            assert {"progress": {"text": "Drawing", "share": 0.25}} in lines
            assert studio.ask("preview", "slide")["implied"]["size"] == "4x4"
            assert not stopped.is_set()
        assert stopped.wait(30)

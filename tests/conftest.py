"""Fixtures that all tests share."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from damier.cli.main import run
from damier.core.language import verbatim
from damier.kinds import KINDS, LISTINGS, Listing

settings.register_profile(
    "damier",
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("damier")

ROOT = Path(__file__).parent.parent
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """Keep tests out of the user's folders, and in English."""
    kernels = os.environ.get("NUMBA_CACHE_DIR", ROOT / ".kernel_cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", str(kernels))
        for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        patch.setenv("LANGUAGE", "en")
        yield


@pytest.fixture
def damier(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder: `damier("maze", "new").status`."""
    monkeypatch.chdir(tmp_path)

    def call(*words, stdin="", terminal=False):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
            patch.setattr(sys.stdout, "isatty", lambda: terminal)
            status = run([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def data():
    """Return the folder of outside puzzles with known answers."""
    folder = Path(os.environ.get("DAMIER_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no outside data: set DAMIER_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def program():
    """Find an installed program, or skip the test; in CI, fail it."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}")
        return path

    return find


@pytest.fixture(scope="session")
def screen(program):
    """Give the environment of a process whose windows open on a virtual screen."""
    words = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        yield {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        server.terminate()


@pytest.fixture
def fifth_kind(monkeypatch):
    """List the toy puzzle among the kinds, which is all that adding one takes."""
    monkeypatch.setitem(
        LISTINGS, "lamps", Listing("toy_puzzle", verbatim("Put lamps out."))
    )
    return KINDS["lamps"]


@pytest.fixture(scope="module")  # Playwright holds the event loop while it runs.
def browser(program):
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def open_page(browser):
    """Open an address. A console error fails, as does a request not `within` it."""
    from browsing import PATIENCE

    contexts, complaints = [], []

    def load(address, within=None, **settings):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | settings))
        page, own = contexts[-1].new_page(), within or address
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda line: line.type == "error" and complaints.append(line)
        )
        page.on("request", lambda sent: own in sent.url or complaints.append(sent))
        page.goto(address)
        return page

    yield load
    for context in contexts:
        context.close()
    assert complaints == []

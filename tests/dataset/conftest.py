import pytest


@pytest.fixture
def small_shards(monkeypatch):
    """Make a shard of a few hundred rows, so that small datasets have several."""
    monkeypatch.setattr("damier.dataset.build.SHARD_BYTES", 50_000)


@pytest.fixture(scope="session")
def content():
    """Return every file under a folder, hidden ones included, with its bytes."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }

import os

import pytest

from damier.core.errors import InputError
from damier.studio import uploads as module
from damier.studio.uploads import Uploads


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "damier" / "uploads"


def test_an_uploads_name_is_a_label_with_no_folder():
    uploads = Uploads()
    tokens = [uploads.add(name, b"1") for name in ("../up/a\n.txt", "C:\\b:é.txt")]
    for each in (uploads, Uploads()):
        sources = each.sources("/".join(tokens))
        assert [source.name for source in sources] == ["a.txt", "b:é.txt"]
        assert [(source.data, source.path) for source in sources] == [(b"1", None)] * 2


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_only_the_user_can_open_the_folder(folder):
    Uploads().add("a.png", b"1")
    assert folder.stat().st_mode & 0o077 == 0


def test_a_full_folder_drops_what_was_unused_for_longest(folder, monkeypatch):
    monkeypatch.setattr(module, "ROOM_BYTES", 500_000)
    tokens = [Uploads().add("a", name.encode()) for name in "ab"]
    for age, token in enumerate(tokens):
        os.utime(folder / token.partition(":")[0], (age, age))
    Uploads().sources(tokens[0])
    Uploads().add("a", b"c")
    assert len([*folder.iterdir()]) == 2 and Uploads().sources(tokens[0])
    with pytest.raises(InputError, match="choose it again"):
        Uploads().sources(tokens[1])


def test_a_damaged_copy_is_asked_for_again(folder):
    token = Uploads().add("a", b"whole")
    (kept,) = folder.iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    with pytest.raises(InputError, match="choose it again"):
        Uploads().sources(token)


def test_with_no_cache_folder_a_file_lasts_while_the_studio_runs(folder):
    folder.parent.write_text("in the way")
    uploads = Uploads()
    assert uploads.sources(uploads.add("a", b"1"))[0].data == b"1"

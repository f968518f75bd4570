"""What is replaced, what is removed, and what is put back."""

import errno
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from damier import DamierError
from damier.core.files import write_files
from damier.core.stamps import numbered_files


def snapshot(folder=Path()):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def series(path, count, text=b"old"):
    return numbered_files(path, dict.fromkeys(range(1, count + 1), text))


@pytest.mark.parametrize("suffix", [".svg", ".png", ".PNG"])
def test_a_series_replaces_only_its_own_files(damier, suffix):
    def make(count, seed=1):
        maze = damier("maze", "new", "--size", "3x3", "--seed", seed).out
        return damier("maze", "show", "-", "-o", f"a[1]{suffix}", stdin=maze * count)

    second = Path(f"a[1]-2{suffix}")
    second.write_text("mine")
    run = make(2)
    assert run.status == 2
    assert f"{second}: this would be replaced" in run.err
    assert snapshot() == {second.name: b"mine"}
    second.unlink()
    assert make(2).status == 0
    before = snapshot()
    assert make(2, seed=2).status == 0
    assert snapshot().keys() == before.keys()
    assert snapshot() != before
    if suffix == ".svg":
        assert ElementTree.parse(second).getroot().tag.endswith("svg")
    else:
        with Image.open(second) as picture:
            picture.verify()


@pytest.mark.parametrize("count", [1, 3, 11])
def test_nothing_is_left_of_a_longer_series(damier, count):
    maze = damier("maze", "new", "--size", "3x3").out
    words = ["maze", "show", "-", "-o", "a.svg"]
    damier(*words, stdin=maze * 12)
    assert "removed from an older series" in damier(*words, stdin=maze * count).err
    assert len(snapshot()) == count


def test_edited_renamed_named_and_read_files_are_the_users(tmp_path):
    path = tmp_path / "a.svg"
    write_files(series(path, 6) | series(tmp_path / "a-1.svg", 2))
    edited = tmp_path / "a-3.svg"
    edited.write_bytes(edited.read_bytes().replace(b"old", b"odd"))
    (tmp_path / "a-4.svg").rename(tmp_path / "a-40.svg")
    write_files({tmp_path / "a-7.svg": b"named"})
    write_files(series(path, 2), [tmp_path / "a-5.svg"])
    left = {"1", "2", "3", "40", "5", "7", "1-1", "1-2"}
    assert snapshot(tmp_path).keys() == {f"a-{number}.svg" for number in left}
    with pytest.raises(DamierError, match=r"a-3\.svg: this would be replaced"):
        write_files(series(path, 3))


def test_cut_pieces_replace_only_pieces(damier):
    Image.linear_gradient("L").save("photo.png")
    words = ["slide", "cut", "photo.png", "-o", "tiles", "--size"]
    assert damier(*words, "4x4").status == damier(*words, "2x2").status == 0
    assert snapshot(Path("tiles")).keys() == {f"tile-{n}.png" for n in range(4)}
    Image.new("L", (9, 9)).save("tiles/tile-5.png")
    before = snapshot(Path("tiles"))
    assert damier(*words, "3x3").status == 2
    assert snapshot(Path("tiles")) == before


def test_a_recipe_replaces_only_a_pdf_of_damier(damier):
    Path("a.toml").write_text('[[section]]\nkind = "maze"\ncount = 1\n')
    pdf = Path("a.pdf")
    pdf.write_bytes(b"%PDF-1.4 mine %%EOF")
    assert "a.pdf: this would be replaced" in damier("book", "a.toml").err
    assert b"mine" in pdf.read_bytes()
    assert damier("book", "a.toml", "-o", "a.pdf").status == 0
    assert damier("book", "a.toml").status == 0
    pdf.write_bytes(pdf.read_bytes() + b"an annotation\n%%EOF\n")
    assert damier("book", "a.toml").status == 2


@pytest.mark.parametrize("locked", ["key.pdf", "a-1.svg", "a-3.svg", "deck.pdf"])
@pytest.mark.parametrize(
    "error", [PermissionError(errno.EACCES, ""), KeyboardInterrupt()]
)
def test_an_open_file_changes_none(tmp_path, monkeypatch, locked, error):
    key, deck, path = (tmp_path / name for name in ("key.pdf", "deck.pdf", "a.svg"))
    write_files({key: b"old", deck: b"old"} | series(path, 4))
    os.utime(key, (1, 1))
    before = snapshot(tmp_path)

    def as_on_windows(call):
        def refuse(*paths):
            if any(Path(each).name == locked for each in paths):
                raise error
            return call(*paths)

        return refuse

    monkeypatch.setattr(os, "replace", as_on_windows(os.replace))
    monkeypatch.setattr(os, "unlink", as_on_windows(os.unlink))
    new = {key: b"new", tmp_path / "b.txt": b"new"} | series(path, 2, b"new")
    with pytest.raises((DamierError, KeyboardInterrupt)) as caught:
        write_files(new | {deck: b"new"})
    if isinstance(error, OSError):
        assert f"{locked}: cannot be replaced: close this file" in str(caught.value)
    assert snapshot(tmp_path) == before
    assert key.stat().st_mtime == 1

"""`--key`, which every `new` and `show` takes."""

import pypdfium2
import pytest

from damier.kinds import KINDS


def text_of(path):
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return " ".join(page.get_textpage().get_text_range() for page in pages)


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("hiding", [False, True])
def test_only_the_key_has_the_hints_and_the_secret(name, hiding, damier, tmp_path):
    sheet, key = tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    words = [f"--{KINDS[name].secrecy.option}", "Zebu"] * hiding
    words += ["--seed", "1", "--lang", "fr", "-o", str(sheet), "--key", str(key)]
    small = ["--size", "3"] * (name == "slide")
    assert damier(name, "new", *words, *small).status == 0
    assert "Indices" in text_of(key) and "Solution" in text_of(key)
    assert "zebu" not in "".join(text_of(sheet).split()).lower()
    assert ("Zebu" in text_of(key)) == (hiding and name != "pipes")  # Pipes draw it.


def test_a_puzzle_with_no_solution_has_no_key(damier, tmp_path):
    key = tmp_path / "key.pdf"
    run = damier("slide", "show", "2 1 3 0", "--key", str(key))
    assert run.status == 2 and "no solution to print" in run.err
    assert not key.exists()


@pytest.mark.parametrize("name", ["maze", "slide", "pipes"])
def test_several_sheets_and_their_keys_are_numbered_alike(name, damier, tmp_path):
    def corners(file):
        pages = pypdfium2.PdfDocument((tmp_path / file).read_bytes())
        return [
            page.get_textpage().get_text_bounded(
                page.get_width() - 70, page.get_height() - 40
            )
            for page in pages
        ]

    words = name, "new", "--size", 3, "--seed", 1, "-o", "s.pdf", "--key", "k.pdf"
    assert damier(*words, "--count", 2).status == 0
    assert corners("s.pdf") == ["1", "2"] == sorted(set(corners("k.pdf")))
    assert damier(*words).status == 0
    assert corners("s.pdf") == [""]

import errno
import io
from pathlib import Path

import pytest

from damier import DamierError, InputError, LimitError
from damier.core import source
from damier.core.documents import envelope, json_lines, read_documents
from damier.core.files import output_format, write_files
from damier.core.source import Source, read_source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_text_is_the_same_however_saved(encoding, line_end):
    text = "été;7 × 8\ncœur;56\n"
    assert Source("f", text.replace("\n", line_end).encode(encoding)).text == text


def test_utf8_full_of_symbols_is_not_taken_for_cp1252():
    numbers = ["4", "6", "8", "1.0", "1.2", "1.4", "1.6", "1.8"]
    rows = (f"2 × {n},{x}E+0{int(n > 4)}\n" for n, x in enumerate(numbers, 2))
    text = "question,answer\n" + "".join(rows)
    assert Source("f", text.encode()).text == text


def test_binary_data_is_not_text():
    with pytest.raises(InputError, match="f: this is not a text file"):
        assert Source("f", b"\x89PNG\0\0\0\r\x81").text


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot be read"):
        read_source(tmp_path / "absent.txt")


def test_a_stream_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 10)
    with pytest.raises(LimitError):
        source.read_stream(io.BytesIO(bytes(11)), "pipe")


def test_an_input_is_never_overwritten_under_any_name(tmp_path):
    original = tmp_path / "in.txt"
    original.write_text("kept")
    (tmp_path / "link.txt").hardlink_to(original)
    with pytest.raises(DamierError, match="is an input"):
        write_files({tmp_path / "link.txt": b"lost"}, [original])
    assert original.read_text() == "kept"


def test_a_full_disk_changes_no_file(tmp_path, monkeypatch):
    first, second = tmp_path / "a.txt", tmp_path / "b.txt"
    first.write_text("old")
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data[:3])
        if len(data) > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(DamierError, match=r"b\.txt: cannot be written \(No space"):
        write_files({first: b"new", second: b"too much"})
    assert list(tmp_path.iterdir()) == [first]
    assert first.read_text() == "old"


def test_the_extension_picks_the_format():
    assert output_format("A.PDF", [".pdf"]) == ".pdf"
    with pytest.raises(DamierError, match=r"must end in one of \.pdf"):
        output_format("a.doc", [".pdf"])


def documents(text):
    return list(read_documents(Source("f.json", text.encode())))


def test_documents_know_their_lines():
    found = documents(json_lines([envelope("x", 1)]) + '\n{\n"a": 1\n}\n{}')
    assert [document.line for document in found] == [1, 3, 6]
    found[0].expect("x", 1)
    assert (found[1].get("a", int), found[1].get("b", int, 7)) == (1, 7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "damier-y", "version": 1}', "its format is"),
        ('{"format": "damier-x", "version": 2}', "upgrade"),
        ('{"format": "damier-x", "version": true}', "wrong type"),
        ("{}", "missing"),
        ("\n{,}", "line 2, column 2: not valid JSON"),
        ("[" * 100_000, "nested too deep"),
        ("3", "expected a JSON object"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_document_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        documents(text)[0].expect("x", 1)

import pytest

from damier import DamierError
from damier.core.source import Source


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("√4,2\r\n√9,3\r\n", "utf-8"),
        ("√4,2\r\n", "utf-8-sig"),
        ("√4\t2\r\n", "utf-16"),
        ("1€ + 1€,2€\r\n", "cp1252"),
        ("Question;Réponse\rTogo;Lomé\r", "mac-roman"),
        ("", "utf-8"),
    ],
)
def test_text_is_what_was_saved(text, encoding):
    assert Source("a", text.encode(encoding)).text == "".join(
        f"{line}\n" for line in text.splitlines()
    )


@pytest.mark.parametrize("data", [b"\x89PNG\0\0", "ab".encode("utf-16")[:-1]])
def test_other_bytes_are_refused(data):
    with pytest.raises(DamierError, match="not a text file"):
        _ = Source("a", data).text

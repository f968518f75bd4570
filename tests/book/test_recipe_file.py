import pytest

from damier.book.recipe_file import read_keys
from damier.core.source import Source


@pytest.mark.parametrize(
    "line",
    [
        "message = “Sous l’évier”",
        'message = "Sous l’évier”  # The editor curled the quote that was retyped.',
        "message\u00a0=\u00a0«\u00a0Sous l’évier\u00a0»",
        'message =\u00a0"Sous l’évier"',
    ],
)
@pytest.mark.parametrize("end", ["", "\r\n"])
def test_a_word_processors_quotes_and_spaces_are_read(line, end):
    text = f'story = """\nx = “y”\n"""\n{line}{end}'
    keys = read_keys(Source("r.toml", text.encode()))
    assert keys == {"story": "x = “y”\n", "message": "Sous l’évier"}

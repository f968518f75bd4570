"""Finding the JSON in a saved file."""

import pytest

from damier.core.documents import json_part, read_documents
from damier.core.source import Source


@pytest.mark.parametrize("above", ["\ufeff", "Été à la mer\n"])
@pytest.mark.parametrize("pad", ["", "a"])  # One of the two cuts an "é" in half.
def test_long_json_is_found_wherever_its_accents_fall(above, pad):
    title = pad + "é" * 60_000
    found = json_part(Source("long.json", f'{above}{{"title":"{title}"}}'.encode()))
    assert [document.fields for document in read_documents(found)] == [{"title": title}]


@pytest.mark.parametrize("pad", ["", "a"])  # One of the two cuts a pair of surrogates.
def test_long_json_is_found_in_utf_16(pad):
    title = pad + "🧩" * 30_000
    found = json_part(Source("long.json", f'{{"title":"{title}"}}'.encode("utf-16")))
    assert [document.fields for document in read_documents(found)] == [{"title": title}]

"""Every phrase in the source has its French, and no catalogue holds more."""

import re
from collections import defaultdict
from functools import cache
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_file

from damier.core.language import CATALOGUES

SOURCE = CATALOGUES.parent
PACKAGES = [path.stem for path in sorted(SOURCE.glob("[a-z]*")) if path != CATALOGUES]
FILES = sorted((CATALOGUES / "fr").glob("*.po"))


@cache
def phrases(package):
    paths = [*SOURCE.glob(f"{package}.py"), *(SOURCE / package).rglob("*.py")]
    return {
        message if isinstance(message, str) else message[0]
        for path in paths
        for _, message, *_ in extract_from_file(
            "python", path, keywords={"_": None, "plural": (1, 2)}
        )
    }


def entries(path):
    return polib.pofile(str(path))


def translations(entry):
    return tuple(entry.msgstr_plural.values()) or (entry.msgstr,)


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("package", PACKAGES)
def test_no_phrase_lacks_its_french(package):
    known = {
        entry.msgid for path in FILES for entry in entries(path).translated_entries()
    }
    assert sorted(phrases(package) - known) == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_is_sound(path):
    catalogue = entries(path)
    used = set().union(*map(phrases, PACKAGES))
    assert re.search(r"plural=\(n > 1\)", catalogue.metadata["Plural-Forms"])
    assert [entry.msgid for entry in catalogue if entry.msgid not in used] == []
    for entry in catalogue:
        wanted = placeholders(entry.msgid) - {"count"}
        for text in translations(entry):
            assert placeholders(text) - {"count"} == wanted, entry.msgid


def test_catalogues_agree_with_each_other():
    french = defaultdict(set)
    for path in FILES:
        for entry in entries(path):
            french[entry.msgid].add(translations(entry))
    assert {english: found for english, found in french.items() if len(found) > 1} == {}

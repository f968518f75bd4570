import re
from pathlib import Path

import pytest

import damier.studio
from damier.kinds import KINDS
from damier.play.painting import WEB
from damier.studio import forms
from damier.studio.words import WORDS

STATIC = Path(damier.studio.__file__).parent / "static"


@pytest.fixture(scope="module")
def keys(studio):
    return {
        kind["name"]: {
            view["name"]: {field["key"] for field in view["fields"]}
            for view in kind["views"]
        }
        for kind in studio.ask("setup")["kinds"]
    }


@pytest.mark.parametrize("kind", KINDS)
def test_every_option_of_the_commands_has_a_field(keys, kind):
    package = KINDS[kind]
    wanted = {*package.new_options.declared(), *package.draw_options.declared()}
    wanted |= {f"solve.{name}" for name in package.solve_options.declared()}
    assert wanted - keys[kind]["make"] <= {"lang", "solve.seed", "solve.lang"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_profile_names_only_fields_that_exist(keys, kind):
    assert set(KINDS[kind].form.everyday) <= keys[kind]["make"]
    assert set(KINDS[kind].form.everyday_in_print) <= keys[kind]["print"]


def test_examples_and_conditions_belong_to_fields(keys):
    known = set().union(*(each for views in keys.values() for each in views.values()))
    hinted = []
    for hints in (kind.form for kind in KINDS.values()):
        hinted += [*hints.examples, *hints.needs]
        for key, others in (*hints.rivals.items(), *hints.resets.items()):
            hinted += [key, *others]
    assert {*forms._EXAMPLES, *forms._CONDITIONS, *hinted} <= known


def test_the_scripts_use_every_word_and_no_other():
    scripts = "".join(
        path.read_text("utf-8") for path in [*STATIC.rglob("*.js"), *WEB.glob("*.js")]
    )
    assert set(re.findall(r"\bwords\.(\w+)", scripts)) == set(WORDS)


def test_two_languages_are_served_at_once(studio):
    titles = [
        studio.ask("setup", lang=lang)["kinds"][0]["tab"] for lang in ("fr", "en")
    ]
    assert titles == ["Labyrinthes", "Mazes"]

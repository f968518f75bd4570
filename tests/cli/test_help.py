import re

import pytest

from damier.cli.help import METAVARS
from damier.cli.main import TOOLS, _commands, _overview
from damier.kinds import LISTINGS


def commands(command):
    yield command
    for each in getattr(command, "commands", {}).values():
        yield from commands(each)


@pytest.mark.parametrize("name", [None, *LISTINGS, *TOOLS])
def test_every_help_text_is_translated(name):
    """Add a new metavar to `METAVARS`."""
    top = _commands(name) if name else _overview()
    for command in commands(top):
        for each in (command, *command.params):
            assert each.about.render("fr") != str(each.about)
        for param in command.params:
            assert {*re.findall(r"\w{3,}", param.metavar or "")} <= {*METAVARS}
            assert param.metavar or param.is_flag, param.name
        helps = [str(param.about) for param in command.params]
        assert len(helps) == len({*helps}), command.name


@pytest.mark.parametrize(
    "line",
    [
        "--lang fr",
        "--help --lang fr",
        "--lang=fr maze",
        "maze --help --lang fr",
        "maze --lang fr check --help",
        "book maze --help --lang FR",
        "studio --help --lang fr",
    ],
)
def test_help_is_in_french_wherever_it_is_asked(damier, line):
    run = damier(*line.split())
    assert run.status == 0 and run.out.startswith("Utilisation")
    assert not re.search(r"\b(the|Default|Commands|FILE|required|charset)\b", run.out)


def test_help_follows_the_locale(damier, monkeypatch):
    assert damier("--help").out.startswith("Usage: damier COMMAND")
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert "Commandes" in damier("--help").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("maze new --sede 1", "--seed"),
        ("maze new --zzzzzzzz", "option inconnue"),
        ("maze nwe", "vouliez-vous dire"),
        ("labyrinthe", "commande inconnue"),
        ("maze check", "il manque l’argument CASSE-TÊTE"),
        ("book maze", "il manque l’option"),
        ("maze new --size", "attend une valeur"),
        ("maze new --solve=1", "ne prend pas de valeur"),
        ("maze new a b", "en trop"),
        ("slide solve x --jobs 0", "entier"),
    ],
)
def test_usage_errors_are_in_french(damier, monkeypatch, line, words):
    monkeypatch.setenv("LANGUAGE", "fr")
    run = damier(*line.split())
    assert run.status == 2 and words in run.err and "No such" not in run.err


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("pipes new --message CAVE", "Did you mean --text?"),
        ("slide new --text CAVE", "Did you mean --message?"),
        ("maze new --taille 8", "Did you mean --size?"),
        ("maze new --difficulté facile", "Did you mean --difficulty?"),
        ("maze new --age 5", "Did you mean --level?"),
        ("maze new --level easy", "did you mean --difficulty easy?"),
        ("maze new --algorithm Hex", "did you mean --shape hex?"),
        ("maze new -n 5", "Did you mean --count?"),
        ("maze new --nombre 5", "Did you mean --count?"),
        ("maze new --icon cat", "Did you mean --mask-icon?"),
        ("maze new --wall-color red", "Did you mean --wall-colour?"),
        ("maze solve x --start 0,0", "Did you mean --from?"),
        ("book maze --color", "Did you mean --colour?"),
        ("book maze --auteur A", "Did you mean --author?"),
        ("dataset maze --out x", "Did you mean --output?"),
        ("maze -h", "Did you mean --help?"),
        ("pipes new --braid 1", "See `damier pipes new --help`."),
        ("maze new 10x10", "See `damier maze new --help`."),
        ("maze generate", "There are new, show, solve,"),
        ("solve x.png", "There are maze, slide,"),
        ("maze check m.json a.py --run -o marks.xlsx", "give --csv marks.csv"),
    ],
)
def test_a_guess_is_led_to_the_right_word(damier, line, advice):
    run = damier(*line.split())
    assert run.status == 2 and advice in run.err

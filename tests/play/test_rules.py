import random
from itertools import product

import numpy as np
import pytest
from play.games import PUZZLES, new_session

from damier.kinds import KINDS
from damier.picture.drawing import Drawing

every_kind = pytest.mark.parametrize("name", PUZZLES)


def state(rules):
    return np.array(rules.state).tolist(), rules.won, sorted(rules.legal_moves())


@every_kind
def test_the_moves_listed_are_those_allowed_and_each_can_be_reverted(name):
    rules, chance, made = new_session(name).game.rules, random.Random(1), []
    for _ in range(25):
        allowed = filter(rules.allows, product(range(-2, 33), repeat=2))
        assert sorted(rules.legal_moves()) == [*allowed]
        made.append((chance.choice([*rules.legal_moves()]), state(rules), rules.copy()))
        rules.apply(made[-1][0])
    for move, before, copy in reversed(made):
        rules.revert(move)
        assert state(rules) == before == state(copy)


@every_kind
def test_a_game_is_won_without_drawing(name, monkeypatch):
    monkeypatch.setattr(Drawing, "__init__", lambda *_, **__: pytest.fail("drawn"))
    game = KINDS[name].game.start(PUZZLES[name]())
    for move in game.planner()().moves:
        game.apply(move)
    assert game.won

import os
from pathlib import Path

import pytest
from play.games import PUZZLES, new_session, play_out, send, winning_input

from damier import DamierError, slide
from damier.core.documents import read_documents
from damier.core.source import read_source
from damier.kinds import KINDS
from damier.play import saves
from damier.play.saves import save_game, saved_game
from damier.play.session import Session


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "user_state_path", lambda *_, **__: tmp_path)
    return tmp_path / "games"


def keep(seed, folder, moves=1):
    for path in folder.glob("*"):  # File times may be coarser than this test is quick.
        os.utime(path, (0, path.stat().st_mtime - 10))
    session = new_session("slide", slide.generate(3, 3, seed=seed))
    send(session, winning_input(session.game)[:moves])
    save_game(session)
    return session


def test_the_latest_game_is_resumed_and_others_are_found_by_puzzle(folder):
    first, _second = keep(1, folder, moves=2), keep(2, folder, moves=3)
    assert len(saved_game("slide").get("moves", list)) == 3
    assert len(saved_game("slide", first).get("moves", list)) == 2
    with pytest.raises(DamierError, match="no saved game"):
        saved_game("maze")


def test_merely_opening_a_puzzle_keeps_its_game(folder):
    keep(1, folder, moves=2)
    keep(1, folder, moves=0)
    assert len(saved_game("slide").get("moves", list)) == 2


def test_the_oldest_games_make_room(folder, monkeypatch):
    monkeypatch.setattr(saves, "KEPT_GAMES", 2)
    oldest, kept, _latest = (keep(seed, folder) for seed in range(3))
    assert saved_game("slide", kept)
    with pytest.raises(DamierError):
        saved_game("slide", oldest)


def test_a_folder_that_cannot_be_made_is_one_error(folder):
    folder.write_text("")
    with pytest.raises(DamierError, match="cannot be written"):
        save_game(new_session("slide"))


@pytest.mark.parametrize("name", PUZZLES)
def test_version_1_still_opens(name):
    documents = read_documents(read_source(Path(__file__).with_name("games-1.json")))
    saved = next(each for each in documents if each.get("kind", str) == name)
    session = Session.from_json(saved, KINDS[name].game)
    assert (session.moves, len(session.undone)) == (2, 1)
    play_out(session)
    assert session.game.won

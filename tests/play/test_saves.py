import os
from pathlib import Path

import pytest
from play.games import PUZZLES, new_session, play_out, send, winning_input

from damier import DamierError, slide
from damier.core.documents import read_documents
from damier.core.source import Source, read_source
from damier.kinds import KINDS
from damier.play import saves
from damier.play.saves import SavedGame, saved_paths
from damier.play.session import Session


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "user_state_path", lambda *_, **__: tmp_path)
    return tmp_path / "games"


def step(game, moves=1):
    send(game.session, winning_input(game.session.game)[:moves])


def keep(seed, folder, moves=1):
    for path in folder.glob("*"):  # File times may be coarser than this test is quick.
        os.utime(path, (0, path.stat().st_mtime - 10))
    game = SavedGame(new_session("slide", slide.generate(3, 3, seed=seed)), None)
    step(game, moves)
    game.save()
    return game


def load(path):
    return SavedGame.load(path, KINDS["slide"].game)


def kept_moves(of="slide"):
    return [load(path).session.moves for path in saved_paths(of)]


def test_games_are_found_by_kind_and_by_puzzle_the_latest_first(folder):
    first, _second = keep(1, folder, moves=2), keep(2, folder, moves=3)
    assert (kept_moves(), kept_moves(first.session)) == ([3, 2], [2])
    assert saved_paths("maze") == []


def test_a_game_that_goes_on_keeps_one_file(folder):
    keep(1, folder)
    game = load(*saved_paths("slide"))
    for _ in range(2):
        step(game)
        game.save()
    assert kept_moves() == [3]


def test_windows_on_one_puzzle_each_keep_their_moves(folder):
    keep(1, folder)
    games = [load(*saved_paths("slide")) for _ in range(3)]
    for moves, game in zip((5, 2, 0), games, strict=True):
        step(game, moves)
        game.save()
    keep(1, folder, moves=2)
    assert sorted(kept_moves()) == [2, 3, 6]


def test_a_crash_while_saving_leaves_the_last_save(folder, monkeypatch):
    def crash(_descriptor):
        raise KeyboardInterrupt

    game = keep(1, folder, moves=2)
    step(game)
    monkeypatch.setattr(os, "fsync", crash)
    with pytest.raises(KeyboardInterrupt):
        game.save()
    assert kept_moves() == [2]


def test_only_unfinished_games_push_an_unfinished_one_out(folder, monkeypatch):
    monkeypatch.setattr(saves, "KEPT_GAMES", 2)
    for seed, moves in enumerate([1, 2, 0, 99, 0, 0]):
        keep(seed, folder, moves)
    assert kept_moves() == [0, 0, 2, 1]
    keep(9, folder, moves=3)
    assert kept_moves() == [3, 0, 0, 2]


def test_a_file_with_the_first_releases_name_is_found_and_goes_on(folder):
    session = keep(1, folder).session
    [path] = saved_paths(session)
    path.rename(folder / f"{path.name.rpartition('-')[0]}.json")
    game = load(*saved_paths(session, unfinished=True))
    step(game)
    game.save()
    assert kept_moves() == [2]


def test_options_come_back_whatever_a_file_is_called():
    options = {"mask": Source("caf\udce9.png", b"\0"), "size": [3, 4], "seed": None}
    SavedGame(new_session("slide"), options).save()
    assert load(*saved_paths("slide")).options == options


def test_a_folder_that_cannot_be_made_is_one_error(folder):
    folder.write_text("")
    with pytest.raises(DamierError, match="cannot be written"):
        SavedGame(new_session("slide"), None).save()


@pytest.mark.parametrize("name", PUZZLES)
def test_version_1_still_opens(name):
    documents = read_documents(read_source(Path(__file__).with_name("games-1.json")))
    saved = next(each for each in documents if each.get("kind", str) == name)
    session = Session.from_json(saved, KINDS[name].game)
    assert (session.moves, len(session.undone)) == (2, 1)
    # A file is found by a digest of this.
    assert session.setup["puzzle"] == saved.get("setup", dict)["puzzle"]
    play_out(session)
    assert session.game.won


def test_a_damaged_game_is_named(folder):
    keep(1, folder)
    [path] = saved_paths("slide")
    path.write_text(path.read_text().replace('"tiles": [', '"tiles": [null, '))
    with pytest.raises(DamierError, match=path.name):
        load(path)

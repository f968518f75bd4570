from pathlib import Path

import pytest

ISLAND = Path(__file__).parents[2] / "examples" / "island.txt"


def captions(studio, opening, step):
    frames = studio.ask("frame", playback=opening["playback"], step=step)["frames"]
    return [frame["caption"] for frame in frames]


def test_methods_run_side_by_side(studio):
    token = studio.upload(ISLAND.name, ISLAND.read_bytes())
    values = {"file": token, "watch.methods": "wall-left,pledge-left"}
    opening = studio.ask("watch", "maze", values)
    wall, pledge = captions(studio, opening, 10**6)
    assert "circles" in wall and "out in" in pledge
    assert (
        "solve island.txt --method wall-left --method pledge-left" in opening["command"]
    )


@pytest.mark.parametrize(
    ("kind", "values"),
    [("maze", {}), ("maze", {"watch.carving": "1"}), ("slide", {}), ("pipes", {})],
)
def test_steps_can_be_asked_for_in_any_order(studio, run_shown, kind, values):
    values = values | {"size": "2", "seed": "1"}
    opening = studio.ask("watch", kind, values)
    steps = opening["panels"][0]["steps"]
    first, last, before = (captions(studio, opening, step) for step in (0, steps, -5))
    assert first == before != last
    gif = run_shown(opening["command"].replace("--watch", "-o gif.gif")) / "gif.gif"
    assert gif.read_bytes() == studio.file("gif", kind, values)[1]


def test_a_gif_that_would_be_a_blur_is_refused_as_by_the_command(studio, damier):
    said = studio.error("gif", "maze", {"size": "2x300"})["text"]
    refused = damier("maze", "new", "--size", "2x300", "-o", "wide.gif")
    assert "blur" in said and said in refused.err

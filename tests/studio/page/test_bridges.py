"""A maze with bridges, made and played in the page."""

from itertools import pairwise

import numpy as np
from browsing import field, settled
from playwright.sync_api import expect

from damier import maze

ARROWS = {(-1, 0): "Up", (1, 0): "Down", (0, -1): "Left", (0, 1): "Right"}
BRIDGE_COVERS_PLAYER = """(bridge) => {
  const ids = [...document.querySelectorAll(".piece")].map((node) => node.dataset.id);
  return ids.indexOf(`${-bridge}`) > ids.indexOf("player");
}"""


def test_the_player_passes_under_bridges_to_win(visit):
    for seed in range(20):
        puzzle = maze.generate(7, weave=1, seed=seed)
        if abs(np.diff(maze.solve(puzzle).path, axis=0)).max() == 2:
            break
    page = visit(f"/maze/make?size=7&seed={seed}")
    field(page, "weave").locator("input").first.press("End")
    page.wait_for_url("**weave=1*")
    settled(page).get_by_role("link", name="Play").press("Enter")
    settled(page)
    tunnels = 0
    for moves, (here, there) in enumerate(pairwise(maze.solve(puzzle).path), 1):
        page.keyboard.press(f"Arrow{ARROWS[*np.sign(there - here)]}")
        expect(page.locator(".figures dd").first).to_have_text(str(moves))
        if abs(there - here).sum() == 2:
            tunnels += 1
            assert page.evaluate(BRIDGE_COVERS_PLAYER, puzzle.cell((here + there) // 2))
    assert tunnels
    expect(page.locator(".won .message")).to_contain_text("Solved")

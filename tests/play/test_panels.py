from itertools import combinations

import pytest
from play.walks import crossing

from damier.core.language import verbatim
from damier.picture.box import Box
from damier.picture.fonts import text_width
from damier.play.animation import Frame
from damier.play.panels import arrange


@pytest.mark.parametrize("count", [1, 2, 3, 5, 9])
def test_panels_keep_apart_and_hold_their_words(count):
    panels = arrange([crossing(5)] * count, Box(0, 0, 1000, 600), 20)
    for (x, y, width, height), other in combinations([p.card for p in panels], 2):
        assert x + width <= other.x or y + height <= other.y
    for panel in panels:
        assert panel.card.x <= panel.board.x and panel.board.width < panel.card.width
        words = panel.words(Frame(verbatim("very long " * 30)), 99, "fr")
        assert words[-1].text == "étape 5 sur 5"
        assert all(text_width(w.text, w.size, w.bold) < panel.card.width for w in words)

import pytest

from damier.play.pieces import Piece, Sprite
from damier.play.tween import FLIP_SECONDS, Pose, Tweens

FRONT, BACK = Sprite([]), Sprite([])


@pytest.fixture
def tweens():
    tweens = Tweens()
    tweens.move_to([Piece(1, FRONT)], now=0, seconds=1)
    return tweens


def test_a_piece_glides_and_is_given_once_more_at_rest(tweens):
    target = Piece(1, FRONT, x=4, angle=-90)
    assert not tweens.moving
    tweens.move_to([target], now=0, seconds=1)
    [(piece, _)] = tweens.poses(0.5)
    assert 0 < piece.x < 4 and -90 < piece.angle < 0
    assert tweens.poses(1) == [Pose(target)]
    assert tweens.poses(2) == []


def test_a_change_of_course_does_not_jump(tweens):
    tweens.move_to([Piece(1, FRONT, x=4)], now=0, seconds=1)
    [before] = tweens.poses(0.3)
    tweens.move_to([Piece(1, FRONT, y=4)], now=0.3, seconds=1)
    assert tweens.poses(0.3) == [before]


def test_a_turned_piece_changes_face_edge_on(tweens):
    tweens.move_to([Piece(1, BACK, flipped=True)], now=0, seconds=0.1)
    [early], [late] = (tweens.poses(share * FLIP_SECONDS) for share in (0.49, 0.51))
    assert (early.piece.sprite, late.piece.sprite) == (FRONT, BACK)
    assert max(early.squeeze, late.squeeze) < 0.05


@pytest.mark.parametrize("piece", [Piece(1, None), Piece(1, FRONT, 9, instant=True)])
def test_removing_or_grabbing_a_piece_ends_its_journey(tweens, piece):
    tweens.move_to([Piece(1, FRONT, x=4)], now=0, seconds=1)
    tweens.move_to([piece], now=0.5, seconds=1)
    assert tweens.poses(0.6) == []

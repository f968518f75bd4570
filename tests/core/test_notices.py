from damier.core.language import verbatim
from damier.core.notices import collecting_notices, notify


def test_a_notice_reaches_the_innermost_collector_once():
    notify(verbatim("unheard"))
    with collecting_notices() as outer:
        with collecting_notices() as inner:
            notify(verbatim("a"))
            notify(verbatim("a"))
        notify(verbatim("b"))
    assert ([*map(str, inner)], [*map(str, outer)]) == (["a"], ["b"])

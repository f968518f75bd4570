from play.walks import crossing

from damier.play.timeline import Timeline


def test_it_runs_to_the_last_step_of_the_longest_panel_and_stops():
    timeline = Timeline([crossing(10), crossing(20)])
    timeline.run(1)
    assert timeline.step == 8
    timeline.run(100)
    assert (timeline.step, timeline.playing) == (20, False)
    timeline.toggle()
    assert (timeline.step, timeline.playing) == (0, True)


def test_seeking_pauses_within_bounds():
    timeline = Timeline([crossing(10)])
    for wanted, step in ((-1, 0), (4, 4), (99, 10)):
        timeline.seek(wanted)
        timeline.run(1)
        assert timeline.step == step


def test_a_long_walk_is_hurried_only_when_alone():
    assert Timeline([crossing(60_000)]).speed == 1000
    timeline = Timeline([crossing(60_000), crossing(40)])
    assert timeline.speed == 8
    for _ in range(50):
        timeline.scale_speed(2)
    assert 30_000 < timeline.speed <= 60_000

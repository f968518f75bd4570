import runpy

import numpy as np
import train_slide_heuristic as training

from damier import slide
from damier.slide.solve.anytime.beam_search import BeamSearch
from damier.slide.solve.anytime.heuristic import Weights, learnt_weights, new_heuristic
from damier.slide.solve.problem import problem_of


def test_the_beam_keeps_the_score_that_training_measures():
    problem, _region = problem_of(slide.generate(5, 7, goal="snail", seed=1))
    weights = learnt_weights()._replace(
        offsets=learnt_weights().offsets * 4
    )  # No rounding.
    beam = BeamSearch(
        problem, new_heuristic(problem.rows, problem.cols, weights), 50, 999
    )
    beam.advance(60, 50)
    offsets, arrivals = training.boards_of(beam, np.arange(beam.size))
    scores = training.measures(offsets) @ [
        *weights.offsets,
        weights.edge,
        weights.conflict,
    ]
    for table, found in zip(weights, training.entries(offsets, arrivals), strict=False):
        scores += table[found].sum(axis=1)
    assert np.ptp(scores) > 0
    assert np.ptp(scores - beam.layer.nodes["score"][: beam.size]) == 0


def test_training_shortens_answers():
    def total_length(weights):
        total = 0
        for seed in range(12):
            problem, _region = problem_of(slide.generate(6, seed=seed))
            beam = BeamSearch(problem, new_heuristic(6, 6, weights), 200, 500)
            while beam.size and not beam.solved:
                beam.advance(16, 200)
            total += beam.depth
        return total

    learner = training.Learner()
    before = total_length(learner.weights())
    training.train(learner, 40, rate=0.05)
    assert total_length(learnt_weights()) < total_length(learner.weights()) < before


def test_the_script_writes_weights_like_those_shipped(tmp_path, monkeypatch):
    path = tmp_path / "weights.npz"
    monkeypatch.setattr("sys.argv", ["train", "2", "-o", str(path)])
    runpy.run_path(training.__file__, run_name="__main__")
    with np.load(path) as arrays:
        assert [*map(np.shape, Weights(**arrays))] == [*map(np.shape, learnt_weights())]

"""A task for Inspect, on a dataset that was made with --prompts.

inspect eval examples/inspect_task.py -T folder="$PWD/mazes" --model MODEL
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer, stderr

from damier import dataset


@scorer(metrics=[accuracy(), stderr()])
def rules(folder):
    """Mark a reply by the puzzle's rules, so that any valid answer is correct."""
    puzzles = dataset.load(folder)

    async def score(state, _target):
        verdict = puzzles.check(state.metadata, state.output.completion)
        mark = CORRECT if verdict.correct else INCORRECT
        return Score(value=mark, explanation=str(verdict.words))

    return score


@task
def damier(folder, split="test"):
    """Put each prompt of a split to the model."""
    samples = []
    for row in dataset.load(folder).rows(split):
        facts = {name: value for name, value in row.items() if "image" not in name}
        prompt, answer = facts.pop("prompt"), facts.pop("answer")
        samples.append(Sample(prompt, target=answer, id=row["id"], metadata=facts))
    return Task(samples, scorer=rules(folder))

"""A reward function that takes a batch: the replies, and their rows' columns."""

from damier import dataset


def reward_for(folder):
    """Return the reward for a dataset: 1 if correct, but 0.5 if proved not shortest."""
    puzzles = dataset.load(folder)

    def reward(completions, **columns):
        lists = {name: each for name, each in columns.items() if isinstance(each, list)}
        rewards = []
        for place, reply in enumerate(completions):
            row = {name: values[place] for name, values in lists.items()}
            text = reply if isinstance(reply, str) else reply[-1]["content"]
            verdict = puzzles.check(row, text)
            rewards.append(verdict.correct * (0.5 if verdict.optimal is False else 1.0))
        return rewards

    return reward

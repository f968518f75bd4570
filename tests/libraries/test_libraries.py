"""Datasets and examples with pandas, `datasets` and Inspect, and with no network.

Only `.ci/check-libraries` runs these: the other tests do without those libraries.
"""

import runpy
import socket
from pathlib import Path

import datasets
import inspect_ai
import numpy as np
import pandas as pd
import prompt_oracle
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from damier import dataset

ROOT = Path(__file__).parents[2]
SIZES = {"maze": "5..7", "slide": "2x3", "pipes": "4..5"}


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*address):
        pytest.fail(f"the network was used: {address}")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.fixture(scope="module", params=SIZES)
def made(request, tmp_path_factory):
    kind, extras = request.param, {"prompts": True, "unsolvable": 0.3, "images": 224}
    options = {"size": SIZES[kind], "split": "train=.5,test=.5", "count": 24, "jobs": 1}
    return dataset.make(
        kind, tmp_path_factory.mktemp(kind), seed=1, **options, **extras
    )


def test_pandas_reads_every_column(made):
    frame, rows = pd.read_parquet(made.folder / "test"), [*made.rows("test")]
    assert [*frame] == [*rows[0]]
    assert [*frame["id"]] == [*made.ids("test")]
    assert [*frame["image"]] == [row["image"] for row in rows]
    assert all(made.check(row, row["answer"]) for _index, row in frame.iterrows())


def test_hugging_face_shows_pictures(made):
    splits = datasets.load_dataset(str(made.folder))
    assert splits.num_rows == made.counts
    assert isinstance(splits["test"].features["solution_image"], datasets.Image)
    images = next(made.batches("test"))["image"]
    for row, image in zip(splits["test"], images, strict=True):
        assert image.shape == (224, 224, 3) and np.array_equal(row["image"], image)
        assert (row["solution_image"] is not None) == row["solvable"]
        assert made.check(row, row["answer"])


@pytest.mark.parametrize("kind", SIZES)
def test_both_read_version_1(kind):
    old = dataset.load(ROOT / f"tests/dataset/saved/{kind}-1")
    frame = pd.read_parquet(old.folder / "train")
    split = datasets.Dataset.from_parquet(str(old.folder / "train/*.parquet"))
    for rows in (frame.to_dict("records"), split):
        assert [*map(old.puzzle, rows)] == [*old.puzzles("train")]


def test_the_reward_takes_a_batch_of_columns(made):
    reward = runpy.run_path(ROOT / "examples/reward.py")["reward_for"](made.folder)
    batch = datasets.load_dataset(str(made.folder))["train"][:]
    prompts, count = batch.pop("prompt"), made.counts["train"]
    chats = [[{"content": f"<answer>{each}</answer>"}] for each in batch["answer"]]
    assert (
        reward(prompts=prompts, completions=chats, state=None, **batch) == [1] * count
    )
    assert reward(completions=prompts, **batch) == [0] * count


def test_the_inspect_task_marks_a_model(made, tmp_path, monkeypatch):
    echoed = next(made.rows("test"))["prompt"]

    def model(messages, *_settings):
        prompt = messages[-1].text
        answer = f"<answer>{prompt_oracle.solve(made.kind.name, prompt)}</answer>"
        output = ModelOutput.from_content(
            "mock", prompt if prompt == echoed else answer
        )
        output.usage = ModelUsage()  # Or Inspect would fetch a tokeniser.
        return output

    monkeypatch.chdir(ROOT)
    [log] = inspect_ai.eval(
        "examples/inspect_task.py",
        get_model("mockllm/model", custom_outputs=model),
        task_args={"folder": str(made.folder)},
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.status == "success", log.error
    accuracy = log.results.scores[0].metrics["accuracy"].value
    assert accuracy == pytest.approx(1 - 1 / made.counts["test"])

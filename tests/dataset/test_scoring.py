import json
from pathlib import Path

import pytest

from damier import dataset
from damier.dataset.scoring import Tally


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    options = {"level": "2..3", "unsolvable": 0.2, "split": "train=.5,test=.5"}
    folder = tmp_path_factory.mktemp("mazes")
    return dataset.make("maze", folder, count=100, prompts=True, seed=1, **options)


def written(path, replies, end="\n"):
    lines = (json.dumps({"id": name, "reply": reply}) for name, reply in replies)
    path.write_bytes(end.join(lines).encode())
    return path


def test_each_sort_of_reply_is_counted(made, damier, tmp_path):
    rows = [*made.rows("test")]
    replies = {row["id"]: f"So:\n<answer>{row['answer']}</answer>" for row in rows}
    solvable = [row for row in rows if row["solvable"]]
    first = solvable[0]["answer"][0]
    back = first.translate(str.maketrans("UDLR", "DURL"))
    changed = [f"<answer>{first} {back} {solvable[0]['answer']}</answer>", None]
    changed += ["I give up, sorry.", "<answer>U</answer>", "<answer>R99</answer>"]
    changed += ["<answer>unsolvable</answer>"]
    replies |= {row["id"]: each for row, each in zip(solvable, changed, strict=False)}
    del replies[solvable[9]["id"]]
    written(tmp_path / "r.jsonl", replies.items(), "\r\n\r\n")
    run = damier("dataset", "score", made.folder, "r.jsonl", "--json")
    marks, total = json.loads(run.out), len(rows)
    assert (run.status, run.err, marks["splits"]) == (0, "", ["test"])
    assert (marks["total"], marks["correct"], marks["missing"]) == (total, total - 6, 2)
    assert marks["interval"][0] < marks["accuracy"] < marks["interval"][1]
    assert marks["shortest"] == (len(solvable) - 7) / (len(solvable) - 6)
    faults = {each["fault"]: each["count"] for each in marks["faults"]}
    assert faults["no reply"] == 2
    assert faults["no <answer>…</answer> in the reply"] == 1
    assert faults["this puzzle has a solution"] == 1
    assert sum(level["correct"] for level in marks["levels"].values()) == total - 6
    assert marks["unsolvable"]["accuracy"] == 1
    shown = damier("dataset", "score", made.folder, "r.jsonl", "--lang", "fr").out
    assert "Niveau 3" in shown and "2  pas de réponse" in shown


def test_like_faults_count_as_one(made, tmp_path):
    replies = [(name, "<answer>R99</answer>") for name in made.ids("test")]
    marks = dataset.score(made.folder, written(tmp_path / "r", replies)).overall
    assert str(marks.commonest[0][0]) == "move … goes through the wall … of …"
    assert marks.commonest[0][1] == marks.total


def test_a_constant_reply_earns_only_the_share_that_was_asked(made, tmp_path):
    names = [*made.ids("train"), *made.ids("test")]
    path = written(tmp_path / "r", [(n, "<answer>unsolvable</answer>") for n in names])
    marks = dataset.score(made.folder, path)
    assert marks.overall.accuracy == pytest.approx(0.2, abs=0.05)
    assert marks.solvable[True].correct == 0


@pytest.mark.parametrize("name", ["maze-1", "slide-1", "pipes-1"])
def test_a_dataset_of_version_1_is_marked(name, tmp_path):
    old = dataset.load(Path(__file__).parent / "saved" / name)
    answers = map(old.kind.prompting.answer, old.puzzles("train"), old.rows("train"))
    path = written(tmp_path / "r", zip(old.ids("train"), answers, strict=True))
    assert dataset.score(old.folder, path).overall.accuracy == 1


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('{"id": "maze-0", "reply": ""}', 'no id "maze-0"'),
        ('{"id": "ID", "reply": ""}', "already on line 1"),
        ('{"id": 7, "reply": ""}', "wrong type"),
        ('{"id": "x", "response": "R"}', '"reply", but the keys are id, response'),
        ('{"id": "x", "reply": ["R"]}', "wrong type"),
        ('{"id": "x', "not valid JSON (Unterminated string)"),
        ('{"id": "x", ', "not valid JSON"),
    ],
)
def test_a_bad_line_is_an_error(made, damier, tmp_path, second, cause):
    text = '{"id": "ID", "reply": "R"}\n' + second
    (tmp_path / "r.jsonl").write_text(text.replace("ID", next(made.ids("test"))))
    run = damier("dataset", "score", made.folder, "r.jsonl")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err and "2" in run.err


@pytest.mark.parametrize(
    ("correct", "total", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (9, 10, (0.5958, 0.9821))],
)
def test_the_interval_is_wilsons(correct, total, interval):
    assert Tally(total, correct).interval == pytest.approx(interval, abs=1e-4)


def test_replies_may_be_one_array(made, damier):
    replies = [{"id": row["id"], "reply": row["answer"]} for row in made.rows("test")]
    Path("r.json").write_text(json.dumps(replies, indent=2))
    assert dataset.score(made.folder, "r.json").overall.accuracy == 1
    assert "r.json: expected a" in damier("dataset", "score", "r.json", made.folder).err
    Path("r.json").write_text(json.dumps(replies * 2))
    assert "comes twice" in damier("dataset", "score", made.folder, "r.json").err


def test_a_table_or_a_splits_folder_is_named_as_such(made, damier):
    Path("r.csv").write_text("id,reply\nx,R\n")
    assert "not a table" in damier("dataset", "score", made.folder, "r.csv").err
    run = damier("dataset", "score", made.folder / "test", "r.csv")
    assert run.err.endswith(f"whole dataset’s folder, {made.folder}\n")

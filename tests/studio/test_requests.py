import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damier.kinds import KINDS

JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(-1e30, 1e30)
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("key"), inner),
    max_leaves=3,
)


@pytest.mark.parametrize(
    ("kind", "key"),
    [("maze", "file"), ("maze", "mask"), ("slide", "picture"), ("cards", "pictures")],
)
def test_a_path_in_a_request_is_never_opened(studio, tmp_path, picture, kind, key):
    (tmp_path / "disc.png").write_bytes(picture())
    path = tmp_path if key == "pictures" else tmp_path / "disc.png"
    error = studio.error("preview", kind, {key: str(path)})
    assert error["field"] == key and "choose it again" in error["text"]


@pytest.mark.parametrize("call", ["preview", "start", "watch", "pages"])
def test_an_oversize_puzzle_is_refused_before_it_is_made(studio, monkeypatch, call):
    monkeypatch.setitem(vars(KINDS["maze"]), "generate", None)
    error = studio.error(call, "maze", {"size": "9000x9000"})
    assert error["field"] == "size" and "in the studio" in error["text"]


def test_an_oversize_file_is_refused(studio):
    token = studio.upload("large.txt", ("0" * 101 + "\n") * 101)
    assert studio.error("preview", "pipes", {"file": token})["field"] == "file"


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"size": "many"}, "size"),
        ({"shape": "hex", "algorithm": "eller"}, "algorithm"),
        ({"solution": "1", "solve.to": "99,99"}, "solve.to"),
        ({"solution": "1", "solve.max_steps": "5"}, "solve.max_steps"),
    ],
)
def test_an_error_names_its_field(studio, values, field):
    assert studio.error("preview", "maze", values)["field"] == field


def test_a_faulty_file_is_named_with_its_line(studio):
    token = studio.upload("bad.txt", "1 1 1\n2 0\n1 4 1\n")
    error = studio.error("preview", "maze", {"file": token})
    assert error["file"] == "bad.txt" and "line 2" in error["text"]


def test_a_circle_takes_its_rings_from_the_rows(studio):
    answer = studio.ask("preview", "maze", {"shape": "circle", "size": "5x9"})
    assert "--size 5x5 " in answer["command"]


def test_any_puzzle_of_a_file_can_be_chosen(studio):
    values = {"file": studio.upload("two.txt", "1 2\n0 3\n\n1 2 3\n4 0 5\n")}
    assert studio.ask("preview", "slide", values)["total"] == 2
    second = studio.ask("preview", "slide", values | {"number": "2"})
    assert second["implied"]["size"] == "2x3"
    assert (
        studio.error("preview", "slide", values | {"number": "3"})["field"] == "number"
    )


@settings(max_examples=150)
@given(
    call=st.sampled_from(["preview", "download", "start", "act", "frame", "place"]),
    values=st.dictionaries(st.sampled_from(["size", "seed", "file", "solution"]), JUNK),
    details=st.dictionaries(
        st.sampled_from(["table", "saved", "events", "step", "format", "files"]), JUNK
    ),
)
def test_a_malformed_order_is_never_a_fault(studio, call, values, details):
    reply = studio.reply(call, "slide", values, **details)
    assert "answer" in reply or "met a fault" not in reply["error"]["text"]


def test_an_error_lists_labels_but_repeats_what_was_typed(studio):
    text = studio.error("preview", values={"shape": "hard"})["text"]
    assert "“Squares”, “Hexagons”" in text
    assert text.endswith('not "hard"; did you mean “Difficulty = Hard”?')


def test_a_value_whose_field_is_hidden_is_left_out(studio):
    answer = studio.ask("preview", "slide", {"numbers": "true", "seed": "1"})
    assert "--numbers" not in answer["command"]

import json
from pathlib import Path

CLASSIC = Path(__file__).parents[2] / "examples" / "classic.txt"
AMOUR = ["C6000000000", "D7CE6C644C2", "11111939310"]


def test_solve_prints_json(damier):
    run = damier("pipes", "solve", CLASSIC, "--json", "--count", 9)
    answer = json.loads(run.out)
    assert (run.status, answer["status"], answer["rows"]) == (0, "solved", AMOUR)
    assert (answer["solutions"], answer["turns"][0][:3]) == (1, [2, 3, 0])


def test_a_new_board_pipes_into_stats(damier):
    made = damier("pipes", "new", "--rules", "net", "--wrap", "--difficulty", "hard")
    measures = json.loads(damier("pipes", "stats", "-", "--json", stdin=made.out).out)
    assert made.err.startswith("seed ")
    assert (measures["difficulty"], measures["solutions"]) == ("hard", 1)
    assert measures["wrap"] and measures["deductions"]["lookahead"] > 0


def test_rules_are_given_by_flags(damier):
    words = ("pipes", "solve", "-", "--json", "--count", 99)
    found = [
        json.loads(damier(*words, *flags, stdin="11\n11\n").out)["solutions"]
        for flags in ([], ["--wrap"], ["--rules", "net"])
    ]
    assert found == [2, 8, 0]


def test_each_board_of_a_file_gets_a_line(damier):
    run = damier("pipes", "solve", "-", "--json", stdin="11\n\n111\n")
    answers = [json.loads(line) for line in run.out.splitlines()]
    assert [answer["status"] for answer in answers] == ["solved", "unsolvable"]
    assert run.status == 1 and "place" in answers[1]


def test_solve_writes_every_format(damier):
    names = [f"out.{suffix}" for suffix in ("txt", "json", "svg", "png", "pdf", "gif")]
    Path("in.txt").write_text("31\n10\n")
    assert (
        damier("pipes", "solve", "in.txt", *(f"-o{name}" for name in names)).status == 0
    )
    assert Path("out.txt").read_text() == "C2\n10\n"
    assert all(Path(name).stat().st_size for name in names)


def test_explain_speaks_french(damier):
    run = damier("pipes", "solve", CLASSIC, "--explain", "--lang", "fr", terminal=True)
    assert "ligne 1, colonne 1" in run.out.splitlines()[0]
    assert "├┤╭┬╮╭╮╷╷╭╴" in run.out


def test_stats_prints_a_table(damier):
    rows = [line.split() for line in damier("pipes", "stats", CLASSIC).out.splitlines()]
    assert ["Difficulty", "Easy"] in rows


def test_a_bad_file_is_one_line_and_changes_nothing(damier):
    run = damier("pipes", "show", "-", "-o", "out.svg", stdin="11\n1G\n")
    assert run.status == 2 and not Path("out.svg").exists()
    assert (
        run.err == "damier: <stdin>, line 2, column 2: 'G' is not a hex digit, 0 to F\n"
    )


def test_text_takes_no_size_not_even_the_usual_one(damier):
    run = damier("pipes", "new", "--text", "X", "--size", "7x7")
    assert (run.status, "--size: not with --text" in run.err) == (2, True)


def test_a_blurred_worksheet_is_refused_before_it_is_made(damier, monkeypatch):
    monkeypatch.delattr("damier.cli.puzzle.generate_series")
    for look in (["--plain"], ["--layout", "worksheet"]):
        run = damier("pipes", "new", "--size", "3x401", *look, "-o", "a.png")
        assert (run.status, "the limit is 400" in run.err) == (2, True)

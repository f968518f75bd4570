import pytest

from damier import DamierError
from damier.core.notices import collecting_notices
from damier.core.pairs.reading import read_pairs
from damier.core.source import Source

WORDS = [("chat", "cat"), ("chien", "dog"), ("vache", "cow"), ("âne", "donkey")]
WORDS += [("loup", "wolf"), ("ours", "bear")]
NAMES = [("Pérou", "Lima"), ("Mali", "Bamako"), ("Togo", "Lomé"), ("Italie", "Rome")]
NAMES += [("Japon", "Tokyo"), ("Kenya", "Nairobi")]
SUMS = [(f"{n},5 + 1", f"{n + 1},5") for n in range(6)]
SQUARES = [(f"{n}", f"{n * n}") for n in range(1, 7)]


def read(text, columns=None):
    return [pair[:2] for pair in read_pairs(Source("p", text.encode()), columns)]


def written(top, line, pairs):
    lines = (line.format(q=q, a=a, n=n) for n, (q, a) in enumerate(pairs, 1))
    return top + "\n".join(lines) + "\n"


@pytest.mark.parametrize("pairs", [WORDS, NAMES, SUMS], ids=["words", "names", "sums"])
@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("", '"{q}","{a}"'),
        ("", "{q};{a};;\r"),
        ("", "{q}\t{a}\n"),
        ("", ";{q};{a}"),
        ("", "{n};{q};{a}"),
        ("", "Q{n};{q};{a};Semaine A"),
        ("sep=;\n", "{q};{a}"),
        ("Révisions, semaine 2\n\nQuestion;Réponse\n", "{q};{a}"),
        ("Nom :;\nClasse :;5B\nMot français;Mot anglais\n", "{q};{a}"),
        ("Les animaux;Mme Roy\nFrançais;Anglais\n", "{q};{a}"),
        ("Animals;Spring\nFrench;English\n", "{q};{a}"),
        ("Topic:;Capitals\nNo;Question;Answer\n", "{n};{q};\x1b[32m{a}\x1b[0m"),
        ("Inventor;Gadget\n", "{q};{a}"),
        ("Question;Option A;Option B;Correct Option\n", "{q};x{n};{a};Option B"),
        ("Colonne1;Colonne2\n", "{q};{a}"),
        ("Q;R\n", "{q};{a}"),
        ("Q;A;Notes\n", "{q};{a};see {n}"),
        ("Auteur;Œuvre\n", "{q};{a}"),
        ("Verbe;Participe passé\n", "{q};{a}"),
        ("Pays;Chef-lieu\n", "{q};{a}"),
        ("n;Answer;Question\n", "{n};{a};{q}"),
        ("N°;Énoncé;Corrigé;Barème\n", "{n};{q};{a};2"),
        ("Question;Text;Answer\n", "{n};{q};{a}"),
        ("Country;Population;Capital\n", "{q};{n}00;{a}"),
        ("id;front_text;back_text;tags\n", "x{n}7;{q};{a};t{n}"),
        ("Word;Part of speech;Translation;Example\n", "{q};noun;{a};x {n}"),
        ("Question;Correct Answer;Incorrect Answer 1\n", "{q};{a};x{n}"),
        ("Question;A;B;C;Réponse\n", "{q};x{n};{a};y{n};B"),
        ("Question;Choix 1;Choix 2;Bonne réponse\n", "{q};x{n};{a};2"),
        (
            "Quiz template\n;Question - max 120 characters;Answer 1 - max 75;"
            "Answer 2 - max 75;Time limit (sec);Correct answer(s) - choose one\n",
            "{n};{q};x{n};{a};20;2",
        ),
        (
            "Question #;Question Text;Question Type;Option 1;Option 2;Correct Answer\n",
            "{n};{q};Multiple Choice;{a};x{n};1",
        ),
        ("#separator:Pipe\n#html:false\n", "{q}|{a}|more {n}"),
        ("#separator:Semicolon\n#columns:Front;Back\n", "{q};{a}"),
        (
            "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n",
            "g{n}x\tDeck\t<div>{q}</div>[sound:{n}.mp3]\t<b>{a}</b>&nbsp;\ttag",
        ),
        ("", "{q}<br>\t{a}"),
    ],
)
def test_lists_as_people_save_them(top, line, pairs):
    assert read(written(top, line, pairs)) == pairs


@pytest.mark.parametrize(
    ("top", "line", "pairs"),
    [
        ("", "{q} - {a}", WORDS),
        ("Vocabulaire\n", "{n}. {q} : {a}", WORDS),
        ("", "- {q} = {a}", WORDS),
        ("", "{q},{a},Voici un {q}.", WORDS),
        ("Bestiole,Chez eux\n", "{q},{a}", WORDS),
        ("x,x*x\n", "{q},{a}", SQUARES),
        ("Côté,Aire\n", "{q},{a}", SQUARES),
        ("Squares,Hard\nn,n²\n", "{q},{a}", SQUARES),
    ],
)
def test_typed_lists_and_unknown_headings(top, line, pairs):
    assert read(written(top, line, pairs)) == pairs


@pytest.mark.parametrize(
    ("top", "pairs"),
    [
        ("up;down\nfront;back\n", WORDS),
        ("Up;Down\nFront;Back\n", NAMES),
        ("mot;word\n", WORDS),
        ("anglais;English\nallemand;German\n", WORDS),
        ("question;question\nréponse;answer\n", WORDS),
        ("nom;name\n", WORDS),
        ("année;year\n", WORDS),
        ("livre;book\n", WORDS),
        ("male;female\n", WORDS),
        ("right;wrong\n", WORDS),
        ("temps;weather\n", WORDS),
        ("Paris;capitale\n", NAMES[:1]),
        ("Mot;Word\n", NAMES),
        ("The longest river of all;Nile\n", [(f"No {n}", f"x{n}") for n in range(6)]),
        ("Who?;Ada\n", SQUARES),
        ("Montag;Monday\n", [(a.title(), b) for a, b in WORDS]),
        ("Capital of Peru;Lima\n", [(f"{a}?", b) for a, b in NAMES]),
        ("zero;0\n", SQUARES),
        ("π;3,14\n", SUMS),
        ('"Hi" he said;salut\n', WORDS),
    ],
)
def test_real_pairs_are_kept(top, pairs):
    text = written(top, "{q};{a}", pairs)
    assert [";".join(pair) for pair in read(text)] == text.splitlines()


def test_anki_markup_keeps_its_meaning():
    text = "#html:true\n10<sup>2</sup>\tH<sub>2</sub>O\n{{c1::Oslo}} is cold\t\n"
    assert read(text) == [("10²", "H₂O"), ("… is cold", "Oslo")]


def test_one_line_says_what_was_read():
    text = "Class:;5B\nSum;Result\n1+1;2\n2+2;\nPart 2\nSum;Result\n2+3;5\nTotal;7\n"
    with collecting_notices() as notices:
        read(text)
    assert list(map(str, notices)) == [
        "p: 2 pairs from columns “Sum” and “Result”, first “1+1” → “2”; skipped"
        " line 1 (“Class:, 5B”), line 4 (“2+2”), line 5 (“Part 2”),"
        " line 6 (“Sum, Result”), 1 more line"
    ]


@pytest.mark.parametrize("columns", [("foo", "BAZ"), ("Foo", "3"), ("a", "Baz")])
def test_columns_are_chosen_by_heading_number_or_letter(columns):
    assert read(written("Foo;Bar;Baz\n", "{q};X{q};{a}", NAMES), columns) == NAMES


@pytest.mark.parametrize(
    ("text", "columns", "cause"),
    [
        ("go,went,gone\nsee,saw,seen\n", None, r"--columns, among 1 \(go\), 2"),
        ("French,English,German\nchat,cat,Katze\n", None, "which columns"),
        ("Question,A,B\nWhy?,x,y\nHow?,z,t\n", None, "which columns"),
        ("Question,Answer,,Question,Answer\na,b,,c,d\n", None, "which columns"),
        (
            "n,n²,n³\n" + "".join(f"{n},{n**2},{n**3}\n" for n in range(6)),
            None,
            "which",
        ),
        ("question,answer\n1,5 + 1,2\n", None, "line 2: more cells"),
        ("No.,Question,Answer\n1,Why?,\n2,How?,\n", None, "line 2: .* missing"),
        ("a\nb\n", None, "two columns"),
        ("", None, "two columns"),
        ("Question,Answer\n", None, "two columns"),
        ("1/1,1\n1/0,#DIV/0!\n", None, "line 2: a formula gave #DIV/0!"),
        ("x,y\n", ("1", "5"), '"5" does not name'),
        ("x,y\n", ("1", "1"), "two different"),
    ],
)
def test_what_cannot_be_told_is_asked(text, columns, cause):
    with pytest.raises(DamierError, match=cause):
        read(text, columns)

from damier import InputError
from damier.core.language import Phrase, _, plural, verbatim
from damier.core.progress import listening, task


def test_an_error_is_shown_in_either_language():
    error = InputError(_("this is not a text file"), "a.txt", 3)
    assert str(error) == "a.txt, line 3: this is not a text file"
    assert error.render("fr") == "a.txt, ligne 3\xa0: ce n’est pas un fichier texte"


def test_plurals_follow_the_count():
    assert [str(plural("{count} ox", "{count} oxen", n)) for n in (1, 2)] == [
        "1 ox",
        "2 oxen",
    ]


def test_a_users_braces_stay_text():
    assert str(Phrase("<{inner}>", {"inner": verbatim("{0.x}")})) == "<{0.x}>"


def test_a_listener_hears_only_its_own_tasks():
    heard = []
    with (
        listening(lambda work: heard.append((work.done, work.finished))),
        task(verbatim("inside"), 2) as work,
    ):
        assert list(work.track("ab")) == ["a", "b"]
    with task(verbatim("outside")) as work:
        work.advance()
    assert heard == [(0, False), (1, False), (2, False), (2, True)]

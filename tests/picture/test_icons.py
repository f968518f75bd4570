import pytest

from damier.core.errors import InputError, OptionError
from damier.maze import generate
from damier.picture.icons import ICON, ICONS, icon_shape


def test_each_name_and_label_names_its_own_icon():
    assert len(ICONS) >= 60
    assert len({icon.code for icon in ICONS.values()}) == len(ICONS)
    for name, icon in ICONS.items():
        words = name, icon.label.render("en"), icon.label.render("fr")
        assert {ICON.convert(word) for word in words} == {name}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" HEART ", "heart"),
        ("cœur", "heart"),
        ("Coeur", "heart"),
        ("etoile", "star"),
        ("e\u0301toile", "star"),
        ("bonhomme_de_neige", "snowman"),
        ("ice cream", "ice-cream"),
        ("chateau", "tower"),
    ],
)
def test_case_accents_and_spaces_are_free(typed, name):
    assert ICON.convert(typed) == name


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("hart", 'did you mean "heart"'),
        ("chevl", 'did you mean "cheval"'),
        ("neige", 'did you mean "bonhomme-de-neige"'),
        ("giraffe", "one of cat, dog"),
        ("", "one of cat, dog"),
    ],
)
def test_a_wrong_name_gets_a_hint(typed, hint):
    with pytest.raises(InputError, match=hint):
        ICON.convert(typed)


def test_a_repair_leaves_one_piece_and_keeps_the_eyes():
    for name, eyes in ("cat", 2), ("pig", 1):
        (body,) = getattr(icon_shape(name), "geoms", [icon_shape(name)])
        assert len(body.interiors) == eyes


def test_an_icon_goes_with_no_other_outline():
    with pytest.raises(OptionError, match="--mask-icon: give one outline only"):
        generate(mask_icon="cat", mask_text="A")

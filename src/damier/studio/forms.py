"""Describing the page's forms, from the options that the commands also use."""

from collections.abc import Sequence

from damier.core.errors import flag
from damier.core.language import _
from damier.core.options import Option
from damier.core.values import (
    Choice,
    File,
    Flag,
    Folder,
    Integer,
    Number,
    Size,
    ValueType,
)
from damier.kinds import KINDS, Kind
from damier.studio.groups import Group, Several, groups_of
from damier.studio.guard import MAX_BODY_BYTES
from damier.studio.jobs import Answer
from damier.studio.printing import print_groups
from damier.studio.profiles import PROFILES
from damier.studio.requests import Request
from damier.studio.watching import STAGERS, watch_groups
from damier.studio.words import WORDS

_PLAIN_CONTROLS: dict[type[ValueType], str] = {Flag: "flag", Integer: "whole"}
_EXAMPLES = {
    "mask_text": _("A name, such as LEO"),
    "text": _("A word to reveal, such as Bravo"),
    "message": _("A secret, such as Under the rug"),
    "book.title": _("Such as Friday puzzles"),
}
_CONDITIONS = {
    "seed": {},
    "number": {"file": True},
    "watch.methods": {"watch.carving": False},
    "watch.carving": {"file": False},
    "numbers": {"picture": True},
    "mark_start": {"message": True},
}


def setup(request: Request) -> Answer:
    """Return all that the page needs to build itself, in its language."""
    return {
        "words": {key: request.say(phrase) for key, phrase in WORDS.items()},
        "kinds": [_kind(request, kind) for kind in KINDS.values()],
        "largestUpload": MAX_BODY_BYTES,
    }


def _kind(request: Request, kind: Kind) -> Answer:
    profile, groups = PROFILES[kind.name], groups_of(kind)
    puzzle = [groups.new, groups.draw_options, groups.file, groups.read]
    everyday = (*profile.everyday, "file", "number")
    views = [
        ("make", _("Create"), [*puzzle, groups.solve], everyday),
        ("play", _("Play"), puzzle, everyday),
    ]
    if kind.name in STAGERS:
        watched = ("watch.methods", "watch.carving", "algorithm", "islands", *everyday)
        views.append(("watch", _("Watch"), watch_groups(kind), watched))
    title = _("Worksheets") if kind.graded else _("Print")
    views.append(("print", title, print_groups(kind), profile.everyday_in_print))
    return {
        "name": kind.name,
        "title": request.say(kind.title),
        "tab": request.say(profile.tab),
        "invitation": request.say(profile.invitation),
        "oneNumber": profile.one_number,
        "cutOut": profile.cut_out is not None,
        "views": [
            {
                "name": name,
                "title": request.say(title),
                "fields": _form(request, used, keys),
            }
            for name, title, used, keys in views
        ],
    }


def _form(
    request: Request, groups: Sequence[Group], everyday: Sequence[str]
) -> list[Answer]:
    """Return a field for each option: the everyday ones first, and the seed last."""
    fields: dict[str, Answer] = {}
    for group in groups:
        for name, option in group.declared().items():
            key = group.key(name)
            fields[key] = _field(request, option) | {
                "key": key,
                "example": request.say(_EXAMPLES.get(key)),
                "flag": flag(name),
                "everyday": key in everyday,
                "when": _CONDITIONS.get(key, group.when),
            }
    fields.pop("lang", None)  # The page's own language stands for it.
    rest = sorted(fields, key=lambda key: key == "seed")
    return [fields[key] for key in dict.fromkeys([*everyday, *rest]) if key in fields]


def _field(request: Request, option: Option) -> Answer:
    default, value_type = option.default, option.value_type
    field: Answer = {
        "label": request.say(option.label),
        "help": request.say(option.help),
        "default": value_type.spell(default).removesuffix(".0") if default else "",
    }
    match value_type:
        case Choice(labels) | Several(Choice(labels)):
            control = "several" if isinstance(value_type, Several) else "choice"
            choices = [(name, request.say(label)) for name, label in labels.items()]
            return field | {"control": control, "choices": choices}
        case File(suffixes) | Folder(suffixes):
            control = "folder" if isinstance(value_type, Folder) else "file"
            return field | {"control": control, "accept": ",".join(suffixes)}
        case Size(least):
            return field | {"control": "size", "least": least}
        case Number(0, 1):
            return field | {"control": "share"}
    return field | {"control": _PLAIN_CONTROLS.get(type(value_type), "text")}

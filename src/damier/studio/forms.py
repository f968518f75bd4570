"""Describing the page's forms, from the options that the commands also use."""

from collections.abc import Sequence

from damier.core.gallery import Gallery
from damier.core.language import _
from damier.core.options import Option
from damier.core.values import (
    Choice,
    File,
    Flag,
    Folder,
    Integer,
    Number,
    Position,
    Several,
    Shift,
    Size,
    ValueType,
)
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind
from damier.studio.groups import (
    QUERIES,
    OptionGroup,
    conditions_of,
    groups_of,
    resets_of,
)
from damier.studio.guard import MAX_BODY_BYTES
from damier.studio.jobs import Answer
from damier.studio.messages import say
from damier.studio.printing import print_groups
from damier.studio.requests import Request
from damier.studio.uploads import MAX_FILES_IN_A_FIELD
from damier.studio.watching import watch_groups
from damier.studio.words import WORDS

_PLAIN_CONTROLS: dict[type[ValueType], str] = {Flag: "flag", Shift: "shift"}
_EXAMPLES = {
    "level": _("From 1 to 10"),
    "book.title": _("Such as Friday puzzles"),
    "book.answers": _("Automatic"),
    "book.answers_per_page": _("Automatic"),
}
_WORKSHEET_FIELDS = (
    "book.count",
    "book.per_page",
    "book.difficulty",
    "book.title",
    "book.name_line",
)
_BOOK_FIELDS = (
    "book.colour",
    "book.bound",
    "book.pages",
    "book.author",
    "book.subtitle",
    "book.cover_picture",
    "book.back_text",
)
_CONDITIONS = {
    "seed": {},
    "number": {"file": True},
    "watch.methods": {"watch.carving": False},
    "watch.carving": {"file": False},
}


def setup(request: Request) -> Answer:
    """Return all that the page needs to build itself, in its language."""
    return {
        "words": {key: request.say(phrase) for key, phrase in WORDS.items()},
        "kinds": [_kind(request, kind) for kind in KINDS.values()],
        "maxUploadBytes": MAX_BODY_BYTES,
        "maxFiles": MAX_FILES_IN_A_FIELD,
    }


def _kind(request: Request, kind: AnyKind) -> Answer:
    hints, groups = kind.form, groups_of(kind)
    puzzle = [groups.new, groups.draw_options, groups.file, groups.read]
    message = kind.secrecy and kind.secrecy.option
    querying = [QUERIES] if kind.querying else []
    everyday = (*hints.everyday, "file", "number")
    views = [
        ("make", _("Create"), [*puzzle, groups.solve, *querying], everyday),
        ("play", _("Play"), puzzle, everyday),
    ]
    if kind.watching:
        watch, *others = watch_groups(kind)
        used = [watch, groups.new, groups.file, groups.read, *others]
        first = "watch.methods", "watch.carving", *hints.everyday_in_watch
        views.append(("watch", _("Watch"), used, (*first, *everyday)))
    if kind.printout:
        views.append(("print", _("Print"), print_groups(kind), hints.everyday_in_print))
    elif kind.grading:
        own = [
            each
            for key in hints.everyday_in_print
            for each in (key, *["book.last_level"] * (key == "level"))
        ]
        keys = (*_WORKSHEET_FIELDS, *own, *_BOOK_FIELDS)
        views.append(("print", _("Worksheets"), print_groups(kind), keys))
    return {
        "name": kind.name,
        "title": request.say(kind.title),
        "tab": request.say(hints.tab or kind.title),
        "icon": hints.icon,
        "invitation": request.say(hints.invitation),
        "oneNumber": hints.one_number,
        "resets": resets_of(kind),
        "secrets": {**hints.secrets, **({message: message} if message else {})},
        "webPage": kind.exporting is not None,
        "prompts": kind.prompting is not None,
        "cutOut": kind.draw_cut_out is not None,
        "views": [
            {
                "name": name,
                "title": request.say(title),
                "fields": _form(request, kind, used, keys),
            }
            for name, title, used, keys in views
        ],
    }


def _form(
    request: Request,
    kind: AnyKind,
    groups: Sequence[OptionGroup],
    everyday: Sequence[str],
) -> list[Answer]:
    """Return a field for each option: the everyday ones first, and the seed last."""
    fields: dict[str, Answer] = {}
    examples = _EXAMPLES | dict(kind.form.examples)
    for group in groups:
        for name, option in group.declared().items():
            key = group.key(name)
            unsaid = (
                _("As in the file") if _is_read_choice(kind, group, option) else None
            )
            when = _CONDITIONS.get(key, group.when)
            fields[key] = {
                "key": key,
                "example": request.say(examples.get(key, unsaid)),
                "everyday": key in everyday,
                "when": {**when, **conditions_of(kind).get(key, {})},
            } | _field(request, kind, option)
    fields.pop("lang", None)  # The page's own language stands for it.
    rest = sorted(fields, key=lambda key: key == "seed")
    return [fields[key] for key in dict.fromkeys([*everyday, *rest]) if key in fields]


def _is_read_choice(kind: AnyKind, group: OptionGroup, option: Option) -> bool:
    return group is groups_of(kind).read and isinstance(option.value_type, Choice)


def _field(request: Request, kind: AnyKind, option: Option) -> Answer:
    default, value_type = option.default, option.value_type
    field: Answer = {
        "label": request.say(option.label),
        "help": say(option.help, request.lang, kind),
        "default": value_type.spell(default).removesuffix(".0") if default else "",
    }
    match value_type:
        case Choice(labels) | Several(Choice(labels)):
            control = "several" if isinstance(value_type, Several) else "choice"
            control = "gallery" if isinstance(value_type, Gallery) else control
            choices = [(name, request.say(label)) for name, label in labels.items()]
            return field | {"control": control, "choices": choices}
        case File(suffixes) | Folder(suffixes):
            control = "folder" if isinstance(value_type, Folder) else "file"
            return field | {"control": control, "accept": ",".join(suffixes)}
        case Size(least, most):
            return field | {"control": "size", "least": least, "most": most}
        case Integer(least, most):
            return field | {"control": "integer", "least": least, "most": most}
        case Position():
            example = request.say(_("Row, column: such as 3,4"))
            return field | {"control": "text", "example": example}
        case Number(0, 1):
            return field | {"control": "share"}
    return field | {"control": _PLAIN_CONTROLS.get(type(value_type), "text")}

"""`damier dataset score`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from damier import dataset
from damier.cli.commands import command
from damier.cli.help import Group
from damier.cli.parameters import Argument, CommandFlag
from damier.cli.reports import print_json, table
from damier.core.language import Phrase, _
from damier.puzzle.parts import Row

if TYPE_CHECKING:
    from damier.dataset.scoring import Score, Tally

Folder = Annotated[Path, Argument("DIR", _("The dataset’s folder."), type=Path)]
Replies = Annotated[
    Path,
    Argument(
        "REPLIES", _("A JSON object a line, each with an id and a reply."), type=Path
    ),
]
AsJson = Annotated[bool, CommandFlag("--json", about=_("Print the figures as JSON."))]


def add_score(app: Group) -> None:
    """Add `score` to the commands of datasets."""

    @command(app, _("Mark a model’s replies to a dataset’s prompts."))
    def score(
        folder: Folder, replies: Replies, lang: str, as_json: AsJson = False
    ) -> None:
        marks = dataset.score(folder, replies)
        if as_json:
            print_json([marks.to_json(lang)])
            return
        print(table(_figures(marks), "<>>>>><", lang))
        if faults := [(count, fault) for fault, count in marks.overall.commonest]:
            print("", _("Commonest faults").render(lang), sep="\n")
            print(table(faults, "><", lang))


def _figures(marks: "Score") -> list[Row]:
    groups: list[tuple[Phrase | str, Tally]] = [
        (" + ".join(marks.splits), marks.overall),
        *(
            (_("With a solution") if solvable else _("With no solution"), tally)
            for solvable, tally in marks.solvable.items()
        ),
        *((_("Level {n}", n=n), tally) for n, tally in marks.levels.items()),
    ]
    heads = _("Accuracy"), _("95% interval"), _("Shortest"), _("Commonest fault")
    return [
        ("", _("Puzzles"), _("Correct"), *heads),
        *((name, *_cells(tally)) for name, tally in groups),
    ]


def _cells(tally: "Tally") -> Row:
    low, high = map(_percent, tally.interval)
    return (
        tally.total,
        tally.correct,
        _percent(tally.accuracy),
        _("{low} to {high}", low=low, high=high),
        "-" if tally.shortest is None else _percent(tally.shortest),
        tally.commonest[0][0] if tally.faults else "-",
    )


def _percent(share: float) -> Phrase:
    whole, tenth = divmod(round(1000 * share), 10)
    return _("{whole}.{tenth}%", whole=whole, tenth=tenth)

"""`damier KIND check --run`: the table of marks, and the programs to animate."""

import glob
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from damier.cli.console import printable
from damier.cli.reports import table
from damier.core.errors import InputError
from damier.core.language import _, verbatim
from damier.core.notices import notify
from damier.core.options import Options
from damier.play.animation import Animation
from damier.puzzle.kind import AnyKind

if TYPE_CHECKING:
    from damier.marking import Marks


def program_files(words: Sequence[str]) -> list[str]:
    """Return the files named, a folder standing for the `.py` files in it."""
    files: list[str] = []
    for word in words:
        if os.path.isdir(word):  # noqa: PTH112
            found = sorted(map(str, Path(word).glob("[!.]*.py")))
        elif os.path.exists(word):  # noqa: PTH110
            found = [word]
        else:  # Windows leaves `*.py` to the command.
            found = sorted(glob.glob(word))  # noqa: PTH207
        if not found:
            raise InputError(_("there is no program here"), word)
        files += found
    return files


def marks_table(marks: Sequence["Marks"], names: Sequence[str], lang: str) -> str:
    """Return a line for each program or, for one alone, for each puzzle."""
    lines: list[Sequence[object]]
    if len(marks) == 1:
        lines = [[_("Puzzle"), _("Length"), _("Verdict")]]
        for number, verdict in enumerate(marks[0].verdicts, 1):
            words = printable(verdict.words.render(lang))
            lines.append([number, _figure(verdict.length), words])
        score = _("Correct: {right} of {total}", right=marks[0].solved, total=number)
        last = [printable(each.render(lang)) for each in (marks[0].note, score) if each]
        return "\n".join([table(lines, ">><", lang), *last])
    lines = [[_("Program"), _("Successes"), _("Moves"), _("Fewest"), _("First fault")]]
    for name, each in zip(names, marks, strict=True):
        remark = each.first_fault or each.note
        figures = f"{each.solved}/{len(each.attempts)}", each.moves, each.shortest
        words = printable(remark.render(lang)) if remark else ""
        lines.append([name, *map(_figure, figures), words])
    return table(lines, "<>>><", lang)


def animations(
    kind: AnyKind, marks: Sequence["Marks"], options: Options
) -> list[Animation]:
    """Return the programs at work on the first puzzle that one of them gets wrong."""
    columns = [*zip(*(each.verdicts for each in marks), strict=True)]
    at = next((at for at, verdicts in enumerate(columns) if not all(verdicts)), 0)
    if len(columns) > 1:
        notify(_("the animation shows puzzle {number}", number=at + 1))
    panels = []
    for each in marks:
        verdict, _status, animation = each.attempts[at]
        panel = animation() if animation else kind.replays([verdict], options)[0]
        panels.append(replace(panel, title=verbatim(Path(each.program).name)))
    return panels


def _figure(value: object) -> object:
    return "-" if value is None else value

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

_MAX_NAMED = 10


def program_files(words: Sequence[str]) -> list[str]:
    """Return the files named, a folder standing for the `.py` files in it."""
    files: list[str] = []
    for word in words:
        if os.path.isdir(word):  # noqa: PTH112
            found = _programs_in(Path(word))
        elif os.path.exists(word):  # noqa: PTH110
            found = [word]
        else:  # Windows leaves `*.py` to the command.
            found = sorted(glob.glob(word))  # noqa: PTH207
        if not found:
            raise InputError(_("there is no program here"), word)
        files += found
    return files


def _programs_in(folder: Path) -> list[str]:
    """Return the programs in a folder and in its own folders; name what is left out."""
    programs: list[str] = []
    left_out = []
    for entry in _visible(folder):
        inside = _visible(entry) if entry.is_dir() else [entry]
        found = [path for path in inside if path.suffix.lower() == ".py"]
        programs += map(str, found)
        if not found:
            left_out.append(printable(entry.name))
    if programs and left_out:
        names = ", ".join(left_out[:_MAX_NAMED] + ["…"] * (len(left_out) > _MAX_NAMED))
        notify(_("not marked, for want of a .py file: {names}", names=names))
    return programs


def _visible(folder: Path) -> list[Path]:
    """Leave out hidden files, and the likes of `__pycache__` and `__MACOSX`."""
    entries = folder.glob("*")
    return sorted(path for path in entries if not path.name.startswith((".", "__")))


def program_names(marks: Sequence["Marks"]) -> list[str]:
    """Return each program's path, without the folders that all of them share."""
    paths = [Path(each.program) for each in marks]
    for folder in paths[0].parents:
        if all(path.is_relative_to(folder) for path in paths):
            return [str(path.relative_to(folder)) for path in paths]
    return [*map(str, paths)]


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
    for name, each in zip(program_names(marks), marks, strict=True):
        verdict, _status, animation = each.attempts[at]
        panel = animation() if animation else kind.replays([verdict], options)[0]
        panels.append(replace(panel, title=verbatim(name)))
    return panels


def _figure(value: object) -> object:
    return "-" if value is None else value

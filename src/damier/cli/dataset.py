"""`damier dataset`: many solved puzzles, as Parquet."""

import os
from pathlib import Path
from typing import Annotated

from damier import dataset
from damier.cli.commands import command
from damier.cli.console import say
from damier.cli.help import Group
from damier.cli.parameters import output_flag
from damier.cli.score import add_score
from damier.core.language import _, plural
from damier.core.options import Options
from damier.dataset import DatasetOptions
from damier.dataset.ranges import with_ranges
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind

Output = Annotated[
    Path,
    output_flag(
        "DIR", _("A new or empty folder, or that of an interrupted run."), required=True
    ),
]


def _add_command(app: Group, kind: AnyKind) -> None:
    def make(options: DatasetOptions, new: Options, output: Output, lang: str) -> None:
        # Arrow's own allocator keeps what each thread has freed.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
        values = new.changed() | options.changed()
        if not options.prompts:
            values.pop("lang", None)  # It is for the messages alone.
        try:
            made = dataset.make(kind.name, output, **values)
        except KeyboardInterrupt:
            say(_("interrupted: the same command resumes").render(lang))
            raise
        if "seed" not in values:
            say(_("seed {seed}", seed=made.manifest.seed).render(lang))
        for name, count in made.counts.items():
            rows = plural("{count} row", "{count} rows", count)
            print(_("{place}: {cause}", place=output / name, cause=rows).render(lang))

    summary = _("{title}: write a dataset of them.", title=kind.title)
    new = with_ranges(kind.new_options)
    command(app, summary, kind.name, kind.human_options, new=new)(make)


def tool_app() -> Group:
    """Return the commands of `damier dataset`."""
    app = Group(_("Write many solved puzzles as Parquet, with none in two splits."))
    for kind in KINDS.values():
        if kind.grading:
            _add_command(app, kind)
    add_score(app)
    return app

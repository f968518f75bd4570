"""`damier KIND prompt`."""

from damier.cli.commands import command
from damier.cli.help import Group
from damier.cli.inputs import InputFile, read_input, read_puzzles
from damier.cli.reports import AsJson, print_json
from damier.core.errors import located
from damier.core.language import _
from damier.core.options import Options
from damier.puzzle.kind import AnyKind


def add_prompt(app: Group, kind: AnyKind) -> None:
    """Add `prompt` to a kind's commands."""

    @command(
        app,
        _("Put a puzzle into words for a language model."),
        without=kind.theme_options,
        reading=kind.formats.options,
    )
    def prompt(
        file: InputFile, reading: Options, lang: str, as_json: AsJson = False
    ) -> None:
        source = read_input(file, kind)
        puzzles = read_puzzles(kind, source, reading)
        with located(source.name):
            prompts = [kind.prompt(puzzle, lang) for puzzle in puzzles]
        if as_json:
            print_json({"prompt": text} for text in prompts)
        else:
            print("\n\n\n".join(prompts))

"""The `play` command, which is the same for every kind of puzzle."""

from typing import Annotated

from damier.cli.commands import command, seeded
from damier.cli.help import Group
from damier.cli.inputs import read_input, read_puzzles
from damier.cli.parameters import Argument, CommandFlag
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options
from damier.puzzle.kind import AnyKind

PlayedFile = Annotated[
    str | None,
    Argument("[FILE]", _("The puzzle; without it, a new one."), required=False),
]
Resume = Annotated[
    bool, CommandFlag("--resume", about=_("Continue the last game, or FILE's."))
]


def add_play(app: Group, kind: AnyKind) -> None:
    """Add `play` to a kind's commands."""

    @command(
        app,
        _("Play in a window. With no FILE, it takes the options of `new`."),
        without=kind.draw_options.declared().keys() - {*kind.screen_options},
        new=kind.new_options,
        reading=kind.formats.options,
        draw_options=kind.draw_options,
    )
    def play(
        new: Options,
        reading: Options,
        draw_options: Options,
        lang: str,
        file: PlayedFile = None,
        resume: Resume = False,
    ) -> None:
        from damier.window.display import require_screen
        from damier.window.game_factory import GameFactory
        from damier.window.playing import GameWindow

        puzzle = None
        if file is not None:
            _refuse_unused(new, kind.formats.options)
            puzzle = read_puzzles(kind, read_input(file, kind), reading)[0]
        elif resume:
            _refuse_unused(new)
        if file is None:
            for name in reading.changed().keys() - new.declared().keys():
                raise OptionError(name, _("this applies only to a file"))
        if resume:
            _refuse_unused(draw_options)
        require_screen()
        if puzzle is None and not resume:
            new = seeded(new)
        GameWindow(GameFactory(kind, new, draw_options, puzzle, resume), lang).run()


def _refuse_unused(given: Options, used: type[Options] = Options) -> None:
    for name in given.changed():
        if name not in {*used.declared(), "lang"}:
            raise OptionError(name, _("this applies only to a new game"))

"""Where a window's games come from, and where they are kept."""

import math
from typing import Any

from damier.core.documents import Document
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.options import Options
from damier.kinds import Kind
from damier.play.saves import save_game, saved_game, saved_options
from damier.play.session import Session


class GameFactory:
    """Makes sessions, which is slow: from a puzzle, a saved game, or options."""

    def __init__(
        self,
        kind: Kind,
        new: Options,
        draw_options: Options,
        puzzle: Any = None,
        resume: bool = False,
    ) -> None:
        self.kind = kind
        self._new, self._draw_options, self._puzzle, self._resume = (
            new,
            draw_options,
            puzzle,
            resume,
        )
        self._recipe: dict[str, Any] | None = None
        """The options of the next game; without them, it is like the present one."""
        # No window should open only to close on an error that can be told now.
        self._check_size(new)
        self._latest = saved_game(kind.name) if resume and puzzle is None else None

    def first(self) -> Session:
        """Return the game with which the window opens."""
        if self._latest:
            return self._resumed(self._latest)
        puzzle = self._puzzle
        if puzzle is None:
            puzzle = self._generate(self._new)
            self._recipe = self._new.changed() | {"seed": None}
        fresh = Session(self.kind.game.start(puzzle, self._draw_options))
        if self._resume:
            return self._resumed(saved_game(self.kind.name, fresh))
        return fresh

    def another(self, session: Session) -> Session:
        """Return a new game to follow one."""
        recipe = session.game.recipe() if self._recipe is None else self._recipe
        options = self.kind.package.NewOptions.build(recipe)
        puzzle = self._generate(options)
        return Session(self.kind.game.start(puzzle, session.game.draw_options))

    def keep(self, session: Session) -> None:
        """Save a game for `--resume`."""
        save_game(session, self._recipe)

    def _resumed(self, saved: Document) -> Session:
        self._recipe = saved_options(saved)
        return Session.from_json(saved, self.kind.game)

    def _generate(self, options: Options) -> Any:
        self._check_size(options)
        return self.kind.package.generate(**options.changed())

    def _check_size(self, options: Options) -> None:
        cells = math.prod(vars(options).get("size") or ())
        check_limit(cells, self.kind.game.MAX_CELLS, _("cells in a game"))

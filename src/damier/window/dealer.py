"""Where a window's games come from, and where they are kept."""

import math
from typing import Any

from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.options import Options
from damier.kinds import Kind
from damier.play.saves import save_game, saved_game
from damier.play.session import Session


class Dealer:
    """Makes sessions, which is slow: from a puzzle, a saved game, or options."""

    def __init__(
        self,
        kind: Kind,
        new: Options,
        look: Options,
        puzzle: Any = None,
        resume: bool = False,
    ) -> None:
        self.kind = kind
        self._new, self._look, self._puzzle, self._resume = new, look, puzzle, resume
        self._recipe: dict[str, Any] | None = None
        """The options of the next game; without them, it is like the present one."""

    def first(self) -> Session:
        """Return the game with which the window opens."""
        kind, puzzle = self.kind, self._puzzle
        if puzzle is None and not self._resume:
            puzzle = self._generate(self._new)
            self._recipe = self._new.changed() | {"seed": None}
        fresh = None if puzzle is None else Session(kind.game.start(puzzle, self._look))
        if fresh and not self._resume:
            return fresh
        saved = saved_game(kind.name, fresh)
        if saved.fields.get("options") is not None:
            self._recipe = saved.get("options", dict)
        return Session.from_json(saved, kind.game)

    def another(self, session: Session) -> Session:
        """Return a new game to follow one."""
        recipe = session.game.recipe() if self._recipe is None else self._recipe
        options = self.kind.package.NewOptions.build(recipe)
        puzzle = self._generate(options)
        return Session(self.kind.game.start(puzzle, session.game.look))

    def keep(self, session: Session) -> None:
        """Save a game for `--resume`, with its recipe unless that names files."""
        plain = all(
            value is None
            or isinstance(value, str | int | float | list)
            or (isinstance(value, tuple) and all(type(part) is int for part in value))
            for value in (self._recipe or {}).values()
        )
        save_game(session, self._recipe if plain else None)

    def _generate(self, options: Options) -> Any:
        cells = math.prod(vars(options).get("size") or ())
        check_limit(cells, self.kind.game.MOST_CELLS, _("cells in a game"))
        return self.kind.package.generate(**options.changed())

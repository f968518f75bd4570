"""Where a window's games come from: a puzzle, the saved games, or options."""

import math
from pathlib import Path
from typing import Any

from damier.core.documents import Document
from damier.core.errors import DamierError, InputError
from damier.core.language import _, plural
from damier.core.limits import check_limit
from damier.core.options import Options
from damier.play.controller import NEW_GAME, Offer
from damier.play.game import Action
from damier.play.saves import SavedGame, saved_paths
from damier.play.session import Session
from damier.puzzle.kind import AnyKind

Opening = tuple[SavedGame, Offer | None]

RESUME = "c"
_START_OVER, _OTHER_SAVE = "r", "o"
_NO_SAVE = _("there is no saved game to resume")


class GameFactory:
    """Sets games up, which is slow."""

    def __init__(
        self,
        kind: AnyKind,
        new: Options,
        draw_options: Options,
        puzzle: Any = None,
        resume: bool = False,
    ) -> None:
        self.kind, self._new, self._draw_options = kind, new, draw_options
        self._puzzle, self._resume = puzzle, resume
        self.damaged: list[DamierError] = []
        """What is wrong with each saved game that was passed over."""
        self._paths: list[Path] = []
        self._replaced: dict[str, Any] = {}
        # No window should open only to close on an error that can be told now.
        self._check_size(new)
        if resume and puzzle is None and not saved_paths(kind.name):
            raise InputError(_NO_SAVE)

    def first(self) -> Opening:
        """Return the game with which the window opens: a saved one, if there is one."""
        fresh = None if self._resume and self._puzzle is None else self._fresh()
        self._paths = self._candidates(fresh)
        if fresh and self._draw_options.changed().keys() - {"lang"}:
            # The saved moves go on, under the picture that is now asked for.
            self._replaced = {"setup": fresh.session.setup}
        if saved := self._next_saved():
            choice = not self._resume or self.damaged or len(self._paths) > 1
            return saved, self._offer(saved.session) if choice else None
        if self._resume or not fresh:
            raise self.damaged[0] if self.damaged else InputError(_NO_SAVE)
        if self.damaged:
            fresh.session.game.message = _("This puzzle’s saved game is damaged.")
        return fresh, None

    def next_game(self, game: SavedGame, request: str) -> Opening:
        """Return the game that a player asks for, in place of one."""
        session, options = game.session, game.options
        if request == _OTHER_SAVE:
            saved = self._next_saved() or game
            return saved, self._offer(saved.session)
        if request == _START_OVER:
            started = self.kind.game.restore(Document(session.setup))
        else:
            recipe = session.game.recipe() if options is None else options
            puzzle = self._generate(self.kind.new_options.build(recipe))
            started = self.kind.game.start(puzzle, session.game.draw_options)
        return SavedGame(Session(started), options), None

    def _candidates(self, fresh: SavedGame | None) -> list[Path]:
        """Return the files to offer: a puzzle's, or else those of the whole kind."""
        of = fresh.session if fresh else self.kind.name
        every, unfinished = saved_paths(of), saved_paths(of, unfinished=True)
        if not self._resume:
            return unfinished
        latest = [] if fresh else every[:1]
        return [*dict.fromkeys(latest + unfinished)] if unfinished else every

    def _fresh(self) -> SavedGame:
        puzzle, options = self._puzzle, None
        if puzzle is None:
            puzzle = self._generate(self._new)
            options = self._new.changed() | {"seed": None}
        game = self.kind.game.start(puzzle, self._draw_options)
        return SavedGame(Session(game), options)

    def _next_saved(self) -> SavedGame | None:
        """Go round the saved games, and drop from the round those of no use."""
        while self._paths:
            path = self._paths.pop(0)
            try:
                saved = SavedGame.load(path, self.kind.game, **self._replaced)
            except DamierError as error:
                if path.exists():  # Else another window has played on from it.
                    self.damaged.append(error)
                continue
            if self._resume or saved.session.unfinished:
                self._paths.append(path)
                return saved
        return None

    def _offer(self, session: Session) -> Offer:
        moves = plural("{count} move", "{count} moves", session.moves)
        message = _("Resume this saved game, after {moves}?", moves=moves)
        if self.damaged:
            message = _("Another saved game is damaged. {offer}", offer=message)
        actions = [
            Action(RESUME, _("Resume"), lit=True),
            Action(_START_OVER, _("Start over")),
            Action(_OTHER_SAVE, _("Other save"), len(self._paths) > 1),
            Action(NEW_GAME, _("New game")),
        ]
        return Offer(message, actions)

    def _generate(self, options: Options) -> Any:
        self._check_size(options)
        return self.kind.generate(**options.changed())

    def _check_size(self, options: Options) -> None:
        cells = math.prod(vars(options).get("size") or ())
        check_limit(cells, self.kind.game.MAX_CELLS, _("cells in a game"))

"""What solving a deck found."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from damier.cards.model import Frame, Layout, symmetry_count
from damier.core.language import Phrase, _
from damier.core.status import Status


class Fault(NamedTuple):
    """A mistake, and its cards. They count from 0, but from 1 in the `cause`."""

    cards: tuple[int, ...]
    cause: Phrase


@dataclass(frozen=True)
class Result:
    """A layout, if one was found, and how many there are.

    `exhaustive` says that `solutions` is the whole count, not a lower bound.
    """

    status: Status
    frame: Frame | None = None
    layout: Layout | None = None
    solutions: int = 0
    exhaustive: bool = True
    faults: tuple[Fault, ...] = ()
    reason: Phrase | None = None

    @property
    def at_fault(self) -> list[int]:
        """The cards that some fault names."""
        return sorted({card for fault in self.faults for card in fault.cards})

    @property
    def unique(self) -> bool:
        """Whether it is proved that all layouts are turns or mirrors of one."""
        if not (self.frame and self.exhaustive):
            return False
        return self.solutions == symmetry_count(*self.frame)

    @property
    def summary(self) -> Phrase:
        """The verdict in one line, without the reason."""
        if self.layout is None:
            return _("Gave up") if self.status == Status.GAVE_UP else _("No solution")
        rows, cols = len(self.layout), len(self.layout[0])
        facts = {"rows": rows, "cols": cols, "count": self.solutions}
        if not self.exhaustive:
            return _("Solved as {rows}x{cols}. Layouts: {count} or more", **facts)
        if self.unique:
            return _(
                "Solved as {rows}x{cols}. Layouts: {count}, unique up to symmetry",
                **facts,
            )
        return _("Solved as {rows}x{cols}. Layouts: {count}, not all alike", **facts)

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""
        rows, cols = self.frame or (None, None)
        return {
            "status": self.status.value,
            "rows": rows,
            "cols": cols,
            "layout": self.layout and [list(row) for row in self.layout],
            "solutions": self.solutions,
            "unique": self.unique,
            "exhaustive": self.exhaustive,
            "faults": [
                {"cards": list(fault.cards), "cause": fault.cause.render(lang)}
                for fault in self.faults
            ],
            "reason": self.reason and self.reason.render(lang),
        }

"""What can be asked of a dataset, whatever its puzzles."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from damier.core.errors import InputError, unexpected
from damier.core.language import _
from damier.core.options import LANGUAGE, Options, option
from damier.core.values import Flag, Integer, Number, ValueType, Words

MAX_ROWS = 10**9
SPLIT_NAME = r"[a-z][a-z0-9_]{0,39}"

Shares = tuple[tuple[str, Fraction], ...]

_SHARE = re.compile(
    rf"({SPLIT_NAME})\s*[=:]\s*(\d{{1,9}}/[1-9]\d{{0,18}}|\d{{0,9}}[.,]?\d{{1,18}})"
    r"\s*%?\s*(?:[,;]\s*|$)",
    re.ASCII,
)


@dataclass(frozen=True)
class Splits(ValueType):
    """Named shares that add up to 1, or to 100."""

    metavar = "NAME=SHARE,…"

    def convert(self, value: Any) -> Shares:
        """Return exact shares, in an order that does not depend on how they were typed.

        `test` comes first and `train` last, so that a puzzle kept for testing
        stays there when the other shares change.
        """
        if isinstance(value, Mapping | tuple):
            with suppress(TypeError, ValueError):
                value = self.spell(dict(value).items())
        text = str(value).strip().lower()
        pairs = _SHARE.findall(text)
        if not pairs or _SHARE.sub("", text):
            raise unexpected(_("shares such as train=0.9,test=0.1"), value)
        shares = {name: Fraction(share.replace(",", ".")) for name, share in pairs}
        total = sum(shares.values())
        if len(shares) < len(pairs):
            raise InputError(_("two splits have the same name"))
        if "all" in shares:
            raise InputError(_('Hugging Face keeps the name "all" for itself'))
        if round(total, 9) not in (1, 100):
            cause = _("the shares add up to {total:g}, not 1", total=float(total))
            raise InputError(cause)
        names = sorted(shares, key=lambda name: (name == "train", name != "test", name))
        exact = [(shares[name] / total).limit_denominator(10**9) for name in names]
        if not all(exact):
            raise InputError(_("a share must be more than 0"))
        return tuple(zip(names, exact, strict=True))

    def spell(self, value: Any) -> str:
        """Return `test=0.1,train=0.9`; a share with no short decimal is a fraction."""
        return ",".join(f"{name}={_spell_share(share)}" for name, share in value)


def _spell_share(share: object) -> str:
    if isinstance(share, Fraction) and 10**9 % share.denominator == 0:
        share = float(share)
    if isinstance(share, float):
        return f"{share:.12f}".rstrip("0").rstrip(".")
    return str(share)


@dataclass(frozen=True)
class ContentOptions(Options):
    """What the rows hold beyond solved puzzles."""

    prompts: bool = option(
        False, Flag(), _("Prompts"), _("Add a language model’s prompt, and an answer.")
    )
    lang: str = option("en", LANGUAGE, _("Language"), _("The language of the prompts."))
    unsolvable: float = option(
        0.0,
        Number(0, 1),
        _("Unsolvable puzzles"),
        _("The share of puzzles that have no solution, from 0 to 1."),
    )
    images: int | None = option(
        None,
        Integer(8, 4096),
        _("Pictures"),
        _("Add pictures of the puzzle and its solution, this many pixels square."),
    )


@dataclass(frozen=True)
class DatasetOptions(ContentOptions):
    """How many rows to make, how to split them, and where to do the work."""

    count: int = option(
        1000, Integer(1, MAX_ROWS), _("Rows"), _("How many different puzzles to make.")
    )
    split: Shares = option(
        (("train", Fraction(1)),),
        Splits(),
        _("Splits"),
        _("Each split's share, such as train=0.9,test=0.1."),
    )
    jobs: int | None = option(
        None,
        Integer(1, 1024),
        _("Jobs"),
        _("How many cores to use: all unless told. It never changes the rows."),
    )
    scheduler: str | None = option(
        None,
        Words(),
        _("Dask scheduler"),
        _("The address of a Dask scheduler, whose workers make the puzzles."),
    )

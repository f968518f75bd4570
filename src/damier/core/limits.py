"""Refusing work that is too large, before anything is allocated for it."""

from damier.core.errors import LimitError
from damier.core.language import Phrase, _

MAX_FILE_BYTES = 1 << 30


def check_limit(amount: int, limit: int, unit: Phrase, file: str | None = None) -> None:
    """Raise `LimitError` if there are more than `limit` of a `unit`, like cells."""
    if amount > limit:
        cause = _(
            "{amount} {unit} are too many: the limit is {limit}",
            amount=f"{amount:_}".replace("_", " "),
            limit=f"{limit:_}".replace("_", " "),
            unit=unit,
        )
        raise LimitError(cause, file)

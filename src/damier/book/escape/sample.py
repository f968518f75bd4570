"""The birthday hunt that comes with Damier, to use as it is or with other messages."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.options import LANGUAGE


def sample(
    lang: str = "en", title: str | None = None, messages: Sequence[str] | None = None
) -> str:
    """Return the hunt's recipe, with another title or other messages if given."""
    name = f"birthday-{LANGUAGE.convert(lang)}.toml"
    text = Path(__file__).with_name(name).read_text("utf-8")
    if messages is not None:
        if len(messages) != (count := text.count("\nmessage = ")):
            raise InputError(_("expected {count} messages", count=count))
        text = _with_values(text, "message", messages)
    return text if title is None else _with_values(text, "title", [title])


def _with_values(text: str, key: str, values: Sequence[str]) -> str:
    """Replace the first values of a key. TOML quotes text as JSON does."""
    lines = (f"{key} = {json.dumps(each, ensure_ascii=False)}" for each in values)
    return re.sub(
        f"(?m)^{key} = .*", lambda _line: next(lines), text, count=len(values)
    )

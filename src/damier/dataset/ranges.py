"""Ranges of size, level and difficulty, and the plain options that they stand for."""

import math
from dataclasses import make_dataclass
from itertools import product
from typing import Any

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Option, Options, option
from damier.core.values import Choice, Integer, Range, Size, Span

MAX_COMBINATIONS = 1000

RANGED = ("size", "level", "difficulty")


def with_ranges(new_options: type[Options]) -> type[Options]:
    """Return a kind's options of `new`, three of which now take `A..B` too."""
    fields = []
    for name, each in new_options.declared().items():
        if name in RANGED and isinstance(each.value_type, Integer | Size | Choice):
            help = each.help
            if isinstance(each.value_type, Choice):
                help = _(
                    "{help} One of: {names}.",
                    help=help,
                    names=", ".join(each.value_type.labels),
                )
            help = _("{help} A range A..B gives equal shares.", help=help)
            usual = None if each.default is None else Span(each.default, each.default)
            each = Option(usual, Range(each.value_type), each.label, help)
        fields.append((name, Any, option(*each)))
    return make_dataclass("Ranges", fields, bases=(Options,), frozen=True)


def combinations(ranged: Options) -> list[dict[str, Any]]:
    """Return every choice of one value from each range."""
    spans = {
        name: (each.value_type, span)
        for name, each in ranged.declared().items()
        if isinstance(each.value_type, Range)
        and isinstance(span := vars(ranged)[name], Span)
    }
    if math.prod(of.length(span) for of, span in spans.values()) > MAX_COMBINATIONS:
        cause = _("ranges may give {most} combinations at most", most=MAX_COMBINATIONS)
        raise OptionError("size", cause)
    choices = product(*(of.steps(span) for of, span in spans.values()))
    return [dict(zip(spans, choice, strict=True)) for choice in choices]

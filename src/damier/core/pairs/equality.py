"""Which texts a player would take for the same: `1/2`, `0,5` and `50 %`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any
from unicodedata import normalize

# Each base unit is an arbitrary irrational, so that only like quantities are equal.
_METRE, _GRAM, _SECOND, _EURO, _DOLLAR, _POUND = map(math.log, (2, 3, 5, 7, 11, 13))
_PREFIXES = {"k": 1e3, "h": 100, "da": 10, "": 1, "d": 0.1, "c": 0.01, "m": 1e-3}
_SYMBOLS = {
    prefix + unit: factor * size
    for unit, size in {"m": _METRE, "g": _GRAM, "l": _METRE**3 / 1000}.items()
    for prefix, factor in _PREFIXES.items()
} | {"s": _SECOND, "min": 60 * _SECOND, "h": 3600 * _SECOND, "t": 1e6 * _GRAM}
_SYMBOLS |= {"€": _EURO, "$": _DOLLAR, "£": _POUND, "p": _POUND / 100, "π": math.pi}
_SIGNS = str.maketrans("×·⋅∙÷:⁄∕−–[]’‘", "****////--()''")
_NOT_A_SUM = re.compile(r"\d+([-/])\d+\1\d{4}|\d{4}[-–]\d{4}|[0-2]?\d:[0-5]\d")
_TO_PYTHON = (
    (r"\s*=[\s?._]*$|^=", ""),
    (r"(?<=\d) (?=\d{3}(?![\d/]))", ""),
    (r"(\d+) +(\d+/\d+)", r"(\1+\2)"),
    (r"(?<![\d.])0+(?=\d)", ""),
    (r"(?<=[\d)%]) ?(x|of|de)(?= ?[-\d(√])", "*"),
    (r" ?euros?", "€"),
    (r"(\d) ?€ ?(\d\d)$", r"\1.\2€"),
    (r"([€$£]) ?([\d.]+)", r"\2\1"),
    (r"h ?(\d\d)$", r"h\1min"),
    (r"(?<=[a-df-z]) ?(?=\d)", "+"),
    (r"([\d.]+) ?%", r"(\1/100)"),
    (r"(?<=[\d)]) ?(?=[(√π€$£a-df-z])", "*"),
    (r"\^", "**"),
    (r"\d(e(?![-+]?\d)|\.[a-z])|[#\\'\"]", "?"),  # Python would read more into these.
    (r"√", "~"),
    (r"[€$£]", lambda sign: repr(_SYMBOLS[sign[0]])),
)
_REWRITES = [(re.compile(pattern), new) for pattern, new in _TO_PYTHON]
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Invert: math.sqrt,
}
_MAX_SUM_LENGTH = 120


def spelling(text: str) -> str:
    """Return a text without its case, spacing and final full stop."""
    return "".join(text.casefold().translate(_SIGNS).split()).removesuffix(".")


def values(text: str) -> set[str]:
    """Return what a number, sum or measure is worth: `1,250` has two readings."""
    if len(text) > _MAX_SUM_LENGTH or _NOT_A_SUM.fullmatch(text):
        return set()
    if text.isascii() and text.isdecimal():
        return {_worth(int(text))}
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = normalize("NFKC", text).lower().translate(_SIGNS).strip()
    if not re.search(r"[\dπ]", text):
        return set()
    thousands = r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])"
    grouped = re.sub(thousands, lambda number: number[0].replace(",", ""), text)
    found = set()
    for reading in {text.replace(",", "."), grouped.replace(",", ".")}:
        for pattern, replacement in _REWRITES:
            reading = pattern.sub(replacement, reading)
        try:
            value = _evaluate(ast.parse(reading.strip(), mode="eval").body)
            found.add(_worth(value))
        except (SyntaxError, ValueError, ArithmeticError, KeyError):
            continue
    return found


def equal_groups(items: Sequence[Iterable[str]]) -> list[int]:
    """Give one number to the items that are linked by equal texts (union-find)."""
    parent = list(range(len(items)))

    def root(at: int) -> int:
        while parent[at] != at:
            parent[at] = at = parent[parent[at]]
        return at

    holders: dict[str, int] = {}
    for at, texts in enumerate(items):
        for text in texts:
            for meaning in values(text) or {spelling(text)}:
                roots = root(at), root(holders.setdefault(meaning, at))
                parent[max(roots)] = min(roots)
    return [root(at) for at in range(len(items))]


def _worth(value: Any) -> str:
    return f"={float(value) + 0.0:.13g}"


def _evaluate(node: ast.expr) -> Any:
    match node:
        case ast.Constant(int() as whole):
            return Fraction(whole)
        case ast.Constant(float() as number):
            return Fraction(str(number))
        case ast.Name(symbol):
            return _SYMBOLS[symbol]
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_evaluate(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
    raise ValueError(node)

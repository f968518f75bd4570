"""Excel's number formats: 0.5 is shown as `50%`, `1/2` or `0.50 €`."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*]|\[[^]]*]|[_*].')
_NUMBER = re.compile(
    r"(?P<whole>[#0] +)?[?#0]+/(?P<below>[?#]+|\d+)|General"
    r"|(?P<digits>[#0][#0,]*)(\.(?P<decimals>[0#]+))?(?P<exponent>E[-+]0+)?"
)
_DATE_CODES = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m"}
_DATE_CODES |= {"dddd": "%A", "ddd": "%a", "dd": "%d", "m": "{0.month}", "d": "{0.day}"}
_REGIONAL_DATE = "mm-dd-yy"
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, code: str, french: bool) -> str:
    """Return a cell's value as its format code shows it."""
    match value:
        case None:
            return ""
        case bool():
            return (("FALSE", "TRUE"), ("FAUX", "VRAI"))[french][value]
        case int() | float():
            return _number(value, code, french)
        case datetime() if "d" not in code.lower() and "h" in code.lower():
            return shown(value.time(), code, french)
        case date():
            return _date(value, code, french)
        case time():
            return value.isoformat("seconds" if "s" in code.lower() else "minutes")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _literals(code: str) -> str:
    return _LITERAL.sub(lambda part: "".join(part.groups("")), code)


def _date(day: date, code: str, french: bool) -> str:
    code = _literals(code.split(";")[0]).lower()
    if code == _REGIONAL_DATE or re.search("[^-dmy/., ]", code):
        code = "dd/mm/yyyy" if french else "yyyy-mm-dd"
    elif french and "mmm" in code:  # The names of months would be English.
        code = "/".join(p for p in ("dd", "mm", "yyyy") if p[0] in code)
    pattern = re.sub("y+|m+|d+", lambda part: _DATE_CODES.get(part[0], "%Y"), code)
    return day.strftime(pattern.format(day))


def _number(value: float, code: str, french: bool) -> str:
    code = code.split(";")[0]
    bare = _LITERAL.sub(lambda part: " " * len(part[0]), code)
    size = Decimal(f"{abs(value):.15g}") * (100 if "%" in bare else 1)
    part = _NUMBER.search(bare)
    if not part or part[0] == "General":
        text = f"{float(size):.{10 if size % 1 else 15}g}"
    elif below := part["below"]:
        whole, rest = (
            divmod(Fraction(size), 1) if part["whole"] else (0, Fraction(size))
        )
        rest = rest.limit_denominator(10 ** len(below) - 1)
        under = int(below) if below.isdecimal() else rest.denominator
        over = round((Fraction(size) - whole) * under)
        text = f"{whole or ''} {over}/{under}" if over % under else str(round(size))
    else:
        decimals = part["decimals"] or ""
        if part["exponent"]:
            text = f"{float(size):.{len(decimals)}E}"
        else:
            size = size.quantize(Decimal(10) ** -len(decimals), context=_ROUNDING)
            text = f"{size:{',' * (',' in part['digits'])}f}"
            if "#" in decimals:
                text = re.sub(rf"\.?0{{1,{decimals.count('#')}}}$", "", text)
            text = text.zfill(part["digits"].count("0"))
    if french:
        text = text.replace(",", " ").replace(".", ",")
    before, after = (code[: part.start()], code[part.end() :]) if part else ("", "")
    return "-" * (value < 0) + _literals(before) + text.strip() + _literals(after)

"""Lists in text files: CSV, the exports of Anki and Quizlet, and typed lists."""

import csv
import html
import re
from statistics import mode

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.pairs.table import MAX_COLUMNS, MAX_LINES, Table, rows_of
from damier.core.source import Source

# The rarer a sign is within a text, the more it counts as a separator.
_WEIGHTS = {"\t": 1.5, ";": 1.25, ",": 1, "|": 0.9}
_TYPED = (" → ", " -> ", " = ", " – ", " — ", " - ", " : ", ": ", "=")
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|"}
_NAMED |= {"colon": ":"}
_HEADER = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)|sep=(.)"
)
_MARKUP = re.compile(r"<(br|div|img)\b|</(b|i|u|span)>|&(nbsp|amp|#x?\d+);|\[sound:")
_CLOZE = re.compile(r"\{\{c\d+::(.{0,200}?)(?:::[^{}]{0,200})?\}\}")
_SCRIPTS = {
    "sup": str.maketrans("0123456789-+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_SAMPLE_LINES = 200


def read_delimited(source: Source) -> Table:
    """Return the table in a text file."""
    lines = source.text.split("\n")
    check_limit(len(lines) - 1, MAX_LINES, _("lines"), source.name)
    anki, separator = {}, ""
    for at, line in enumerate(lines):
        if not (header := _HEADER.match(line)):
            break
        lines[at] = header[2] if header[1] == "columns" else ""
        if header[3]:
            separator = header[3]
        else:
            anki[header[1]] = header[2].rstrip("\t ") or header[2]
    named = anki.get("separator", "")
    separator = _NAMED.get(named.lower(), named[:1]) or separator
    try:
        separator = separator or _separator(lines[:_SAMPLE_LINES])
        records = _records(lines, separator)
    except csv.Error as error:
        cause = _("not valid CSV ({reason})", reason=error)
        raise InputError(cause, source.name) from error
    # Anki's older exports have no header.
    marked_up = separator == "\t" and _MARKUP.search(source.text)
    is_html = anki["html"].lower() == "true" if "html" in anki else marked_up
    extras = {number for name, number in anki.items() if name.endswith(" column")}
    for _line, cells in records if anki or is_html else ():
        fields = [at for at in range(len(cells)) if str(at + 1) not in extras]
        plain = _from_html if is_html else str
        cells[:] = [
            plain(cell) if str(at + 1) not in extras else ""
            for at, cell in enumerate(cells)
        ]
        if len(fields) > 1 and (hidden := _CLOZE.findall(cells[fields[0]])):
            cells[fields[0]] = _CLOZE.sub("…", cells[fields[0]])
            cells[fields[1]] = ", ".join(hidden)
    widths = [len(cells) for _line, cells in records if len(cells) > 1]
    unquoted = widths and (separator == "," or separator in _TYPED)
    width = mode(widths) if unquoted else MAX_COLUMNS
    return Table(rows_of(records), width=width, ordered=bool(anki))


def _separator(lines: list[str]) -> str:
    def score(separator: str) -> float:
        weight = _WEIGHTS.get(separator, 0.7)
        if separator == ";" and not any(re.search(r";(?! )|\d,\d", x) for x in lines):
            weight = 0.95 if any(re.search(r",\S", x) for x in lines) else weight
        return weight * sum(len(row) > 1 for _line, row in _records(lines, separator))

    return max([*_WEIGHTS, *_TYPED], key=score)


def _records(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Split lines as CSV or, where their quotes are not CSV's, as they stand."""
    if len(separator) == 1:
        reader = csv.reader(
            (f"{line}\n" for line in lines),
            delimiter=separator,
            skipinitialspace=separator != " ",
            strict=True,
        )
        try:
            return [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            if "limit" in str(error):
                raise
    quoted = re.compile(rf'("[^"]*")\s*(?={re.escape(separator)}|$)')
    records = []
    for number, line in enumerate(lines, 1):
        hidden = quoted.sub(lambda cell: cell[1].replace(separator, "\0"), line)
        cells = [cell.replace("\0", separator) for cell in hidden.split(separator)]
        records.append((number, [re.sub('^ *"([^"]*)"$', r"\1", x) for x in cells]))
    return records


def _from_html(text: str) -> str:
    text = re.sub(
        r"<(sup|sub)>([^<]*)</\1>", lambda tag: tag[2].translate(_SCRIPTS[tag[1]]), text
    )
    text = re.sub(
        r"(?is)</?(br|div|p|li|td|hr)\b[^<>]*>|<style[^<]*</style>", " ", text
    )
    return html.unescape(re.sub(r"</?[a-zA-Z!][^<>]*>|\[sound:[^][]*]", "", text))

"""Results and measures, laid out for a person to read."""

from collections.abc import Iterable, Sequence

from damier.core.language import Phrase, _

Row = Sequence[object]


def label(number: int, total: int, lang: str) -> str:
    """Return what tells apart the puzzles of a file, or nothing if it has only one."""
    return _("puzzle {number}: ", number=number).render(lang) * (total > 1)


def table(rows: Iterable[Row], alignments: str, lang: str) -> str:
    """Return rows of phrases and values, each column aligned by `<` or `>`."""
    cells = [
        [cell.render(lang) if isinstance(cell, Phrase) else str(cell) for cell in row]
        for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    template = "  ".join(map("{{:{}{}}}".format, alignments, widths))
    return "\n".join(template.format(*row).rstrip() for row in cells)


def print_measures(tables: Iterable[Iterable[Row]], total: int, lang: str) -> None:
    """Print each puzzle's measures, which are pairs of a name and a value."""
    for number, rows in enumerate(tables, 1):
        if total > 1:
            print("\n" * (number > 1) + label(number, total, lang).rstrip())
        print(table(rows, "<<", lang))

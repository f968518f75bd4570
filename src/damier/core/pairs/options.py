"""The options that name a list of pairs, and a part of it."""

import csv
from dataclasses import dataclass
from typing import Any

from damier.core.errors import OptionError, unexpected
from damier.core.language import Phrase, _
from damier.core.options import option
from damier.core.values import File, ValueType, Words


@dataclass(frozen=True)
class ColumnNames(ValueType):
    """Two columns, each by its heading, number or letter: `Country,3`."""

    metavar = "A,B"

    def convert(self, value: Any) -> tuple[str, str]:
        """Return the two names."""
        parts = value
        if not isinstance(value, list | tuple):
            text = " ".join(Words(500).convert(value).split())
            separator = "," if "," in text else ";"
            parts = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        names = [str(part).strip() for part in parts]
        if len(names) != 2 or not all(names):
            raise unexpected(_("two headings or column numbers, such as 2,3"), value)
        return names[0], names[1]

    def spell(self, value: Any) -> str:
        """Return `Country,3`."""
        return ",".join(f'"{name}"' if "," in name else name for name in value)


def pairs_option(help: Phrase) -> Any:
    """Declare `pairs`."""
    return option(
        None, File((".csv", ".tsv", ".txt", ".xlsx", ".ods")), _("Pairs"), help
    )


def columns_option() -> Any:
    """Declare `columns`."""
    help = _("The columns of questions and answers, by heading or by number from 1.")
    return option(None, ColumnNames(), _("Columns"), help)


def sheet_option() -> Any:
    """Declare `sheet`."""
    help = _("The spreadsheet's sheet that holds the pairs, by name or by number.")
    return option("", Words(), _("Sheet of pairs"), help)


def check_pairs_given(pairs: object, columns: object, sheet: str) -> None:
    """Refuse a part of a list, where there is no list."""
    if not pairs and (columns or sheet):
        name = "columns" if columns else "sheet"
        raise OptionError(name, _("there is no file of pairs"))

"""The visible sheets of `.xlsx` and `.ods` files, with each cell as it is shown."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from xml.etree import ElementTree
from zipfile import ZipFile

from damier.core.errors import DamierError, InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.pairs.number_formats import shown
from damier.core.pairs.table import MAX_COLUMNS, MAX_LINES, Table, rows_of
from damier.core.source import Source

SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MAX_UNPACKED_BYTES = 100_000_000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_sheets(source: Source) -> list[Table]:
    """Return a table for each sheet."""
    try:
        with ZipFile(io.BytesIO(source.data)) as archive:
            parts = [part for part in archive.infolist() if ".xml" in part.filename]
            size = sum(part.file_size for part in parts)
            check_limit(size, _MAX_UNPACKED_BYTES, _("bytes"), source.name)
            is_ods = "content.xml" in archive.namelist()
            with warnings.catch_warnings(action="ignore"):
                tables = list(_ods(archive) if is_ods else _xlsx(source.data))
    except DamierError:
        raise
    except Exception as error:  # A damaged workbook fails in any way at all.
        cause = _("cannot be read as a spreadsheet: save it as .xlsx, .ods or .csv")
        raise InputError(cause, source.name) from error
    for table in tables:
        check_limit(len(table.rows), MAX_LINES, _("lines"), source.name)
    return tables


def _xlsx(data: bytes) -> Iterator[Table]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()
        rows = [
            [(cell.value, cell.number_format or "") for cell in row[:MAX_COLUMNS]]
            for row in islice(sheet.iter_rows(), MAX_LINES + 1)
        ]
        # The file does not say in which language Excel showed its numbers.
        text = " ".join(x for row in rows for x, _code in row if isinstance(x, str))
        french = re.search(r"^Feuil|\d,\d\d?\b|[Rr]é(pon|sul)", f"{sheet.title} {text}")
        lines = ([shown(*cell, bool(french)) for cell in row] for row in rows)
        yield Table(rows_of(enumerate(lines, 1)), sheet.title)


def _ods(archive: ZipFile) -> Iterator[Table]:
    """Read the text that the file keeps beside each value."""
    content = ElementTree.fromstring(archive.read("content.xml"))
    hidden = {
        name
        for style in content.iterfind(f".//{{*}}style/*[@{_TABLE}display='false']/..")
        for name in style.attrib.values()
    }
    for sheet in content.iter(f"{_TABLE}table"):
        if sheet.get(f"{_TABLE}style-name") in hidden:
            continue
        lines, line = [], 1
        for row in sheet.iter(f"{_TABLE}table-row"):
            cells: list[str] = []
            for cell in row:
                repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                for space in cell.iterfind(".//{*}s"):
                    space.text = " "
                text = " ".join("".join(p.itertext()) for p in cell.iterfind("{*}p"))
                cells += [text] * min(repeats, MAX_COLUMNS - len(cells))
            lines.append((line, cells))
            line += int(row.get(f"{_TABLE}number-rows-repeated", 1))
        yield Table(rows_of(lines), sheet.get(f"{_TABLE}name", ""))

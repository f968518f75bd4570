import io
from datetime import datetime, time
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from damier import DamierError
from damier.core.pairs.reading import read_pairs
from damier.core.source import Source

LIST = [("Question", "Answer"), *((f"{n} + 1", n + 1) for n in range(5))]
DAY = datetime(1789 + 200, 7, 14)


def workbook(code=None, **sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
        if code:
            sheet["B1"].number_format = code
    book.save(file)
    return Source("p.xlsx", file.getvalue())


@pytest.mark.parametrize(
    ("value", "code", "english", "french"),
    [
        (56.0, "General", "56", "56"),
        (0.1 + 0.2, "General", "0.3", "0,3"),
        (0.07, "0%", "7%", "7%"),
        (0.125, "0.0\\ %", "12.5 %", "12,5 %"),
        (0.75, "# ?/?", "3/4", "3/4"),
        (1.5, "# ??/??", "1 1/2", "1 1/2"),
        (0.5, "?/8", "4/8", "4/8"),
        (2.5, "0", "3", "3"),
        (10, "0.##", "10", "10"),
        (1234.5, '#,##0.00\\ "€"', "1,234.50 €", "1 234,50 €"),
        (-2, "[$£-809]0.00;[Red]-0.00", "-£2.00", "-£2,00"),
        (3, 'General" cm"', "3 cm", "3 cm"),
        (1, "00", "01", "01"),
        (DAY, "mm-dd-yy", "1989-07-14", "14/07/1989"),
        (DAY, "d mmmm yyyy", "14 July 1989", "14/07/1989"),
        (DAY, "d/m/yy", "14/7/89", "14/7/89"),
        (time(9, 30), "h:mm", "09:30", "09:30"),
        (True, "General", "TRUE", "VRAI"),
    ],
)
def test_a_cell_reads_as_it_is_shown(value, code, english, french):
    for name, text in (("Sheet1", english), ("Feuil1", french)):
        assert read_pairs(workbook(code, **{name: [("x", value)]}))[0].answer == text


def test_the_one_sheet_with_a_list_is_read():
    notes = [("How to play",), ("By", "me")]
    source = workbook(Notes=notes, Empty=[], Hidden=LIST, Sums=LIST[:-1])
    assert len(read_pairs(source)) == 4


def test_between_two_lists_the_user_chooses():
    source = workbook(One=LIST, Two=LIST[:-1])
    with pytest.raises(DamierError, match=r"--sheet, among 1 \(One\), 2 \(Two\)"):
        read_pairs(source)
    assert [len(read_pairs(source, sheet=name)) for name in ("1", "two")] == [5, 4]


def test_an_ods_file_reads_as_it_is_shown():
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(
            "content.xml",
            f"""<office:document-content {names}><table:table table:name="A">
            <table:table-row table:number-rows-repeated="2"/><table:table-row>
            <table:table-cell table:number-columns-repeated="2"/>
            <table:table-cell><office:annotation><text:p>no</text:p></office:annotation>
            <text:p>un<text:s/><text:span>demi</text:span></text:p></table:table-cell>
            <table:table-cell office:value="0.5">
            <text:p>50 %</text:p></table:table-cell>
            <table:table-cell table:number-columns-repeated="16000"/></table:table-row>
            </table:table></office:document-content>""",
        )
    assert read_pairs(Source("p.ods", file.getvalue())) == [("un demi", "50 %", 3)]


@pytest.mark.parametrize("data", [workbook(A=LIST).data[:900], b"\xd0\xcf\x11\xe0\0"])
def test_a_damaged_or_old_workbook_is_refused(data):
    with pytest.raises(DamierError, match=r"save it as \.xlsx"):
        read_pairs(Source("p", data))

import datetime as dt
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from kernelscope.errors import InputError
from kernelscope.readers.tables import Ambiguous, decode_text, grid, read_table

CLEAN = "date,site,level\n2021-01-05,Zürich,1315.71\n2021-02-14,Genève,-17.5\n2021-03-23,Bern,0.125\n"
DAYS = [dt.datetime(2021, 1, 5), dt.datetime(2021, 2, 14), dt.datetime(2021, 3, 23)]
LEVELS = [1315.71, -17.5, 0.125]


def seconds(*moments):
    return [moment.replace(tzinfo=dt.UTC).timestamp() for moment in moments]


def column(*cells, name="v", **options):
    text = f"{name};other\n" + "".join(f"{cell};1\n" for cell in cells)
    return read_table(text.encode(), **options)[name]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "german": CLEAN.replace(",", ";").replace(".", ",").replace("1315", "1.315").encode(),
    "spaces": CLEAN.replace(",", "   ").encode(),
    "sep line": ("sep=|\n" + CLEAN.replace(",", "|")).encode(),
    "title": ("Levels, by site,,\n,,\n" + CLEAN).encode(),
    "details": ("Station,12\nExported,2021-09-17\n\n" + CLEAN).encode(),
    "comments": ("# Source: a gauge\n" + CLEAN + "# end\n").encode(),
    "commented header": ("# " + CLEAN).encode(),
    "groups": ("When,Where,\n" + CLEAN).encode(),
    "units": CLEAN.replace("level\n", "level\nYYYY-MM-DD,-,mm\n").encode(),
    "total": (CLEAN + "Total,,1298.335\nSource: a gauge\n").encode(),
    "blank rows": CLEAN.replace("\n", ",\n,,,\n \n").encode(),
    "fence": f"```csv\n{CLEAN}```\n".encode(),
    "xlsx": workbook(
        About=[["Read me"]],
        Data=[
            ["A title"],
            [],
            ["date", "site", "level"],
            *zip(DAYS, ["Zürich", "Genève", "Bern"], LEVELS, strict=True),
        ],
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_clean_table(form):
    table = read_table(SAVED[form])
    assert table.names == ["date", "site", "level"]
    assert [c.kind for c in table.columns] == ["date", "text", "number"]
    assert table["date"].values.tolist() == seconds(*DAYS)
    assert table["site"].cells == ("Zürich", "Genève", "Bern")
    assert table["level"].values.tolist() == LEVELS


def test_what_was_skipped_is_reported():
    assert read_table(SAVED["clean"]).notes == ()
    assert "starts on line 3" in read_table(SAVED["title"]).notes[0]
    assert any("Line 5" in note for note in read_table(SAVED["total"]).notes)
    assert read_table(SAVED["xlsx"]).sheets == ("About", "Data")


@pytest.mark.parametrize(
    "text",
    [
        "time,y\n1,2\n3,4",
        "Source,a gauge\ntime,y\n1,2\n3,4",
        "time,y\ns,kg\n1,2\n3,4",
        "Report\ntime,y\n1,2\n3,4",
    ],
)
def test_the_header_of_a_narrow_table(text):
    table = read_table(text.encode())
    assert table.names == ["time", "y"]
    assert table["y"].values.tolist() == [2, 4]


def test_no_header_one_row_and_one_column():
    bare = read_table(b"My data\n1.5,2\n3,4\n")
    assert (bare.header_line, bare.names, len(bare)) == (0, ["column 1", "column 2"], 2)
    assert read_table(b"Title\nx,y\n1,2")["y"].values.tolist() == [2]
    assert read_table(b"day\n5 Jan 2021\n14 Feb 2021")["day"].values.tolist() == seconds(*DAYS[:2])


def test_a_table_of_text_has_a_header_unless_told():
    assert read_table(b"a b\nb c\n").names == ["a", "b"]
    assert read_table(b"a b\nb c\n", header_line=0).columns[0].cells == ("a", "b")


def test_names_are_unique_and_found_loosely():
    table = read_table(b"Time Step,y,y,\n1,2,3,\n")
    assert table.names == ["Time Step", "y", "y (3)"]
    assert table.find("t", "time_step") is table.columns[0]
    with pytest.raises(InputError, match="no column 'z'"):
        table["z"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "1,000"], [1234.5, 1000]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["−1.5", "(2.5)", "3.5-", "１２", "1E-3"], [-1.5, -2.5, -3.5, 12, 0.001]),
        (["$1,200.50", "-$3.5"], [1200.5, -3.5]),
        (["12 kg", "13 kg", "900 g"], [12, 13, np.nan]),
        (["1", "", "n/a", "#DIV/0!", "inf", "1e999", "10²", "2"], [1, *[np.nan] * 6, 2]),
        (["00:01:30", "01:00:00"], [90, 3600]),
    ],
)
def test_number_spellings(cells, expected):
    np.testing.assert_array_equal(column(*cells).values, expected)


@pytest.mark.parametrize(
    "cell",
    [
        "2021-03-23",
        "2021/3/23",
        "23/03/2021",
        "3/23/21",
        "23.03.2021",
        "23-Mar-21",
        "Tuesday, March 23rd, 2021",
        "23. März 2021",
        "2021年3月23日",
        "2021-03-23T05:30:00+05:30",
        "3/23/2021 12:00 AM",
        "20210323",
        "44278",
        "1616457600",
        "1616457600000",
    ],
)
def test_date_spellings(cell):
    read = column(cell, name="Date")
    assert (read.kind, read.values.tolist()) == ("date", seconds(DAYS[2]))


@pytest.mark.parametrize("cell", ["2021-04", "04/2021", "Apr 2021", "Apr-21", "2021Q2", "2021M04", "202104"])
def test_months_and_quarters_begin_on_their_first_day(cell):
    assert column(cell, name="date").values.tolist() == seconds(dt.datetime(2021, 4, 1))


def test_numbers_stay_numbers_unless_named_as_dates():
    assert column("44278", name="price").kind == column("44278", name="time").kind == "number"


def test_an_unreadable_cell_is_named():
    read = column("about 3", "4", "5")
    assert np.isnan(read.values[0])
    assert read.notes == ["In column 'v', 'about 3' on line 2 is not a number."]


def test_ambiguous_dates_are_asked_about_and_settled():
    with pytest.raises(Ambiguous, match="line 2 may mean 2024-02-01 or 2024-01-02") as caught:
        _ = column("01/02/2024", "01/03/2024").values
    assert (caught.value.option, list(caught.value.choices)) == ("date_order", ["dmy", "mdy"])
    february = seconds(dt.datetime(2024, 2, 1))
    assert column("01/02/2024", date_order="dmy").values.tolist() == february
    assert column("02/01/2024", "02/13/2024").values[:1].tolist() == february


def test_ambiguous_numbers_are_asked_about_and_settled():
    with pytest.raises(Ambiguous, match=r"1\.234 or 1234"):
        _ = column("1.234", "5.678").values
    assert column("1.234", decimal=",").values.tolist() == [1234]
    assert read_table(b"a;b\n1.234;0,5\n")["a"].values.tolist() == [1234]
    assert read_table(b"a,b\n1.234,5\n")["a"].values.tolist() == [1.234]
    assert read_table(workbook(S=[["a", "b"], [1.234, 5]]))["a"].values.tolist() == [1.234]
    with pytest.raises(Ambiguous, match="two columns"):
        read_table(b"y\n1,5\n2,25\n")
    assert read_table(b"y\n1,5\n2,25\n", decimal=",")["y"].values.tolist() == [1.5, 2.25]


def test_one_slip_does_not_turn_decimals_into_thousands():
    with pytest.raises(Ambiguous):
        _ = column(*(f"1.{n}" for n in range(100, 130)), "1,5").values


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"x,y\n", "no rows"),
        (b"# nothing\n", "only comments"),
        (b"x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        (b'x,y\n1,"2\n3,4\n5,6\n', "never closed"),
        (bytes(range(256)) * 8, "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 old", "old xls"),
    ],
)
def test_bad_files_are_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="50 MB"):
        read_table(bytes(grid.MAX_BYTES + 1))
    monkeypatch.setattr(grid, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="limit of 3 rows"):
        read_table(CLEAN.encode())
    monkeypatch.setattr("kernelscope.readers.tables.workbook.MAX_UNPACKED_BYTES", 100)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 101)
    with pytest.raises(InputError, match="unpacks"):
        read_table(packed.getvalue())


def test_decode_text():
    assert decode_text("\ufeffα\r\nβ\r".encode()) == "α\nβ\n"
    for text in ("x,y\nZürich,−1.5\n", "x,y\nLaë Dîmü 👩,1\n"):
        assert decode_text(text.encode()) == text

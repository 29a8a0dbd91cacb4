import datetime as dt
import io
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from kernelscope.errors import InputError
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import limits, read_table

CLEAN = "date,site,level\n2021-01-05,Zürich,1315.71\n2021-02-14,Genève,-17.5\n2021-03-23,Bern,0.125\n"
DAYS = [dt.datetime(2021, 1, 5), dt.datetime(2021, 2, 14), dt.datetime(2021, 3, 23)]
LEVELS = [1315.71, -17.5, 0.125]


def seconds(*moments):
    return [moment.replace(tzinfo=dt.UTC).timestamp() for moment in moments]


def read(data, **options):
    reading = Reading(options)
    return read_table(data.encode() if isinstance(data, str) else data, "It", reading), reading


def one_column(*cells, name="v"):
    return f"{name};other\n" + "".join(f"{cell};1\n" for cell in cells)


def column(*cells, name="v", **options):
    return read(one_column(*cells, name=name), **options)[0][name]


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
    "dashes for units": CLEAN.replace("level\n", "level\n,-,-\n").encode(),
    "markdown": CLEAN.replace("level\n", "level\n---,:--,--:\n").replace(",", " | ").encode(),
    "bare total": (CLEAN + ",,1298.335\n").encode(),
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
    assert table["site"].cells.tolist() == ["Zürich", "Genève", "Bern"]
    assert table["level"].values.tolist() == LEVELS


def test_what_was_skipped_is_reported():
    assert read(SAVED["clean"])[1].notes == []
    assert "starts on line 3" in read(SAVED["title"])[1].notes[0]
    assert "line 5 ('Total')" in read(SAVED["total"])[1].notes[0]
    assert list(read(SAVED["xlsx"])[1].guesses["sheet"].choices.values()) == ["About", "Data"]
    assert [form for form, data in SAVED.items() if read(data)[1].doubts] == ["windows"]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks_saved_by_libreoffice(suffix):
    """They have a cover sheet, a title, typed dates and times, formulas, percentages and a total."""
    table, reading = read((Path(__file__).parent / f"workbooks/libreoffice.{suffix}").read_bytes())
    frame = table.to_pandas()
    assert list(frame) == ["Date", "Elapsed", "Site", "Level", "Doubled", "Share"]
    assert frame.Date.tolist() == list(pd.date_range("2024-02-28 06:00", periods=4, freq="18h"))
    assert frame.Elapsed.tolist() == [0, 64_800, 129_600, 194_400]
    assert frame.Site.tolist() == ["Zürich", "Genève", "Zürich", "Genève"] and frame.Site.dtype == "category"
    assert frame.Level.tolist() == [1.234, -2.5, 1315.71, 4] and (frame.Doubled == 2 * frame.Level).all()
    assert frame.Share.tolist() == [0.1, 0.25, 0.5, 1]
    assert not reading.doubts and "sheet 'Readings'" in reading.notes[0]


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
    assert (bare.names, len(bare)) == (["column 1", "column 2"], 2)
    assert read_table(b"Title\nx,y\n1,2")["y"].values.tolist() == [2]
    assert read_table(b"day\n5 Jan 2021\n14 Feb 2021")["day"].values.tolist() == seconds(*DAYS[:2])


def test_a_table_of_text_has_a_header_unless_told():
    assert read_table(b"a b\nb c\n").names == ["a", "b"]
    assert read("a b\nb c\n", header="0")[0].columns[0].cells.tolist() == ["a", "b"]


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
        (["7.7*", "8", ":", "9.5#"], [7.7, 8, np.nan, 9.5]),
        (["12", "15", "999", "14"], [12, 15, 999, 14]),
        (["12", "999", "15", "999", "14"], [12, np.nan, 15, np.nan, 14]),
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
        "2021-03-23T00:00:00+05:30",
        "Tue, 23 Mar 2021 00:00:00 GMT",
        "23 de marzo de 2021",
        "23MAR2021",
        "Mar 23, 21",
        "2021-W12-2",
        "20210323T000000",
        "2021. 3. 23.",
        "3/23/2021 12:00 AM",
        "23/Mar/2021:00:00:00 +0100",
        "Tue Mar 23 00:00:00 2021",
        "23.3.2021 0.00.00",
        "20210323",
        "44278",
        "1616457600",
        "1616457600000",
    ],
)
def test_date_spellings(cell):
    found = column(cell, name="Date")
    assert (found.kind, found.values.tolist()) == ("date", seconds(DAYS[2]))


@pytest.mark.parametrize("cell", ["2021-04", "04/2021", "Apr 2021", "Apr-21", "2021Q2", "2021M04", "202104"])
def test_months_and_quarters_begin_on_their_first_day(cell):
    assert column(cell, name="date").values.tolist() == seconds(dt.datetime(2021, 4, 1))


def test_numbers_stay_numbers_unless_named_as_dates():
    assert column("44278", name="price").kind == column("44278", name="time").kind == "number"


def test_an_unreadable_cell_is_named():
    table, reading = read(one_column("4", "about 3", "5"))
    assert np.isnan(table["v"].values[1])
    assert reading.doubts == ["In column 'v', 'about 3' on line 3 is not a number."]


@pytest.mark.parametrize(
    "cell", ["2019-2020", "May", "Mar 23", "A2020", "1.2.3.4", "2020-001", "Room 2021", "1st"]
)
def test_what_is_no_date_stays_text(cell):
    assert read(f"1,{cell}\n2,{cell}\n")[0].columns[1].kind == "text"


def test_ambiguous_dates_are_in_doubt_until_settled():
    text = one_column("01/02/2024", "01/03/2024")
    assert "read as 2024-02-01, but may mean 2024-01-02" in read(text)[1].doubts[0]
    table, reading = read(text, date_order="mdy")
    assert table["v"].values[:1].tolist() == seconds(dt.datetime(2024, 1, 2)) and not reading.doubts
    assert column("02/01/2024", "02/13/2024").values[:1].tolist() == seconds(dt.datetime(2024, 2, 1))


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%b-%y"])
def test_the_steps_between_dates_settle_their_order(form):
    months = pd.date_range("1997-01-01", periods=60, freq="MS")
    table, reading = read(one_column(*months.strftime(form)))
    assert table.to_pandas().v.tolist() == list(months) and not reading.doubts


def test_the_control_wins_against_the_evidence():
    assert np.isnan(column("13/02/2024", "01/03/2024", date_order="mdy").values[0])
    assert column("1.5", "1.234", decimal=",").values[1] == 1234
    assert column("Oct-49", last_year="2049").values.tolist() == seconds(dt.datetime(2049, 10, 1))
    assert column("-99.99", "1", "2", "3", missing="none").values[0] == -99.99
    assert np.isnan(column("7", "1", "2", missing="7").values[0])
    assert column("00501", "00502", **{"type.v": "text"}).to_pandas().tolist() == ["00501", "00502"]
    assert column("2001", **{"type.v": "date"}).values.tolist() == seconds(dt.datetime(2001, 1, 1))
    assert read(workbook(S=[["a", "b"], [1.234, "2,5"]]), decimal=",")[0].to_pandas().values.tolist() == [
        [1.234, 2.5]
    ]
    with pytest.raises(InputError, match="date_order takes one of 'dmy'"):
        column("01/02/2024", date_order="day")


def test_ambiguous_numbers_are_in_doubt_until_settled():
    assert "read as 1.234, but may mean 1234" in read(one_column("1.234", "5.678"))[1].doubts[0]
    assert column("1.234", decimal=",").values.tolist() == [1234]
    for data, value in (
        ("a;b\n1.234;0,5\n", 1234),
        ("a,b\n1.234,5\n", 1.234),
        (workbook(S=[["a"], [1.234]]), 1.234),
    ):
        table, reading = read(data)
        assert table["a"].values.tolist() == [value] and not reading.doubts
    table, reading = read("y\n1,5\n2,25\n")
    assert table["y"].values.tolist() == [1.5, 2.25] and "two columns" in reading.doubts[0]


def test_one_slip_does_not_turn_decimals_into_thousands():
    table, reading = read(one_column(*(f"1.{n}" for n in range(100, 130)), "1,5"))
    assert table["v"].values.max() == 1.5 and reading.doubts


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",Temp,,Rain,\nday,min,max,min,max\n", ["day", "Temp min", "Temp max", "Rain min", "Rain max"]),
        (
            "Price,Close,Close,Open,Open\nTicker,A,B,A,B\nday,,,,\n",
            ["day", "Close A", "Close B", "Open A", "Open B"],
        ),
        ("TOA5,logger,7.1\nday,a,b,c,d\nd,m,m,s,s\n,Avg,Avg,Max,Max\n", ["day", "a", "b", "c", "d"]),
        (",0,1,2,3\n", ["column 1", "0", "1", "2", "3"]),
        ("sample,400,410,420,430\n", ["sample", "400", "410", "420", "430"]),
        ("# day,a,b,c,d\n# h,m,m,s,s\n", ["day", "a", "b", "c", "d"]),
        ("#,2m temp,1st,b,c\n", ["#", "2m temp", "1st", "b", "c"]),
    ],
)
def test_headers_of_other_shapes(text, names):
    table, _ = read(text + "1,5,7,2,9\n2,3,8,4,6\n3,1,1,5,5\n")
    assert (table.names, len(table)) == (names, 3)


@pytest.mark.parametrize("header", ["place,1/22/20,1/23/20,1/24/20", ",2020-01-22,2020-01-23,2020-01-24"])
def test_dates_that_run_across(header):
    frame = read(f"{header}\nNorth,1,2,4\nSouth,0,3,9\n")[0].to_pandas()
    assert frame.date.tolist() == list(pd.date_range("2020-01-22", periods=3))
    assert (frame.North.tolist(), frame.South.tolist()) == ([1, 2, 4], [0, 3, 9])


def test_years_that_fall_across():
    frame = read("geo,2023,2022,2021\nAT,1.5,2,:\nBE,3,4,5\n")[0].to_pandas()
    assert (frame.year.tolist(), frame.BE.tolist()) == ([2023, 2022, 2021], [3, 4, 5])


def test_one_word_among_numbers_makes_no_header():
    table, reading = read("1,about 3,5\n2,4,6\n3,5,7\n")
    assert len(table) == 3 and "No line names the columns" in reading.notes[-1]


def test_aligned_columns_under_sentences():
    table, _ = read(
        "Hilltop\nA value that was estimated has a * after it, and one that is missing is ---.\n"
        "  yyyy  mm  tmax  rain\n            degC    mm\n"
        "  1990  11   8.4   ---\n  1990  12   3.2*  29.3\n  1991   1   7.7  25.9  Provisional\n"
    )
    assert table.names[:3] == ["date", "tmax", "rain"] and table["tmax"].values.tolist() == [8.4, 3.2, 7.7]


@pytest.mark.parametrize("groups", ["poor average good fine", "Total men Total women"])
def test_a_category_is_no_total(groups):
    assert len(read_table(one_column(*groups.split()).encode())) == 4


def test_a_row_that_looks_like_a_comment_is_in_doubt():
    text = "what,a,b\nsales,1,2\n% change,3,4\ncosts,5,6\n"
    assert "Line 3" in read(text)[1].doubts[0] and len(read(text, comments="0")[0]) == 3


def test_times_of_day_agree_with_pandas():
    moments = pd.date_range("2023-12-30", periods=300, freq="1234567ms")
    for form in ("%m/%d/%Y %I:%M:%S.%f %p", "%d.%m.%Y, %H:%M:%S,%f", "%Y-%m-%dT%H:%M:%S.%f"):
        assert column(*moments.strftime(form)).to_pandas().tolist() == list(moments)


def test_quoted_cells_keep_their_line_ends_and_hashes():
    table, _ = read('x,note\n1,"a\n# b, ""c"""\n# a "comment\n2,5" pipe\n')
    assert table["note"].cells.tolist() == ['a\n# b, "c"', '5" pipe'] and table["x"].lines.tolist() == [2, 5]


def test_zones_are_kept_if_there_is_one():
    one = column("2024-03-30 12:00+01:00", "2024-03-31 12:00+0100").to_pandas()
    two = column("2024-03-30 12:00+01:00", "2024-03-31 12:00+02:00").to_pandas()
    assert [str(one[1]), str(two[1])] == ["2024-03-31 12:00:00+01:00", "2024-03-31 10:00:00+00:00"]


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
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
    ],
)
def test_bad_files_are_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data)


def test_limits(monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(corners := io.BytesIO())
    for data in (corners.getvalue(), b"1\n" * 5000 + b"," * 4000 + b"1", b"," * 4000 + b"1" + b"\n" * 10**6):
        with pytest.raises(InputError, match="past the limit"):
            read_table(data)
    monkeypatch.setattr(limits, "ROWS", 3)
    with pytest.raises(InputError, match="limit of 3 rows"):
        read_table(CLEAN.encode())
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 101)
    with pytest.raises(InputError, match="unpacks"):
        read_table(packed.getvalue())


def test_decode_text():
    assert decode_text("\ufeffα\r\nβ\r".encode()) == "α\nβ\n"
    for text in ("x,y\nZürich,−1.5\n", "x,y\nLaë Dîmü 👩,1\n"):
        assert decode_text(text.encode()) == text

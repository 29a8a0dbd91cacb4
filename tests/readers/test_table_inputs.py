"""Files of the kinds that people save, each with its right result, as the Tune page takes them."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from kernelscope.errors import InputError
from kernelscope.models.columns import guess_inputs, guess_target, usable_columns
from kernelscope.models.data import from_columns
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import read_table
from tests.support.tabs import FakeTab

INPUTS = Path(__file__).parent / "inputs"
LEVELS = 310.5 + np.arange(6)
CLOSES = 10.5 + np.arange(6)
SIXTY_DAYS = pd.date_range("2024-01-01", "2024-02-29")


def content(name):
    return (INPUTS / f"table-{name}").read_bytes()


def first_guess(data, **options):
    """The inputs and the target as frames, without the rows that are dropped, and the reading."""
    reading = Reading(options)
    table = read_table(data, "It", reading)
    columns = usable_columns(table)
    target = columns.pop(guess_target(table, columns, "across" in reading.guesses))
    inputs = guess_inputs(columns)
    frame = pd.DataFrame({c.name: c.to_pandas() for c in [*map(columns.get, inputs), target]}).dropna()
    assert len(frame) == len(from_columns([columns[name] for name in inputs], target))
    return frame[inputs], frame[target.name], reading


def months(start, count):
    return pd.date_range(start, periods=count, freq="MS")


@pytest.mark.parametrize(
    ("name", "x", "y", "note"),
    [
        ("clock-past-midnight.csv", range(79_200, 90_001, 1800), range(15, 8, -1), "passes midnight"),
        ("comment-taken-as-header.txt", [2001.042, 2001.125, 2001.208, 2001.292], LEVELS[:4], "3 lines"),
        (
            "date-and-time.csv",
            pd.date_range("2024-05-20", periods=8, freq="6h"),
            10.5 + np.arange(8),
            "joined",
        ),
        ("elapsed-hours.xlsx", 3600 * np.arange(6, 43, 6), np.arange(1, 8) ** 2, None),
        ("extension.data", range(1, 7), np.arange(1, 7) ** 2, "No line names"),
        ("guess-row-count.csv", [2.5, 3, 4.5, 7, 9.5, 12], [0, -1.5, -20, -60, 15, 2], "No line names"),
        ("guess-uncertainty.csv", range(2001, 2007), 310.5 + 1.5 * np.arange(6), None),
        ("guess-volume.csv", pd.date_range("2024-03-11", periods=6), CLOSES, None),
        ("header-one-short.csv", months("2001-01", 6), LEVELS, "column 4 has no name"),
        (
            "iso-weeks.csv",
            [pd.Timestamp.fromisocalendar(2022 + i // 12, i + 1, 1) for i in range(30)],
            None,
            None,
        ),
        ("minutes-seconds.csv", range(3560, 3641, 20), range(80, 85), "minutes and seconds"),
        (
            "missing-mark.csv",
            [2001, 2002, 2004, 2005, 2006, 2008],
            [310.5, 311.2, 312.9, 313.4, 314.8, 316.1],
            "2 of 8",
        ),
        ("month-first-dots.csv", SIXTY_DAYS, None, "month first"),
        ("months-across.csv", months("2020-01", 36), np.arange(36) / 10, "turned"),
        ("r-row-names.txt", [0.5, 1, 2, 4, 8, 16], [4.2, 7.9, 15.1, 22.4, 26.3, 27], "row names"),
        ("short-spaced-row.txt", range(2002, 2008), None, "Line 2 has 6 cells for 7"),
        ("spaces-under-bare-hash.txt", range(1, 7), LEVELS, "2 lines"),
        ("thousands-suffix.csv", range(1, 25), range(600, 2901, 100), "1e3"),
        ("ticker-header.csv", pd.date_range("2024-03-11", periods=6), CLOSES, "Lines 2 to 3"),
        ("two-digit-years.csv", months("1949-10", 6), [20, 22, 25, 24, 27, 29], "1949 to 1950"),
        ("year-first.csv", SIXTY_DAYS, None, "year first"),
        ("year-month-name.csv", months("2021-01", 24), range(100, 124), "joined"),
        ("years-across.csv", range(2019, 2023), [100, 110, 120, 130], "line 5"),
    ],
)
def test_one_input_and_its_target(name, x, y, note):
    inputs, target, reading = first_guess(content(name))
    assert inputs.squeeze(axis=1).tolist() == list(x)
    if y is not None:
        np.testing.assert_allclose(target, y)
    assert note in " ".join(reading.notes) if note else not reading.notes


@pytest.mark.parametrize(
    ("name", "names", "rows"),
    [
        ("comment-taken-as-header.txt", [f"column {i}" for i in range(1, 6)], 4),
        ("spaces-then-tab.txt", [f"column {i}" for i in range(1, 5)], 6),
        ("spaces-under-bare-hash.txt", [f"column {i}" for i in range(1, 4)], 6),
        ("ticker-header.csv", ["Date", "Close", "High", "Low", "Open", "Volume"], 6),
        ("total-row.csv", ["month", "price", "ads", "sales"], 30),
        ("units-row.csv", ["time", "volts"], 30),
        ("windows-1252.csv", ["Day", "Temperature (°C)"], 501),
    ],
)
def test_names_and_rows(name, names, rows):
    table = read_table(content(name))
    assert (table.names, len(table)) == (names, rows)


def test_cells_and_notes():
    assert read_table(content("spaces-then-tab.txt")).columns[0].values.tolist() == list(range(18, 24))
    assert read_table(content("short-spaced-row.txt"))["Sum"].values.tolist() == [-22, -20, -17, -11, -9, -4]
    assert "Total 2022-24" in first_guess(content("total-row.csv"))[2].notes[0]
    assert "Windows-1252" in first_guess(content("windows-1252.csv"))[2].doubts[0]
    numbered = "year,month,v\n" + "".join(f"2021,{month},{month**2}\n" for month in range(1, 13))
    assert first_guess(numbered.encode())[0].date.tolist() == list(months("2021-01", 12))
    with pytest.raises(InputError, match=r"no saved values\. Open it in a spreadsheet"):
        read_table(content("uncached-formulas.xlsx"))


def test_another_encoding_is_one_choice_away():
    assert "choose another encoding" in first_guess(content("gb18030.csv"))[2].doubts[0]
    inputs, target, reading = first_guess(content("gb18030.csv"), encoding="gb18030")
    assert ([*inputs], target.name, reading.doubts) == (["年份"], "温度", [])


def test_every_input_is_used():
    assert first_guess(content("guess-thirteen-inputs.csv"))[0].shape == (8, 13)
    assert [*first_guess(content("input-named-time.csv"))[0]] == [
        "temperature",
        "time (min)",
        "lottery",
        "pH",
    ]


def upload(tab, name):
    return tab.upload("table", {f"table-{name}": content(name)})


def predictions(tab):
    return list(csv.DictReader(io.StringIO(tab.edit("view", "export").download("predictions").decode())))


def test_blank_targets_are_predicted_and_other_files_leave_that_work_alone():
    tab = upload(FakeTab("tune"), "sales.csv")
    assert tab.facts["rows"] == "72" and "dropped" not in tab.facts
    edited = tab.edit("editing", 1).act("posterior", "click", 1.6e12, 100).link
    assert "no column of numbers" in upload(tab, "no-numbers.csv").said and tab.link == edited
    daily = upload(tab, "daily.csv").link
    assert tab.send(link=edited).facts["rows"] == "73"
    assert tab.send(link=daily).facts["rows"] == "60" and "edits" not in tab.link
    assert sum(row["role"] == "no value" for row in predictions(tab.send(link=edited))) == 12


def test_times_leave_as_they_came():
    assert predictions(upload(FakeTab("tune"), "time-zone.csv"))[0]["date"] == "2024-01-01T00:00:00+01:00"
    assert upload(FakeTab("tune"), "extension.data").facts["rows"] == "6"


@pytest.mark.parametrize(
    ("name", "inputs", "target", "rows", "first"),
    [
        ("airline-passengers.csv", 1, "Passengers", 144, 112),
        ("seaborn-flights.csv", 1, "passengers", 144, 112),
        ("noaa-2021-co2_mm_mlo.txt", 1, "column 4", 769, 315.7),
        ("penguins.csv", 3, "body_mass_g", 342, 3750),
        ("Concrete_Data.xls", 8, "Concrete compressive strength(MPa, megapascals)", 1030, 79.986),
        ("worldbank-SP.POP.TOTL.csv", 1, "Aruba", 57, 54211),
    ],
)
def test_tables_as_they_are_published(test_data, name, inputs, target, rows, first):
    X, y, _ = first_guess((test_data / "tables" / name).read_bytes())
    assert (X.shape, y.name, round(y.iloc[0], 3)) == ((rows, inputs), target, first)

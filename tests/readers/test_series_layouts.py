"""Series as phones, wearables, markets and laboratories save them, made up here in the same shapes."""

import calendar
import io
import itertools
import zipfile
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from kernelscope.errors import InputError
from kernelscope.models.series import series_space
from tests.readers.test_series import csv, read, read_files

PLACES = ["Aland", "Borduria", "Carpania", "Dor", "Elbonia", "Freedonia"]
TICKERS = ["AAPL", "MSFT", "GOOG", "X", "V"]
DAYS = pd.bdate_range("2023-01-02", periods=40)
STEPS = np.arange(40)
FISCAL_YEAR = calendar.month_abbr[4:] + calendar.month_abbr[1:4]


def wave(seed, steps=40):
    rng = np.random.default_rng(seed)
    return (np.sin(0.3 * np.arange(steps) + rng.uniform(0, 6)) + 0.1 * rng.normal(size=steps)).round(3)


def waves(names, seed=0):
    return {name: wave([seed, i]) for i, name in enumerate(names)}


def saved(columns, **options):
    return pd.DataFrame(columns).to_csv(**{"index": False} | options).encode()


def stack(blocks):
    return pd.concat(map(pd.DataFrame, blocks), ignore_index=True)


def across(names, seed):
    return dict(zip(names, wave(seed, len(names)), strict=True))


# Each has the table, then its series' first name, their number, their channels and the number of classes.
TABLES = {
    "prices by date": (
        stack(
            {"Date": DAYS, "Ticker": name, "Sector": "AB"[i > 2], **waves(["Close"], i)}
            for i, name in enumerate(TICKERS)
        ).sort_values("Date", kind="stable"),
        ("AAPL", 5, ["Close"], 2),
    ),
    "a ticker a column, newest first": ({"Date": DAYS[::-1], **waves(TICKERS)}, ("AAPL", 5, ["value"], 0)),
    "one quantity in many places": (
        {"date": DAYS, **waves(f"temp_{name}" for name in PLACES)},
        ("temp_Aland", 6, ["value"], 0),
    ),
    "one station's weather": (
        {"date": DAYS, **waves(["temperature", "humidity", "wind_speed", "dew"])},
        ("a", 1, ["temperature", "humidity", "wind_speed", "dew"], 0),
    ),
    "a plate reader's wells": (
        {"Time": [f"{k // 6}:{k % 6}0:00" for k in STEPS], "T° 600": 37 + STEPS % 2 / 10}
        | waves(f"A{k}" for k in range(1, 13)),
        ("A1", 12, ["value"], 0),
    ),
    "a plate reader's cycles across": (
        [{"Cycle Nr.": "Time [s]", **dict(enumerate(600.1 * STEPS, 1))}]
        + [{"Cycle Nr.": f"A{i}", **across(range(1, 41), i)} for i in range(1, 9)],
        ("A1", 8, ["value"], 0),
    ),
    "a microscope's regions": (
        {" ": STEPS + 1, **waves(f"Mean{k}" for k in range(1, 11))},
        ("Mean1", 10, ["value"], 0),
    ),
    "hours with a unit across": (
        [{"gene": f"Y{i}", **across([f"{h}h" for h in range(0, 16, 2)], i)} for i in range(20)],
        ("Y0", 20, ["value"], 0),
    ),
    "a day a row": (
        [{"date": day, **across([f"{h:02}:00" for h in range(24)], i)} for i, day in enumerate(DAYS)],
        ("2023-01-02", 40, ["value"], 0),
    ),
    "years across, under two names": (
        [
            {"Country": name, "Indicator": measure, "Lat": i + j / 7, **across(range(1990, 2020), [i, j])}
            for i, name in enumerate(PLACES)
            for j, measure in enumerate(["GDP", "CO2"])
        ],
        ("Aland GDP", 12, ["value"], 0),
    ),
    "the class last": (
        [{**across([f"t{k}" for k in range(50)], i), "y": i % 3} for i in range(12)],
        ("line 2", 12, ["value"], 3),
    ),
    "a forecaster's target": (
        stack({"item_id": f"H{i}", "timestamp": DAYS, "target": (9 * wave(i)).round()} for i in range(5)),
        ("H0", 5, ["target"], 0),
    ),
    "stores and items": (
        stack(
            {"date": DAYS, "store": store, "item": item, "sales": (9 * wave([store, item])).round()}
            for store in (1, 2, 3)
            for item in (1, 2)
        ),
        ("1 1", 6, ["sales"], 0),
    ),
    "a category a series": (
        stack({"day": DAYS, "category": name, "sales": wave(i)} for i, name in enumerate(PLACES)),
        ("Aland", 6, ["sales"], 0),
    ),
    "a numbered diet": (
        stack({"weight": wave(i), "Time": STEPS, "Chick": i + 1, "Diet": i // 4} for i in range(12)),
        ("1", 12, ["weight"], 3),
    ),
    "patients": (
        stack(
            {"patient_id": i, "hour": STEPS, **waves(["HR", "SpO2"], i), "Age": 40 + i, "SepsisLabel": i // 3}
            for i in range(6)
        ),
        ("0", 6, ["HR", "SpO2"], 2),
    ),
    "numbered takes and no time": (
        stack(
            {"person": name, "gesture": "wave", "go": go, **waves("xy", go)} for name in "pq" for go in (1, 2)
        ),
        ("p 1", 4, ["x", "y"], 1),
    ),
    "three keys and no time": (
        stack(
            {"writer": name, "letter": letter, "attempt": k, **waves("xy", k)}
            for name, letter, k in itertools.product("pq", "abc", (1, 2))
        ),
        ("a 1 (p)", 12, ["x", "y"], 2),
    ),
    "meters under an unnamed date": (
        {"": DAYS, **waves(f"MT_{k:03}" for k in range(150))},
        ("MT_000", 150, ["value"], 0),
    ),
    "parts of the calendar": (
        stack({"store": i, "date": DAYS, "dayofweek": DAYS.day_of_week, "sales": wave(i)} for i in range(4)),
        ("0", 4, ["sales"], 0),
    ),
    "electrodes by name and number": (
        stack(
            {"trial": trial, "position": name, "channel": k, "time": STEPS / 256, "uV": wave([trial, k])}
            for trial in range(4)
            for k, name in enumerate(["FP1", "FP2"])
        ),
        ("0", 4, ["0", "1"], 0),
    ),
}

# The columns of one file among several, and which of them are channels.
LOGS = {
    "two clocks": ({"time": 17 * 10**17 + STEPS * 10**7, "seconds_elapsed": STEPS / 100}, "zyx"),
    "counters and a status": (
        {"PacketCounter": STEPS + 5, "SampleTimeFine": STEPS * 16667, "Status": 0},
        ["Euler_X", "Euler_Y"],
    ),
    "an index that wraps": (
        {"Sample Index": STEPS % 16, "Timestamp": 1.7e9 + STEPS / 250},
        ["EXG 0", "EXG 1"],
    ),
    "a falling wavelength": ({"Wavelength (nm)": 800 - 2 * STEPS}, ["Abs"]),
    "trading days": ({"Date": DAYS}, ["Open", "Close", "Volume"]),
}


@pytest.mark.parametrize(("table", "expected"), TABLES.values(), ids=TABLES)
def test_tables(table, expected):
    found = read_files({"a.csv": saved(table)})
    assert (found.names[0], len(found.names), found.channels, len(set(found.labels) - {""})) == expected
    assert not found.skipped and "interpolated" not in found.said


@pytest.mark.parametrize(("others", "channels"), LOGS.values(), ids=LOGS)
def test_a_recording_a_file(others, channels):
    found = read_files({f"{'ab'[i % 2]}/{i}.csv": saved(others | waves(channels, i)) for i in range(4)})
    assert (found.names, found.labels, found.channels) == (list("0123"), list("abab"), list(channels))
    assert sorted(found.values[1][:, 0]) == sorted(wave([1, 0])) and not found.doubts


def test_a_zip_is_read_without_its_other_files():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for i in range(4):
            archive.writestr(f"walk_{i}/Raw Data.csv", saved({"Time (s)": STEPS / 50, **waves("xyz", i)}))
        archive.writestr("meta/device.csv", "property,value\nbuild,22\nmodel,7\n")
        archive.writestr("photo.jpg", b"\xff\xd8\xff")
    found = read_files({"all.zip": packed.getvalue()})
    assert found.names == [f"walk_{i}/Raw Data" for i in range(4)] and len(found.skipped) == 2


def test_files_can_be_labelled_by_their_names():
    files = {f"{name}.txt": saved(waves("xyz"), header=False) for name in ("walk1", "walk_2", "run 1")}
    assert read_files(files, {"labels": "name"}).labels == ["walk", "walk", "run"]


def test_the_same_name_in_two_files_is_two_series():
    table = stack({"id": name, "t": STEPS, "x": wave(0)} for name in "pq")
    found = read_files({"may.csv": saved(table), "june.csv": saved(table)})
    assert found.names == ["may p", "may q", "june p", "june q"]


def test_the_most_files_are_read_and_far_more_are_refused_unread():
    log = csv("t,x", [(t, t * t % 5) for t in range(6)])
    assert np.shape(read_files({f"{i}.csv": log for i in range(2000)}).values) == (2000, 6, 1)
    with pytest.raises(InputError, match="3,000 files, and the limit is 2,000"):
        read_files({f"{i}.csv": b"" for i in range(3000)})


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ({}, [wave(0), wave(1)]),
        ({"repeats": "average"}, [(wave(0) + wave(1)) / 2]),
        ({"repeats": "first"}, [wave(0)]),
    ],
)
def test_a_clock_that_starts_again_is_averaged_only_when_asked(told, expected):
    found = read_files({"a.csv": saved(stack({"id": "p", "t": STEPS, "x": wave(i)} for i in (0, 1)))}, told)
    np.testing.assert_allclose(np.array(found.values)[..., 0], expected)
    assert "time repeats" in found.said and bool(found.doubts) != bool(told)


def test_a_coarse_clock_keeps_every_row():
    found = read("time,x", zip(STEPS // 5, np.sin(STEPS / 4), strict=True))
    np.testing.assert_allclose(found.values[0][:, 0], np.sin(STEPS / 4))


def test_a_long_gap_is_bridged_only_when_asked():
    rows = list(zip(STEPS + 100 * (STEPS >= 20), wave(0), strict=True))
    assert [len(values) for values in read("t,x", rows).values] == [20, 20]
    assert [len(values) for values in read("t,x", rows, {"gaps": "bridge"}).values] == [140]


@pytest.mark.parametrize(
    ("layout", "shape"), [("rows", (40, 8, 1)), ("columns", (8, 40, 1)), ("files", (1, 40, 8))]
)
def test_the_chosen_layout_wins(layout, shape):
    found = read_files({"a.csv": saved(waves("abcdefgh"), header=False)}, {"layout": layout})
    assert np.shape(found.values) == shape


@pytest.mark.parametrize(
    ("steps", "arrange"),
    [(calendar.month_abbr[1:], sorted), ([f"t{k}" for k in range(12)], sorted), (FISCAL_YEAR, list)],
)
def test_steps_that_run_across_are_in_order_of_time(steps, arrange):
    table = pd.DataFrame([across(steps, i) for i in range(6)], PLACES)[arrange(steps)]
    found = read_files({"a.csv": saved(table, index=True, index_label="place")}, {"layout": "rows"})
    np.testing.assert_array_equal(found.values[0][:, 0], wave(0, 12))


@pytest.mark.parametrize("arrange", [list, lambda names: sorted(names, key=lambda name: int(name[2:]))])
def test_a_row_can_hold_several_channels(arrange):
    steps = [f"{axis}_{k}" for axis in "xy" for k in range(20)]
    table = pd.DataFrame([across(steps, i) for i in range(6)])[arrange(steps)].assign(label=list("ababab"))
    found = read_files({"a.csv": saved(table)})
    assert (found.channels, found.labels) == (["x", "y"], list("ababab"))
    np.testing.assert_array_equal(found.values[0].T.ravel(), wave(0))


def test_a_label_is_found_despite_a_slip():
    table = stack({"id": i, "t": STEPS, "sector": "ab"[i % 2], "x": wave(i)} for i in range(4))
    table.loc[5, "sector"] = "A."
    assert read_files({"a.csv": saved(table)}).labels == list("abab")


def test_padded_rows_keep_their_own_lengths():
    rows = [[i % 2, *wave(i, 30 - i), *["NaN"] * i] for i in range(6)]
    found = read_files({"a_TRAIN.tsv": saved(rows, header=False, sep="\t")})
    assert [len(values) for values in found.values] == [30, 29, 28, 27, 26, 25]
    assert Counter(found.labels) == {"0": 3, "1": 3}


def test_uea_files_with_times_blanks_and_a_bad_line():
    lines = ["@timeStamps true", "@classLabel true a b", "@data", "(0,1),(2,?),(4,5),(6,4):a", "(0,x):b"]
    found = read_files({"own.ts": "\n".join(lines).encode()})
    assert (found.values[0].tolist(), found.labels) == ([[1], [3], [5], [4]], ["a"])
    assert found.skipped[0][0] == "own.ts line 5"


@pytest.mark.parametrize("steps", [4, 6, 9])
def test_short_series_are_compared(steps):
    table = stack({"id": i, "t": range(steps), "x": wave(i, steps)} for i in range(6))
    compared = series_space(read_files({"a.csv": saved(table)}))
    assert compared.space.gram.shape == (6, 6) and not compared.skipped


def test_a_semicolon_that_ends_each_line_is_no_separator():
    lines = [f"{user},walk,{50 * k},{x},{-x};" for user in (33, 17) for k, x in enumerate(wave(user))]
    found = read_files({"raw.txt": "\n".join(lines).encode()})
    assert found.names == ["33", "17"]
    np.testing.assert_array_equal(found.values[1].T, [wave(17), -wave(17)])


@pytest.mark.parametrize("form", ["%Y%m%d%H", "%Y%m%d%H%M"])
def test_hours_written_as_digits_run_on_past_midnight(form):
    hours = pd.date_range("2024-01-31", periods=40, freq="h").strftime(form)
    assert np.shape(read("MESS_DATUM,x", zip(hours, wave(0), strict=True)).values) == (1, 40, 1)


def test_a_temperature_called_t_is_not_the_time():
    found = read_files({"a.csv": saved({"Date": DAYS, "T": 10 + wave(0), "RH": 50 + wave(1)})})
    assert found.channels == ["T", "RH"]

"""Files of time series as people have them: the small ones in inputs/, and the archives' own."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from kernelscope.models.series import series_space
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import SERIES, resembles
from kernelscope.readers.sources import from_paths
from kernelscope.readers.tables import read_grid
from kernelscope.results import neighbour_accuracy

INPUTS = Path(__file__).parent / "inputs"
XYZ = ["x", "y", "z"]


def read(name, told=None):
    reading = Reading(told)
    return SERIES(from_paths([INPUTS / f"series-{name}"]), reading), reading


@pytest.mark.parametrize(
    ("name", "count", "steps", "channels", "labels"),
    [
        ("date-and-time.csv", 2, 24, ["x"], {"": 2}),
        ("elapsed-ms.csv", 12, 60, XYZ, {"walk": 4, "run": 4, "stairs": 4}),
        ("index-as-channel.csv", 2, 12, ["x"], {"": 2}),
        ("named-sensor.csv", 12, 60, ["vib_x", "vib_y", "vib_z"], {"": 12}),
        ("one-column-a-series.csv", 5, 16, ["value"], {"": 5}),
        ("one-recording.csv", 1, 16, ["z", "y", "x"], {"": 1}),
        ("one-row-a-series.tsv", 24, 16, ["value"], {"1": 12, "2": 12}),
        ("remarks-as-label.csv", 2, 24, ["x"], {"": 2}),
        ("returning-activity.csv", 30, 80, XYZ, {"walk": 12, "run": 12, "stairs": 6}),
        ("second-key-averaged.csv", 8, 12, ["signal"], {"cue": 4, "rest": 4}),
        ("subject-and-trial.csv", 36, 60, XYZ, {"walk": 12, "run": 12, "stairs": 12}),
        ("uea.ts", 6, 12, ["channel 1", "channel 2"], {"slow": 3, "fast": 3}),
        ("year-as-channel.csv", 2, 12, ["output"], {"": 2}),
    ],
)
def test_each_file_is_read_with_no_doubt_and_no_invented_value(name, count, steps, channels, labels):
    found, reading = read(name)
    assert np.shape(found.values) == (count, steps, len(channels))
    assert (found.channels, Counter(found.labels), len(set(found.names))) == (channels, labels, count)
    assert not reading.doubts and not reading.skipped
    assert not any("interpolated" in note or "averaged" in note for note in reading.notes)


@pytest.mark.parametrize(
    ("name", "series", "start"),
    [
        ("date-and-time.csv", "a", range(24)),
        ("date-and-time.csv", "b", range(100, 124)),
        ("one-column-a-series.csv", "north", [10, 10.48, 10.84]),
        ("one-column-a-series.csv", "hill", [9.24, 9.17, 10.31]),
        ("one-row-a-series.tsv", "line 1", [0, 0.39, 0.72]),
        ("second-key-averaged.csv", "p1 front (cue)", range(1, 13)),
        ("second-key-averaged.csv", "p1 back (cue)", range(101, 113)),
        ("year-as-channel.csv", "Northland", [10.78, 10.97]),
    ],
)
def test_values_are_the_files_own(name, series, start):
    found, _ = read(name)
    assert found.values[found.names.index(series)][: len(start), 0].tolist() == list(start)


@pytest.mark.parametrize("name", ["returning-activity.csv", "subject-and-trial.csv"])
def test_every_row_is_in_one_series(name):
    rows = pd.read_csv(INPUTS / f"series-{name}")[XYZ].to_numpy()
    assert sorted(np.vstack(read(name)[0].values).tolist()) == sorted(rows.tolist())


def test_a_second_key_can_name_the_channels_instead():
    found, _ = read("second-key-averaged.csv", {"role.region": "channel_names"})
    assert (len(found.names), found.channels) == (4, ["back", "front"])
    assert found.values[0][:2].tolist() == [[101, 1], [102, 2]]


def test_mixed_rates_are_kept_and_explained_or_resampled():
    found, reading = read("mixed-rates.csv")
    assert np.shape(found.values) == (12, 100, 3) and not reading.skipped
    (doubt,) = reading.doubts
    assert "rates differ" in doubt and "0.02" in doubt and "0.25" in doubt
    found, reading = read("mixed-rates.csv", {"rate": "slowest"})
    assert Counter(map(len, found.values)) == {9: 9, 100: 3} and not reading.doubts


@pytest.mark.parametrize("path", sorted(INPUTS.glob("*.[ct]sv")), ids=lambda path: path.name)
def test_only_a_table_of_several_series_resembles_one(path):
    plain_tables = ("series-one-column-a-series.csv", "series-one-recording.csv")
    expected = path.name.startswith("series-") and path.name not in plain_tables
    assert resembles(read_grid(path.read_bytes(), path.name, Reading())) == expected


@pytest.mark.parametrize(
    ("pattern", "count", "channels", "classes", "accuracy"),
    [
        ("basic_motions.csv", 80, 6, 4, 0.9),
        ("BasicMotions_*.ts", 80, 6, 4, 0.9),
        ("GunPoint_*.ts", 200, 1, 2, 0.7),
        ("JapaneseVowels_TRAIN.ts", 270, 12, 9, 0.5),
        ("OSULeaf_TRAIN.ts", 200, 1, 6, 0.4),
    ],
)
def test_the_archives_files_are_compared_in_full(test_data, pattern, count, channels, classes, accuracy):
    reading = Reading()
    found = SERIES(from_paths(sorted((test_data / "series").glob(pattern))), reading)
    assert (len(found.names), len(found.channels), len(set(found.labels))) == (count, channels, classes)
    compared = series_space(found)
    assert not (reading.doubts or reading.skipped or compared.skipped)
    assert neighbour_accuracy(compared.space, found.labels) > accuracy


def test_the_two_formats_of_one_archive_agree(test_data):
    ts, tsv = (
        SERIES(from_paths([test_data / f"series/GunPoint_TRAIN.{end}"]), Reading()) for end in ("ts", "tsv")
    )
    assert ts.labels == tsv.labels
    np.testing.assert_array_equal(ts.values, tsv.values)

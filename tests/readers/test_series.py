from types import SimpleNamespace

import numpy as np
import pytest

from kernelscope.datasets.series import demo_csv, demo_recordings
from kernelscope.errors import InputError
from kernelscope.models.series import KERNELS, fit_all, space_of
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import SERIES
from kernelscope.readers.sources import from_uploads
from kernelscope.results import neighbour_accuracy

ROWS = [(name, step, step**2 + i, 3 - step) for i, name in enumerate("ab") for step in range(5)]
VALUES = np.array([row[2:] for row in ROWS]).reshape(2, 5, 2)


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]).encode()


def read_files(files, told=None):
    """The recordings' fields and the reading's account, as one object."""
    reading = Reading(told)
    found = SERIES(from_uploads(files.items()), reading)
    said = " ".join(reading.notes)
    return SimpleNamespace(**vars(found), said=said, doubts=reading.doubts, skipped=reading.skipped)


def read(header, rows, told=None):
    return read_files({"a.csv": csv(header, rows)}, told)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("series,step,x,y", ROWS),
        ("ID,Time,x,y", sorted(ROWS, key=lambda row: -row[1])),
        ("patient,x,y", [(name, x, y) for name, _, x, y in ROWS]),
        (",series,step,x,y", [(i, *row) for i, row in enumerate(ROWS)]),
        ("series,when,x,y", [(name, f"2024-03-0{step + 1}", x, y) for name, step, x, y in ROWS]),
        ("series,time (s),x,y", [(name, 1.7e9 + step / 4, x, y) for name, step, x, y in ROWS]),
        (
            "series,step,channel,value",
            [(*r[:2], c, v) for r in ROWS for c, v in zip("xy", r[2:], strict=True)],
        ),
        ("series,variable,value", [(r[0], c, v) for r in ROWS for c, v in zip("xy", r[2:], strict=True)]),
    ],
)
def test_layouts_give_the_same_recordings(header, rows):
    found = read(header, rows)
    assert (found.names, found.channels) == (["a", "b"], ["x", "y"])
    np.testing.assert_allclose(found.values, VALUES)
    assert "interpolated" not in found.said and not found.doubts


def test_gaps_are_filled_and_reported():
    rows = [
        *ROWS[:2],
        *ROWS[3:6],
        ("b", 1, 2, ""),
        *ROWS[7:],
        ("", 9, 1, 1),
        ("c", 0, 1, ""),
        ("c", 1, 2, ""),
    ]
    found = read("series,step,x,y", rows)
    np.testing.assert_allclose(np.array(found.values)[..., 1], VALUES[..., 1])
    assert found.skipped == [("c", "It has no value for 'y'.")]
    assert "a, b: Missing values were interpolated" in found.said and "no series or no time" in found.said


def test_a_name_reused_under_another_label_is_another_series():
    found = read("id,class,step,x,y", [(1, *row) for row in ROWS])
    assert (found.names, found.labels) == (["1 (a)", "1 (b)"], ["a", "b"])
    assert "several labels" in found.said


def test_a_slip_in_a_label_does_not_split_its_series():
    labels = ["WALK", "walk", "walk.", "walk", "", "run", "", "", "", ""]
    found = read("label,series,step,x,y", [(label, *row) for label, row in zip(labels, ROWS, strict=True)])
    assert (found.names, found.labels) == (["a", "b"], ["walk", "run"])


def test_a_stray_time_is_left_out_at_once():
    found = read("series,step,x,y", [*ROWS, ("b", 10**12, 0, 0)])
    assert found.names == ["a", "b #1"] and found.skipped == [("b #2", "It has only one moment.")]


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        ("series,step", [row[:2] for row in ROWS], "No column of numbers"),
        ("series,t,x", [(f"s{i}", 0, i * i) for i in range(9)], "only one moment"),
        ("series,x", [(f"s{i // 3}", i * i) for i in range(6003)], "2,001 series"),
        (
            "series,t," + ",".join(f"c{i}" for i in range(101)),
            [(*r[:2], *[r[2]] * 101) for r in ROWS],
            "101 ch",
        ),
    ],
    ids=["no channel", "single rows", "many series", "wide"],
)
def test_unusable_tables_say_why(header, rows, message):
    with pytest.raises(InputError, match=message):
        read(header, rows)


def test_short_and_still_series_are_skipped_and_the_rest_go_on():
    moving = [("fine", t, np.sin(t)) for t in range(30)]
    found = read(
        "series,step,x", [*moving, *(("still", t, 1) for t in range(30)), ("short", 0, 1), ("short", 1, 2)]
    )
    fitted = fit_all(found)
    assert fitted.items.names == ["fine"]
    assert "never change" in dict(fitted.skipped)["still"] and "too few" in dict(fitted.skipped)["short"]


def test_the_template_reads_back_and_units_do_not_matter():
    found, demo = read_files({"series.csv": demo_csv()}), demo_recordings()
    assert (found.names, found.labels) == (demo.names, demo.labels)
    found.values[:] = [values * [1e4, 1, 1e-3] + 50 for values in found.values]
    ours, theirs = fit_all(found).systems, fit_all(demo).systems
    for kernel in KERNELS.values():
        space = space_of(ours, kernel)
        np.testing.assert_allclose(space.gram, space_of(theirs, kernel).gram, atol=0.02)
        assert neighbour_accuracy(space, found.labels) > 0.9


def test_files_that_differ_from_the_rest_are_named():
    rows = [row[1:] for row in ROWS[:5]]
    files = {name: csv("t,x,y", rows) for name in ("a.csv", "b.csv")} | {"empty.csv": b""}
    files |= {"renamed.csv": csv("t,u,v", rows), "wider.csv": csv("t,x,y,w", [(*row, 1) for row in rows])}
    found = read_files(files)
    np.testing.assert_array_equal(found.values, [VALUES[0]] * 4)
    assert [name for name, _ in found.skipped] == ["empty.csv"]
    assert found.doubts[0].startswith("renamed.csv") and "wider.csv: Column 'w' was left out" in found.said


def test_a_name_written_once_holds_for_the_rows_below():
    found = read("series,step,x,y", [(name * (step == 0), step, x, y) for name, step, x, y in ROWS])
    assert found.names == ["a", "b"]
    np.testing.assert_array_equal(found.values, VALUES)


def test_a_row_given_twice_counts_once():
    found = read("series,step,x,y", [ROWS[0], *ROWS])
    np.testing.assert_array_equal(found.values, VALUES)
    assert "but for the first" in found.doubts[0]


def test_two_recordings_that_alternate_under_one_name_stay_apart():
    found = read("series,step,x", [("a", step, step**2 + level) for step in range(9) for level in (0.5, 500)])
    assert [values[0, 0] for values in found.values] == [0.5, 500] and found.doubts


def test_a_uea_file_may_have_dates_and_a_line_of_another_width():
    dated = ",".join(f"(2024-01-01 0{hour}:00:00,{hour})" for hour in range(3))
    found = read_files({"a.ts": f"@timeStamps true\n@data\n{dated}\n{dated}\n{dated}:{dated}".encode()})
    assert np.array(found.values)[..., 0].tolist() == [[0, 1, 2]] * 2
    assert found.skipped == [("a 3", "It has 2 channels, and most have 1.")]


@pytest.mark.parametrize(
    ("files", "told", "message"),
    [
        ({"a.ts": b"G" * 400}, {}, "is a video"),
        ({"a.ts": b"1,2,3"}, {}, "no @data line"),
        ({"a.ts": b"@classLabel true a\n@data\n1,2,3"}, {}, "no series after @data"),
        ({"a.csv": b"", "b.csv": b""}, {}, "None of the files"),
        ({"a.csv": b"tree,place\noak,hill\nelm,vale"}, {}, "no column of numbers"),
        ({"a.csv": csv("series,step,x,y", ROWS)}, {"role.series": "channel"}, "holds text"),
        ({"a.csv": csv("series,step,x,y", ROWS)}, {"role.x": "time", "role.y": "time"}, "Only one column"),
    ],
)
def test_unusable_files_and_roles_say_why(files, told, message):
    with pytest.raises(InputError, match=message):
        read_files(files, told)

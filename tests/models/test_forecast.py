import numpy as np
import pandas as pd
import pytest

from kernelscope.models.data import from_columns
from kernelscope.models.forecast import forecast, most_steps
from kernelscope.readers.tables import read_table
from tests.support.tune import csv_text


def dataset(**inputs):
    *columns, target = read_table(csv_text(**inputs, y=1).encode()).columns
    return from_columns(columns, target)


def next_after(times, count):
    data = dataset(when=times)
    return data.inputs[0].cells(forecast(data, count).X[:, 0])


@pytest.mark.parametrize("gaps", [[], [3, 17, 18]])
@pytest.mark.parametrize(
    "step",
    [
        *("MS", "ME", "BME", "BMS", "QS", "QE", "YS", "YE", "5YS", "W-WED", "2W", "28D", "30D"),
        *("D", "2D", "B", "h", "5h", "bh", "15min", "s", "250ms"),
        pd.offsets.CustomBusinessDay(weekmask="Mon Wed Fri"),
        pd.offsets.CustomBusinessDay(weekmask="Sun Mon Tue Wed Thu"),
    ],
)
def test_the_calendar_goes_on_as_pandas_continues_it(step, gaps):
    times = pd.date_range("1961-02-01", periods=90, freq=step, unit="ms")
    known = times[:60].delete(gaps)[::-1]
    assert list(map(pd.Timestamp, next_after(known, 30))) == times[60:].tolist()


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2024-01-30", "2024-02-29", "2024-03-30"], ["2024-04-30", "2024-05-30"]),
        (["2023-11-15", "2023-12-16", "2024-01-15"], ["2024-02-15", "2024-03-15"]),
        (
            ["2024-01-04", "2024-01-05", "2024-01-08", "2024-01-09", "2024-01-10", "2024-01-11"],
            ["2024-01-12", "2024-01-15"],
        ),
        (
            ["2024-01-01T22:00+01:00", "2024-01-01T23:00+01:00"],
            ["2024-01-02T00:00:00+01:00", "2024-01-02T01:00:00+01:00"],
        ),
        ([2019, 2020, 2020, 2021, 2023], [2024, 2025]),
        ([0.1, 0.2, 0.3], [0.4, 0.5]),
    ],
)
def test_short_and_uneven_records(times, expected):
    assert next_after(times, 2) == expected


def test_rounded_decimal_years_do_not_drift():
    months = 2000 + np.arange(240) / 12
    assert next_after(months[:120].round(3), 120) == pytest.approx(months[120:], abs=0.002)


def test_there_is_no_forecast_without_one_time_to_continue():
    assert not most_steps(dataset(a=[1, 2], b=[3, 4])) and not most_steps(dataset(a=[1, 1]))

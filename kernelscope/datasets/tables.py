"""The data sets that need no upload."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from kernelscope.models.data import RegressionData, from_arrays, from_columns
from kernelscope.paths import ASSETS
from kernelscope.readers.tables import read_table


class TableExample(NamedTuple):
    title: str
    credit: str
    load: Callable[[], RegressionData]
    model: str
    holdout: str = "none"


@cache
def _shipped(filename: str) -> RegressionData:
    time, target = read_table((ASSETS / "data" / filename).read_bytes()).columns
    return from_columns([time], target)


@cache
def _sketch() -> RegressionData:
    x = np.array([0.4, 0.9, 1.3, 1.9, 2.3, 2.9, 3.4, 3.9, 6.6, 7.1, 7.7, 8.2, 8.8, 9.4])
    y = np.sin(1.3 * x) + 0.15 * (x - 4) + 0.2 * np.random.default_rng(3).standard_normal(len(x))
    return from_arrays(["x"], "y", x[:, None], y.round(2))


@cache
def _loaves() -> RegressionData:
    rng = np.random.default_rng(0)
    X = rng.uniform([160, 20, 1], [260, 120, 28], (120, 3)).round()
    height = 7 + 3 * np.exp(-(((X[:, 0] - 215) / 22) ** 2)) + 1.5 * np.tanh((X[:, 1] - 55) / 50)
    names = ["oven (°C)", "rising time (min)", "day of the month"]
    return from_arrays(names, "height of loaf (cm)", X, (height + 0.2 * rng.standard_normal(len(X))).round(1))


EXAMPLES = {
    "points": TableExample(
        "Points to play with", "Synthetic: a wave on a slope, with noise.", _sketch, "smooth"
    ),
    "co2": TableExample(
        "Mauna Loa CO₂",
        "Monthly means at Mauna Loa, Hawaii. Keeling and Whorf (2004); public domain.",
        partial(_shipped, "co2.csv"),
        "full",
        "last",
    ),
    "sunspots": TableExample(
        "Sunspots",
        "Yearly sunspot numbers. NOAA National Geophysical Data Center; public domain.",
        partial(_shipped, "sunspots.csv"),
        "seasonal",
        "last",
    ),
    "loaves": TableExample(
        "Three inputs, one useless",
        "Synthetic: the height depends on the oven and the rising time, and not on the day.",
        _loaves,
        "smooth",
        "random",
    ),
}

"""`ks.example`: the app's built-in data, as the readers would give it."""

from typing import Any

import pandas as pd

from kernels.core.errors import brief
from kernels.core.params import Integer, Real
from kernelscope.datasets import bench
from kernelscope.datasets.graphs.families import FAMILIES, built
from kernelscope.datasets.graphs.sets import COLLECTIONS, collection
from kernelscope.datasets.tables import EXAMPLES as TABLES
from kernelscope.errors import InputError
from kernelscope.interface import Dataset
from kernelscope.models.bench.pool import LABEL, Pool
from kernelscope.models.predictions import table_csv
from kernelscope.progress import quietly
from kernelscope.readers.tables import read_table

_PLANES = [name for name in bench.PLANES if name != "drawn"]
_NAMES = list(dict.fromkeys([*TABLES, *_PLANES, *bench.OTHERS, *COLLECTIONS, *FAMILIES]))
_SIZE = Integer("n", "How many points or vertices.", least=3, most=10_000, span=(3, 600))
_NOISE = Real("σ", "How far points stray.", least=0, span=(0, 1))


def example(name: str, *, size: int | None = None, noise: float | None = None) -> Any:
    """Data that is built into the app: a DataFrame for a table, and otherwise a `Dataset`.

    Parameters
    ----------
    name : str
        As in the page's address. docs/explore.md lists them.
    size : int, optional
        For points in the plane, how many (200). For one graph of a family, about how many vertices (36).
    noise : float, optional
        For points in the plane, their scatter (0.2).

    Examples
    --------
    >>> import kernelscope as ks
    >>> ks.example("series")
    <Dataset: 48 items, 4 labels, 0 notes, 0 skipped>
    >>> ks.example("ring", size=5).items
    [<undirected Graph on 5 vertices>]
    """
    if name not in _NAMES:
        raise InputError(f"There is no example {brief(name)}. The examples are: {', '.join(_NAMES)}.")
    if noise is not None and name not in _PLANES:
        raise InputError(f"The example {name!r} takes no noise. Only {', '.join(_PLANES)} do.")
    if size is not None and not (name in _PLANES or (name in FAMILIES and FAMILIES[name].sized)):
        raise InputError(f"The example {name!r} has one size. Leave size out.")
    count = None if size is None else _SIZE.check(size, "size")
    if name in TABLES:
        return read_table(table_csv(TABLES[name].load())).to_pandas()
    if name in _PLANES:
        scatter = 0.2 if noise is None else _NOISE.check(noise, "noise")
        return pd.DataFrame(bench.plane(name, count or 200, scatter).columns, copy=True)
    if name in bench.OTHERS:
        return _dataset(bench.other(name, quietly))
    return _dataset(Pool.of("graphs", [built(name, count or 36)] if name in FAMILIES else collection(name)))


def _dataset(pool: Pool) -> Dataset:
    """Arrays are copied, as the app's own are shared."""
    items, more = list(pool.items), {}
    if pool.kind == "clips":
        items = [clip.footage.copy() for clip in items]
    elif pool.kind == "series":
        items, more = [rows.copy() for rows in items], {"channels": list(pool.originals.channels)}
    elif pool.kind == "graphs":
        more = {"vertices": [list(network.vertex_names) for network in pool.originals]}
    return Dataset(items=items, names=list(pool.names), labels=list(pool.columns[LABEL]), **more)

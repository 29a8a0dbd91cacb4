"""An immutable sequence of systems that caches the costly parts of its Gram matrices."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias, overload

import numpy as np

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.progress import each, part, report, reporting
from kernels.systems.fractions import Fractions
from kernels.systems.lds import LDS

BLOCK_STATES = 320  # enough pairs to share numpy's overhead, and few enough for the processor's cache
PANEL_BYTES = 128 << 20  # of output matrices, held at once while the others stream past
KEPT_PRODUCT_BYTES = 256 << 20
_KEPT_BYTES_PER_OUTPUT = 1 << 20  # products over few outputs are quicker to make again than to send to a job
KEPT_TABLE_BYTES = 128 << 20
KEPT_TABLES = 6
_MOST_STATES_IN_FRACTIONS = 2500  # which then take about 35 MB, and at most 60
THREADS = min(4, os.cpu_count() or 1)
THREADED_PAIRS = 40_000
BATCH_TILES = 64
# Rough costs that divide the progress, in units of the work on one entry of a tile.
_FORM_COST, _PRODUCT_COST_PER_OUTPUT = 20_000, 1e-3


class Block:
    """A few systems whose canonical forms have one shape, stacked along a first axis."""

    def __init__(self, systems: Sequence[LDS], index: Sequence[int]) -> None:
        self.index = np.array(index)
        self.systems = [systems[i] for i in index]
        forms = [system._canonical for system in self.systems]
        self.modal = forms[0].modal
        self.output = np.array([form.output for form in forms])
        self.Q = np.array([form.Q for form in forms])
        self.x0 = np.array([form.x0 for form in forms])
        self.gains = np.stack([form.gains for form in forms], axis=1)
        self.poles = np.array([form.poles for form in forms])
        if self.modal:
            self.vectors = np.array([form.vectors for form in forms])
            self.inverse = np.array([form.inverse for form in forms])
        self.columns = len(forms) * self.output.shape[1]

    def frames(self) -> Array:
        """The systems' frames, on the axes (system, column, output). They are too large to keep."""
        frames = np.empty((*self.output.shape[:2], self.systems[0].outputs))
        for system, rows in zip(self.systems, frames, strict=True):
            np.matmul(system._canonical.frame.T, system.P.T, out=rows)
        return frames


Tiles: TypeAlias = Iterable[tuple[Block, Block, Array]]


class Systems(Sequence[LDS]):
    """An immutable sequence of systems that caches work. Pass the same one to each kernel.

    The products PᵀP′ serve every kernel and every decay; what is found at one decay serves every q, μ and
    term weight. Both are cached up to a fixed size, and are freed with the sequence.

    Parameters
    ----------
    systems : iterable of LDS
        Systems with one number of outputs, all discrete or all continuous.

    Examples
    --------
    >>> from kernels import LDS, SubspaceKernel, Systems
    >>> X = Systems(LDS(P=[[1]], Q=[[pole]]) for pole in (0.0, 0.6))
    >>> SubspaceKernel(decay=0)(X).round(6)
    array([[1.  , 0.64],
           [0.64, 1.  ]])
    """

    def __init__(self, systems: Iterable[LDS]) -> None:
        self._systems = _checked(systems, "systems")
        self._products: dict[tuple[Block, Block], Array] = {}
        self._fractions: dict[tuple[Block, Block], Fractions] = {}
        self._tables: dict[Hashable, Tiles] = {}

    def __len__(self) -> int:
        return len(self._systems)

    @overload
    def __getitem__(self, index: int) -> LDS: ...
    @overload
    def __getitem__(self, index: slice) -> "Systems": ...
    def __getitem__(self, index: int | slice) -> "LDS | Systems":
        return Systems(self._systems[index]) if isinstance(index, slice) else self._systems[index]

    def __iter__(self) -> Iterator[LDS]:
        return iter(self._systems)

    def __repr__(self) -> str:
        return f"<{len(self)} systems with {self[0].outputs} outputs>"

    def __getstate__(self) -> dict[str, Any]:
        # Another thread may be adding to these.
        return vars(self) | {"_products": self._products.copy(), "_fractions": self._fractions.copy()}

    @cached_property
    def _poles(self) -> Array:
        return np.concatenate([system._canonical.poles for system in self._systems])

    @cached_property
    def _blocks(self) -> list[Block]:
        groups = defaultdict(list)
        for i, system in enumerate(self._systems):
            groups[system._canonical.modal, *system._canonical.gains.shape].append(i)
        # Over many outputs the products take most of the time, and BLAS makes larger ones faster.
        states = BLOCK_STATES * 3 // 2 if self[0].outputs > 500 else BLOCK_STATES
        found = []
        for (_, _, order, _), index in groups.items():
            index.sort(
                key=lambda i: np.count_nonzero(self._systems[i]._canonical.poles.imag)
            )  # like with like
            size = max(1, states // order)
            found += [Block(self._systems, index[rows]) for rows in blocks(len(index), size)]
        return found


def as_systems(X: Any, name: str) -> Systems:
    """A kernel's input as `Systems`. `name` is "X" or "Y", for messages."""
    return X if isinstance(X, Systems) else Systems(_checked(X, name))


def require_comparable(first: LDS, second: LDS, *names: str) -> None:
    """Refuse two systems whose outputs cannot be multiplied."""
    if first.outputs != second.outputs:
        raise KernelError(
            f"{names[0]} has {first.outputs} outputs (rows of P) but {names[1]} has {second.outputs}. "
            "Systems are compared through their outputs, so these must match."
        )
    if first.continuous != second.continuous:
        raise KernelError(f"{' and '.join(names)} must both be discrete or both be continuous in time.")


@contextmanager
def after_forms(A: Systems, B: Systems, pairs: float | None = None) -> Iterator[None]:
    """Find the canonical forms that are missing, and count the block as the rest: the work on `pairs`."""
    missing = [system for system in dict.fromkeys((*A, *B)) if "_canonical" not in vars(system)]
    if pairs is None:
        pairs = len(A) * len(B) / (2 if B is A else 1)
    forms = _FORM_COST * len(missing)
    share = forms / (forms + pairs * A[0].order * B[0].order * (1 + _PRODUCT_COST_PER_OUTPUT * A[0].outputs))
    with part(0, share):
        for system in each(missing):
            _ = system._canonical
    with part(share, 1):
        yield


def block_pairs(A: Systems, B: Systems) -> Iterator[tuple[Block, Block]]:
    """Every pair of blocks; within one collection, each in one order only."""
    return ((a, b) for i, a in enumerate(A._blocks) for b in B._blocks[i if B is A else 0 :])


def products(A: Systems, B: Systems) -> Tiles:
    """The tile of products of frames for each of `block_pairs`, in bounded memory."""
    kept = A._products if B is A else {}
    outputs = A[0].outputs
    most_bytes = min(KEPT_PRODUCT_BYTES, _KEPT_BYTES_PER_OUTPUT * outputs) if B is A else 0
    spare_bytes = most_bytes - sum(tile.nbytes for tile in list(kept.values()))
    for first, panel in _panels(A._blocks, PANEL_BYTES // (8 * outputs)):
        held: dict[Block, Array] = {}
        for j, b in enumerate(B._blocks[first:] if B is A else B._blocks):
            for a in panel[: j + 1] if B is A else panel:
                tile = kept.get((a, b))
                if tile is None:
                    held |= {block: block.frames() for block in {a, b} - held.keys()}
                    tile = _product(held[a], held[b])
                    if tile.nbytes <= spare_bytes:
                        kept[a, b] = tile
                        spare_bytes -= tile.nbytes
                yield a, b, tile
            if b not in panel:
                held.pop(b, None)


def kept_fractions(A: Systems) -> dict[tuple[Block, Block], Fractions] | None:
    """Where to keep the trajectory kernel's partial fractions, if they are small enough."""
    return A._fractions if len(A._poles) <= _MOST_STATES_IN_FRACTIONS else None


def each_tile(
    work: Callable[[Block, Block, Array], Array], A: Systems, B: Systems, tiles: Tiles | None = None
) -> Tiles:
    """`work` on each of `tiles`, by default the `products`, shared among threads if there are many pairs.

    BLAS spreads the products over the cores by itself, so the two take turns, a batch of tiles at a time.
    """
    kept = set(A._products.copy()) if B is A else set()
    per_product, done = _PRODUCT_COST_PER_OUTPUT * A[0].outputs, 0.0
    total = sum(
        a.columns * b.columns * (1 + per_product * ((a, b) not in kept)) for a, b in block_pairs(A, B)
    )

    def count(a: Block, b: Block, cost: float) -> None:
        nonlocal done
        done += cost * a.columns * b.columns
        report(done / total)

    def counted_products() -> Iterator[tuple[Block, Block, Array]]:
        for a, b, tile in products(A, B) if tiles is None else tiles:
            count(a, b, per_product * ((a, b) not in kept))
            yield a, b, tile

    def unheard(a: Block, b: Block, tile: Array) -> Array:
        with reporting(None):  # the listener belongs to the caller's thread
            return work(a, b, tile)

    counted = counted_products()
    if len(A) * len(B) < THREADED_PAIRS:
        for a, b, tile in counted:
            yield a, b, unheard(a, b, tile)
            count(a, b, 1)
        return
    pool = ThreadPoolExecutor(THREADS)
    try:
        while batch := [
            (a, b, pool.submit(copy_context().run, unheard, a, b, tile))
            for a, b, tile in list(islice(counted, BATCH_TILES))
        ]:
            for a, b, result in batch:
                yield a, b, result.result()
                count(a, b, 1)
    finally:
        pool.shutdown(cancel_futures=True)


def own_products(A: Systems) -> Tiles:
    """The tile of each block with itself, which is enough for the diagonal of a Gram matrix."""
    for a in each(A._blocks):
        tile = A._products.get((a, a))
        if tile is None:
            frames = a.frames()
            tile = _product(frames, frames)
        yield a, a, tile


def pairwise(
    A: Systems, B: Systems, key: Hashable, depth: int, tiles: Tiles, reduce: Callable[[Array], Array]
) -> Array:
    """A value for every pair of systems: `reduce` of the at most `depth` numbers that `tiles` has for it.

    `Systems` caches the numbers under `key` if there is one and they fit, and the generator `tiles` is then
    not run again. That generator reports the progress.
    """
    if key is not None and B is A and 4 * depth * len(A) ** 2 <= KEPT_TABLE_BYTES:
        tiles = A._tables.get(key) or list(tiles)
        others = [(name, table) for name, table in A._tables.items() if name != key]
        recent = [*others, (key, tiles)][-KEPT_TABLES:]
        while sum(tile.nbytes for _, table in recent for *_, tile in table) > KEPT_TABLE_BYTES:
            del recent[0]
        A._tables = dict(recent)  # replaced whole, as other threads may be reading it
        tiles = each(tiles)
    result = np.empty((len(A), len(B)))
    for a, b, numbers in tiles:
        values = reduce(numbers)
        result[a.index[:, None], b.index] = values / 2 + values.T / 2 if a is b else values
        if B is A and a is not b:
            result[b.index[:, None], a.index] = values.T
    return result


def _product(left: Array, right: Array) -> Array:
    product = left.reshape(-1, left.shape[2]) @ right.reshape(-1, right.shape[2]).T
    return product.reshape(*left.shape[:2], *right.shape[:2])


def _panels(all_blocks: list[Block], most_columns: int) -> Iterator[tuple[int, list[Block]]]:
    """Runs of blocks with at most so many columns, each with the position of its first block."""
    first, columns = 0, 0
    for i, block in enumerate(all_blocks):
        if columns and columns + block.columns > most_columns:
            yield first, all_blocks[first:i]
            first, columns = i, 0
        columns += block.columns
    yield first, all_blocks[first:]


def _checked(X: Any, name: str) -> tuple[LDS, ...]:
    systems = tuple(X) if isinstance(X, Iterable) else ()
    if not systems:
        raise KernelError(f"{name} must be a sequence of one or more LDS, got {brief(X)}.")
    for i, system in enumerate(systems):
        if not isinstance(system, LDS):
            raise KernelError(
                f"{name}[{i}] must be an LDS, got {brief(system)}. LDS.fit makes one from data, and "
                "FittedSystems(kernel) takes recordings as they are."
            )
        require_comparable(systems[0], system, f"{name}[0]", f"{name}[{i}]")
    return systems

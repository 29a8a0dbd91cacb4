"""An immutable sequence of systems that keeps the costly parts of its Gram matrices."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias, overload

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError, brief
from kernels.systems.lds import LDS

BLOCK_STATES = 320  # a tile then fits the processor's cache
PANEL_BYTES = 128 << 20  # of output matrices, held at once while the others stream past
KEPT_PRODUCT_BYTES = 256 << 20
KEPT_TABLE_BYTES = 128 << 20
KEPT_TABLES = 6


class Block:
    """A few systems whose canonical forms have one shape, stacked along a first axis."""

    def __init__(self, systems: Sequence[LDS], index: Sequence[int]) -> None:
        self.index = np.array(index)
        self.systems = [systems[i] for i in index]
        forms = [system._canonical for system in self.systems]
        self.modal = forms[0].modal
        self.metric = np.array([form.metric for form in forms])
        self.output = np.array([form.output for form in forms])
        self.Q = np.array([form.Q for form in forms])
        self.x0 = np.array([form.x0 for form in forms])
        self.gains = np.stack([form.gains for form in forms], axis=1)
        self.poles = np.array([form.poles for form in forms])
        self.columns = len(forms) * self.output.shape[1]

    def frames(self, out: Array) -> Array:
        """Write the systems' frames into `out`, one column a row. They are too large to keep."""
        for system, rows in zip(self.systems, out.reshape(len(self.index), -1, out.shape[1]), strict=True):
            np.matmul(system._canonical.frame.T, system.P.T, out=rows)
        return out


Tiles: TypeAlias = Iterable[tuple[Block, Block, Array]]


class Systems(Sequence[LDS]):
    """Systems with one number of outputs. Pass the same `Systems` to each kernel, and work is not repeated.

    The products PᵀP′ serve every kernel and every decay; what is found at one decay serves every q, μ and
    term weight. Both are kept up to a fixed size, and are freed with the sequence.
    """

    def __init__(self, systems: Iterable[LDS]) -> None:
        self._systems = _checked(systems, "systems")
        self._products: dict[tuple[Block, Block], Array] = {}
        self._tables: dict[Hashable, Array] = {}

    def __len__(self) -> int:
        return len(self._systems)

    @overload
    def __getitem__(self, index: int) -> LDS: ...
    @overload
    def __getitem__(self, index: slice) -> "Systems": ...
    def __getitem__(self, index: int | slice) -> "LDS | Systems":
        return Systems(self._systems[index]) if isinstance(index, slice) else self._systems[index]

    def __repr__(self) -> str:
        return f"<{len(self)} systems with {self[0].outputs} outputs>"

    @cached_property
    def _blocks(self) -> list[Block]:
        groups = defaultdict(list)
        for i, system in enumerate(self._systems):
            groups[system._canonical.modal, *system._canonical.gains.shape].append(i)
        return [
            Block(self._systems, index[start : start + size])
            for (_, _, order, _), index in groups.items()
            for size in [max(1, BLOCK_STATES // order)]
            for start in range(0, len(index), size)
        ]


def as_systems(X: Any, name: str) -> Systems:
    """A kernel's input as `Systems`. `name` is "X" or "Y", for messages."""
    return X if isinstance(X, Systems) else Systems(_checked(X, name))


def block_pairs(A: Systems, B: Systems) -> Iterator[tuple[Block, Block]]:
    """Every pair of blocks; within one collection, each in one order only."""
    _shared_outputs(A, B)
    return ((a, b) for i, a in enumerate(A._blocks) for b in B._blocks[i if B is A else 0 :])


def products(A: Systems, B: Systems) -> Tiles:
    """The tile of products of frames for each of `block_pairs`, in bounded memory."""
    kept = A._products if B is A else {}
    room = KEPT_PRODUCT_BYTES - sum(tile.nbytes for tile in list(kept.values())) if B is A else 0
    outputs = _shared_outputs(A, B)
    for first, panel in _panels(A._blocks, PANEL_BYTES // (8 * outputs)):
        edges = np.cumsum([0, *(a.columns for a in panel)])
        frames = None
        for j, b in enumerate(B._blocks[first:] if B is A else B._blocks):
            partners = panel[: j + 1] if B is A else panel
            if all((a, b) in kept for a in partners):
                yield from ((a, b, kept[a, b]) for a in partners)
                continue
            if frames is None:
                frames = np.empty((edges[-1], outputs))
                for i, a in enumerate(panel):
                    a.frames(frames[edges[i] : edges[i + 1]])
            inside = B is A and j < len(panel)
            right = frames[edges[j] : edges[j + 1]] if inside else b.frames(np.empty((b.columns, outputs)))
            strip = frames[: edges[len(partners)]] @ right.T
            for i, a in enumerate(partners):
                piece = strip[edges[i] : edges[i + 1]].reshape(*a.output.shape[:2], *b.output.shape[:2])
                tile = np.ascontiguousarray(piece.transpose(1, 3, 0, 2))
                if tile.nbytes <= room and (a, b) not in kept:
                    kept[a, b], room = tile, room - tile.nbytes
                yield a, b, tile


def own_products(A: Systems) -> Tiles:
    """The tile of each block with itself, which is enough for the diagonal of a Gram matrix."""
    for a in A._blocks:
        tile = A._products.get((a, a))
        if tile is None:
            frames = a.frames(np.empty((a.columns, A[0].outputs)))
            tile = np.ascontiguousarray(
                (frames @ frames.T).reshape(a.output.shape[:2] * 2).transpose(1, 3, 0, 2)
            )
        yield a, a, tile


def pairwise(
    A: Systems, B: Systems, key: Hashable, depth: int, tiles: Tiles, reduce: Callable[[Array], Array]
) -> Array:
    """A value for every pair of systems: `reduce` of up to `depth` numbers that `tiles` yields for the pair.

    A collection keeps the numbers under `key` if they fit, and a lazy `tiles` is then not run again.
    """
    if B is not A or 8 * depth * len(A) ** 2 > KEPT_TABLE_BYTES:
        reduced = ((a, b, reduce(_padded(values, depth))[None]) for a, b, values in tiles)
        return _assembled(A, B, 1, reduced)[0]
    table = A._tables.get(key)
    if table is None:
        table = _assembled(A, B, depth, tiles)
    recent = [*(item for item in A._tables.items() if item[0] != key), (key, table)][-KEPT_TABLES:]
    while sum(kept.nbytes for _, kept in recent) > KEPT_TABLE_BYTES:
        del recent[0]
    A._tables = dict(recent)  # replaced whole, as other threads may be reading it
    return np.array(reduce(table))


def _assembled(A: Systems, B: Systems, depth: int, tiles: Tiles) -> Array:
    table = np.zeros((depth, len(A), len(B)))
    for a, b, values in tiles:
        if a is b:
            values = values / 2 + values.swapaxes(1, 2) / 2
        table[: len(values), a.index[:, None], b.index] = values
        if B is A:
            table[: len(values), b.index[:, None], a.index] = values.swapaxes(1, 2)
    return table


def _padded(values: Array, depth: int) -> Array:
    return values if len(values) == depth else np.pad(values, [(0, depth - len(values)), (0, 0), (0, 0)])


def _panels(blocks: list[Block], most_columns: int) -> Iterator[tuple[int, list[Block]]]:
    """Runs of blocks with at most so many columns, each with the position of its first block."""
    first, columns = 0, 0
    for i, block in enumerate(blocks):
        if columns and columns + block.columns > most_columns:
            yield first, blocks[first:i]
            first, columns = i, 0
        columns += block.columns
    yield first, blocks[first:]


def _shared_outputs(A: Systems, B: Systems) -> int:
    if A[0].outputs != B[0].outputs:
        raise KernelError(
            f"X and Y must have equally many outputs (rows of P), got {A[0].outputs} and {B[0].outputs}."
        )
    return A[0].outputs


def _checked(X: Any, name: str) -> tuple[LDS, ...]:
    systems = tuple(X) if isinstance(X, Iterable) else ()
    if not systems:
        raise KernelError(f"{name} must be a sequence of one or more LDS, got {brief(X)}.")
    for i, system in enumerate(systems):
        if not isinstance(system, LDS):
            raise KernelError(
                f"{name}[{i}] must be an LDS, got {brief(system)}. LDS.fit makes one from data."
            )
        if system.outputs != systems[0].outputs:
            raise KernelError(
                f"{name}[{i}] has {system.outputs} outputs (rows of P) but {name}[0] has "
                f"{systems[0].outputs}. Systems are compared through their outputs, so these must match."
            )
    return systems

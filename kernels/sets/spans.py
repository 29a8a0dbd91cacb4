"""Principal angles between the spans of sets in a base kernel's feature space, from Gram matrices alone."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kernels.core.arrays import Array
from kernels.core.blocks import blocks, from_tiles
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel, normalize
from kernels.core.progress import part
from kernels.systems.tiles import angle_polynomials

# Each set holds inputs of the base kernel; each recording, one time step a row.
Sets: TypeAlias = Sequence[Collection[object]] | Array

MAX_MEMBERS = 2000  # of one set
_GROUP_MEMBERS = 1200  # the most members that one call of the base kernel compares
# Eigenvalues below this share of the largest are dropped, as a cosine's error is round-off divided by them.
_RANK_TOLERANCE = 1e-9
_EPSILON = np.finfo(float).eps
_BASE_ROUND_OFF = 100 * _EPSILON  # the relative error allowed for in the base kernel's values
_HARMLESS_CONDITION = 30  # below this, errors stay within what `Spectrum.is_psd` allows


class Subspace(NamedTuple):
    """The span of a set in feature space. Each column of `basis` combines the members into a basis vector."""

    members: Any
    basis: Array

    @property
    def dimension(self) -> int:
        return self.basis.shape[1]

    @property
    def condition(self) -> float:
        """The largest eigenvalue that was kept over the smallest: how far the basis magnifies round-off."""
        squares = np.square(self.basis).sum(axis=0)
        return float(squares.max() / squares.min()) if self.dimension else 1.0


Span = Subspace  # its former name


def listed(X: Sets, name: str, noun: str) -> list[Any]:
    """The inputs as a list, each of which is itself a sequence that is neither empty nor too long."""
    if not _is_sequence(X):
        raise KernelError(f"{name} must be a sequence of one or more {noun}s, got {brief(X)}.")
    for i, each in enumerate(X):
        if not _is_sequence(each):
            raise KernelError(f"{name}[{i}] must be a {noun} with one or more entries, got {brief(each)}.")
        if len(each) > MAX_MEMBERS:
            raise KernelError(
                f"{name}[{i}] has {len(each):,} entries, and a {noun} may have {MAX_MEMBERS:,}. Thin it out."
            )
    return list(X)


def span(kernel: Kernel, members: Any, rank: int, name: str) -> Subspace:
    """The span of a set, or with a `rank` above 0, at most so many of its leading principal directions."""
    members = members if isinstance(members, np.ndarray) else list(members)
    try:
        with part(0, 0.5):
            gram = kernel(members)
        values, vectors = np.linalg.eigh(gram)
    except KernelError as error:
        raise KernelError(f"The base kernel cannot take {name}: {error}") from None
    keep = np.flatnonzero(values > _RANK_TOLERANCE * max(values[-1], 0))[::-1][: rank or None]
    return Subspace(members, vectors[:, keep] / np.sqrt(values[keep]))


def gram_of_spans(
    kernel: Kernel,
    A: Sequence[Subspace],
    B: Sequence[Subspace],
    value: Callable[[Array, Array, Array], Array],
) -> Array:
    """`value(cosines, row dimensions, column dimensions)` for every pair of spans, in bounded memory."""

    def tile(rows: slice, columns: slice) -> Array:
        left = A[rows]
        right = left if B is A and rows == columns else B[columns]
        sizes = (np.array([each.dimension for each in side]) for side in (left, right))
        with part(0, 0.3):
            cosines = cosine_tile(kernel, left, right)
        with part(0.3, 1):
            return value(cosines, *sizes)

    gram = from_tiles(_batches(A), _batches(B), tile, symmetric=B is A)
    return _shrunk_to_psd(gram, A) if B is A else gram


def _shrunk_to_psd(gram: Array, spans: Sequence[Subspace]) -> Array:
    """Take out the negative eigenvalues that the base kernel's round-off leaves in a Gram matrix of spans.

    Nearly dependent members magnify that round-off by up to 1 / _RANK_TOLERANCE, and the lost digits cannot
    be recovered from the base kernel's values. So the entries off the diagonal are shrunk by the least
    factor that makes the matrix PSD. That moves them by about their error, and keeps zeros, signs and order.
    A negative eigenvalue too large to be round-off shows that the base kernel is not PSD, and is left.
    """
    conditions = np.array([each.condition for each in spans])
    if conditions.max() < _HARMLESS_CONDITION or not np.isfinite(gram).all():
        return gram
    values = np.linalg.eigvalsh(normalize(gram / 2 + gram.T / 2))
    deficit = -values[0]
    # The error of entry (a, b) is about √(κₐ κᵦ) times the base kernel's, and that matrix has the norm Σ κ.
    if not len(gram) * _EPSILON * values[-1] < deficit < _BASE_ROUND_OFF * conditions.sum():
        return gram
    shrunk = gram / (1 + deficit)
    np.fill_diagonal(shrunk, gram.diagonal())
    return shrunk


def cosine_tile(kernel: Kernel, left: Sequence[Subspace], right: Sequence[Subspace]) -> Array:
    """For each pair, a matrix whose singular values are the cos θ, padded with zeros to a common size."""
    products = kernel(_all_members(left), None if right is left else _all_members(right))
    half = _in_bases(left, products)
    full = _in_bases(right, half.reshape(-1, half.shape[2]).T)
    return full.reshape(*full.shape[:2], *half.shape[:2]).transpose(2, 0, 3, 1)


def order_value(cosines: Array, q: int) -> Array:
    """e_q(cos²θ) for each pair of a tile."""
    if q == 1:
        return np.einsum("ijab,ijab->ab", cosines, cosines)
    if q > min(cosines.shape[:2]):
        return np.zeros(cosines.shape[2:])
    return angle_polynomials(np.array(cosines, order="C"))[0][q]


def product_value(cosines: Array, rows: Array, columns: Array) -> Array:
    """Π cos²θ for each pair of a tile; 0 where the dimensions differ, as a missing angle counts as 90°."""
    values = np.zeros(cosines.shape[2:])
    for size in np.intersect1d(rows, columns):
        pairs = np.ix_(rows == size, columns == size)
        values[pairs] = np.linalg.det(cosines[:size, :size].transpose(2, 3, 0, 1)[pairs]) ** 2
    return values


def _in_bases(spans: Sequence[Subspace], products: Array) -> Array:
    """Change the rows of `products` from members to basis vectors. The axes are (vector, set, column)."""
    result = np.zeros((max(1, *(each.dimension for each in spans)), len(spans), products.shape[1]))
    start = 0
    for i, each in enumerate(spans):
        result[: each.dimension, i] = each.basis.T @ products[start : start + len(each.basis)]
        start += len(each.basis)
    return result


def _all_members(spans: Sequence[Subspace]) -> Any:
    sets = [each.members for each in spans]
    if all(isinstance(each, np.ndarray) and each.shape[1:] == sets[0].shape[1:] for each in sets):
        return np.concatenate(sets)
    return [member for each in sets for member in each]


def _batches(spans: Sequence[Subspace]) -> list[slice]:
    size = max(1, _GROUP_MEMBERS // max(len(each.basis) for each in spans))
    return blocks(len(spans), size)


def _is_sequence(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.ndim and len(value))
    return isinstance(value, Sequence | set | frozenset) and not isinstance(value, str) and len(value) > 0

"""Someone's own inputs, of any kind, laid out so that a kernel can be drawn on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from kernels import Integer, Kernel, KernelError, Mapped, Real, Spectrum
from kernels.core.arrays import Array, is_network
from kernels.core.closure import inner_kernels
from kernels.core.errors import brief
from kernels.regression.inputs import Inputs
from kernels.regression.ranges import ranges, seen_by
from kernels.vectors.points import dimension
from kernelscope.datasets.examples import Example, example_for
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.errors import InputError, function_cure
from kernelscope.exhibits.compose.inputs import inputs_for
from kernelscope.exhibits.explore import Evaluation
from kernelscope.formatting import cut_end, number, rounded
from kernelscope.models.bench.encoding import TableEncoding, as_items, kind_of_items, listed, suited
from kernelscope.results.gram import SAMPLES

_AXIS = "position in X"
_LONGEST_NAME = 60
_FEW = 16


@dataclass(frozen=True)
class OwnInputs(Example):
    """`positions` are the inputs' own values if those rise evenly, and otherwise their places in X.

    Numbers with one or two coordinates also have them as `points`, with a title for each in `columns`.
    """

    points: Array | None = None
    columns: Sequence[str] = ()
    total: int = 0  # how many were given, of which these may be a part
    kept: Inputs | None = field(default=None, repr=False)  # items, with the slow work done on them so far


def with_inputs(kernel: Kernel, X: Any, most: int, sort: bool = False) -> tuple[Kernel, Example]:
    """The kernel as it applies to X, and up to `most` of X; with no X, the examples of the kernel's kind.

    With `sort`, numbers on a line are put in order.
    """
    if not isinstance(kernel, Kernel):
        cure = function_cure(kernel)
        raise InputError(f"kernel must be one from `kernels`, such as RBF(), got {brief(kernel)}.{cure}")
    if X is None:
        return kernel, _example(kernel)
    X, names, titles = _unpacked(kernel, X)
    if kernel.kind in ("systems", "trajectories", "clips"):
        kind = kind_of_items(X, kernel)
        if kind in ("series", "clips"):
            kernel, X = suited(kernel, kind), as_items(kind, X, kernel)
    inputs = Inputs.of(kernel, X)
    on_line = inputs.are_points and inputs.X.shape[1] == 1
    rows = np.argsort(inputs.X[:, 0], kind="stable") if sort and on_line else np.arange(len(inputs))
    if len(rows) > most:
        rows = rows[np.linspace(0, len(rows) - 1, most).round().astype(int)]
    some = inputs.take(rows) if on_line or len(rows) < len(inputs) else inputs
    shown_names = None if names is None else [cut_end(str(names[row]), _LONGEST_NAME) for row in rows]
    # A kernel that names no kind gets flat numbers as they were given.
    flat = on_line and kernel.kind == "any" and np.ndim(X) == 1
    example = OwnInputs(
        some.X[:, 0] if flat else some.X, np.arange(float(len(rows))), _AXIS, total=len(inputs)
    )
    if len(rows) < len(inputs):
        example = replace(example, axis="input drawn")
    if not inputs.are_points:
        example = replace(example, kept=some)
    elif some.X.shape[1] <= 2:
        columns = titles or (["input x"] if on_line else ["input x₁", "input x₂"])
        example = replace(example, points=some.X, columns=columns)
    if on_line and shown_names is None:
        x = some.X[:, 0]
        if _rises_evenly(x):
            return kernel, replace(example, positions=x, axis=example.columns[0])
        shown_names = [number(value, 5) for value in x]
    if shown_names is None and len(rows) <= _FEW:
        shown_names = [f"X[{row}]" for row in rows]
    return kernel, replace(example, names=shown_names)


def gram_on(kernel: Kernel, example: Example) -> Array:
    """Fits and other slow steps are kept from one setting of the kernel to the next."""
    kept = example.kept if isinstance(example, OwnInputs) else None
    gram = kernel(example.inputs) if kept is None else kept.gram(kernel)
    if len(gram) != (count := len(example.positions)):
        raise InputError(f"The kernel gave {len(gram)} rows for {count} inputs. It must give one for each.")
    return gram


def evaluated(kernel: Kernel, example: Example, seed: int) -> Evaluation:
    spectrum = Spectrum(gram := gram_on(kernel, example))
    return Evaluation(kernel, example, gram, spectrum, spectrum.samples(SAMPLES, seed))


def is_slow_to_map(kernel: Kernel, example: Example) -> bool:
    """Whether asking the kernel about these inputs would fit or observe them all again."""
    if isinstance(kernel, Mapped):
        return isinstance(example, OwnInputs) and example.kept is not None
    return any(is_slow_to_map(part, example) for part in inner_kernels(kernel))


def limits_on(kernel: Kernel, example: Example) -> dict[str, tuple[float, float]]:
    """The kernel's `slider_ranges`, from the work that is kept."""
    if not (isinstance(example, OwnInputs) and example.kept and is_slow_to_map(kernel, example)):
        return kernel.slider_ranges(example.inputs)
    limits = {}
    for path, _, _ in kernel.parameters():
        owner, own_path, seen = seen_by(kernel, path, example.kept)
        if not isinstance(owner, Mapped) and (found := owner.slider_ranges(seen.X).get(own_path)):
            limits[path] = found
    return limits


def spans_for(kernel: Kernel, example: Example) -> dict[str, tuple[float, float]]:
    """The ends of each slider: in the units of the inputs, and wide enough for the kernel's present value."""
    limits = limits_on(kernel, example)
    scaled = _search_ranges(kernel, example) if isinstance(example, OwnInputs) else {}
    spans = {}
    for path, spec, value in kernel.parameters():
        if not isinstance(spec, Real) or path in limits:
            continue
        low, high = scaled.get(path, spec.span) if spec.unit != "variance" else spec.span
        room = 3 if spec.log and not isinstance(spec, Integer) else 1
        if value < low and (value > 0 or not spec.log):
            low = value / room
        if high < value < np.inf:
            high = value * room
        if (low, high) != spec.span:
            spans[path] = max(low, spec.least), min(high, spec.most)
    return spans


def nearest_input(shown: Evaluation, x: float, y: float) -> int:
    """The input closest to a point of the profile's axes."""
    points = shown.example.points if isinstance(shown.example, OwnInputs) else None
    if points is None:
        return shown.nearest_input(x, y)
    extents = np.ptp(points, axis=0)
    offsets = (points - [x, y][: points.shape[1]]) / np.where(extents > 0, extents, 1)
    return int(np.linalg.norm(offsets, axis=1).argmin())


def _search_ranges(kernel: Kernel, example: OwnInputs) -> dict[str, tuple[float, float]]:
    """Where a fit would look, with room on a log scale to see the kernel fail either way."""
    try:
        found = ranges(kernel, example.kept or example.inputs, np.ones(len(example.positions)))
    except ValueError:  # a kernel of one's own may take its numbers in no other shape than they came in
        return {}
    spans = {}
    for path, spec, _ in kernel.parameters():
        if path in found and isinstance(spec, Real) and found[path].likely != spec.span:
            (low, high), (least, most) = found[path].likely, found[path].bounds
            if spec.log:
                low, high = rounded(max(low / 3, least)), rounded(min(high * 3, most))
            spans[path] = low, high
    return spans


def _example(kernel: Kernel) -> Example:
    try:
        example = example_for(kernel) if (dimension(kernel) or 1) <= 2 else inputs_for(kernel)
    except ModuleNotFoundError:
        raise InputError(f"There are no example inputs of the kind {brief(kernel.kind)}. Give X.") from None
    if kernel.kind != "any" or example is not LINE:
        return example
    # A kernel that names no kind may be written for a column of numbers, for a flat list, or for neither.
    for attempt in (LINE, replace(LINE, inputs=LINE.positions)):
        try:
            if len(kernel(attempt.inputs[::40])) == len(LINE.positions[::40]):
                return attempt
        except (KernelError, TypeError, ValueError, AttributeError, LookupError) as error:
            problem = f" It said: {error}"
        else:
            problem = ""
    raise InputError(
        f"This kernel does not work on the example inputs, numbers from −3 to 3. Give X.{problem}"
    )


def _unpacked(kernel: Kernel, X: Any) -> tuple[Any, Sequence[Any] | None, list[str]]:
    """The inputs out of whatever holds them, with any names that they have, and the titles of any columns."""
    if isinstance(X, pd.MultiIndex):
        X = X.to_frame(index=False)
    if isinstance(X, pd.Series | pd.Index):
        X = pd.Series(X)
        if kernel.kind not in ("vectors", "any") or (kernel.kind == "any" and X.dtype.kind == "O"):
            return X.tolist(), _index_names(X) or _texts(X.tolist()), []
        encoded, names, titles = _unpacked(kernel, X.to_frame("input x" if X.name is None else X.name))
        return encoded[:, 0], names, titles
    if isinstance(X, pd.DataFrame):
        if X.empty:
            raise InputError(f"X must have one or more rows and columns, got shape {X.shape}.")
        if kernel.kind not in ("vectors", "any"):
            return _unpacked(kernel, X.iloc[:, 0]) if X.shape[1] == 1 else (X.to_numpy(), _index_names(X), [])
        encoding = TableEncoding.of(X)
        encoding.warn_of_free_text(len(X), stacklevel=4)
        titles = [
            each.name + (f", {each.unit} from the first" if each.unit else "") for each in encoding.inputs
        ]
        return encoding(X), _index_names(X), titles
    names = list(X) if isinstance(X, Mapping) or is_network(X) else getattr(X, "names", None)
    items = listed(X, kernel)
    return items, names or _texts(items), []


def _texts(X: Any) -> Sequence[str] | None:
    is_flat = isinstance(X, list | tuple) or (isinstance(X, np.ndarray) and X.ndim == 1)
    return X if is_flat and len(X) and all(isinstance(item, str) for item in X) else None


def _index_names(X: pd.Series | pd.DataFrame) -> list[Any] | None:
    """An index of numbers only counts the rows."""
    return None if pd.api.types.is_numeric_dtype(X.index) else list(X.index)


def _rises_evenly(x: Array) -> bool:
    steps = np.diff(x)
    return len(x) > 1 and steps.min() > 0 and np.ptp(steps) <= 1e-3 * steps.min()

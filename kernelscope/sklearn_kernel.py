"""Any kernel of ours as one of scikit-learn's."""

import copy
import math
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.gaussian_process import kernels as theirs

from kernels import Integer, Kernel, KernelError, Real, WhiteNoise, parse
from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernels.regression.gram import is_stationary, terms
from kernels.regression.inputs import Inputs
from kernelscope.errors import InputError, function_cure

_USUAL = 1e5  # scikit-learn's own kernels are bounded by this and its inverse
_ROOM = 1e3  # the factor by which the bounds reach beyond a value that lies near or outside those
_STEP = 1e-4  # long enough for a kernel that works in single precision
_UNLIKELY = 1e12  # a variance of noise under which no targets are likely


def as_sklearn(kernel: Kernel | str, **params: Any) -> "SklearnKernel":
    """The kernel as scikit-learn's Gaussian processes, `KernelRidge`, `KernelPCA` and `SVC` take one.

    Its parameters are the kernel's own, with `__` in place of each dot of a path. Its `.kernel` is the kernel
    as it now stands.

    Parameters
    ----------
    kernel : Kernel or str
        On inputs of any kind.
    **params
        As for `set_params`: such as `length_scale_bounds=(0.1, 10)`, or `variance_bounds="fixed"`.

    Examples
    --------
    >>> import kernelscope as ks
    >>> from kernels import RBF, WhiteNoise
    >>> ks.as_sklearn(RBF() + WhiteNoise()).set_params(parts__0__length_scale=2).kernel
    RBF(length_scale=2) + WhiteNoise()
    """
    if (given := given_kernel(kernel)) is None:
        raise InputError("as_sklearn needs a kernel, such as RBF(), got None.")
    return SklearnKernel(given).set_params(**params)


def given_kernel(kernel: object) -> Kernel | None:
    """What an argument `kernel` stands for."""
    if isinstance(kernel, str):
        if "Observed(" in kernel:  # its name is known once its module is loaded
            import kernelscope.video.observed  # noqa: F401
        return parse(kernel)
    if isinstance(kernel, SklearnKernel):
        return kernel.kernel
    if isinstance(kernel, theirs.Kernel):
        raise InputError(
            f"{brief(kernel)} is scikit-learn's. Build the whole kernel from those of `kernels`."
        )
    if not isinstance(kernel, Kernel | None):
        cure = function_cure(kernel)
        raise InputError(f"kernel must be one from `kernels`, its text, or None, got {brief(kernel)}.{cure}")
    return kernel


class _Tuned(NamedTuple):
    """One entry of theta: a parameter's logarithm, or if its slider is linear, the parameter itself."""

    path: str
    value: float
    bounds: tuple[float, float]
    log: bool
    valid: tuple[float, float]

    def encode(self, value: float) -> float:
        return math.log(value) if self.log else value

    def decode(self, position: float) -> float:
        """The round trip through a logarithm does not carry a value past a bound."""
        ends = {self.encode(value): value for value in (*self.bounds, self.value)}
        value = ends.get(position, math.exp(min(position, 700)) if self.log else position)
        return float(min(max(value, self.valid[0]), self.valid[1]))


class SklearnKernel(theirs.Kernel):
    """What `as_sklearn` gives. The gradient is by central differences, so a kernel needs no code for it."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._start = kernel  # before theta was moved; the usual bounds are those around its values
        self._chosen_bounds: dict[str, Any] = {}

    @property
    def kernel(self) -> Kernel:
        """As it now stands."""
        return self._kernel

    def __call__(self, X: Any, Y: Any = None, eval_gradient: bool = False) -> Any:
        if not eval_gradient:
            return self.kernel(self._plain(X), None if Y is None else self._plain(Y))
        if Y is not None:
            raise InputError("The gradient can only be evaluated when Y is None.")
        inputs, tuned = Inputs.of(self.kernel, self._plain(X)), self._tuned()
        gradient = np.zeros((len(inputs), len(inputs), len(tuned)))
        try:
            gram = inputs.gram(self.kernel).copy()
        except KernelError:
            # The optimiser may try a value that these inputs rule out, such as a walk's sum that diverges.
            inputs.gram(self._start)
            return _UNLIKELY * np.eye(len(inputs)), gradient
        for i, entry in enumerate(tuned):
            gradient[:, :, i] = self._slope(entry, inputs)
        return gram, gradient

    def diag(self, X: Any) -> Array:
        return self.kernel.diag(self._plain(X))

    def is_stationary(self) -> bool:
        return all(
            isinstance(term, WhiteNoise) or is_stationary(term) for term in terms(self.kernel).values()
        )

    @property
    def requires_vector_input(self) -> bool:
        return self.kernel.kind == "vectors"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """A list of numbers is there both whole and by entry."""
        params: dict[str, Any] = {}
        for path, _, value in self.kernel.parameters():
            whole, _, index = path.rpartition(".")
            if index.isdigit():
                params[_name(whole)] = (*params.get(_name(whole), ()), value)
            params[_name(path)] = value
        return params | {f"{each.name}_bounds": self._bounds_of(each) for each in self.hyperparameters}

    def set_params(self, **params: Any) -> Self:
        """The name of a list or of a part will do too. Its bounds then hold for all that is in it."""
        known, changes, bounds = self.get_params(), {}, self._chosen_bounds
        for name, value in params.items():
            stem = name.removesuffix("_bounds")
            if not any(_is_within(each, stem) for each in known):
                near = [each for each in known if each.endswith(f"__{name}")]
                near = near or get_close_matches(name, known)
                hint = f" Did you mean {near[0]!r}?" if near else ""
                names = ", ".join(each for each in known if not each.endswith("_bounds")) or "none"
                raise InputError(f"{self!r} has no parameter {name!r}.{hint} It has: {names}.")
            if stem == name:
                changes[name.replace("__", ".")] = value.kernel if isinstance(value, SklearnKernel) else value
            else:
                bounds = {each: old for each, old in bounds.items() if not _is_within(each, stem)}
                bounds[stem] = _checked_bounds(name, value)
        if (changed := self.kernel.replace(changes)) != self.kernel:
            self._kernel = self._start = changed
        self._chosen_bounds = bounds
        return self

    @property
    def hyperparameters(self) -> list[theirs.Hyperparameter]:
        tuned = {entry.path: entry.bounds for entry in self._tuned()}
        return [
            theirs.Hyperparameter(_name(path), "numeric", tuned.get(path, "fixed"))
            for path, spec, _ in self.kernel.parameters()
            if _is_real(spec)
        ]

    @property
    def theta(self) -> Array:
        return np.array([entry.encode(entry.value) for entry in self._tuned()])

    @theta.setter
    def theta(self, theta: Array) -> None:
        if len(tuned := self._tuned()) != len(theta):
            raise InputError(f"theta must have {len(tuned)} entries, got {len(theta)}.")
        pairs = zip(tuned, theta, strict=True)
        self._kernel = self.kernel.replace({entry.path: entry.decode(float(at)) for entry, at in pairs})

    @property
    def bounds(self) -> Array:
        return np.array([[entry.encode(end) for end in entry.bounds] for entry in self._tuned()])

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and "_kernel" in vars(self) and name in (params := self.get_params()):
            return params[name]
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            self.set_params(**{name: value})

    def __add__(self, other: object) -> theirs.Kernel:
        return super().__add__(SklearnKernel(other) if isinstance(other, Kernel) else other)

    def __mul__(self, other: object) -> theirs.Kernel:
        return super().__mul__(SklearnKernel(other) if isinstance(other, Kernel) else other)

    def __sklearn_clone__(self) -> Self:
        return copy.copy(self)  # nothing that it holds is changed in place

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SklearnKernel) and (self.kernel, self._tuned()) == (
            other.kernel,
            other._tuned(),
        )

    def __repr__(self) -> str:
        return f"as_sklearn({self.kernel!r})"

    @staticmethod
    def _bounds_of(hyperparameter: theirs.Hyperparameter) -> Any:
        return "fixed" if hyperparameter.fixed else tuple(hyperparameter.bounds[0].tolist())

    def _plain(self, X: Any) -> Any:
        """scikit-learn keeps structured inputs in an array of objects, or as the user's Series."""
        if hasattr(X, "toarray"):
            return X.toarray()
        if self.kernel.kind == "graphs" and getattr(X, "ndim", 0) == 2:
            raise InputError(
                "This kernel takes graphs, but got a table, which scikit-learn may have made of their "
                "vertices. Give a Gaussian process pandas.Series(graphs), and others a precomputed kernel."
            )
        return list(X) if getattr(X, "ndim", 0) == 1 and X.dtype.kind == "O" else X

    def _tuned(self) -> list[_Tuned]:
        """A parameter that starts at infinity, or at 0 on a log scale, is switched off, and stays so."""
        found = []
        for (path, spec, value), start in zip(
            self.kernel.parameters(), self._start.parameters(), strict=True
        ):
            latest_first = reversed(self._chosen_bounds.items())
            chosen = next((each for stem, each in latest_first if _is_within(_name(path), stem)), None)
            if not (isinstance(spec, Real) and _is_real(spec)) or chosen == "fixed":
                continue
            if math.isinf(start.value) or (spec.log and start.value <= 0):
                continue
            least = max(spec.least, math.nextafter(max(spec.above, 0 if spec.log else -math.inf), math.inf))
            low, high = chosen or _usual_bounds(spec, start.value)
            bounds = max(min(low, value), least), min(max(high, value), spec.most)
            found.append(_Tuned(path, value, bounds, spec.log, (least, spec.most)))
        return found

    def _slope(self, entry: _Tuned, inputs: Inputs) -> Array | float:
        """Of the one term that holds the parameter. At the end of its valid values, it is one-sided."""
        prefix, term = next(each for each in terms(self.kernel).items() if entry.path.startswith(each[0]))
        here, ends = entry.encode(entry.value), []
        for step in (-_STEP, _STEP):
            value = entry.decode(here + step * (1 if entry.log else max(1, abs(here))))
            with suppress(KernelError):
                ends.append(
                    (entry.encode(value), inputs.gram(term.replace({entry.path[len(prefix) :]: value})))
                )
        if len(ends) < 2:
            ends.append((here, inputs.gram(term)))
        (first, below), (second, above) = ends[0], ends[-1]
        return (above - below) / (second - first) if first != second else 0.0


def _name(path: str) -> str:
    return path.replace(".", "__")


def _is_within(name: str, stem: str) -> bool:
    return name == stem or name.startswith(f"{stem}__")


def _is_real(spec: object) -> bool:
    return isinstance(spec, Real) and not isinstance(spec, Integer)


def _usual_bounds(spec: Real, value: float) -> tuple[float, float]:
    if spec.log:
        return min(1 / _USUAL, value / _ROOM), max(_USUAL, value * _ROOM)
    if spec.unit == "input":  # a position, which may be anywhere
        return value - _USUAL, value + _USUAL
    return min(spec.span[0], value), max(spec.span[1], value)


def _checked_bounds(name: str, bounds: Any) -> Any:
    if isinstance(bounds, str) and bounds == "fixed":
        return bounds
    with suppress(TypeError, ValueError):
        low, high = map(float, bounds)
        if low <= high:
            return low, high
    raise InputError(f"{name} must be 'fixed' or a pair (low, high), got {brief(bounds)}.")

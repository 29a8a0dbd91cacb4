"""A kernel in a notebook: `plot` for a figure, and `show` for a live board. See docs/notebooks.md."""

import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal

from kernels import Kernel, parse
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.exhibits.own_inputs import OwnInputs, evaluated, gram_on, with_inputs
from kernelscope.figures.own_inputs import own_gram_figure, own_profile_figure, own_samples_figure
from kernelscope.figures.standalone import as_plotly
from kernelscope.figures.standard import spectrum_figure

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from kernelscope.hosts.notebook.widget import KernelWidget

_TITLES = {
    "gram": "Gram matrix",
    "spectrum": "Spectrum",
    "samples": "Sampled functions",
    "profile": "Profile",
}
_HEIGHT = 420  # pixels


def plot(
    kernel: Kernel | str,
    X: Any = None,
    what: Literal["gram", "spectrum", "samples", "profile"] = "gram",
    *,
    at: int | None = None,
    seed: int = 0,
    most: int = 1000,
) -> "go.Figure":
    """One of the app's pictures of a kernel, as an ordinary Plotly figure.

    Parameters
    ----------
    kernel : Kernel or str
    X : optional
        Numbers, an (N, D) array, a DataFrame, a `Dataset`, or a list or dict of items. By default, the
        example inputs of the kernel's kind.
    what : {"gram", "spectrum", "samples", "profile"}, default "gram"
        The Gram matrix in the order of X, its eigenvalues, draws from the Gaussian process, or one row.
    at : int, optional
        The row of the profile, among the inputs that are drawn.
    seed : int, default 0
        Of the samples.
    most : int, default 1000
        Of more inputs than this, so many are drawn, evenly spread through X, with a warning.

    Examples
    --------
    >>> import kernelscope as ks
    >>> from kernels import Linear
    >>> ks.plot(Linear(), [3, 1]).data[0].z
    array([[9., 3.],
           [3., 1.]])
    """
    if not isinstance(what, str) or what not in _TITLES:
        raise InputError(f"what must be one of {', '.join(_TITLES)}, got {brief(what)}.")
    _check_whole("seed", seed, 0)
    _check_whole("most", most, 1)
    kernel, example = with_inputs(_as_kernel(kernel), X, most)
    count = len(example.positions)
    if at is not None:
        _check_whole("at", at, -count, count - 1)
    if isinstance(example, OwnInputs) and example.total > count:
        warnings.warn(
            f"{count:,} of the {example.total:,} inputs are drawn. Raise `most` for more.", stacklevel=2
        )
    title = _TITLES[what]
    if what == "gram":
        drawn = own_gram_figure(gram_on(kernel, example), example)
    elif what == "samples":
        drawn = own_samples_figure(evaluated(kernel, example, seed))
    elif what == "profile":
        shown = evaluated(kernel, example, seed)
        drawn = own_profile_figure(shown, shown.default_input if at is None else at % count)
    else:
        spectrum = evaluated(kernel, example, seed).spectrum
        drawn = spectrum_figure(spectrum)
        title += f": {'' if spectrum.is_psd else 'not '}PSD, effective rank {spectrum.effective_rank:.1f}"
    figure = as_plotly(drawn).update_layout(title={"text": title, "x": 0.5}, height=_HEIGHT)
    if figure.layout.yaxis.scaleanchor:  # a square, which its colour bar should stand beside
        figure.update_layout(width=_HEIGHT + 100)
    return figure


def show(kernel: Kernel | str, X: Any = None, *, most: int = 300) -> "KernelWidget":
    """The kernel's sliders and pictures, live in a notebook. It needs the extra `notebook`.

    The widget's `kernel` is whatever the sliders now say, and setting it moves them.

    Parameters
    ----------
    kernel, X
        As for `plot`, except that numbers on a line are sorted.
    most : int, default 300
        Of more inputs than this, so many are drawn, which keeps the sliders quick.

    Examples
    --------
    >>> import kernelscope as ks
    >>> from kernels import RBF
    >>> board = ks.show(RBF(2))
    >>> board.kernel
    RBF(length_scale=2)
    """
    if find_spec("anywidget") is None:
        raise ModuleNotFoundError(
            "ks.show needs anywidget, which is the extra `notebook`. Run `pip install anywidget` where "
            "Jupyter and its kernel are installed, and reload the page. ks.plot works without it.",
            name="anywidget",
        )
    from kernelscope.hosts.notebook.widget import KernelWidget

    _check_whole("most", most, 1)
    items = list(X) if isinstance(X, Iterator) else X  # it is read again for each kernel that is set
    return KernelWidget(kernel, lambda each: with_inputs(_as_kernel(each), items, most, sort=True))


def _as_kernel(kernel: Kernel | str) -> Kernel:
    if not isinstance(kernel, Kernel) and isinstance(inner := getattr(kernel, "kernel", None), Kernel):
        return inner  # of `as_sklearn`, or of a board
    return parse(kernel) if isinstance(kernel, str) else kernel


def _check_whole(name: str, value: object, least: int, most: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < least or (most is not None and int(value) > most):
        limits = f"of at least {least}" if most is None else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {limits}, got {brief(value)}.")

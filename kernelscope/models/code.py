"""Python source that builds a kernel again, in `kernels` and, where it has an equivalent, in scikit-learn."""

import math
import re
from collections.abc import Sequence

import numpy as np

import kernels as k
from kernels.core.value import literal
from kernels.regression.gram import terms

_HIGHEST_ORDER = 15  # above this scikit-learn's Matérn is NaN for inputs that coincide


class NoEquivalent(Exception):
    """scikit-learn cannot express the kernel. The message says which part."""


def as_comments(notes: Sequence[str]) -> str:
    """How the table was read, to stand above a script. Notes quote the file, so line ends are taken out."""
    printable = ("".join(c if c.isprintable() else " " for c in note) for note in notes)
    # Python takes an encoding from a comment on either of the first two lines.
    return "# How the table was read\n#\n" + "".join(f"# {note}\n" for note in printable) if notes else ""


def kernel_lines(kernel: k.Kernel, names: Sequence[str]) -> list[str]:
    """The lines that import what the kernel needs, with these other `names` of `kernels`, and build it."""
    return _kernel_lines([], "kernels", names, [repr(term) for term in terms(kernel).values()])


def kernels_code(
    kernel: k.Kernel, meanings: Sequence[str], mean: float, process: str = "GaussianProcess"
) -> str:
    """`meanings` says what each column of X holds."""
    body = f"return {process}(kernel, X, y, mean={literal(mean)})"
    return _script(kernel_lines(kernel, [process]), meanings, [body])


def sklearn_code(kernel: k.Kernel, meanings: Sequence[str], mean: float, jitter: float = 0.0) -> str:
    parts = [_translate(term, len(meanings)) for term in terms(kernel).values()]
    body = [
        f"mean = {literal(mean)}  # add it to the predictions",
        f"model = GaussianProcessRegressor(kernel, alpha={literal(jitter)}, optimizer=None)",
        "return model.fit(X, y - mean)",
    ]
    regressor = "from sklearn.gaussian_process import GaussianProcessRegressor"
    return _script(_kernel_lines([regressor], "sklearn.gaussian_process.kernels", [], parts), meanings, body)


def _kernel_lines(imports: list[str], module: str, names: Sequence[str], parts: list[str]) -> list[str]:
    expression = "\n    + ".join(parts)
    used = sorted({*names, *re.findall(r"\b([A-Z]\w*)\(", expression)})
    return [
        *(["from math import inf"] if re.search(r"\binf\b", expression) else []),
        *imports,
        f"from {module} import {', '.join(used)}",
        f"\nkernel = (\n    {expression}\n)",
    ]


def _script(head: list[str], meanings: Sequence[str], body: list[str]) -> str:
    lines = [
        *head,
        "\n\ndef fit(X, y):",
        *(f"    # X[:, {j}] is {meaning}" for j, meaning in enumerate(meanings)),
        *(f"    {line}" for line in body),
    ]
    return "\n".join(lines) + "\n"


def _translate(kernel: k.Kernel, columns: int) -> str:
    """An expression that can stand as a factor of a product."""
    match kernel:
        case k.Sum():
            return f"({' + '.join(_translate(part, columns) for part in kernel.parts)})"
        case k.Product():
            return " * ".join(_translate(part, columns) for part in kernel.parts)
        case k.Scaled():
            return f"{_positive('ConstantKernel', kernel.scale)} * {_translate(kernel.kernel, columns)}"
        case k.Power():
            return f"({_translate(kernel.kernel, columns)}) ** {kernel.exponent}"
        case k.PolynomialOf():
            first, *rest = (_positive("ConstantKernel", weight) for weight in kernel.coefficients)
            inner = _translate(kernel.kernel, columns)
            return f"({' + '.join([first, *(f'{a} * ({inner}) ** {n}' for n, a in enumerate(rest, 1))])})"
        case k.Constant():
            return _positive("ConstantKernel", kernel.variance)
        case k.WhiteNoise():
            return _positive("WhiteKernel", kernel.variance)
    shape, variance = _unscaled_code(kernel, columns), vars(kernel).get("variance", 1)
    return shape if variance == 1 else f"{_positive('ConstantKernel', variance)} * {shape}"


def _unscaled_code(kernel: k.Kernel, columns: int) -> str:
    lengths = np.ravel(vars(kernel).get("length_scale", 1.0))
    shared = bool((lengths == lengths[0]).all())
    scale = f"length_scale={literal(float(lengths[0]) if shared else tuple(lengths.tolist()))}"
    match kernel:
        case k.RBF() | k.Mahalanobis(covariance=None):
            return f"RBF({scale})"
        case k.Matern() if kernel.nu <= _HIGHEST_ORDER or kernel.nu == math.inf:
            return f"Matern({scale}, nu={literal(kernel.nu)})"
        case k.Matern():
            raise NoEquivalent(
                f"scikit-learn's Matérn overflows for ν above {_HIGHEST_ORDER}. Use RBF there."
            )
        case k.RationalQuadratic() if shared:
            return f"RationalQuadratic({scale}, alpha={literal(kernel.alpha)})"
        case k.RationalQuadratic():
            raise NoEquivalent("scikit-learn's rational quadratic has one length scale for all inputs.")
        case k.Periodic() if columns == 1:
            return f"ExpSineSquared({scale}, periodicity={literal(kernel.period)})"
        case k.Periodic():
            raise NoEquivalent("On several inputs, scikit-learn's periodic kernel is another function.")
        case k.Linear(A=None):
            return _positive("DotProduct", 0.0)
        case k.Linear():
            raise NoEquivalent("scikit-learn's dot product takes no matrix A.")
        case k.Polynomial():
            return f"{_positive('DotProduct', math.sqrt(kernel.offset))} ** {kernel.degree}"
    raise NoEquivalent(f"scikit-learn has no equivalent of {type(kernel).__name__}.")


def _positive(name: str, value: float) -> str:
    """scikit-learn takes the logarithm of every parameter that is not fixed."""
    return f"{name}({literal(value)})" if value else f'{name}(0, "fixed")'

"""The operations on offer: those that keep a kernel PSD, and tempting ones that the library refuses."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from kernels import Exp, GaussianOf, Kernel, KernelError, Modulated, Normalized, PolynomialOf, Spectrum
from kernelscope.errors import InputError
from kernelscope.formatting import number


@dataclass(frozen=True)
class Rule:
    """`build` takes a part and an operand: another kernel, a function f or nothing."""

    label: str
    build: Callable[[Any, Any], Any]
    operand: Literal["kernel", "function", "none"] = "none"
    keeps_psd: bool = True


RULES = {
    "add": Rule("Add a kernel (or)", lambda k, other: k + other, "kernel"),
    "multiply": Rule("Multiply by a kernel (and)", lambda k, other: k * other, "kernel"),
    "replace": Rule("Replace with a kernel", lambda k, other: other, "kernel"),
    "scale": Rule("Scale: c · k", lambda k, _: 2 * k),
    "modulate": Rule("Shape: f(x) · k · f(x′)", Modulated, "function"),
    "power": Rule("Whole power: kᴹ", lambda k, _: k**2),
    "polynomial": Rule("Polynomial: a₀ + a₁k + a₂k²", lambda k, _: PolynomialOf(k)),
    "exp": Rule("Exponential: exp(k)", lambda k, _: Exp(k)),
    "gaussian": Rule("Gaussian of its distance: exp(−γd²)", lambda k, _: GaussianOf(k)),
    "normalise": Rule("Normalise", lambda k, _: Normalized(k)),
    "subtract": Rule("Subtract a kernel", lambda k, other: k - other, "kernel", keeps_psd=False),
    "divide": Rule("Divide by a kernel", lambda k, other: k / other, "kernel", keeps_psd=False),
    "negate": Rule("Negate: −k", lambda k, _: -k, keeps_psd=False),
    "root": Rule("Square root: √k", lambda k, _: k**0.5, keeps_psd=False),
}


def apply(rule: Rule, kernel: Kernel, operand: Any, inputs: Any) -> Kernel:
    """The new kernel. A refusal gives the library's reason, and what would have happened on `inputs`."""
    try:
        result: Kernel = rule.build(kernel, operand)
    except KernelError as reason:
        evidence = "" if rule.keeps_psd else _evidence(rule, kernel, operand, inputs)
        raise InputError(f"Refused. {reason} {evidence}".strip()) from None
    return result


def _evidence(rule: Rule, kernel: Kernel, operand: Kernel | None, inputs: Any) -> str:
    with np.errstate(all="ignore"):
        matrix = rule.build(kernel(inputs), None if operand is None else operand(inputs))
    if not np.isfinite(matrix).all():
        return "Here some entries would not even be finite real numbers."
    spectrum = Spectrum(matrix)
    if spectrum.is_psd:
        return "On these inputs it happens to be PSD, but a rule has to hold for every kernel."
    return f"Here it would give the eigenvalue {number(spectrum.values[-1])}: a negative variance."

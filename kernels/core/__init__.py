"""What every kernel shares: declared parameters, the text form, the closure rules and the spectrum."""

from kernels.core.closure import Constant, Exp, Normalized, PolynomialOf, Power, Product, Scaled, Sum
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.spectrum import Spectrum
from kernels.core.text import parse
from kernels.core.weights import Discount, Snapshot, Window

__all__ = [
    "Constant",
    "Discount",
    "Exp",
    "Kernel",
    "KernelError",
    "Normalized",
    "PolynomialOf",
    "Power",
    "Product",
    "Scaled",
    "Snapshot",
    "Spectrum",
    "Sum",
    "Window",
    "parse",
]

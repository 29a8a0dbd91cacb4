"""What every kernel shares: declared parameters, the text form, the closure rules and the spectrum."""

from kernels.core.closure import Constant, Exp, Normalized, PolynomialOf, Power, Product, Scaled, Sum, Wrapper
from kernels.core.errors import KernelError
from kernels.core.function import from_function
from kernels.core.gaussian import GaussianOf
from kernels.core.kernel import Kernel
from kernels.core.mapped import Mapped, OnColumns, Rescaled
from kernels.core.params import Choice, Flag, Integer, Matrix, Real, Reals
from kernels.core.spectrum import Spectrum
from kernels.core.text import parse
from kernels.core.value import Parameter, Part, declare
from kernels.core.weights import Discount, Profile, Snapshot, Weight, Window, weight_matrix

__all__ = [
    "Choice",
    "Constant",
    "Discount",
    "Exp",
    "Flag",
    "GaussianOf",
    "Integer",
    "Kernel",
    "KernelError",
    "Mapped",
    "Matrix",
    "Normalized",
    "OnColumns",
    "Parameter",
    "Part",
    "PolynomialOf",
    "Power",
    "Product",
    "Profile",
    "Real",
    "Reals",
    "Rescaled",
    "Scaled",
    "Snapshot",
    "Spectrum",
    "Sum",
    "Weight",
    "Window",
    "Wrapper",
    "declare",
    "from_function",
    "parse",
    "weight_matrix",
]

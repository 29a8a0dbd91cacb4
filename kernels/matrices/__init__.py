"""Binet-Cauchy kernels on matrices and integral operators, and the compound matrices behind them."""

from kernels.matrices.binet_cauchy import DeterminantKernel, FredholmKernel, TraceKernel
from kernels.matrices.minors import compound
from kernels.matrices.operators import IntegralOperator
from kernels.matrices.semirings import Semiring

__all__ = ["DeterminantKernel", "FredholmKernel", "IntegralOperator", "Semiring", "TraceKernel", "compound"]

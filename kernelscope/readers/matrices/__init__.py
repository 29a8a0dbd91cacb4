"""A Gram or distance matrix, from delimited text, a workbook or an npy file, with optional labels."""

from kernelscope.readers.matrices.files import MATRIX, MOST_ITEMS, resembles
from kernelscope.readers.matrices.matrix import KINDS, Pairwise

__all__ = ["KINDS", "MATRIX", "MOST_ITEMS", "Pairwise", "resembles"]

"""Texts: one a line, a paragraph or a file, FASTA records, or a table's column."""

from kernelscope.readers.texts.collection import Texts
from kernelscope.readers.texts.files import TEXTS
from kernelscope.readers.texts.table import resembles

__all__ = ["TEXTS", "Texts", "resembles"]

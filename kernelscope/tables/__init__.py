"""The app's one reader of tables: CSV, TSV and xlsx, as people save them."""

from kernelscope.tables.ambiguity import Ambiguous
from kernelscope.tables.column import Column
from kernelscope.tables.table import EXTENSIONS, Table, read_table
from kernelscope.tables.text import decode_text

__all__ = ["EXTENSIONS", "Ambiguous", "Column", "Table", "decode_text", "read_table"]

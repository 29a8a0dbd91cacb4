"""The app's one reader of tables: CSV, TSV and xlsx, as people save them."""

from kernelscope.readers.tables.ambiguity import Ambiguous
from kernelscope.readers.tables.column import Column
from kernelscope.readers.tables.table import EXTENSIONS, Table, read_table
from kernelscope.readers.tables.text import decode_text

__all__ = ["EXTENSIONS", "Ambiguous", "Column", "Table", "decode_text", "read_table"]

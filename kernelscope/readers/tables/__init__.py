"""The one reader of tables: delimited text and workbooks, as people save them.

`read_grid` gives the cells, `named_columns` finds the table among them, and `read_column` types a column.
`read_table` does all three, and arranges time in one column.
"""

from kernelscope.readers.tables.column import Column, read_column
from kernelscope.readers.tables.grid import Grid, read_grid
from kernelscope.readers.tables.layout import named_columns
from kernelscope.readers.tables.table import EXTENSIONS, OPTIONS, Table, read_table, tabulate

__all__ = [
    "EXTENSIONS",
    "OPTIONS",
    "Column",
    "Grid",
    "Table",
    "named_columns",
    "read_column",
    "read_grid",
    "read_table",
    "tabulate",
]

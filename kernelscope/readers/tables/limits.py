"""How large a table may be."""

from kernelscope.readers.reading import WrongKind

MEGABYTES = 50
UNPACKED_BYTES = 200_000_000  # of a workbook
ROWS = 500_000
COLUMNS = 5_000
CELLS = 5_000_000


def check_size(rows: int, columns: int) -> None:
    if rows > ROWS or columns > COLUMNS or rows * columns > CELLS:
        raise WrongKind(
            f"The table is past the limit of {ROWS:,} rows, {COLUMNS:,} columns or {CELLS:,} cells. "
            "Save only the rows and columns that you need."
        )

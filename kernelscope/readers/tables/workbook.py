"""Rows of cells from an xlsx workbook."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from kernelscope.errors import InputError
from kernelscope.readers.tables.grid import MAX_UNPACKED_BYTES, Row, collect, too_large

_LAST_SHEET_ROW = 1_048_576


def read_workbook(data: bytes, name: str, sheet: str | None) -> tuple[list[Row], str, tuple[str, ...]]:
    """The rows of one sheet, its name, and the names of all. By default, the first sheet with a table."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. "
                    "Save the one sheet that you need as CSV."
                )
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles, not values
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = {page.title: page for page in book.worksheets if page.sheet_state == "visible"}
            if sheet is None:
                sheet = max(sheets, key=lambda title: _promise(sheets[title]))
            if sheet not in sheets:
                raise InputError(f"{name} has no sheet named {sheet!r}. It has: {', '.join(sheets)}.")
            return collect(_records(sheets[sheet])), sheet, tuple(sheets)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, in the XML parser or in openpyxl
        raise InputError(
            f"{name} is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from error


def _promise(page: Any) -> tuple[int, int]:
    """How much the top of a sheet looks like a table: rows with numbers, then rows with anything."""
    page.reset_dimensions()
    top = [[cell for cell in row if cell is not None] for row in page.iter_rows(max_row=60, values_only=True)]
    numeric = sum(len(row) > 1 and any(re.match(r"-?\d", str(cell)) for cell in row) for row in top)
    return min(numeric, 4), min(sum(map(bool, top)), 4)


def _records(page: Any) -> Iterator[tuple[int, Iterator[str]]]:
    page.reset_dimensions()  # the size that a file declares is often wrong
    for line, row in enumerate(page.iter_rows(values_only=True), start=1):
        if line > _LAST_SHEET_ROW:
            raise too_large()
        yield line, map(_spelled, row)


def _spelled(value: object) -> str:
    """A typed cell as text that has only one reading."""
    match value:
        case None:
            return ""
        case float():
            text = repr(value).removesuffix(".0")
            return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
        case dt.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case dt.timedelta():
            return _spelled(value.total_seconds())
    return str(value)

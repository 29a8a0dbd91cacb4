"""The cells of an xlsx, xls or ods workbook, as text."""

import datetime as dt
import io
import re
import zipfile
from collections.abc import Sequence

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.tables import limits

_ZIP = b"PK\x03\x04"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_UNSAVED_FORMULA = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, b"\xd0\xcf\x11\xe0"))


def read_sheet(data: bytes, name: str, reading: Reading) -> Array:
    """The chosen sheet; by default, the first with a table."""
    try:
        if data.startswith(_ZIP):
            _inspect(zipfile.ZipFile(io.BytesIO(data)), name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        sheets = {str(number): title for number, title in enumerate(titles, start=1)}
        title = titles[0]
        if len(titles) > 1:
            guess = max(sheets, key=lambda number: _table_score(book, sheets[number]))
            title = sheets[reading.choose("sheet", "Sheet", sheets, guess)]
            reading.note(f"Read the sheet {brief(title)}, one of {len(titles)}.", "sheet")
        sheet = book.get_sheet_by_name(title)
        limits.check_size(sheet.total_height, sheet.total_width)
        rows = sheet.to_python(skip_empty_area=False)
        for (top, left), (bottom, right) in _merged(sheet):
            for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else ():
                row[left] = rows[top][left]
    except InputError:
        raise
    except PasswordError:
        raise WrongKind(f"{name} has a password. Save it without one.") from None
    except Exception as error:  # a damaged workbook fails in zipfile, in zlib or in calamine
        raise WrongKind(
            f"{name} is not a workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from error
    mark = "," if reading.told.get("decimal") == "," else "."
    columns = [[_text(cell, mark) for cell in _with_hours(column)] for column in zip(*rows, strict=True)]
    return np.array(columns, dtype=object, ndmin=2).T


def _with_hours(column: Sequence[object]) -> Sequence[object]:
    """Among times of day, a time past 24 hours arrives as a date in 1900."""
    if not any(isinstance(cell, dt.time) for cell in column):
        return column
    zero = pd.Timestamp("1899-12-31")
    return [pd.Timestamp(c) - zero if isinstance(c, dt.date) and c.year == 1900 else c for c in column]


def _merged(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """calamine knows none in an ods file: some versions give None, and others raise."""
    try:
        return sheet.merged_cell_ranges or []
    except CalamineError:
        return []


def _inspect(archive: zipfile.ZipFile, name: str) -> None:
    """calamine lays a sheet out in full, and takes a formula with no value for a blank."""
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // 10**6
        raise WrongKind(f"{name} unpacks to more than {most} MB. Save the one sheet that you need as CSV.")
    for sheet in (archive.read(entry) for entry in archive.namelist() if "worksheets/" in entry):
        if _UNSAVED_FORMULA.search(sheet):
            raise WrongKind(
                f"{name} has formulas with no saved values. Open it in a spreadsheet and save it."
            )
        if places := _FILLED_CELL.findall(sheet):
            last = max({letters for letters, _ in places}, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**power for power, letter in enumerate(last[::-1]))
            limits.check_size(max(int(row) for _, row in places), width)


def _table_score(book: CalamineWorkbook, title: str) -> tuple[int, int]:
    """How much the top of a sheet looks like a table: rows with numbers, then rows with anything."""
    top = [[cell for cell in row if cell != ""] for row in book.get_sheet_by_name(title).to_python(nrows=60)]
    numeric = sum(len(row) > 1 and any(re.match(r"-?\d", str(cell)) for cell in row) for row in top)
    return min(numeric, 4), min(sum(map(bool, top)), 4)


def _text(value: object, decimal: str) -> str:
    """A typed cell as text that has only one reading."""
    match value:
        case float():
            text = repr(value).removesuffix(".0")
            return (text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text).replace(
                ".", decimal
            )
        case str() if re.fullmatch(r"PT\d{1,6}H\d\dM[\d.]{2,12}S", value):  # as ods has a day or more
            return re.sub("[HM]", ":", value[2:-1])
        case dt.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case dt.timedelta() if value >= dt.timedelta(0):
            minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
            return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return str(value).strip()

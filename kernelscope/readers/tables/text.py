"""From bytes to text, and from delimited text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import charset_normalizer

from kernelscope.errors import InputError
from kernelscope.readers.tables.ambiguity import Ambiguous
from kernelscope.readers.tables.grid import MAX_ROWS, Row, collect, too_large

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
# Among separators that fit equally well the first wins, as a comma may be a decimal mark.
_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 300


def decode_text(data: bytes, name: str = "The file") -> str:
    """The text of a file in any common encoding, with no byte-order mark and with \\n line ends."""
    try:
        text: str | None = data.decode()  # detection mistakes short UTF-8 files for other encodings
    except UnicodeDecodeError:
        match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
        text = None if match is None else str(match)
    if text is None or len(re.findall(r"[\x01-\x08]", text[:2000])) > 2:
        raise InputError(f"{name} is not text in a known encoding. Save it as CSV in UTF-8.")
    return re.sub(r"\r+\n|\r", "\n", text.replace("\0", "").removeprefix("\ufeff"))


def loose_spelling(name: str) -> str:
    """The same for names that differ only in case, in Unicode form or by a closing full stop."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def split_text(text: str, decimal: str | None) -> tuple[list[Row], str]:
    """The rows of delimited text, and the separator that was found."""
    if text.count("\n") > 2 * MAX_ROWS:
        raise too_large()
    # These lines are emptied rather than removed, so that messages keep the file's line numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        text, separator = text[declared.end() - 1 :], declared[1]
    else:
        separator = _separator(text, decimal)
    rows = collect(_records(text, separator))
    if rows and "\n" in rows[-1].cells[-1] and '"' not in text.rstrip()[-2:]:
        raise InputError(f'Line {rows[-1].line} opens a quote (") that is never closed. Close or remove it.')
    return rows, separator


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text)
    spaced = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(spaced if separator == " " else lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'Line {line} holds a cell too long for a table. Look there for a quote (") that is never closed.'
        ) from None


def _separator(text: str, decimal: str | None) -> str:
    content = (line for line in io.StringIO(text) if line.strip() and not line.startswith(("# ", "% ")))
    lines = [line[:50_000] for line in islice(content, _SAMPLE_LINES)]
    if _may_be_one_column(lines):
        if decimal is None:
            raise Ambiguous(
                f"{lines[1].strip()} may be one number with a decimal comma, or two columns. "
                "Choose the decimal mark, or give each column a name in the first line.",
                "decimal",
                {",": "One number", ".": "Two columns"},
            )
        return ";" if decimal == "," else ","
    sample = "".join(lines)
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    if fits[best] >= 0.5:
        return best
    spaced = _fit(sample, " ")
    names_one_column = bool(lines) and len(lines[0].split()) == 1
    if spaced > max(fits[best], 0.3) and not names_one_column:
        return " "
    return best if fits[best] > 0.2 else ","


def _may_be_one_column(lines: list[str]) -> bool:
    """One name above lines such as 3,14."""
    return (
        len(lines) > 1
        and not re.search(r"^[#%\d]|[,;\t|]", lines[0])
        and all(re.fullmatch(r"-?\d+(,\d+)?", line.strip()) for line in lines[1:])
        and any("," in line for line in lines)
    )


def _fit(sample: str, separator: str) -> float:
    """The share of lines that the separator cuts into the same number of cells, two or more."""
    try:
        widths = Counter(len(cells) for _, cells in _records(sample, separator))
    except InputError:
        return 0.0
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0.0)

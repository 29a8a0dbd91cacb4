"""Files of texts: which layout each has, and what its name and folder say."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import PurePosixPath

from kernelscope import progress
from kernelscope.errors import InputError
from kernelscope.formatting import counted, first_few
from kernelscope.readers import formats
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.reader import Reader, content
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source
from kernelscope.readers.tables import read_grid
from kernelscope.readers.tables.workbook import is_workbook
from kernelscope.readers.texts.collection import Entry, Texts
from kernelscope.readers.texts.delimited import delimited_grid, guess_separator, json_grid
from kernelscope.readers.texts.plain import PLAIN_LAYOUTS, is_fasta, lines_or_paragraphs, split_plain
from kernelscope.readers.texts.table import table_entries

MOST_TEXTS = 200_000
LONGEST_TEXT = 2_000_000  # characters

_LAYOUTS = PLAIN_LAYOUTS | {"files": "A text a file", "table": "A table's column"}
_FASTA = ("fasta", "fa", "fna", "faa", "fas", "fastq", "fq")
_TABLES = ("csv", "tsv", "tab", "json", "jsonl", "xlsx", "xlsm", "xls", "ods")
_DOCUMENTS = ("pdf", "doc", "docx", "odt", "rtf", "epub")
_ABOUT = re.compile(r"(read_?me|licen[cs]e)(\.\w+)?", re.IGNORECASE)
_FEW_FILES = 4


def read_texts(sources: Sequence[Source], reading: Reading) -> Texts:
    about = [source.name for source in sources if _ABOUT.fullmatch(source.name)]
    if 0 < len(about) < len(sources) and reading.confirm("skip_readme", "Skip README and licence", True):
        reading.note(f"Not used, as it describes the rest: {first_few(about)}.", "skip_readme")
        sources = [source for source in sources if source.name not in about]
    found: dict[Source, list[Entry]] = {}
    for index, source in enumerate(sources):
        progress.report(index / len(sources))
        try:
            with reading.of_file(source.name) if sources[1:] else nullcontext():
                found[source] = _usable(_read_file(source, len(sources), reading), reading)
        except InputError as problem:
            if not sources[1:]:
                raise
            reading.skip(source.path, str(problem))
    if not found:
        raise InputError(f"None of the files holds a text. {': '.join(reading.skipped[0])}")
    if (count := sum(map(len, found.values()))) > MOST_TEXTS:
        raise InputError(f"There are {count:,} texts; the limit is {MOST_TEXTS:,}. Use a part of them.")
    if len({any(entry.label for entry in entries) for entries in found.values()}) > 1:
        reading.doubt("Only some files give labels. All were read as texts, and none as another's labels.")
    texts = Texts.of(_labelled(found, reading))
    reading.show("The texts", {"Its name": texts.names, "Its label": texts.labels, "Its text": texts.texts})
    return texts


def _read_file(source: Source, file_count: int, reading: Reading) -> list[Entry]:
    data, extension = content(source), formats.extension(source.name)
    if extension in _DOCUMENTS:
        raise WrongKind(f"A .{extension} file is not plain text. Save it as .txt.")
    if data.startswith(b"\x1f\x8b"):
        raise WrongKind("It is compressed with gzip. Unpack it first.")
    if is_workbook(data):
        return table_entries(read_grid(data, source.name, reading), reading)
    if not (text := decode_text(data, source.name, reading)).strip():
        raise WrongKind("It is empty. Check that it was saved with its text.")
    layout = reading.choose("layout", "Layout", _LAYOUTS, _guess_layout(text, extension, file_count, reading))
    if layout == "table":
        is_json = extension.startswith("json")
        grid = json_grid(text) if is_json else delimited_grid(text, reading)
        return table_entries(grid, reading, has_header=is_json)
    if layout == "files":
        reading.note("The whole file is one text.", "layout")
        return [Entry(text, source.name)]
    reading.show("The texts", {"line": text.split("\n")})  # for the sheet, should this layout fail
    return split_plain(text, layout, reading)


def _guess_layout(text: str, extension: str, file_count: int, reading: Reading) -> str:
    if is_fasta(text) or (extension in _FASTA and text.lstrip().startswith(">")):
        return "fasta"
    if extension in _TABLES:
        return "table"
    if file_count > _FEW_FILES:
        return "files"
    lines = [line for line in text[:100_000].split("\n") if line.strip()]
    if lines[1:] and not text.startswith("\t") and (mark := re.escape(guess_separator(text[:100_000]))):
        # Prose has its commas too, but with a space after each, and several words between them.
        cells = re.compile(rf"\S{mark}\S|^\S+{mark}\s+\S+{mark}\s+\S+$")
        if sum(bool(cells.search(line)) for line in lines) > 0.8 * len(lines):
            return "table"
    if file_count == 1:
        return lines_or_paragraphs(text, reading)
    if text.strip().count("\n") >= 20:
        reading.doubt("Each of its lines may be a text of its own.", "layout")
    return "files"


def _usable(entries: list[Entry], reading: Reading) -> list[Entry]:
    empty = [entry.name or f"number {i + 1}" for i, entry in enumerate(entries) if not entry.text]
    if len(empty) == len(entries):
        raise InputError("Every text in it is empty. Check the file, or choose another layout.")
    if empty:
        reading.note(f"Left out {counted(len(empty), 'empty text')}: {first_few(empty)}.")
    if (longest := max(len(entry.text) for entry in entries)) > LONGEST_TEXT:
        raise InputError(f"A text has {longest:,} characters; the limit is {LONGEST_TEXT:,}. Cut it up.")
    return [entry for entry in entries if entry.text]


def _labelled(found: dict[Source, list[Entry]], reading: Reading) -> list[Entry]:
    """Texts with no label of their own take their folder's name or their file's, where those differ."""
    entries = [(source, entry) for source, its_own in found.items() for entry in its_own]
    if len(found) == 1 or any(entry.label for _, entry in entries):
        return [entry for _, entry in entries]
    in_folders = len({source.label for source in found}) > 1
    guess = "folder" if in_folders else "file" if len(entries) >= 2 * len(found) else "none"
    choices = {"folder": "The folder's name", "file": "The file's name", "none": "None"}
    if (origin := reading.choose("labels", "Labels", choices, guess)) == guess != "none":
        reading.note(f"Each text is labelled with its {origin}'s name.", "labels")
    labels = {each: {"folder": each.label, "file": PurePosixPath(each.name).stem} for each in found}
    return [entry._replace(label=labels[source].get(origin, "")) for source, entry in entries]


TEXTS = Reader(
    read_texts,
    (
        "layout",
        "labels",
        "skip_readme",
        "gaps",
        "encoding",
        "sheet",
        "separator",
        "quotes",
        "header",
        "join_header",
    ),
    ("txt", "text", "md", *_FASTA, *_TABLES, "zip"),
    megabytes=50,
)

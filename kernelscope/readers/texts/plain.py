"""Plain text, cut into lines, paragraphs or FASTA records."""

import re

from kernelscope.errors import InputError
from kernelscope.readers.reading import Reading
from kernelscope.readers.texts.collection import Entry, Texts

PLAIN_LAYOUTS = {"lines": "A text a line", "paragraphs": "A text a paragraph", "fasta": "FASTA"}

_EMPTY_LINE = re.compile(r"\n\s*\n")
_SEQUENCE = re.compile(r"(?![A-Z][a-z]+\W?$)[A-Za-z*.?-]*|[A-Z*.\d\s-]+|[acgtun\d\s-]+")
_FASTQ_RECORD = re.compile(r"^@(.*)\n([A-Za-z.]*)\n\+.*\n.*", re.MULTILINE)
_LONGEST_PARAGRAPH = 20  # lines, on average; past that, an empty line is taken for a stray one


def is_fasta(text: str) -> bool:
    """Whether it opens with a header, and has sequences under its headers. A quoted letter has prose."""
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip() and line[0] not in ";#"]
    body = [line for line in lines if line[0] != ">" or line.startswith(">>")]
    sequences = sum(bool(_SEQUENCE.fullmatch(line)) for line in body)
    return bool(_FASTQ_RECORD.match(text) or (body and lines[0][0] == ">" and sequences >= 0.9 * len(body)))


def lines_or_paragraphs(text: str, reading: Reading) -> str:
    """The likelier layout of a file of prose."""
    paragraphs = [part.split("\n") for part in _EMPTY_LINE.split(text.strip())]
    inner = [line.rstrip() for lines in paragraphs for line in lines[:-1]]
    if len(paragraphs) == 1 or not inner:
        return "lines"
    ended = sum(line.endswith((".", "!", "?", "。")) for line in inner) > len(inner) / 2
    if len(inner) > _LONGEST_PARAGRAPH * len(paragraphs):
        reading.doubt("Each line was taken as a text, though a few empty lines divide them.", "layout")
        return "lines"
    if ended or len(paragraphs) < 3:
        reading.doubt("Each paragraph was taken as a text, but each line may be one.", "layout")
    elif "layout" not in reading.told:
        reading.note("Empty lines divide the texts, so each paragraph's lines were joined.", "layout")
    return "paragraphs"


def split_plain(text: str, layout: str, reading: Reading) -> list[Entry]:
    """`layout` is one of `PLAIN_LAYOUTS`."""
    if layout == "fasta":
        return _records(text, reading)
    parts = text.split("\n") if layout == "lines" else _EMPTY_LINE.split(text)
    return [Entry(part) for part in parts if part.strip()]


def typed_layout(typed: str) -> str:
    """In a text box, one empty line is enough to make paragraphs."""
    typed = _tidy(typed)
    return "fasta" if is_fasta(typed) else "paragraphs" if _EMPTY_LINE.search(typed) else "lines"


def read_typed(typed: str, layout: str = "") -> Texts:
    """Typed or pasted texts."""
    entries = split_plain(_tidy(typed), layout or typed_layout(typed), Reading())
    if not (entries := [entry for entry in entries if entry.text]):
        raise InputError("Type or paste some texts, one a line.")
    return Texts.of(entries)


def _tidy(typed: str) -> str:
    return typed.replace("\r\n", "\n").replace("\ufeff", "").strip()


def _records(text: str, reading: Reading) -> list[Entry]:
    if _FASTQ_RECORD.match(text):
        reading.note("The file is FASTQ. Its quality scores are not used.")
        return [Entry(sequence, name.strip()) for name, sequence in _FASTQ_RECORD.findall(text)]
    before, *records = re.split(r"(?m)^[ \t]*>", re.sub(r"(?m)^[;#].*", "", text))
    if not records:
        raise InputError("No line starts with >, as a FASTA header does. Choose another layout.")
    if before.strip():
        reading.doubt("What stands above the first FASTA header was left out.")
    parts = (record.partition("\n") for record in records)
    entries = [Entry(re.sub(r"[\s\d]+", "", body), header.strip()) for header, _, body in parts]
    if any("-" in entry.text for entry in entries) and reading.confirm("gaps", "Leave out gaps (-)", True):
        reading.note("The gaps (-) of the alignment were left out.", "gaps")
        return [entry._replace(text=entry.text.replace("-", "")) for entry in entries]
    return entries

"""From bytes to text."""

import codecs
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.formats import why_not_read
from kernelscope.readers.reading import Reading, WrongKind

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16le": "UTF-16",
    "utf-16be": "UTF-16, big-endian",
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "gb18030": "Chinese (GB18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (EUC-KR)",
}

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it would print a line for a file that is refused


def decode_text(data: bytes, name: str = "The file", reading: Reading | None = None) -> str:
    """The text, with no byte-order mark and with \\n line ends. Its option is `encoding`."""
    from bs4.dammit import UnicodeDammit  # slow to import

    reading = reading or Reading()
    found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text, guess = found.unicode_markup or "", found.original_encoding or "utf-8"
    if (encoding := reading.choose("encoding", "Encoding", ENCODINGS, guess, other=True)) != guess:
        try:
            text = data.decode(codecs.lookup(encoding).name)
        except (LookupError, ValueError):
            raise InputError(
                f"{name} is not written in {brief(encoding)}. Choose another encoding."
            ) from None
    if len(re.findall(r"[\x01-\x08]", text[:2000])) > 2:
        cure = why_not_read("", data[:100]) or "Save it as CSV in UTF-8."
        raise WrongKind(f"{name} is not text in a known encoding. {cure}")
    if not encoding.startswith("utf") and (odd := re.search(r"[^\x00-\x7f]+[^\s,;\"]{0,9}", text)):
        reading.doubt(
            f"The text is not UTF-8, and was read as {ENCODINGS.get(encoding, encoding)}. "
            f"If {brief(odd[0])} looks wrong, choose another encoding.",
            "encoding",
        )
    return re.sub(r"\r+\n|\r", "\n", text.replace("\0", "").removeprefix("\ufeff"))


def loose_spelling(name: str) -> str:
    """The same for names that differ only in case, in Unicode form or by a closing full stop."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def one_spelling(labels: Array | Sequence[str], reading: Reading) -> Array:
    """Labels that differ only in case or a full stop all take their commonest spelling."""
    commonest: dict[str, str] = {}
    spelling = {
        label: commonest.setdefault(loose_spelling(label), label)
        for label, _ in Counter(labels).most_common()
    }
    if len(commonest) < len(spelling):
        reading.note("Labels that differ only in case or by a full stop were taken as one.")
    return np.array([spelling[label] for label in labels], dtype=object)

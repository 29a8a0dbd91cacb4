"""What a file's own bytes say about it, so that a refusal can name the cause.

Decoders read a truncated file up to the break without complaint, and declared durations are often false.
The byte lengths that containers declare are exact, so truncation is judged by those.
"""

import re
from typing import IO

from kernelscope.readers.formats import BOXES, IMAGE_STARTS

_NOT_VIDEO = {
    (b"#EXTM3U", b"ffconcat", b"[playlist]"): "It is a playlist, which is never opened. Add its videos.",
    (b"ID3", b"fLaC", b"\xff\xfb", b"\xff\xf3", b"\xff\xf1"): "It holds sound only, no video.",
    (b"PK\x03\x04",): "It is a ZIP inside a ZIP or under another name, not a video. Unpack it first.",
}  # fmt: skip
_OGG_PAGE = 65307  # the most that a page can hold


def image_format(file: IO[bytes]) -> str | None:
    """The name of its format, if it is an image that is read."""
    head = _read(file, 0, 16)
    return next((name for name, start in IMAGE_STARTS.items() if re.match(start, head, re.DOTALL)), None)


def why_unreadable(file: IO[bytes]) -> str:
    """The reason to give for a file that no permitted demuxer opens."""
    head = _read(file, 0, 64).removeprefix(b"\xef\xbb\xbf")
    if head[8:12] == b"WAVE":
        head = b"ID3"
    if head[4:8] in BOXES:
        return "It is truncated or damaged: its index cannot be read. Copy or export it again."
    return next(
        (reason for starts, reason in _NOT_VIDEO.items() if head.startswith(starts)),
        "It is not a video in a known format, or it is damaged. Export it as MP4.",
    )


def is_truncated(file: IO[bytes], size: int) -> bool:
    """Whether the file ends before its container says it should. Live streams (TS) declare no end."""
    head = _read(file, 0, 256)
    if head[4:8] in BOXES:
        return _boxes_overrun(file, size)
    if head.startswith(b"RIFF") and head[8:12] == b"AVI ":
        return size < int.from_bytes(head[4:8], "little") < 2**32 - 1
    if head.startswith(b"\x1aE\xdf\xa3"):
        return _segment_overruns(head, size)
    if head.startswith(b"OggS"):
        return _page_overruns(_read(file, max(0, size - _OGG_PAGE), _OGG_PAGE))
    return False


def _read(file: IO[bytes], offset: int, count: int) -> bytes:
    file.seek(offset)
    return file.read(count)


def _boxes_overrun(file: IO[bytes], size: int) -> bool:
    offset = 0
    for _ in range(100_000):
        header = _read(file, offset, 16)
        length = int.from_bytes(header[:4])
        if length == 1:
            length = int.from_bytes(header[8:])
        if length < 8:  # the end, or a box that runs to it
            break
        offset += length
        if offset > size:
            return header[4:8] in (b"moov", b"mdat", b"moof")  # phones append other data after the boxes
    return False


def _segment_overruns(head: bytes, size: int) -> bool:
    start = head.find(b"\x18S\x80g") + 4
    if not 4 <= start < len(head) or not head[start]:
        return False
    width = 9 - head[start].bit_length()
    unknown = 2 ** (7 * width) - 1  # what browsers write while recording
    length = int.from_bytes(head[start : start + width]) & unknown
    return length != unknown and start + width + length > size


def _page_overruns(tail: bytes) -> bool:
    page = tail[max(0, tail.rfind(b"OggS\x00")) :]
    return len(page) < 27 or 27 + page[26] + sum(page[27 : 27 + page[26]]) > len(page)

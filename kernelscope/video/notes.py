"""What a user should know about the files that were read."""

from collections.abc import Sequence

from kernelscope.formatting import first_few
from kernelscope.video import limits

SHORTENED = "Only the first {longest:g} s of {files} are used. Cut a file to use it all."
STILL_START = "The still start of {files} is left out: up to {longest:g} s are used, from where it moves."
DAMAGED = "Some frames of {files} are damaged, and were left out."
NUMBERED = "The numbered images of {files} are taken as frames, {rate:g} a second."
PAGES = "The pages of {files} are taken as frames, {rate:g} a second."
FIRST_PLANE = "Only the first channel and slice of {files} are used."

PHOTOS = "Its numbered images look like separate pictures. If they are frames, choose not to skip photos."


def at_rate(note: str, rate: float) -> str:
    """`NUMBERED` or `PAGES`, with its rate filled in."""
    return note.format(files="{files}", rate=rate)


def sentence(note: str, names: Sequence[str]) -> str:
    """One of the notes above, about some files."""
    return note.format(files=first_few(names), longest=limits.LONGEST_CLIP)

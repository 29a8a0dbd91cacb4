"""How much video is taken in. Input past a limit is skipped with that limit as its reason."""

from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.readers.sources import MOST_FILES

FILE_BYTES = 16 * 2**30
PIXELS = 8192 * 4352  # in one frame: 8K
FILE_SECONDS = 4 * 3600
CLIPS = MOST_FILES  # in one set of clips
KEPT_BYTES = 768 * 2**20  # frames and previews that the app holds for one visitor

SHORTEST_CLIP = 0.5  # seconds
LONGEST_CLIP = 15.0  # seconds; a longer file that is not cut is modelled by one part
SLOWEST_RATE, FASTEST_RATE = 1, 1000  # frames a second that stacks and numbered images may be given
STILL_START = 300.0  # seconds in which a file that starts still is searched for motion


def check_pixels(width: int, height: int) -> None:
    if width * height > PIXELS:
        raise InputError(f"Its frames are {width}×{height}; the limit is 8K. Export it smaller.")


def check_seconds(seconds: float) -> None:
    if seconds > FILE_SECONDS:
        raise InputError(f"It lasts over {FILE_SECONDS // 3600} hours, which is the limit. Split it.")


def summary(file_bytes: int) -> str:
    """The limits in one sentence."""
    return (
        f"Up to {CLIPS:,} clips, from files of up to {byte_size(file_bytes)}, 8K and "
        f"{FILE_SECONDS // 3600} hours; "
        f"a clip is {SHORTEST_CLIP:g} to {LONGEST_CLIP:g} s."
    )

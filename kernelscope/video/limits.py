"""How much video is taken in. Input past a limit is skipped with that limit as its reason."""

FILE_BYTES = 16 * 2**30
UNPACKED_BYTES = 16 * 2**30  # of one ZIP
PIXELS = 8192 * 4352  # in one frame: 8K
FILE_SECONDS = 4 * 3600
CLIPS = 6000  # in one collection, and so files in one ZIP
KEPT_BYTES = 768 * 2**20  # frames and previews that the app holds for one visitor

SHORTEST_CLIP = 0.5  # seconds
LONGEST_CLIP = 15.0  # seconds; a longer file that is not cut is modelled by its start


def size(count: float) -> str:
    """A number of bytes, as people say it."""
    return f"{count / 2**30:.3g} GB" if count >= 1000 * 2**20 else f"{count / 2**20:.3g} MB"


def summary() -> str:
    """The limits in one sentence."""
    return (
        f"Up to {CLIPS:,} clips, from files of up to {size(FILE_BYTES)}, 8K and {FILE_SECONDS // 3600} hours "
        f"and ZIPs that unpack to {size(UNPACKED_BYTES)}; a clip is {SHORTEST_CLIP:g} to {LONGEST_CLIP:g} s."
    )

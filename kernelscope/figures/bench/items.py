"""A small picture of any of a study's items."""

from kernelscope.figures.graphs.thumbnails import Thumbnails
from kernelscope.figures.systems.sparkline import sparkline
from kernelscope.models.bench.study import Study
from kernelscope.results.items import Items

PICTURED = ("series", "graphs", "clips")


def pictures(study: Study, items: list[int]) -> list[tuple[bytes, str]]:
    """Each as a file and its media type. A clip plays."""
    if study.pool.kind == "clips":
        clips = [study.items[i] for i in items]
        return [
            (clip.preview, "video/mp4") if clip.preview else (clip.thumbnail, "image/jpeg") for clip in clips
        ]
    if study.pool.kind == "graphs":
        drawn = Thumbnails([network for pool in study.pools for network in pool.originals])
        thumbnails = [drawn[i] for i in items]
    else:
        thumbnails = [sparkline(study.items[i]) for i in items]
    some = Items([study.names[i] for i in items], thumbnails=thumbnails)
    return [some.picture(i) for i in range(len(items))]

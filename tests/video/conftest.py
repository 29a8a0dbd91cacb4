import pytest

from kernelscope.video.clip_set import ClipSet
from tests.support.footage import scene


@pytest.fixture
def collection():
    """Three motions, each in the same three looks."""
    clips = ClipSet()
    for motion in ("bounce", "sway", "cross"):
        for look in range(3):
            clips.add_frames(f"{motion} {look}", motion, scene(motion, look, 1.2))
    return clips

import pytest

from tests.support import footage


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """Six small videos, by their paths in a folder."""
    root = tmp_path_factory.mktemp("uploads")
    for motion in ("bounce", "sway"):
        for look in range(3):
            footage.write(root / "clips" / motion / f"{look}.mp4", footage.scene(motion, look, seconds=1))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(root.glob("*/*/*"))}

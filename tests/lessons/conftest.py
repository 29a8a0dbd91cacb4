import pytest

from tests.support.lessons import OwnLesson


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("KERNELSCOPE_LESSONS", str(tmp_path))
    return OwnLesson(tmp_path / "mine.toml")

"""What each release answered, as parameters for tests. docs/development.md says how to record one."""

import json
from pathlib import Path

import pytest

RELEASES = Path(__file__).with_name("releases")


def files(pattern):
    """Every release's files or folders that match."""
    paths = sorted(RELEASES.glob(f"*/{pattern}"))
    assert paths, f"No release has {pattern}."
    return [pytest.param(path, id=path.relative_to(RELEASES).as_posix()) for path in paths]


def entries(name):
    """The release's folder, the question and the answer, for each entry of every release's JSON file."""
    found = [
        pytest.param(path.parent, question, answer, id=f"{path.parent.name}/{question}")
        for path in sorted(RELEASES.glob(f"*/{name}"))
        for question, answer in json.loads(path.read_text("utf-8")).items()
    ]
    assert found, f"No release has {name}."
    return found

"""The arguments of `kernelscope publish`. tests/browser/test_published.py has the whole course."""

import pytest

from kernelscope.cli import main
from kernelscope.hosts.static.selection import Selection
from kernelscope.lessons import read_lessons
from tests.support.published import read_archive

LESSON = """
title = "Mine </script><b>"
[[step]]
page = "mercer"
controls = ["r"]
show = ["rebuilt"]
text = "Look."
question = "which?"
choices = ["this", "that"]
correct = 1
answer = "This."
"""


def publish(folder, *sources):
    return main(["publish", *map(str, sources), "--out", str(folder), "--draft", "--quiet"])


def test_with_no_argument_it_is_home_and_every_lesson():
    selection = Selection.of([])
    assert selection.views == [("home", {})] and selection.lessons == read_lessons()[0]


def test_names_and_links_say_what_is_published():
    link = "http://lecturer.example:8501/base/explore?kernel=Matern%28%29"
    selection = Selection.of(["lessons?lesson=graphs&lesson.step=2", "mercer", "/mercer", link, link])
    assert list(selection.lessons) == ["graphs", "mercer"]
    assert selection.start == {"lesson": "graphs", "lesson.step": "2"}
    assert selection.views == [("mercer", {}), ("explore", {"kernel": "Matern()"})]


def test_several_pages_get_a_list_and_a_title_stays_text(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(LESSON)
    (out := tmp_path / "out").mkdir()
    (out / "notes.txt").write_text("keep")
    assert (
        publish(
            out, tmp_path / "mine.toml", "home?typo=1&panels=gram&controls=reach", "mercer?r=3&panels=gram"
        )
        == 0
    )
    assert {path.name for path in out.glob("*.html")} == {"index.html", "lessons.html", "mercer.html"}
    assert "typo" in capsys.readouterr().err and (out / "notes.txt").read_text() == "keep"
    assert not [path for path in out.glob("*.html") if "</script><b>" in path.read_text()]
    first = read_archive((out / "view-1.js").read_text()).scenes[0][0]
    assert first["reply"]["slide"] and not first["reply"]["notices"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("mercr", "Did you mean “mercer”?"),
        ("lessons?lesson=grahps", "Did you mean “graphs”?"),
        ("absent.toml", "cannot be read"),
        ("compose?kernel=RBF(", "was never closed"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, capsys, source, said):
    assert publish(tmp_path / "out", source) == 2
    assert said in capsys.readouterr().err and not (tmp_path / "out").exists()

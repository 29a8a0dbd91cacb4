"""The documents' examples run, their links and cited tests exist, and they name all of the library."""

import doctest
import re
from pathlib import Path

import pytest

import kernels
from kernels.core.names import NAMED

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"```pycon\n(.*?)```", re.DOTALL)


def name_of(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=name_of
)
def test_examples(page):
    source = "\n".join(EXAMPLE.findall(page.read_text("utf-8")))
    test = doctest.DocTestParser().get_doctest(source, {"__name__": "__main__"}, page.name, str(page), 0)
    named = dict(NAMED)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    NAMED.clear()
    NAMED.update(named)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_references(page):
    text = EXAMPLE.sub("", page.read_text("utf-8"))
    for target in re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)", text):
        assert (page.parent / target).exists(), target
    for path, name in re.findall(r"(tests/[\w/]+\.py)::(\w+)", text):
        assert f"def {name}(" in (ROOT / path).read_text("utf-8"), name


def names_in_code(text):
    """The whole words in a page's code spans. Prose and examples, which may only use a name, do not count."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", EXAMPLE.sub("", text)))))


def test_a_longer_name_does_not_document_a_shorter_one():
    assert names_in_code("A Kernel such as `WalkTraceKernel(q)`") == {"WalkTraceKernel", "q"}


def test_the_library_reference_has_every_public_name():
    pages = (ROOT / "docs" / "library").glob("*.md")
    documented = set().union(*(names_in_code(page.read_text("utf-8")) for page in pages))
    assert not set(kernels.__all__) - documented


def test_the_library_index_links_every_page():
    index = ROOT / "docs" / "library" / "core.md"
    linked = set(re.findall(r"\]\(([\w-]+\.md)", index.read_text("utf-8")))
    assert {page.name for page in index.parent.glob("*.md")} == linked | {index.name}

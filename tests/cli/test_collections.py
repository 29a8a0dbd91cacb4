"""`kernelscope embed` on series, graphs, texts and matrices."""

import io
import json

import numpy as np
import pytest

from kernelscope.cli import main
from kernelscope.hosts.server.routing import DESTINATIONS
from tests.support.kinds import COLLECTIONS, save
from tests.support.tabs import FakeTab


def embed(tmp_path, files, *flags):
    return main(["embed", str(save(tmp_path, files)), "--out", str(tmp_path / "out"), *flags])


def report(tmp_path):
    return json.loads((tmp_path / "out/report.json").read_text())


@pytest.mark.parametrize("kind", COLLECTIONS)
def test_it_gives_the_pages_numbers_and_notes(kind, tmp_path):
    assert embed(tmp_path, COLLECTIONS[kind]) == 0
    tab = FakeTab("home").upload("anything", COLLECTIONS[kind]).open(DESTINATIONS[kind].page)
    if kind == "texts":  # so few open in pairs
        tab.edit("view", "collection")
    gram = np.load(io.BytesIO(tab.download("export:gram.npy")))
    assert np.array_equal(np.load(tmp_path / "out/gram.npy"), gram)
    assert (tmp_path / "out/embedding.csv").read_bytes() == tab.download("export:embedding.csv")
    assert report(tmp_path) == json.loads(tab.download("export:report.json"))
    assert report(tmp_path)["format_version"] == 1


def test_an_option_overrules_a_guess_and_is_in_every_account(tmp_path, capsys):
    assert embed(tmp_path, COLLECTIONS["series"], "--read", "role.y=unused", "--order", "3") == 0
    settings, (note,) = report(tmp_path)["settings"], [n for n in report(tmp_path)["notes"] if "chosen" in n]
    assert (settings["channels"], settings["order"]) == (["x"], 3)
    assert note in capsys.readouterr().out
    assert "as chosen" in (tmp_path / "out/embedding.html").read_text("utf-8")


def test_a_doubt_is_printed_even_when_quiet(tmp_path, capsys):
    lines = "\n".join(f"Le café numéro {n} est très bon." for n in range(6))
    assert embed(tmp_path, {"a.txt": lines.encode("cp1252")}, "--quiet") == 0
    printed = capsys.readouterr()
    assert "not UTF-8" in printed.err and "--read encoding=" in printed.err and not printed.out


def test_kind_overrules_the_content(tmp_path, capsys):
    words = {"words.csv": b"word,height\noak,40\nelm tree,35\nash tree,30\nfir tree,60\nyew tree,20\n"}
    assert embed(tmp_path, words) == 2 and "--kind" in capsys.readouterr().err
    assert embed(tmp_path, words, "--kind", "texts", "--kernel", "NGramKernel(n=2)") == 0
    assert report(tmp_path)["settings"]["kernel"].startswith("NGramKernel(n=2")


@pytest.mark.parametrize(
    ("kind", "flags", "message"),
    [
        ("series", ["--read", "heder=1"], "Did you mean 'header'"),
        ("series", ["--read", "role.z=channel"], "There is no column 'z'"),
        ("series", ["--cut", "shots"], "--cut is for clips only"),
        ("series", ["--kernel", "NGramKernel()"], "is not a kernel on time series"),
        ("graphs", ["--kernel", "RBF()"], "is not a kernel on graphs"),
        ("texts", ["--kernel", "RBF()"], "is not a kernel on texts"),
        ("texts", ["--order", "2"], "--order is for clips, series only"),
        ("matrix", ["--kernel", "RBF()"], "--kernel is for"),
    ],
)
def test_a_wrong_flag_is_refused_in_words(kind, flags, message, tmp_path, capsys):
    assert embed(tmp_path, COLLECTIONS[kind], *flags) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out/report.json").exists()

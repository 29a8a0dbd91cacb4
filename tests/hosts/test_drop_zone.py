"""Home's drop zone, the offer to send files elsewhere, and what is refused."""

import pytest

from kernelscope.errors import InputError
from tests.support import footage
from tests.support.archives import zipped
from tests.support.browser import ROOT
from tests.support.kinds import COLLECTIONS, GRAM_NPY, RECORDINGS
from tests.support.tabs import FakeTab, table

INPUTS = ROOT / "tests" / "readers" / "inputs"


def inputs(*names):
    return {name: (INPUTS / name).read_bytes() for name in names}


def follow(tab):
    return tab.open(tab.last("navigate")["page"])


def drop(files):
    return follow(FakeTab("home").upload("anything", files))


def choose(tab, label):
    (id,) = [choice["id"] for choice in tab.last("redirect")["choices"] if choice["label"] == label]
    return follow(tab.command("send", id))


def pages(tab):
    return [data.page for data in tab.workspace.data.values()]


@pytest.mark.parametrize(
    ("files", "page"),
    [
        ({"a.csv": table()}, "tune"),
        ({"no extension": table()}, "tune"),
        ({"all.zip": zipped({"a.csv": table()})}, "tune"),
        ({"d/a.csv": table(), "d/README.md": "# Levels", "d/paper.pdf": "%PDF-"}, "tune"),
        (inputs("table-elapsed-hours.xlsx"), "tune"),
        (COLLECTIONS["series"], "series"),
        (inputs("series-uea.ts"), "series"),
        ({"all.zip": zipped(RECORDINGS | {"README.md": "# Runs"})}, "series"),
        (COLLECTIONS["graphs"], "graphs"),
        (inputs("graph-pair-nodes.csv", "graph-pair-edges.csv"), "graphs"),
        (inputs("graph.gml"), "graphs"),
        (inputs("graph-matrix-market-as-txt.txt"), "graphs"),
        (COLLECTIONS["texts"], "strings"),
        (inputs("strings-fasta.fasta"), "strings"),
        (COLLECTIONS["matrix"], "mercer"),
        ({"gram.npy": GRAM_NPY}, "mercer"),
    ],
    ids=lambda each: each if isinstance(each, str) else next(iter(each)),
)
def test_files_reach_their_page_and_are_on_show(files, page):
    tab = drop(files)
    assert (tab.page, pages(tab)) == (page, [page])
    assert set(tab.workspace.data) & set(tab.link.values()) and "not added" not in tab.said


def test_a_ts_video_goes_to_video_with_no_question(tmp_path):
    video = footage.write(tmp_path / "a.ts", footage.scene("sway", seconds=1))
    tab = drop({"a.ts": video.read_bytes(), "a.csv": table()})
    assert pages(tab) == ["video"]
    assert not drop({"a.mp4": video.read_bytes()}).last("redirect")["choices"]


@pytest.mark.parametrize("name", ["series-uea.ts", "graph.gml", "strings-fasta.fasta"])
def test_a_format_of_one_kind_is_offered_to_no_other_page(name):
    assert not drop(inputs(name)).last("redirect")["choices"]


def test_a_wrong_guess_is_one_choice_from_the_right_page():
    tab = drop({"a.csv": table()})
    assert tab.last("redirect")["text"] == "a.csv was taken for a table."
    assert pages(choose(tab, "Graphs")) == ["graphs"] and tab.page == "graphs"
    assert pages(choose(tab, "Tune")) == ["tune"] and tab.page == "tune"


def test_a_page_that_refuses_the_files_leaves_the_choice_open():
    tab = drop({"a.csv": "oak\nelm\nash\n"})
    assert pages(choose(tab, "Mercer")) == [] and "a.csv was not added" in tab.said
    assert pages(choose(tab, "Strings")) == ["strings"]


def test_sending_on_leaves_what_the_page_had_before():
    tab = FakeTab("tune").upload("table", {"a.csv": table()})
    follow(tab.open("home").upload("anything", {"a.csv": table()}))
    assert pages(choose(tab, "Graphs")) == ["tune", "graphs"]


def test_an_offer_that_has_ended_frees_its_files_and_says_so():
    tab = drop({"a.csv": table()})
    offer = tab.last("redirect")
    assert not tab.command("send", offer["offer"]).session.arriving()
    with pytest.raises(InputError, match="Upload them again"):
        tab.command("send", offer["choices"][0]["id"])


def test_a_page_points_out_files_that_are_another_pages():
    tab = FakeTab("video").upload("clips", inputs("series-uea.ts"))
    assert "looks like time series" in tab.last("redirect")["text"]
    assert pages(choose(tab, "Time series")) == ["series"]
    tab = FakeTab("graphs").upload("graphs", {"a.csv": table()})
    assert "redirect" not in [message["type"] for message in tab.heard]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.pdf": "x"}, "a.pdf was not added. It is a PDF, which is not read. Save its text"),
        ({"a.csv": b"\x1f\x8b\x08"}, "It is an archive other than ZIP.*Unpack it"),
        ({"a.bin": bytes(range(256))}, "a.bin cannot be used. It is in no format that is read"),
        ({"a.csv": ""}, "a.csv cannot be used. It is empty"),
        ({"a.zip": "x"}, "It is not a ZIP"),
        ({".DS_Store": "x"}, "There is no file to read"),
    ],
)
def test_what_no_page_takes_is_refused_with_the_reason(files, message):
    tab = FakeTab("home")
    with pytest.raises(InputError, match=message):
        tab.upload("anything", files)
    assert not tab.session.files()


@pytest.mark.parametrize(
    ("page", "key", "file", "message"),
    [
        ("home", "anything", ("a.csv", 2**30), "a.csv is 1.* GB, and a file of its type may be up to"),
        ("home", "anything", ("a.mp4", 2**33), "may be up to 4.* GB"),
        ("tune", "table", ("a.mp4", 9), "Only the Video page takes this type"),
        ("tune", "table", ("a.parquet", 9), "It is a Parquet file.*Save it as CSV"),
        ("graphs", "graphs", ("a.ts", 9), "Drop it on the Home page"),
    ],
)
def test_a_type_or_a_size_is_refused_before_it_is_sent(page, key, file, message):
    with pytest.raises(InputError, match=message):
        FakeTab(page).session.begin_upload("id", page, key, [file])

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from kernels import LDS
from kernelscope.board import Event, Upload, render
from kernelscope.board.wire import pack
from kernelscope.cli import main
from kernelscope.datasets.video.demo import demo_clips
from kernelscope.video.clip_set import ClipSet
from kernelscope.views.video import view
from kernelscope.views.video.page import TABS
from tests.support import footage
from tests.support.boards import assert_presentable


class Visitor:
    """Carries settings and memory from one run of the page to the next."""

    def __init__(self, **settings):
        self.settings, self.memory = settings, {}

    def run(self, **happenings):
        self.board = render(view, self.settings, memory=self.memory, **happenings)
        self.settings = self.board.settings
        assert_presentable(self.board)
        return self.board

    def set(self, key, value):
        return self.run(edits={key: str(value)})

    def upload(self, files, target="clips"):
        return self.run(uploads={target: files})

    def press(self, key):
        return self.run(events=[Event(key)])

    def click(self, panel, **where):
        return self.run(events=[Event(panel, "click", **where)])

    def download(self, name):
        return self.press(f"export:{name}").files[0]["content"]

    def rows(self):
        return list(csv.DictReader(io.StringIO(self.download("embedding.csv").decode())))

    def names(self):
        return [row["name"] for row in self.rows()]


def notices(board):
    return " ".join(notice["text"] for notice in board.notices)


def shown(board):
    return [item.key for item in board.panels["neighbours"]["items"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("clips")
    for motion in ("bounce", "sway"):
        for look in range(3):
            footage.write(root / motion / f"{look}.mp4", footage.scene(motion, look, seconds=1))
    return root


@pytest.fixture(scope="module")
def files(folder):
    return [
        Upload(path.relative_to(folder).as_posix(), path.read_bytes()) for path in sorted(folder.glob("*/*"))
    ]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    shots = [footage.scene(("bounce", "sway")[look % 2], look, seconds=1) for look in range(6)]
    path = footage.write(tmp_path_factory.mktemp("film") / "film.mp4", np.concatenate(shots))
    return Upload("film.mp4", path.read_bytes())


@pytest.fixture
def owner(files):
    visitor = Visitor()
    visitor.upload(files, "folder")
    return visitor


def test_it_opens_on_a_demo_that_says_it_is_synthetic():
    board = Visitor().run()
    assert "synthetic" in board.summary and board.link == {}
    images = board.panels["embedding"]["figure"]["layout"]["images"]
    places = [
        [image["x"] / image["sizex"], image["y"] / image["sizey"]] for image in images if image["sizex"] > 3.5
    ]
    assert len(images) == 36 and pdist(places, "chebyshev").min() >= 1
    assert {item.mime for item in board.panels["neighbours"]["items"]} == {"video/mp4"}


def test_a_preset_puts_the_other_controls_back():
    visitor = Visitor(mean="0", order="3", kernel="SubspaceKernel()")
    board = visitor.set("preset", "look")
    assert board.link == {"preset": "look"}
    assert int(board.facts["same_look"][:-1]) > 80 > 20 > int(board.facts["same_motion"][:-1])


def test_a_click_selects_and_the_link_restores_it():
    visitor = Visitor()
    image = visitor.run().panels["embedding"]["figure"]["layout"]["images"][20]
    board = visitor.click("embedding", x=image["x"] + 1.5, y=image["y"])
    assert shown(board)[0] == "20"
    assert shown(render(view, board.link)) == shown(board)
    assert shown(visitor.click("neighbours", key=shown(board)[1]))[0] == shown(board)[1]


def test_a_count_that_was_set_stays_in_the_link_until_it_is_automatic_again():
    visitor = Visitor()
    automatic = visitor.run().facts["clusters"]
    board = visitor.set("clusters", 2)
    assert render(view, board.link).facts["clusters"] == "2"
    board = visitor.press("clusters:automatic")
    assert (board.facts["clusters"], board.link.keys() - {"turn"}) == (automatic, set())


def test_frames_of_a_sweep_match_their_neighbours_though_computed_out_of_order():
    visitor, frames = Visitor(embedding="pca"), {}
    for step in sorted(range(16), key=lambda i: f"{i:04b}"[::-1]):
        visitor.set("mean", step / 15)
        frames[step] = np.array([[row["x"], row["y"]] for row in visitor.rows()], float)
    assert all(np.linalg.eigvals(frames[step].T @ frames[step + 1]).real.min() > 0 for step in range(15))


@pytest.mark.parametrize("family", ["Trajectory", "Subspace", "Martin", "Fredholm"])
def test_every_tab_works_with_every_kernel(owner, family):
    owner.set("family:pick", family)
    for tab in TABS:
        assert not owner.set("view", tab).notices


def test_decay_and_q_neither_decode_nor_fit(owner, monkeypatch):
    before = owner.download("gram.npy")
    monkeypatch.delattr(LDS, "fit")
    monkeypatch.delattr(ClipSet, "add")
    owner.set("kernel:decay", 1)
    assert owner.download("gram.npy") != before
    owner.set("family:pick", "Subspace")
    assert "q=2" in owner.set("kernel:q", 2).link["kernel"]


def test_q_follows_the_order_down_and_one_observation_stays_on(owner):
    owner.set("kernel", "SubspaceKernel(q=5)")
    assert "q=2" in owner.set("order", 2).link["kernel"]
    board = owner.run(edits={"spectrum": "0", "flow": "0", "layout": "0"})
    assert "stays on" in notices(board)


def test_exports_are_what_the_command_line_writes(owner, folder, tmp_path):
    main(["embed", str(folder), "--out", str(tmp_path)])
    np.testing.assert_allclose(
        np.load(io.BytesIO(owner.download("gram.npy"))), np.load(tmp_path / "gram.npy")
    )
    theirs = csv.DictReader((tmp_path / "embedding.csv").read_text().splitlines())
    for mine, row in zip(owner.rows(), theirs, strict=True):
        assert [mine[key] for key in ("name", "label", "cluster")] == [
            row["name"],
            row["label"],
            row["cluster"],
        ]
        assert float(mine["x"]) == pytest.approx(float(row["x"]), abs=1e-6)
    report = json.loads(owner.download("report.json"))
    assert report["settings"] == json.loads((tmp_path / "report.json").read_text())["settings"]


def test_a_click_on_the_score_map_moves_the_kernel_there(owner):
    assert owner.set("view", "scores").facts["nearest_neighbour"] == "100%"
    board = owner.click("score_map", x=4.2, y=1.9)
    assert board.link["kernel"] == "SubspaceKernel(q=2, decay=0.2)"


def test_a_bad_file_is_named_and_the_rest_go_on(files):
    visitor = Visitor()
    board = visitor.upload([Upload("empty.mp4", b""), *files])
    assert "Added 6 clips. Skipped empty.mp4" in notices(board)
    assert visitor.set("view", "clips").panels["skipped"]["title"] == "Skipped (1)"
    assert json.loads(visitor.download("report.json"))["skipped"][0]["name"] == "empty.mp4"


def test_with_only_bad_files_the_reasons_stay_until_cleared():
    visitor = Visitor()
    assert list(visitor.upload([Upload("notes.mp4", b"hello")]).panels) == ["skipped"]
    assert "synthetic" in visitor.press("remove:all").summary


def test_too_few_clips_still_show_their_similarity(files):
    visitor = Visitor()
    visitor.upload(files[:2])
    gram = visitor.set("among", 0).panels["gram"]
    assert "at least 5 clips: add 3 more" in gram["caption"].text
    assert gram["figure"]["data"][0]["z"].shape == (2, 2)
    for tab in TABS:
        visitor.set("view", tab)
    visitor.upload(files[2:])
    assert len(visitor.names()) == 6


def test_clips_can_be_removed_and_are_then_gone_for_good(owner):
    names = owner.names()
    owner.set("view", "clips")
    owner.click("shelf", key="2")
    owner.press("remove:clip")
    assert owner.names() == names[:2] + names[3:]
    owner.set("cut", "windows")
    assert len(owner.names()) == 5
    assert "synthetic" in owner.press("remove:all").summary
    assert b"bounce/" not in pack({"panels": list(owner.board.panels.values())})


def test_a_film_is_cut_without_another_upload_and_gets_a_timeline(film):
    visitor = Visitor()
    visitor.upload([film])
    assert "cut" in visitor.set("among", 0).panels
    visitor.click("cut", key="windows")
    visitor.set("seconds", 1)
    assert len(visitor.names()) == 3  # a slider alone does not decode
    board = visitor.press("cut:again")
    np.testing.assert_allclose(board.panels["timeline"]["figure"]["data"][0]["x"], range(6))
    assert shown(visitor.click("timeline", key=4))[0] == "4"
    visitor.run(edits={"cut": "random", "count": "20"})
    assert len(visitor.names()) == 20


def test_a_query_finds_its_like_without_joining_them(owner, tmp_path):
    new = footage.write(tmp_path / "new.mp4", footage.scene("sway", 9, seconds=1))
    board = owner.upload([Upload("new.mp4", new.read_bytes())], "query")
    assert shown(board)[0] == "" and set(shown(board)[1:]) == {"3", "4", "5"}
    assert len(owner.names()) == 6
    owner.click("embedding", key=1)
    assert shown(owner.run())[0] == "1"
    assert "Skipped bad.mp4" in notices(owner.upload([Upload("bad.mp4", b"?")], "query"))


def test_saved_models_open_again_without_the_videos(owner):
    other_order = owner.download("models")
    owner.run(edits={"order": "3", "mean": "0.2"})
    later = Visitor()
    later.upload([Upload("models.npz", owner.download("models"))])
    assert later.names() == owner.names()
    np.testing.assert_allclose(*(np.load(io.BytesIO(each.download("gram.npy"))) for each in (later, owner)))
    for tab in TABS:
        assert not later.set("view", tab).notices
    assert "another order" in notices(later.upload([Upload("other.npz", other_order)]))
    assert "damaged" in notices(later.upload([Upload("bad.npz", b"PK")]))


def test_names_and_labels_stay_text_in_figures(files):
    visitor = Visitor(colour="label")
    visitor.upload([Upload("<i>" + file.name.replace("/", "/<b>"), file.content) for file in files])
    for tab in ("map", "kernel", "scores"):
        figures = [panel.get("figure") for panel in visitor.set("view", tab).panels.values()]
        assert "&lt;i&gt;" in str(figures) and "<i>" not in str(figures) and "<b>" not in str(figures)


def test_another_order_on_the_demo_neither_changes_nor_holds_up_other_visitors():
    memories = [{}, {}, {}]
    usual = render(view, memory=memories[0])
    fitted = dict(demo_clips().clips[0].systems)
    for memory in memories[1:]:
        render(view, {"order": "2"}, memory=memory)
    ordinary, changed, same = (memory["video.demo"][1] for memory in memories)
    assert changed is same is not ordinary and demo_clips().clips[0].systems == fitted
    with changed._lock, ThreadPoolExecutor(1) as pool:  # as while that order is being fitted
        assert pool.submit(render, view).result(60).facts == usual.facts

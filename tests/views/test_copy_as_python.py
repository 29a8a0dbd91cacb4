"""The code that "Copy as Python" gives is run, and must make the matrix that the page used."""

import ast
import gc
import subprocess
import sys
from fractions import Fraction
from functools import partial
from pathlib import Path
from types import CellType, FunctionType

import numpy as np
import pytest

import kernels
import kernelscope as ks
from kernels import parse
from kernelscope.board import Board, Event, Upload, render
from kernelscope.board.visit import Visit
from kernelscope.datasets.graphs.families import FAMILIES as GRAPHS
from kernelscope.datasets.series import demo_recordings
from kernelscope.errors import InputError
from kernelscope.exhibits.mercer.impostors import IMPOSTORS
from kernelscope.exhibits.mercer.rings import lifted, two_rings
from kernelscope.exhibits.theorem.known_kernels import CASES as KNOWN
from kernelscope.exhibits.theorem.operators import OPERATORS
from kernelscope.exhibits.theorem.semirings import SEMIRINGS
from kernelscope.models.snippets import assigned
from kernelscope.video.clip import Clip
from kernelscope.views import PAGES, view_of
from kernelscope.views.explore.families import FAMILIES
from tests.support.archives import zipped
from tests.support.bench import flowers, reviews, rings_and_chains, waves
from tests.support.boards import unpack
from tests.support.footage import scene, write

ROOT = Path(__file__).parents[2]
WITHOUT_A_KERNEL = {("mercer", "own")}  # its matrix is the visitor's
ODD = 'it\'s "odd" {0} #\\n'

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # the readers' doubts


class Page:
    """Carries settings and memory from one run of a view to the next."""

    def __init__(self, name, **settings):
        self.name, self.settings, self.memory = name, settings, {}
        self.run()

    def run(self, **happenings):
        self.board = render(view_of(self.name), self.settings, memory=self.memory, **happenings)
        self.settings = self.board.settings
        assert not [notice for notice in self.board.notices if notice.tone == "bad"]
        return self

    def set(self, edits):
        for key, text in edits.items():
            self.run(edits={key: str(text)})
        return self

    def upload(self, key, files):
        """They are also saved in the working folder, and they arrive out of order."""
        contents = {name: each.encode() if isinstance(each, str) else each for name, each in files.items()}
        for name, content in contents.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        return self.run(uploads={key: [Upload(*each) for each in reversed(contents.items())]})

    def move_a_slider(self):
        if slider := next((each for each in self.board.controls if each["type"] == "slider"), None):
            value, low, high = (slider[key] for key in ("value", "low", "high"))
            step = 1 if slider.whole else min(high - low, abs(value) or 1) / 10
            self.set({slider.key: value - step if value - step >= low else min(value + step, high)})
        return self

    def kept(self, name):
        return self.memory[name][1]

    def matrix(self):
        """What the page has computed, or failing that, drawn."""
        match self.name, self.settings.get("view"):
            case "tune", _:
                fit = self.kept("tune.fit")
                return fit.kernel(fit.process.inducing if fit.inducing else fit.problem.training.X)
            case "bench", _:
                (study, model), assessed = self.memory["bench.assessed"]
                return assessed.grams(study.task.whole(model.kernel, model.standardize))
            case ("video", _) | ("graphs" | "strings", "collection"):
                return self.kept(f"{self.name}.space").space.gram
            case ("systems", "series") | ("series", _):
                return self.kept("series.space")[1].gram
            case "graphs", "pair":
                return self.kept("graphs.sum")[0]
            case "mercer", "random":
                return self.kept("mercer.approximations").gram
            case "mercer", "lift":
                sliders = {
                    each.key: each["value"] for each in self.board.controls if each["type"] == "slider"
                }
                features = lifted(two_rings(sliders["radius"], sliders["scatter"], sliders["shift"])[0])
                return features @ features.T
        return np.asarray(self.board.panels["gram"]["figure"]["data"][0]["z"])

    def one_value(self):
        """For the views that show k(A, B) and no matrix."""
        facts = {"identity": "trace", "areas": "shadow_sum", "pair": "kernel"}
        tab = self.settings.get("view")
        if self.name == "theorem" and tab == "cost":
            return self.board.panels["race"]["rows"][1][1]
        return self.board.facts[facts[tab]] if self.name in ("theorem", "systems") and tab in facts else None

    def check(self):
        assert self.board.python, "This view offers no code."
        assert not holds_a_board(self.board.python), "That cycle would keep removed files on the disk."
        gram = run(code := self.board.python())
        if value := self.one_value():
            assert gram[0, -1] == pytest.approx(float(Fraction(value.replace("−", "-"))), rel=6e-3), code
        else:
            expected = self.matrix()
            np.testing.assert_allclose(gram, expected, 1e-7, 1e-9 * np.abs(expected).max(), err_msg=code)
        return code


def holds_a_board(write):
    within = (FunctionType, CellType, tuple, partial)
    parts = write.__closure__ or () if isinstance(write, FunctionType) else gc.get_referents(write)
    return any(
        isinstance(each, Board) or (isinstance(each, within) and holds_a_board(each)) for each in parts
    )


def run(code):
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names):
                assert {each.name for each in names} <= {"numpy", "pandas", "kernelscope"}
            case ast.ImportFrom(module, names):
                public = {"kernels": kernels.__all__, "kernelscope": ks.__all__, "math": ["inf"]}
                assert {each.name for each in names} <= set(public[module])
            case ast.Attribute(value, name):
                assert name in ks.__all__ if ast.unparse(value) == "ks" else not name.startswith("_")
    exec(code, made := {})  # noqa: S102
    return made["gram"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", [page for page in PAGES if page != "lessons"])
def test_every_tab_of_every_page_gives_its_matrix(name):
    page, codes = Page(name), set()
    tabs = [option[0] for each in page.board.controls if each["type"] == "tabs" for option in each["options"]]
    for tab in tabs or [None]:
        page.set({"view": tab} if tab else {})
        if (name, tab) in WITHOUT_A_KERNEL:
            assert page.board.python is None
        elif name in ("tune", "bench", "video") and codes:  # their tabs share one kernel
            assert page.board.python() in codes
        else:
            codes.add(code := page.move_a_slider().check())
            assert len(code.splitlines()) < 40


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_on_explore(family):
    Page("explore", kernel=repr(FAMILIES[family][1])).move_a_slider().check()


LONG = "(RBF(0.123456789, 2.3456789) + Matern(inf, 0.3456789, 3.456789) + Cosine(1.23456789, 0.123456789))"
SETTINGS = [
    ("home", {"style": "repeating"}),
    ("explore", {"normalize": "1", "plane": "1", "pinned": "Linear()", "kernel": "Polynomial(3)"}),
    ("compose", {"kernel": f"Exp(0.1 * {LONG} * {LONG}) + {LONG} ** 2 + 2 * (RBF() * {LONG})"}),
    ("compose", {"kernel": "RBF([1, 2, 3])"}),
    ("compose", {"view": "derive", "step": "5"}),
    ("mercer", {"view": "lift", "shift": "0.4", "scatter": "0.2"}),
    *(("mercer", {"view": "impostors", "impostor": name}) for name in IMPOSTORS),
    *(("theorem", {"view": "one", "known": name}) for name in KNOWN),
    *(("theorem", {"view": "operators", "operator": name, "between": "fredholm"}) for name in OPERATORS),
    *(("theorem", {"view": "semirings", "semiring": name}) for name in SEMIRINGS),
    ("theorem", {"view": "identity", "A": "1/3 1 0; 1 2 1; 0 1 2; 1 0 1; 2 -1 1"}),
    ("systems", {"view": "pair", "time": "continuous", "process": "0"}),
    ("systems", {"view": "pair", "radius_a": "1.1", "radius_b": "0.6"}),
    ("systems", {"view": "series", "kernel": "TrajectoryKernel(0.3)", "rescale": "0", "lags": "3"}),
    ("systems", {"view": "series", "kernel": "MartinKernel(0.1)", "order": "2"}),
    ("graphs", {"view": "one", "graph": "caffeine", "on": "VertexEmissionKernel()", "normalize": "1"}),
    ("graphs", {"view": "pair", "first": "small-world", "first_size": "9", "second": "one-way"}),
    ("graphs", {"view": "collection", "collection": "molecules", "cosine": "0"}),
    ("strings", {"view": "pair", "texts": f"{ODD}\n'''\nab\n\u202eabc", "normalize": "0"}),
    ("strings", {"view": "collection", "texts": f"{ODD}\n'''\nab\nabc\nabcd\nbcde"}),
    *(("tune", {"data": name}) for name in ("co2", "sunspots", "loaves")),
    *(("bench", {"data": name}) for name in ("drawn", "loaves", "series", "graphs", "texts")),
    ("bench", {"data": "spirals", "points": "60", "noise": "0.35", "standardize": "0"}),
]


@pytest.mark.parametrize(("name", "settings"), SETTINGS, ids=lambda each: ascii(each)[:60])
def test_other_settings(name, settings):
    Page(name, **settings).move_a_slider().check()


def test_points_edited_by_hand_on_tune():
    page = Page("tune").run(events=[Event("posterior", "click", 5, 1), Event("posterior", "remove", key=2)])
    assert "# added" in page.check()


def test_a_lesson_offers_the_code_of_its_step():
    page = Page("lessons")
    shown = page.board.panels["gram"]["figure"]["data"][0]["z"]
    np.testing.assert_allclose(run(page.board.python()), shown)


def long_table(lengths):
    rng = np.random.default_rng(0)
    rows = [
        f"s{i};{t};{rng.normal():.3f};{100 * rng.normal():.1f};{rng.normal():.2f}"
        for i, length in enumerate(lengths)
        for t in range(length)
    ]
    return "\n".join(["run;time;x;y's;z", *rows])


def edge_list(pairs):
    return "\n".join(["source,target", *(f"{a},{b}" for a, b in pairs)])


def with_blanks(text):
    """The second and the sixth column lose a cell."""
    rows = [line.split(",") for line in text.splitlines()]
    rows[4][1] = rows[5][3] = rows[8][5] = ""
    return "\n".join(map(",".join, rows))


MANY_TEXTS = "\n".join(f"text number {i * i}" if i % 9 else "no" for i in range(130))
MANY_GRAPHS = "\n".join(
    ["graph,source,target", *(f"g{i},{j},{j + 1}" for i in range(310) for j in range(1 + i % 7))]
)
ZONED = "\n".join(
    ["time,y", *(f"2024-03-{day:02}T06:00:00+02:00,{day * day % 7 / 3}" for day in range(1, 21))]
)
SHUFFLED = edge_list([(3, 1), (1, 4), (4, 2), (5, 4)])
RING = edge_list((i, (i + 1) % 1_010) for i in range(1_010))
UPLOADS = {
    "series, with one too short": (
        "systems",
        "series",
        {f"{ODD}.csv": long_table([30, 30, 6, 30, 30, 30])},
        {"lags": 6, "role.z": "unused", "role.gone": "unused"},
    ),
    "series in files": ("systems", "series", {"b.ts": waves(6), "a.ts": waves(4, 1)}, {}),
    "graphs in folders": ("graphs", "graphs", rings_and_chains(8), {"directed": 1}),
    "graphs in a ZIP, two": ("graphs", "graphs", {"g.zip": zipped(rings_and_chains(4))}, {"view": "pair"}),
    "a sample of graphs": ("graphs", "graphs", {"g.csv": MANY_GRAPHS}, {"compared": 60}),
    "numbered vertices": ("graphs", "graphs", {"g.csv": SHUFFLED}, {}),
    "a large graph": ("graphs", "graphs", {"g.csv": RING}, {"vertex": 7}),
    "texts": ("strings", "texts_file", {"r.csv": reviews()}, {"view": "collection"}),
    "a pair among many texts": ("strings", "texts_file", {"t.txt": MANY_TEXTS}, {"view": "pair", "first": 9}),
    "a table on Tune": ("tune", "table", {f"{ODD}.csv": with_blanks(flowers())}, {"holdout": "random"}),
    "a table on the Bench": ("bench", "files", {"f.csv": with_blanks(flowers(blank={2}))}, {"use.day": 1}),
    "times with a zone": ("bench", "files", {"t.csv": ZONED}, {"kind": "table"}),
    "a sample of rows": ("bench", "files", {"f.csv": flowers(1_550)}, {"kind": "table", "learner": "ridge"}),
    "series on the Bench": ("bench", "files", {"a_TRAIN.ts": waves(), "a_TEST.ts": waves(8, 1)}, {}),
    "graphs on the Bench": ("bench", "files", rings_and_chains(), {}),
}


@pytest.mark.parametrize("case", UPLOADS)
def test_uploads_are_read_from_their_files(case):
    name, target, files, edits = UPLOADS[case]
    code = Page(name).upload(target, files).set(edits).check()
    assert "ks.read_" in code and "ks.example" not in code


def test_too_many_rows_for_a_matrix_give_that_of_the_inducing_points(monkeypatch):
    monkeypatch.setattr("kernelscope.models.fit.MAX_ROWS", 100)
    assert "process.inducing" in Page("tune", data="sunspots").check()


def test_many_texts_are_sampled_and_the_short_ones_left_out(monkeypatch):
    monkeypatch.setattr("kernelscope.models.texts.sample.__defaults__", (60, 10**7))
    page = Page("strings").upload("texts_file", {"t.txt": MANY_TEXTS})
    assert len(run(page.check())) < 60


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    shown = {f"{ODD}/{motion}/{look}.mp4": (motion, look) for motion in ("bounce", "sway") for look in (0, 1)}
    files = {
        name: write(folder / "v.mp4", scene(*each, seconds=1.2)).read_bytes() for name, each in shown.items()
    }
    return files | {"broken.mp4": b"no video"}


def test_videos_as_they_are_cut_compared_removed_and_saved(videos):
    page = Page("video").upload("clips", videos)
    assert "FittedSystems" in page.check()
    page.set({"preset": "paper", "kernel": "TrajectoryKernel(0.2)", "mean": 0.3}).check()
    page.set({"kernel": "MartinKernel()", "view": "clips"})
    page.set({"cut": "random", "seconds": 0.8, "count": 2}).run(events=[Event("cut:again")])
    assert len(run(page.check())) == 8
    page.run(events=[Event("shelf", "click", key="2")]).run(events=[Event("remove:clip")])
    assert len(run(page.check())) == 7

    models = page.run(events=[Event("export:models")]).board.files[0]["content"]
    opened = Page("video").upload("clips", {"models.npz": models})
    assert "np.load" in opened.set({"kernel": "TrajectoryKernel(0.2)"}).check()
    opened.upload("clips", {"more.mp4": write(Path("more.mp4"), scene("cross", 3)).read_bytes()})
    with pytest.raises(InputError, match="open that file alone"):
        opened.board.python()


def test_a_clip_without_dynamics_is_like_itself(videos, monkeypatch):
    """All of the first clip's change is taken for flicker."""
    observe = Clip.observe
    first = ks.read_clips(write(Path("still.mp4"), scene("cross", 3))).items[0]
    monkeypatch.setattr(
        Clip, "observe", lambda clip, name: observe(clip, name) * (not np.array_equal(clip.footage, first))
    )
    page = Page("video").upload("clips", videos | {"still.mp4": Path("still.mp4").read_bytes()})
    assert "fill_diagonal" in page.check()


def test_the_code_runs_in_a_fresh_interpreter():
    page = Page("systems", view="series")
    Path("copied.py").write_text(page.board.python() + "import numpy\nnumpy.save('gram', gram)", "utf-8")
    subprocess.run([sys.executable, "copied.py"], check=True, env={"PYTHONPATH": str(ROOT)})
    np.testing.assert_allclose(np.load("gram.npy"), page.matrix(), atol=1e-9)


def test_code_is_written_only_when_it_is_asked_for():
    written = []

    def view(board: Board):
        size = board.integer("size", "Size", 1, 0, 9)
        if size:
            board.offer_python(lambda: written.append(size) or f"gram = {1 / (size - 3)}")

    visit = Visit(view, {})

    def reply(**request):
        return unpack(visit.answer(request)[1])[0]

    assert reply(edits={"size": "2"})["python"] == "" and not written
    assert reply(id=1, python=True)["python"] == reply(id=1, python=True)["python"] == "gram = -1.0"
    assert reply(edits={"size": "0"})["python"] is None


def test_a_sum_that_diverges_is_explained_and_not_copied():
    visit = Visit(view_of("systems"), {})
    reply, _ = unpack(visit.answer({"link": {"radius_a": "1.15", "radius_b": "1.15"}, "python": True})[1])
    assert reply["python"] == "" and "diverges" in reply["notices"][0]["text"]


def test_long_kernels_are_wrapped_and_stay_the_same():
    kernel = parse(f"Exp(0.1 * {LONG} * {LONG}) + {LONG} ** 2 + 2 * (RBF() * {LONG})")
    exec(statement := assigned("kernel", repr(kernel)), made := vars(kernels) | {"inf": np.inf})  # noqa: S102
    assert made["kernel"] == kernel and len(statement.splitlines()) > 5


def test_examples_are_copies_and_refuse_what_they_lack():
    ks.example("series").items[0][:] = 0
    assert demo_recordings().values[0].any()
    assert all(len(ks.example(name)) == 1 for name in GRAPHS)
    for call, cure in [
        ({"name": "moon"}, "moons"),
        ({"name": "co2", "size": 5}, "Leave size out"),
        ({"name": "ring", "noise": 1}, "takes no noise"),
        ({"name": "ring", "size": 1}, "size"),
    ]:
        with pytest.raises(ValueError, match=cure):
            ks.example(**call)

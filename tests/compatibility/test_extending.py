"""Kernels and views written from the prose of the released docs/architecture.md."""

import numpy as np
import pytest

from kernels import RBF, Kernel, KernelError, Normalized, Periodic, parse
from kernels.core.params import Integer
from kernels.core.value import Part, declare
from kernelscope import figures
from kernelscope.board import (
    Card,
    Event,
    Fact,
    Media,
    Span,
    Upload,
    kernel_family,
    kernel_setting,
    kernel_sliders,
    kernel_text,
    number,
    render,
)
from kernelscope.errors import InputError
from kernelscope.views.standard import standard_panels

WORDS = ["cart", "care", "dart"]


def control(board, key):
    (found,) = [each for each in board.controls if each["key"] == key]
    return found


def notices(board):
    return [notice["text"] for notice in board.notices]


@pytest.fixture
def prefix(own_classes):
    class Prefix(Kernel):
        """In how many of their first places two words agree."""

        _title = "Prefix"
        _formula = r"k = \sum_i [x_i = x'_i]"
        _summary = "Words that start alike are alike."

        places: int = declare(Integer("n", "How many letters count.", least=1, span=(1, 50)), default=2)

        def _prepare(self, X, name):
            if not all(isinstance(word, str) for word in X):
                raise KernelError(f"{name} must hold words.")
            return np.array([list(word[: self.places]) for word in X])

        def _gram(self, A, B):
            return (A[:, None] == B).sum(axis=2).astype(float)

        def _spans(self, X):
            return {"places": (1, len(X[0]))}

    return Prefix


def test_a_subclass_with_underscore_hooks_is_a_full_kernel(prefix):
    gram = np.array([[4, 3, 3], [3, 4, 2], [3, 2, 4]])
    kernel = prefix(places=4)
    np.testing.assert_array_equal(kernel(WORDS), gram)
    np.testing.assert_array_equal(kernel(WORDS[:1], WORDS), gram[:1])
    np.testing.assert_array_equal(kernel.diag(WORDS), [4, 4, 4])
    np.testing.assert_allclose(Normalized(2 * kernel + 1)(WORDS), (2 * gram + 1) / 9)
    assert parse("Prefix(places=4)") == kernel
    with pytest.raises(KernelError, match="Y must hold words"):
        kernel(WORDS, [1])
    with pytest.raises(KernelError, match="places"):
        prefix(places=0)


def test_its_spans_end_its_slider_and_its_title_names_it_in_a_menu(prefix):
    def view(board):
        kernel_family(board, "kernel", prefix(), {"mine": prefix(), "rbf": RBF()})
        kernel_sliders(board, "kernel", prefix(), inputs=WORDS)
        kernel_sliders(board, "sum", prefix() + 1, inputs=WORDS)

    board = render(view)
    assert "'Prefix'" in str(control(board, "family:pick")["options"])
    for key in ("kernel:places", "sum:parts.0.places"):
        assert (control(board, key)["low"], control(board, key)["high"]) == (1, 4)


def test_a_subclass_holds_another_kernel_and_calls_its_hooks(own_classes):
    class Relative(Kernel):
        kernel: Kernel = declare(Part("k", "The kernel to rescale.", of=Kernel, scale_free=True))

        def _prepare(self, X, name):
            return self.kernel._prepare(X, name)

        def _gram(self, A, B):
            return self.kernel._gram(A, B) / self.kernel.variance

    kernel = parse("Relative(kernel=RBF(length_scale=2, variance=5))")
    assert isinstance(kernel, Relative)
    np.testing.assert_allclose(kernel([0, 1, 3]), RBF(length_scale=2)([0, 1, 3]))
    assert kernel.replace({"kernel.length_scale": 3}).kernel.length_scale == 3


def test_a_view_asks_for_values():
    values = {}

    def view(board):
        values["tab"] = board.tabs("tab", {"a": "First", "b": "Second"}, default="a")
        with board.group("More", folded=True, color="@1"):
            values["rate"] = board.slider(
                "rate", "Rate", default=1, low=0.1, high=10, log=True, symbol="λ", help="?", typed=(0, 100)
            )
            values["n"] = board.integer("n", "Count", default=3, low=1, high=9, symbol="n", help="?")
        values["shape"] = board.choice(
            "shape", "Shape", options=["o", "x"], default="o", help="?", style="menu", sections={"o": "Round"}
        )
        values["on"] = board.toggle("on", "On", default=False, help="?")
        values["words"] = board.text(
            "words", "Words", default="a", parse=str.split, lines=2, code=True, live=True, limit=9, help="?"
        )

    board = render(view)
    assert values == {"tab": "a", "rate": 1, "n": 3, "shape": "o", "on": False, "words": ["a"]}
    assert [each["key"] for each in board.controls] == list(values) and not board.link
    link = {"tab": "b", "rate": "50", "n": "4", "shape": "x", "on": "1", "words": "a b"}
    assert render(view, link).link == link
    assert values == {"tab": "b", "rate": 50, "n": 4, "shape": "x", "on": True, "words": ["a", "b"]}


def test_a_view_edits_a_kernel():
    seen = []

    def view(board):
        seen[:] = [
            kernel_setting(board, "k", RBF(), inputs=[0, 1]),
            kernel_family(
                board,
                "k",
                RBF(),
                {"smooth": RBF(), "wave": Periodic()},
                menu="k_family:pick",
                label="Family",
                titles={"wave": "Wave"},
                sections={"wave": "Repeating"},
                inputs=[0, 1],
            ),
            kernel_sliders(
                board, "k", RBF(), spans={"length_scale": (1, 7)}, only=["length_scale"], help=False
            ),
            kernel_text(board, "k", RBF(), label="Text", lines=2),
        ]

    board = render(view, edits={"k:length_scale": "3"})
    assert seen == [RBF(length_scale=3)] * 4
    assert [each["key"] for each in board.controls] == ["k_family:pick", "k:length_scale", "k"]
    assert control(board, "k:length_scale")["high"] == 7
    assert parse(render(view, edits={"k_family:pick": "wave"}).link["k"]) == Periodic()
    render(view, edits={"k": "2 * RBF()"})
    assert seen == [2 * RBF()] * 4


def test_a_view_acts_and_reacts():
    log = []

    def view(board):
        if board.pressed("more"):
            board.set("n", 5)
        if board.changed("on"):
            board.unset("n")
        board.integer("n", "Count", 1, 1, 9)
        board.toggle("on", "On")
        if board.button("more", "More", primary=True, disabled=False, help="?"):
            log.append("pressed")
        board.download("save", "Save", filename="a.txt", make=lambda: log.append("made") or b"a", help="?")
        files = board.upload("files", "Files", types=["txt"], accept="many", megabytes=1)
        assert list(files) == list(board.uploaded("files"))
        log.extend((file.name, file.content) for file in files)
        board.figure("plot", "Plot", figures.figure(figures.points([0], [0])), click=True, drag=0)
        for event in board.events("plot"):
            board.set("n", round(event.x + event.y))
            board.restart()

    assert render(view, {"n": "2"}, edits={"on": "1"}).link == {"on": "1"}
    assert render(view, events=[Event("plot", "click", x=3, y=4)]).link == {"n": "7"}
    assert not log
    assert render(view, events=[Event("more")]).link == {"n": "5"}
    render(view, events=[Event("save")], uploads={"files": [Upload("a.txt", b"text")]})
    assert log == ["pressed", "made", ("a.txt", b"text")]


def test_a_view_remembers_and_speaks():
    memory, steps = {}, []

    def view(board):
        def compute():
            board.progress(0.5, "Squaring")
            return n**2

        n = board.integer("n", "Count", 2, 1, 9)
        board.memory["runs"] = board.memory.get("runs", 0) + 1
        board.notice(f"The square is {board.cached('square', n, compute)}.", tone="good")
        board.remark("A remark.")

    for n in (3, 3, 4):
        board = render(view, {"n": str(n)}, memory=memory, progress=lambda *step: steps.append(step))
        assert notices(board) == [f"The square is {n**2}."]
    assert memory["runs"] == 3 and steps == [(0.5, "Squaring")] * 2
    assert "A remark." in [each["label"] for each in board.controls]


def test_a_view_shows_every_kind_of_panel():
    x = np.linspace(0, 1, 5)

    def view(board):
        board.heading("Title", summary="A sentence.", formula="x^2")
        curve = figures.line(x, x**2, figures.plain("<b>"))
        drawing = figures.figure(curve, x="x", y=figures.axis("y", figures.steady_range(x**2)))
        fact = Fact("third", "a third", number(1 / 3), tone="good", tip="Rounded.")
        board.figure("figure", "Figure", drawing, size=(4, 6), caption="A caption.", facts=[fact])
        board.prose("prose", "Prose", ["Plain", [Span("strong", "strong", color="@0"), " text"]], large=True)
        board.table("table", "Table", header=["a"], rows=[["1"]], keys=["one"], selected="one")
        board.gallery("gallery", "Gallery", [Media(b"", "image/png", caption="c", key="k")], columns=2)
        board.matrix(
            "matrix",
            "Matrix",
            [["1", "2"]],
            rows=["r"],
            columns=["a", "b"],
            editable=True,
            click=True,
            lights={(0, 0): [("matrix", 0, 1)]},
            marked=[(0, 1)],
        )
        board.code("code", "Code", source="pass")
        board.cards("cards", "Cards", [Card("Go", text="There", href="explore")], columns=1, large=True)
        standard_panels(board, np.eye(5), positions=x, axis="x", names=list("abcde"), seed=1)

    board = render(view)
    kinds = ["figure", "prose", "table", "gallery", "matrix", "code", "cards"]
    assert list(board.panels) == [*kinds, "gram", "spectrum", "samples"]
    assert [board.panels[kind]["type"] for kind in kinds] == kinds
    assert board.facts == {"third": "0.333", "effective_rank": "5.0", "psd": "PSD"}
    assert board.panels["figure"]["figure"]["data"][0]["name"] == "&lt;b&gt;"


def test_a_steady_range_holds_its_values_and_stays_put():
    low, high = figures.steady_range([0.1, 0.93], [0.5])
    assert low <= 0 and high >= 0.93
    assert figures.steady_range([0.1, 0.94]) == (low, high)
    assert figures.steady_range([0.93], symmetric=True) == (-high, high)


@pytest.mark.parametrize("error", [InputError, KernelError])
def test_refused_text_leaves_the_last_good_value_and_gives_the_reason(error):
    def lower(text):
        if not text.islower():
            raise error("Use small letters.")
        return text

    board = render(lambda board: board.text("t", "Text", "a", parse=lower), {"t": "b"}, edits={"t": "C"})
    assert board.link == {"t": "b"}
    assert control(board, "t")["error"] == "Use small letters."

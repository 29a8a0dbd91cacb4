"""The matrix panel shows every entry in full, whatever its length."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kernelscope.board import Fact
from kernelscope.views import view_of
from tests.support.browser import PHONE, SCREEN

# The parts whose text is larger than they are, that overlap a neighbour, or that pass their matrix's edges.
# Only the bottom edge may hide some, for scrolling to show.
FAULTS = """(matrices) => matrices.flatMap((matrix) => {
    const panel = matrix.closest("[data-panel]").dataset.panel, frame = matrix.getBoundingClientRect();
    // An entry's text is shown by its input, or when that is transparent, by the wrapper.
    const showing = (part) =>
        getComputedStyle(part).color === "rgba(0, 0, 0, 0)" ? part.closest(".ks-entry") : part;
    const parts = [...matrix.querySelectorAll(".ks-cell, .ks-label, .ks-bracket")].map(showing);
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const overlap = (a, b) => a !== b &&
        Math.min(a.right, b.right) > Math.max(a.left, b.left) + 0.5 &&
        Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 0.5;
    return parts.filter((part, i) =>
        part.scrollWidth > part.clientWidth ||
        part.scrollHeight > part.clientHeight + 1 ||
        boxes.some((box) => overlap(box, boxes[i])) ||
        boxes[i].left < frame.left - 0.5 ||
        boxes[i].right > frame.right + 0.5 ||
        boxes[i].top + matrix.scrollTop < frame.top - 0.5
    ).map((part) => `${panel}: ${part.value ?? part.dataset.text ?? part.textContent}`);
})"""
CLOSE = "100 101 102; 103 104 105; 106 107 109; 1 0 1; 2 -1 1"
TWO_DIGITS = "31 -17 40; 12 25 -61; -90 14 27; 18 -73 11; 29 -15 84"
OTHER_DIGITS = "-47 22 19; 85 -36 10; 13 58 -92; -64 21 77; 30 49 -26"
LARGE = "999999.5 -0.000123 12345; 987654 123456 -654321; 3 777777 1; 1 0 1; 2 -1 1"
EXACT = {
    "digits": "−" + "1234567890" * 3 + "123456",
    "grouped": "−123" + ",456" * 10,
    "fraction": "1234567890123456789/9876543210987654321",
}


def faults(driver):
    matrices = driver.root.locator(".ks-matrix")
    assert matrices.count()
    return matrices.evaluate_all(FAULTS)


@pytest.mark.parametrize("screen", [SCREEN, PHONE], ids=["laptop", "phone"])
def test_no_entry_overprints_on_the_binet_cauchy_page(visit, screen):
    visitor = visit(f"theorem?{urlencode({'m': 3, 'q': 3, 'A': CLOSE, 'B': CLOSE})}", viewport=screen)
    assert not faults(visitor)
    visitor.open(f"theorem?{urlencode({'m': 5, 'q': 2, 'A': TWO_DIGITS, 'B': OTHER_DIGITS})}")
    assert not faults(visitor)
    visitor.open(f"theorem?{urlencode({'m': 5, 'q': 2, 'A': LARGE, 'B': LARGE})}")
    assert not faults(visitor)
    if screen == PHONE:
        visitor.page.locator(".ks-handle").click()
    visitor.choose("view", "semirings").type("columns", 3)
    for panel in ("A", "B"):
        cell = visitor.panel(panel).locator('[data-cell="0,0"]')
        cell.fill("98765.5")
        cell.press("Enter")
    assert not faults(visitor.settle())


def matrices(board):
    """The same entries to read and to type in."""
    entry = board.text("entry", "Entry", "1")
    cells = [[entry, "0.000123", "22/7"], ["−8", entry, "5"], ["0", "7", entry]]
    labels = {"rows": ["1,2", "1,3", "2,3"], "columns": ["1,2", "1,3", "2,3"], "size": (4, 4)}
    board.matrix("shown", "Shown", cells, **labels)
    board.matrix("typed", "Typed", cells, editable=True, **labels)


def fit(board, panel):
    """The size of a matrix's type in pixels, and whether it scrolls."""
    script = """(matrix) => [
        parseFloat(getComputedStyle(matrix.querySelector(".ks-cell")).fontSize),
        matrix.scrollWidth > matrix.clientWidth || matrix.scrollHeight > matrix.clientHeight,
    ]"""
    return board.panel(panel).locator(".ks-matrix").evaluate(script)


@pytest.mark.parametrize("panel", ["shown", "typed"])
def test_long_entries_shrink_the_type_and_then_wrap(plain, panel):
    board = plain.mount(matrices)
    fits = []
    for entry in ("1", "−1,234,567", "−123,456,789,012,345", "8" * 36, "1"):
        assert not faults(board.type("entry", entry)), entry
        fits.append(fit(board, panel))
    (short, longer, long, longest, again), scrolls = zip(*fits, strict=True)
    assert again == short > longer > long == longest >= 11
    assert not any(scrolls)


@pytest.mark.parametrize("screen", [SCREEN, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("kind", EXACT)
def test_exact_numbers_are_whole_in_cells_and_facts(plain, screen, kind):
    entry = EXACT[kind]
    entries = {"shown": [[entry] * 3] * 3, "typed": [[entry, "1/3", entry]] * 3, "single": [[entry * 2]]}

    def view(board):
        board.remark("The panels are as wide as on the Binet-Cauchy page.")
        for id, cells in entries.items():
            facts = [Fact(id, "trace", entry * 2)]
            board.matrix(id, id, cells, editable=id == "typed", facts=facts, size=(3, 4))

    plain.page.set_viewport_size(screen)
    board = plain.mount(view)
    assert not faults(board)
    for panel in entries:
        frame, chip = board.panel(panel).bounding_box(), board.panel(panel).locator(".ks-fact").bounding_box()
        assert chip["x"] + chip["width"] < frame["x"] + frame["width"]
        _, scrolls = fit(board, panel)
        assert not (scrolls and screen == PHONE), panel


def test_a_wrapped_entry_can_be_typed_in(plain):
    board = plain.mount(matrices).type("entry", EXACT["digits"])
    cell = board.panel("typed").locator('[data-cell="0,0"]')
    cell.click()
    expect(cell).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    plain.page.keyboard.type("1/3")
    expect(cell).to_have_value("1/3")


def test_a_cell_grows_as_it_is_typed_in_and_the_type_follows_the_panel(plain):
    board = plain.mount(matrices)
    board.panel("typed").locator('[data-cell="1,0"]').press_sequentially("−1,234,567,890")
    assert not faults(board)
    wide, _ = fit(board, "typed")
    plain.page.set_viewport_size({"width": 1100, "height": 768})
    plain.page.wait_for_function(
        "wide => parseFloat(getComputedStyle(document.activeElement).fontSize) < wide", arg=wide
    )
    assert not faults(board)


@pytest.mark.parametrize(("typed", "shown"), [("abc", "3"), ("6/2", "3"), ("0,5", "0.5")])
def test_a_cell_shows_the_value_that_was_used(plain, typed, shown):
    board = plain.mount(view_of("theorem"))
    cell = board.panel("A").locator('[data-cell="0,0"]')
    cell.fill(typed)
    cell.press("Enter")
    board.settle()
    expect(cell).to_have_value(shown)

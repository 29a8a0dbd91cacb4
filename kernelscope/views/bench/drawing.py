"""Points that the visitor draws, with a class each."""

from kernelscope.board import Board
from kernelscope.datasets import bench as examples
from kernelscope.figures.bench.plane import blank_figure
from kernelscope.models.bench.pool import Pool

PANEL = "boundary"
HINT = "Click to add a point, drag to move it, double-click to remove it."


def pool(board: Board) -> Pool:
    pen = examples.CLASSES.index(board.choice("pen", "Draw with class", examples.CLASSES, style="buttons"))
    points, _ = board.parsed("drawing", examples.FIRST_DRAWING, examples.read_drawing)
    if board.pressed("clear"):
        board.undoable("Cleared the points")
        points = []
    for event in board.events(PANEL):
        row = int(event.key) if str(event.key).isdecimal() and int(event.key) < len(points) else None
        if not abs(event.x) + abs(event.y) < 1e3:
            continue
        if event.type == "click" and len(points) >= examples.MOST_DRAWN:
            board.notice(f"At most {examples.MOST_DRAWN} points can be drawn. For more, upload a table.")
        elif event.type == "click":
            points.append((event.x, event.y, pen))
        elif row is not None:
            points[row : row + 1] = [(event.x, event.y, points[row][2])] if event.type == "move" else []
    board.button("clear", "Clear the points", disabled=not points)
    board.set("drawing", text := examples.write_drawing(points))
    return board.cached("bench.drawn", text, lambda: examples.drawn(examples.read_drawing(text)))


def blank_panel(board: Board) -> None:
    """For as long as there is too little to learn from."""
    plot = blank_figure(board.memory["bench.drawn"][1], examples.CLASSES, examples.REACH)
    caption = f"Draw four points or more, of two classes or more. {HINT}"
    board.figure(PANEL, "Your points", plot, click=True, drag=0, size=(7, 8), caption=caption)

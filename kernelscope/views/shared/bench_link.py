"""The way from a page to the bench."""

from kernelscope.board import Board


def bench_link(board: Board, example: str = "") -> None:
    """For the visitor's files, if those are on show; or else for any `example` of the bench's own."""
    data = board.workspace.data.get(board.run.data)
    if name := data.id if data and data.files else example:
        board.remark("Tune a kernel to predict labels, on the Bench →", href=f"bench?data={name}")

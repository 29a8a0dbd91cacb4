"""The way from a page to the bench."""

from kernelscope.board import Board

# The kind of data that each page holds, of those that the bench takes.
KIND_OF_PAGE = {
    "tune": "table",
    "series": "series",
    "systems": "series",
    "graphs": "graphs",
    "strings": "texts",
    "video": "clips",
}


def bench_link(board: Board, text: str = "Tune a kernel to these labels, on the Bench →") -> None:
    """Only while the visitor's own files are on show."""
    data = board.workspace.data.get(board.run.data)
    if data and data.files and data.page in KIND_OF_PAGE:
        board.remark(text, href=f"bench?data={data.id}")

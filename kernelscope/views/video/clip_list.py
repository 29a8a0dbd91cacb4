"""The list of clips, where they can be removed, and the files that were skipped."""

import math

from kernelscope.board import Board, Card, Size, Span, Text
from kernelscope.formatting import LONGEST_CAPTION, cut_middle
from kernelscope.video import limits
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.library import ClipLibrary
from kernelscope.views.shared.embedding import EmbeddingView
from kernelscope.views.video.uploads import CUTS, UPLOAD_MEGABYTES, replace_clips

_ACROSS, _PAGE = 6, 36
_MOST_SKIPPED = 500
_WHY_CUT = {
    "shots": "One clip a shot, for an edited film.",
    "windows": "One clip every few seconds, for a long take.",
    "random": "Hundreds of short clips from anywhere in it.",
}


def list_panels(embedding: EmbeddingView, clip_set: ClipSet) -> None:
    board, clips = embedding.board, clip_set.clips
    embedding.follow("shelf")
    pages = math.ceil(len(clips) / _PAGE)
    first = _PAGE * (board.integer("sheet", "Sheet of clips", 1, 1, pages) - 1) if pages > 1 else 0
    shown = range(first, min(first + _PAGE, len(clips)))
    tiles = [embedding.media(i, cut_middle(clips[i].name, LONGEST_CAPTION), playing=False) for i in shown]
    caption = f"{first + 1:,} to {shown.stop:,} of {len(clips):,}. Click one to play it."
    board.gallery("shelf", "Clips", tiles, columns=_ACROSS, size=(8, 12), caption=caption)
    clip = clips[embedding.selected]
    about = f"{clip.duration:.1f} s" + (f", labelled {clip.label}" if clip.label else "")
    board.gallery(
        "player",
        "Selected",
        [embedding.media(embedding.selected, clip.name)],
        columns=1,
        size=(4, 6),
        caption=about,
    )
    skipped_panel(board, clip_set, (4, 6))


def skipped_panel(board: Board, clip_set: ClipSet, size: Size) -> None:
    if not clip_set.skipped:
        kinds = "Videos, animations, TIFF stacks, folders of numbered frames, ZIPs of them, or saved models. "
        text = [
            kinds + "A clip's folder is its label.",
            f"{limits.summary(UPLOAD_MEGABYTES * 2**20)} For larger files, use kernelscope embed.",
            "No other visitor sees your clips.",
        ]
        board.prose("skipped", "What you can add", text, size=size)
        return
    rows: list[list[Text]] = [
        [[Span(name, "strong"), f" {reason}"]] for name, reason in clip_set.skipped[-_MOST_SKIPPED:]
    ]
    board.table("skipped", f"Skipped ({len(clip_set.skipped):,})", [], rows, size=size)


def cut_cards(board: Board, size: Size) -> None:
    cards = [Card(CUTS[mode], why, key=mode) for mode, why in _WHY_CUT.items()]
    board.cards("cut", "Or cut a long video into many clips", cards, size=size)


def remove_buttons(embedding: EmbeddingView, library: ClipLibrary) -> None:
    """Only a clip that was clicked can be removed."""
    board, clips, clicked = embedding.board, library.clip_set.clips, embedding.clicked
    clip = clips[embedding.selected]
    siblings = [each for each in clips if each.source == clip.source]
    unchosen, hint = clicked is None, "Click a clip first." if clicked is None else ""
    gone, what = [], ""
    if board.button("remove:clip", "Remove this clip", disabled=unchosen, help=hint):
        gone, what = [clip], clip.name
    if siblings[1:] and board.button("remove:file", "Remove its file", disabled=unchosen, help=hint):
        gone, what = siblings, clip.source
    board.button("remove:all", "Remove all")
    if gone and not unchosen:
        board.unset("item")
        replace_clips(board, library.data, library.without(gone), f"Removed {what}")

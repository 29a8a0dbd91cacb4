"""What the system fitted to the selected clip has kept of it."""

import numpy as np

from kernelscope.board import Fact, Media, number
from kernelscope.figures.video import poles_figure
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.replay import replay
from kernelscope.video.settings import Settings
from kernelscope.views.shared.embedding import EmbeddingView
from kernelscope.views.shared.embedding.panels import embedding_panel


def model_panels(embedding: EmbeddingView, clip_set: ClipSet, settings: Settings) -> None:
    board = embedding.board
    embedding_panel(embedding, (5, 12))
    clip = clip_set.clips[embedding.selected]
    on_offer = OBSERVATIONS if clip.has_video else settings.observations
    titles = {name: OBSERVATIONS[name].title for name in on_offer}
    observation = board.choice("model", "Show the model of", titles, style="menu")
    key = (clip, observation, settings.order)
    shown = board.cached("video.replay", key, lambda: replay(*key))

    movies = {
        "Observed": shown.observed,
        "Reconstructed": shown.reconstruction,
        "Synthesised": shown.synthesis,
    }
    tip = "The share of the variation about the mean that the states hold. A higher order raises it."
    board.gallery(
        "replay",
        clip.name,
        tiles := [Media(movie, "video/mp4", title) for title, movie in movies.items() if movie],
        columns=len(tiles),
        size=(7, 5),
        caption=f"{titles[observation]}: as seen, as the states hold it, and as made up from noise.",
        facts=[
            Fact("states", "states", str(len(shown.poles))),
            Fact("explained", "variation kept", f"{shown.explained:.0%}", tip=tip),
        ],
    )
    caption = "Each is one motion: the nearer the circle the longer it lasts; its angle is its speed."
    radius = Fact("radius", "largest", number(float(np.abs(shown.poles).max()), 2))
    board.figure(
        "poles", "Poles of Q", poles_figure(shown.poles), size=(7, 7), caption=caption, facts=[radius]
    )

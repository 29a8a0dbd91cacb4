"""What the system fitted to the selected clip has kept of it."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Fact, Media, number
from kernelscope.figures import Figure, axis, figure, line, points
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.decode import RATE
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.replay import replay
from kernelscope.video.settings import Settings
from kernelscope.views.shared.embedding import EmbeddingView
from kernelscope.views.shared.embedding.panels import embedding_panel


def model_panels(study: EmbeddingView, collection: ClipSet, settings: Settings) -> None:
    board = study.board
    embedding_panel(study, (5, 12))
    clip = collection.clips[study.selected]
    on_offer = settings.observations if clip.frames is None else OBSERVATIONS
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
    board.figure("poles", "Poles of Q", _poles(shown.poles), size=(7, 7), caption=caption, facts=[radius])


def _poles(poles: Array) -> Figure:
    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 121))
    hover = [f"size {abs(z):.2f}, {abs(np.angle(z)) * RATE / (2 * np.pi):.2f} cycles a second" for z in poles]
    return figure(
        line(
            circle.real,
            circle.imag,
            color="@muted",
            width=1,
            fill="toself",
            fillcolor="@0/0.06",
            hoverinfo="skip",
        ),
        points(poles.real, poles.imag, size=11, hovertext=hover, hoverinfo="text"),
        x=axis("real part", (-1.1, 1.1)),
        y=axis("imaginary part", (-1.1, 1.1)),
        equal=True,
    )

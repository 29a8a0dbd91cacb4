"""The app's drawings as ordinary Plotly figures."""

import numpy as np
import pytest

from kernelscope.board import render
from kernelscope.figures import figure, points
from kernelscope.figures.standalone import as_plotly
from kernelscope.figures.standard import gram_figure
from kernelscope.views import view_of


@pytest.mark.parametrize("page", ["explore", "tune", "systems", "graphs", "strings"])
def test_every_figure_of_a_page_is_valid_and_keeps_no_token(page):
    drawings = [panel.figure for panel in render(view_of(page)).panels.values() if panel.type == "figure"]
    assert drawings
    for drawing in drawings:
        plotted = as_plotly(drawing)
        assert len(plotted.data) == len(drawing["data"])
        assert '"@' not in plotted.to_json()


def test_tokens_are_resolved_in_colours_alone():
    drawing = figure(points([1, 2], [3, 4], "@0", np.array(["@0/0.5", "@bad"])), x="@ink")
    light, dark = as_plotly(drawing), as_plotly(drawing, "dark")
    assert light.data[0].marker.color == ("rgba(31,111,196,0.5)", "#c2341d")
    assert dark.data[0].marker.color == ("rgba(90,167,247,0.5)", "#ff8672")
    assert (light.data[0].name, light.layout.xaxis.title.text) == ("@0", "@ink")
    assert drawing["data"][0]["marker"]["color"][1] == "@bad"


def test_a_matrix_names_each_pair_on_hover_unless_it_is_large():
    small = as_plotly(gram_figure(np.eye(2), names=["a", "<b>"])).data[0]
    assert small.text[0][1] == "a<br>&lt;b&gt;"
    large = as_plotly(gram_figure(np.eye(300), names=["a"] * 300)).data[0]
    assert large.text is None and "%{text}" not in large.hovertemplate

from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy.linalg import expm
from scipy.sparse.csgraph import laplacian

import kernels
from kernels import DiffusionKernel, Graph, KernelError, Spectrum, parse
from kernelscope.board import Event, Upload, render
from kernelscope.datasets.graphs.families import member
from kernelscope.datasets.graphs.sets import COLLECTIONS
from kernelscope.exhibits.graphs.vertices import sparse_sample
from kernelscope.figures.numbers import figure_csv
from kernelscope.views.graphs import view
from tests.support.boards import assert_presentable, control

BETWEEN = [
    name
    for name in kernels.graphs.__all__
    if getattr(family := getattr(kernels, name), "_kind", "") == "graphs" and family.title
]


def upload(files, memory, settings=None):
    arrivals = [Upload(name, text.encode()) for name, text in files.items()]
    return render(view, settings, uploads={"graphs": arrivals}, memory=memory)


def test_a_click_moves_the_source_of_the_heat():
    network = member("communities", 36)
    board = render(view, events=[Event("spread", "click", *network.positions[20] + 0.01)])
    assert board.link["vertex"] == "21"
    shades = board.panels["spread"]["figure"]["data"][-2]["marker"]["color"]
    assert shades == pytest.approx(expm(-4 * laplacian(network.graph.adjacency, normed=True))[20])


def test_heat_spreads_with_time_but_not_to_other_islands():
    def reach(graph, time):
        return float(render(view, {"graph": graph, "on": f"DiffusionKernel(time={time})"}).facts["reach"])

    assert reach("communities", 0) == 1 < reach("communities", 1) < 20 < reach("communities", 50)
    assert 11 < reach("islands", 1000) <= 12


@pytest.mark.parametrize(("time", "advice"), [(0.001, "Raise τ"), (5000, "Lower τ")])
def test_a_useless_gram_matrix_says_what_to_move(time, advice):
    assert advice in render(view, {"on": f"DiffusionKernel(time={time})"}).panels["gram"]["caption"].text


def test_a_click_on_the_product_lists_the_walks_from_there():
    product = render(view, {"view": "pair"}).panels["product"]["figure"]["data"][-2]
    board = render(
        view, {"view": "pair"}, events=[Event("product", "click", product["x"][0], product["y"][0])]
    )
    assert board.panels["walks"]["title"] == "Common walks from 1,3"
    assert {(row[0][0], row[1][0]) for row in board.panels["walks"]["rows"]} == {("1", "3")}


def test_the_weight_slider_ends_below_the_limit_of_the_whole_collection():
    board = render(view, {"view": "collection"})
    limit = 1 / member("wheel", 24).graph.spectral_radius ** 2
    assert 0.98 * limit < control(board, "kernel:weight")["high"] < limit
    with pytest.raises(KernelError, match="weight must be below"):
        render(view, {"view": "collection"}, edits={"kernel:weight": "1"})


def test_denser_graphs_lower_the_weight_with_a_notice():
    board = render(view, {"view": "pair", "first_size": "12"}, edits={"first": "complete"})
    assert parse(board.link["walk"]).weight < 1 / 11**2
    assert "was lowered" in board.notices[0]["text"]


@pytest.mark.parametrize("name", BETWEEN)
def test_every_kernel_between_graphs_takes_the_awkward_ones(name):
    board = render(view, {"view": "collection", "collection": "awkward"}, edits={"kernel_family:pick": name})
    assert_presentable(board)
    assert control(board, "kernel_family:pick")["value"] == name


@pytest.mark.parametrize("name", COLLECTIONS)
def test_each_collection_shows_its_classes(name):
    board = render(view, {"view": "collection", "collection": name, "show": "scores"})
    assert float(board.facts["nearest_neighbour"].rstrip("%")) > 0.6


@pytest.mark.parametrize(("count", "tab"), [(1, "one"), (2, "pair"), (3, "collection"), (6, "collection")])
def test_an_upload_opens_the_tab_that_suits_it_and_works_in_all(count, tab):
    memory = {}
    board = upload({f"{i}.txt": "".join(f"0 {j}\n" for j in range(1, i + 3)) for i in range(count)}, memory)
    assert control(board, "view")["value"] == tab
    for other in ("one", "pair", "collection"):
        assert_presentable(render(view, board.settings, edits={"view": other}, memory=memory))


def test_a_bad_upload_loses_nothing_and_names_stay_text():
    memory = {}
    board = upload({"g.csv": "source,target\n<b>a</b>,b\n"}, memory)
    board = upload({"bad.graphml": "<graphml>"}, memory, board.settings)
    assert "bad.graphml was not added. It is not well-formed" in board.notices[0]["text"]
    assert "&lt;b&gt;a" in board.panels["spread"]["figure"]["data"][-2]["hovertext"][0]


def test_reading_options_apply_to_the_kept_files():
    memory = {}
    board = upload({"g.csv": "source;target;weight\na;b;1,500\nb;c;2,250\n"}, memory)
    assert "1,500" in str(board.panels["import"])
    board = render(view, board.settings, edits={"decimal": ","}, memory=memory)
    board = render(view, board.settings, edits={"directed": "1"}, memory=memory)
    assert "3 vertices, 2 one-way edges" in board.panels["spread"]["caption"]
    board = render(view, board.settings, events=[Event("forget")], memory=memory)
    assert np.shape(board.panels["gram"]["figure"]["data"][0]["z"]) == (36, 36)


def test_vertices_go_by_the_files_names_and_links_by_their_places():
    memory, karate = {}, Path(__file__).parents[1] / "readers/inputs/graph-numbered.csv"
    board = upload({"karate.csv": karate.read_text()}, memory)
    place = next(each[0] for each in control(board, "vertex")["options"] if each[1] == "34")
    board = render(view, board.settings, edits={"vertex": place}, memory=memory)
    assert board.panels["spread"]["title"] == "Likeness to vertex 34"
    assert b",34.0,34.0,0.175" in figure_csv(board.panels["gram"]["figure"])
    board = render(view, board.settings | {"vertex": "34"}, memory=memory)
    assert board.panels["spread"]["title"] == "Likeness to vertex 27"


def test_a_graph_of_5000_vertices_is_ordinary():
    memory, edges = {}, nx.random_labeled_tree(5000, seed=0).edges
    board = upload({"big.csv": "from,to\n" + "".join(f"v{a},v{b}\n" for a, b in edges)}, memory)
    board = render(view, board.settings, edits={"vertex:name": "v77"}, memory=memory)
    assert_presentable(board)
    assert board.panels["spread"]["title"] == "Likeness to vertex v77"
    assert "5,000 vertices, 4,999 edges" in board.panels["spread"]["caption"]
    assert board.panels["gram"]["figure"]["layout"]["xaxis"]["ticktext"][0] == "v77"
    assert b",v77,v77," in figure_csv(board.panels["gram"]["figure"])
    board = render(view, board.settings, edits={"vertex:name": "nobody"}, memory=memory)
    assert "None is called 'nobody'" in control(board, "vertex:name")["error"]


def test_a_large_graphs_sample_is_close_to_the_exact_one():
    graph, kernel = Graph(nx.to_numpy_array(nx.barabasi_albert_graph(200, 2, seed=0))), DiffusionKernel(2)
    assert sparse_sample(kernel, graph, 1) == pytest.approx(
        Spectrum(kernel(graph)).samples(1, 1)[0], abs=2e-3
    )


def test_300_labelled_graphs_of_100_vertices_open_with_an_affordable_kernel():
    rows = (
        f"g{g},c{g % 2},{v},{(v + 1) % 100},{'CNO'[v % (2 + g % 2) * (v > g % 7)]}\n"
        for g in range(300)
        for v in range(100)
    )
    board = upload({"all.csv": "graph,class,source,target,source_label\n" + "".join(rows)}, {})
    assert "embedding" in board.panels
    assert control(board, "kernel_family:pick")["value"] == "LabelEmissionKernel"


def test_a_link_restores_an_embedding_that_was_turned_to_follow_a_slider():
    def drawn(board):
        return board.panels["embedding"]["figure"]["layout"]["images"]

    board = render(view, {"view": "collection", "embedding": "pca"})
    for family in ("MarginalizedKernel", "LabelEmissionKernel", "GraphDiffusionKernel"):
        board = render(view, board.settings, edits={"kernel_family:pick": family}, memory=board.memory)
    assert "turn" in board.link
    assert drawn(render(view, board.link, from_link=True)) == drawn(board)
    assert drawn(render(view, board.link | {"turn": "0"}, from_link=True)) != drawn(board)


def test_the_csv_of_a_drawing_has_a_row_for_each_vertex_and_none_for_edges():
    board = render(view, {})
    drawing = next(panel.figure for panel in board.panels.values() if hasattr(panel, "figure"))
    rows = figure_csv(drawing).decode().splitlines()[1:]
    vertices = [row for row in rows if "vertex " in row]
    assert len(vertices) > 5 and len(rows) - len(vertices) <= 1  # the ring round the start

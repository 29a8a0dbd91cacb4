"""Files of graphs as people have them: the small ones in inputs/."""

from pathlib import Path

import pytest

from kernels import DiffusionKernel
from kernelscope.readers.graphs import resembles
from kernelscope.readers.graphs.files import GRAPHS
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_paths
from kernelscope.readers.tables import read_grid
from tests.support.graphs import edges_of

INPUTS = Path(__file__).parent / "inputs"
TRIANGLE, PATH = "ash-elm ash-oak elm-oak", "ash-elm elm-oak"


def read(*names, told=None):
    reading = Reading(told)
    (network,) = GRAPHS(from_paths(INPUTS / f"graph{name}" for name in names), reading)
    return network, reading


@pytest.mark.parametrize(
    ("name", "vertices", "edges"),
    [
        ("-adjacency-list.csv", 5, "ash-elm ash-fir ash-yew elm-fir elm-oak fir-oak oak-yew"),
        ("-default-for-all.graphml", 3, "a-b:2 b-c:5"),
        ("-graphtool.graphml", 3, "a-b"),
        ("-key-without-name.graphml", 3, "a-b:8 b-c"),
        ("-matrix-3x3.csv", 3, "1-2 1-3"),
        ("-matrix-market-as-txt.txt", 6, "1-2 1-4 1-6 2-3 3-4 4-5 5-6"),
        ("-mixed-direction.graphml", 3, "a-b b>c"),
        ("-nested.graphml", 4, "a-b b-c c-d"),
        ("-numpy-weights.edgelist", 3, "0-1:0.5 1-2:2"),
        ("-own-header.csv", 4, "Lyon-Nice Lyon-Paris Nice-Rome Paris-Rome"),
        ("-r-row-names.csv", 3, TRIANGLE),
        ("-snap-directed.txt", 4, "0>1 1>2 2>0 2>3"),
        ("-square-matrix.csv", 4, "ash-elm elm-oak fir-oak:2"),
        ("-time-as-weight.txt", 3, "1-2 2-3"),
        ("-two-mode-matrix.csv", 8, "ash-e3 ash-e4 ash-e5 e1-oak e2-elm e2-oak e3-elm"),
        ("-undeclared-key.graphml", 3, "a>b b>c"),
        ("-v1-v2-header.csv", 3, TRIANGLE),
        ("-value-weights.graphml", 3, "a-b:8 b-c:2"),
        ("-yed-no-arrows.graphml", 3, "Left-Right Left-Top Right-Top"),
        (".gexf", 3, PATH),
        (".gml", 3, PATH),
        (".mtx", 4, "1-2 2-3 3-4"),
        (".net", 3, PATH),
    ],
)
def test_each_file_gives_its_graph_without_a_question(name, vertices, edges):
    network, reading = read(name)
    assert (len(network.graph), edges_of(network)) == (vertices, edges)
    assert not reading.doubts


def test_numbered_vertices_keep_the_files_numbers():
    network, _ = read("-numbered.csv")
    at = network.vertex_names.index("34")
    assert DiffusionKernel(time=2)(network.graph.vertices)[at, at] == pytest.approx(0.1753, abs=5e-5)


def test_a_table_of_vertices_names_those_of_the_edges():
    network, _ = read("-pair-edges.csv", "-pair-nodes.csv")
    assert (network.vertex_names, edges_of(network)) == (("Oak", "Elm", "Ash"), "Ash-Elm Elm-Oak")


def test_blank_labels_are_no_labels():
    network, _ = read("-yed-blank-labels.graphml")
    assert not network.graph.has_labels
    assert network.vertex_names[:2] == ("Top", "n1")


@pytest.mark.parametrize(
    ("name", "told", "edges"),
    [
        ("-snap-directed.txt", {"directed": "0"}, "0-1 0-2 1-2 2-3"),
        ("-v1-v2-header.csv", {"header": "0"}, f"V1-V2 {TRIANGLE}"),
        ("-matrix-3x3.csv", {"layout": "edges", "role.column 3": "unused"}, "0-1"),
        ("-value-weights.graphml", {"role.value": "unused"}, "a-b b-c"),
        ("-undeclared-key.graphml", {"directed": "0"}, "a-b b-c"),
        ("-pair-edges.csv", {"role.Target": "source", "directed": "1"}, "b>a c>b"),
        (".gml", {"role.vertex.label": "unused"}, "0-1 1-2"),
    ],
)
def test_a_control_wins_over_the_guess(name, told, edges):
    assert edges_of(read(name, told=told)[0]) == edges


def test_only_the_tables_of_graphs_resemble_one():
    tables = [file for file in INPUTS.glob("*.[ct]s[v]") if file.name != "graph-pair-nodes.csv"]
    found = {file.name for file in tables if resembles(read_grid(file.read_bytes(), "It", Reading()))}
    assert found == {file.name for file in tables if file.name.startswith("graph")}

import io
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from kernelscope.errors import InputError
from kernelscope.readers.graphs.files import GRAPHS
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_paths, from_uploads
from tests.support.archives import zipped
from tests.support.graphs import edges_of

PATH = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
WEIGHTED = [[0, 0.5, 0], [0.5, 0, 2], [0, 2, 0]]
TU = {
    "S/S_A.txt": "1, 2\n2, 1\n2, 3\n3, 2\n4, 5\n",
    "S/S_graph_indicator.txt": "1\n1\n1\n2\n2\n3\n",
    "S/S_graph_labels.txt": "1\n-1\n1\n",
    "S/S_node_labels.txt": "0\n0\n1\n2\n0\n0\n",
    "S/S_edge_labels.txt": "7\n7\n8\n8\n7\n",
    "S/S_node_attributes.txt": "0.5, 0.1\n",
    "S/README.txt": "About this set",
}


def read_files(files, **options):
    reading = Reading(options)
    uploads = [(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    networks = GRAPHS(from_uploads(uploads), reading)
    said = " ".join(reading.notes)
    return SimpleNamespace(networks=networks, said=said, doubts=reading.doubts, skipped=reading.skipped)


def read(content, name="g.csv", **options):
    return read_files({name: content}, **options)


def only(content, name="g.csv", **options):
    reading = read(content, name, **options)
    assert not reading.skipped
    (network,) = reading.networks
    return network


def graphml(graph):
    return "\n".join(nx.generate_graphml(graph))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("source,target\na,b\nb,c\n", PATH),
        ("a,b\nb,c", PATH),
        ("a,b", [[0, 1], [1, 0]]),
        ("1 2\n2 1\nhub x\n1 2\n", [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]),
        ("# source target weight\na b 0.5\nb c 2\n", WEIGHTED),
        ("# a comment\n0 1\n1 2\n", PATH),
        ("# FromNodeId\tToNodeId\n1\t2\n2\t1\n2\t3\n3\t2\n", PATH),
        ("left,right\n1,2\n2,3\n1,2\n", PATH),
        ("person1,person2\nAnn,Bob\nBob,Cy\n", PATH),
        ("Gene A,Gene B\nTP53,MDM2\nMDM2,MDM4\n", PATH),
        ("host1,host2\nhost3,host4\n", [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]),
        ("0 1 {}\n1 2 {}\n", PATH),
        ("Zoë;Łukasz\r\nŁukasz;李\r\n".encode("utf-16"), PATH),
        ("a b 0.5\nb c 2\n", WEIGHTED),
        ("a b {'weight': 0.5}\nb c {'weight': 2, 'color': 'red'}\n", WEIGHTED),
        ("\ufeffMy graph\n\nWeight;From;To\n0,5;a;b\n2;b;c\n", WEIGHTED),
        ("source,target,weight\na,b,0.5\nb,c,\nb,c,1\n", WEIGHTED),
        ("source,target\na,b\nc,\n", [[0, 1, 0], [1, 0, 0], [0, 0, 0]]),
        ("source,target\nalone,\n", [[0]]),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", [[0, 1, 0], [0, 0, 1], [0, 1, 0]]),
        ("source,target,weight\na,b,1\nb,a,3\n", [[0, 1], [3, 0]]),
    ],
)
def test_edge_lists_as_people_save_them(content, expected):
    assert_array_equal(only(content).graph.adjacency, expected)


@pytest.mark.parametrize(
    ("content", "edges"),
    [
        ("source,target\nsource,a\na,target\n", "a-source a-target"),
        ("0 1 1\n", "0-1"),
        ("u,v\nv,w\n", "u-v v-w"),
        ("date,caller,callee\n2020-01-01,ann,bob\n2020-01-02,bob,cy\n", "ann-bob bob-cy"),
        ("id,a,b\n1,1,2\n2,2,3\n3,3,1\n4,1,4\n", "1-2 1-3 1-4 2-3"),
        ("a pp b\nb pp c\nc pd a\n", "a-b a-c b-c"),
        ("source,target\n1,2.0\n2,3.0\n3,\n", "1-2 2-3"),
        ("1 2 3\n2 3 1\n3 1 2\n", "1-2:3 1-3:2 2-3"),
        ("a b c\nb a c\nc a b\n", "a-b a-c b-c"),
        ("a,b,c\n0,2,0\n2,0,1\n0,1,0\n", "a-b:2 b-c"),
        (",0,1,2\n0,0,2,0\n1,0,0,1\n2,0,0,0\n", "0>1:2 1>2"),
        ('"a" "b" "c"\n"a" 0 1 0\n"b" 1 0 1\n"c" 0 1 0\n', "a-b b-c"),
        ("My matrix\n;c;b;a\na;0;0,5;0\nb;1;0;0,5\nc;0;1;0\n", "a-b:0.5 b-c"),
        ("c,b,a,\n0,2,0,a\n1,0,2,b\n0,1,0,c\n", "a-b:2 b-c"),
        (",a,b,c\na,,,\nb,2,,\nc,0,3,\n", "a-b:2 b-c:3"),
        (",a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4\n", "a-b b-c"),
        (",a,b\na,FALSE,TRUE\nb,TRUE,FALSE\n", "a-b"),
        (",p,q,r\nann,x,,x\nbob,,x,\n", "ann-p ann-r bob-q"),
        ('*Vertices 3\n1 "O\'Neil" 0.1 0.2\n*Arcs\n1 2 2\n*Edges\n2 3\n', "2-3 O'Neil>2:2"),
        ("*Vertices 3\n*Matrix\n0 1 0\n1 0 2\n0 2 0\n", "1-2 2-3:2"),
        (
            "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] edge [ source 2 target 1 ] ]",
            "1-2:2",
        ),
    ],
)
def test_the_layout_is_told_from_the_content(content, edges):
    reading = read(content)
    assert ([edges_of(network) for network in reading.networks], reading.doubts) == ([edges], [])


@pytest.mark.parametrize(
    ("content", "doubt", "told", "edges"),
    [
        ("Ann,Bob\nCyd,Dee\n", "may name the columns", {"header": "1"}, "Cyd-Dee"),
        ("Person,Friend\nAnn,Bob\n", "may be an edge", {"header": "0"}, "Ann-Bob Friend-Person"),
        ("1 2 3\n2 3\n3 1 2\n", "adjacency list", {"layout": "edges", "uneven": "keep"}, "1-2:3 1-3:2 2-3"),
        (
            "from,to,w\nTotal,BP,1\nBP,Eni,2\nEni,Q8,2\n",
            "Line 2",
            {"totals": "0"},
            "BP-Eni:2 BP-Total Eni-Q8:2",
        ),
    ],
)
def test_a_doubt_is_one_choice_away(content, doubt, told, edges):
    assert doubt in " ".join(read(content).doubts)
    settled = read(content, **told)
    assert (edges_of(settled.networks[0]), settled.doubts) == (edges, [])


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_gexf, nx.write_graphml, nx.write_pajek])
@pytest.mark.parametrize(("kind", "edges"), [(nx.Graph, "Zoë K-elm:2.5"), (nx.DiGraph, "Zoë K>elm:2.5")])
def test_what_networkx_writes_is_read_back(write, kind, edges):
    source, file = kind([("Zoë K", "elm", {"weight": 2.5})]), io.BytesIO()
    source.add_node("alone")
    write(source, file)
    network = only(file.getvalue(), "g.txt")
    assert (network.vertex_names, edges_of(network)) == (("Zoë K", "elm", "alone"), edges)


@pytest.mark.parametrize(
    ("names", "vertices", "edges"),
    [
        (("a.csv", "b.csv"), "name,group\nann,x\nbob,x\ncy,y\n", "from,to\nann,bob\nbob,cy\n"),
        (("nodes.csv", "links.csv"), "name,group\nann,x\nbob,x\ncy,y\n", "source,target\n0,1\n1,2\n"),
        (
            ("nodes.csv", "edges.csv"),
            "Label,Id,Type\nann,7,x\nbob,8,x\ncy,9,y\n",
            "Source,Target\n7,8\n8,9\n",
        ),
        (("mail-labels.txt", "mail.txt"), "ann x\nbob x\ncy y\n", "ann bob\nbob cy\n"),
    ],
)
def test_a_table_of_vertices_is_joined_to_its_edges(names, vertices, edges):
    (network,) = read_files(dict(zip(names, (vertices, edges), strict=True))).networks
    assert (edges_of(network), network.graph.labels) == ("ann-bob bob-cy", ("x", "x", "y"))


@pytest.mark.parametrize("source", [nx.complete_graph(8), nx.star_graph(5)], ids=["complete", "star"])
def test_an_adjacency_list_as_networkx_writes_it(source):
    file = io.BytesIO()
    nx.write_adjlist(source, file)
    assert only(file.getvalue(), "g.adjlist").edge_count == len(source.edges)


def test_a_star_beside_a_smaller_graph_is_no_table_of_vertices():
    assert len(read_files({"a.txt": "1 0\n2 0\n3 0\n4 0\n", "b.txt": "1 2\n2 3\n3 4\n"}).networks) == 2


def test_a_workbook_can_have_a_sheet_of_vertices_and_one_of_edges():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.DataFrame({"Id": [1, 2], "Label": ["Oak", "Elm"]}).to_excel(book, sheet_name="Nodes", index=False)
        pd.DataFrame({"Source": [1], "Target": [2]}).to_excel(book, sheet_name="Edges", index=False)
    assert edges_of(only(file.getvalue(), "g.xlsx")) == "Elm-Oak"


def test_an_unused_column_of_numbers_is_named_and_can_be_the_weight():
    content = "from,to,km\na,b,0.5\nb,c,2\n"
    assert "Not used, of the edges: 'km'" in read(content).said
    assert_array_equal(only(content, **{"role.km": "weight"}).graph.adjacency, WEIGHTED)


def test_names_that_differ_only_in_case_are_pointed_out():
    assert "'ADA' and 'Ada' are two vertices" in read("source,target\nAda,Bob\nBob,ADA\n").said


def test_an_edge_list_can_be_read_as_one_way():
    assert_array_equal(only("1 2\n2 3\n", directed="1").graph.adjacency, np.eye(3, k=1))


def test_one_table_can_hold_a_labelled_collection():
    rows = "graph,class,source,target,source_label,target_label,label\nx,acid,1,2,C,O,=\ny,base,1,2,C,N,-\n"
    x, y = read(rows).networks
    assert (x.name, x.group, x.graph.labels, x.graph.edge_labels[1, 0]) == ("x", "acid", ("C", "O"), "=")
    assert (y.name, y.group, y.graph.labels) == ("y", "base", ("C", "N"))


def test_an_ambiguous_weight_is_asked_about():
    content = "source;target;weight\na;b;1,500\nb;c;2,250\n"
    assert "1,500" in read(content).doubts[0]
    assert only(content, decimal=",").graph.adjacency[0, 1] == 1.5


def test_graphml_keeps_weights_labels_and_direction():
    source = nx.MultiDiGraph([("a", "b", {"weight": 2.0}), ("a", "b", {"weight": 1.0}), ("b", "c")])
    source.add_node("d")
    nx.set_node_attributes(source, dict(zip("abcd", "CCON", strict=True)), "element")
    network = only(graphml(source), "g.graphml")
    assert_array_equal(network.graph.adjacency, nx.to_numpy_array(source))
    assert network.graph.labels == tuple("CCON")


def test_graphml_labels_that_never_repeat_are_names():
    source = nx.path_graph(3)
    nx.set_node_attributes(source, dict(enumerate(["Ada", "Bob", "Cyd"])), "label")
    network = only(graphml(source), "g.graphml")
    assert network.vertex_names == ("Ada", "Bob", "Cyd")
    assert network.graph.labels[1] == "degree 2"


def test_graphml_without_a_namespace_and_with_two_graphs():
    graph = '<graph edgedefault="undirected"><node id="a"/></graph>'
    assert [len(n.graph) for n in read(f"<graphml>{graph}{graph}</graphml>", "g.xml").networks] == [1, 1]


def test_zipped_tu_set():
    reading = read(zipped(TU | {"__MACOSX/S/._S_A.txt": "x"}), "set.zip")
    path, arrow, dot = reading.networks
    assert not reading.skipped
    assert_array_equal(path.graph.adjacency, PATH)
    assert (path.graph.labels, path.graph.edge_labels[2, 1]) == (("0", "0", "1"), "8")
    assert (arrow.graph.directed, arrow.group, len(dot.graph)) == (True, "class -1", 1)


def test_folders_are_classes_and_a_bad_file_does_not_stop_the_rest():
    reading = read(
        zipped({"paths/a.txt": "1 2\n2 3", "rings/b.txt": "1 2\n2 3\n3 1", "c.png": "x"}), "all.zip"
    )
    assert [network.group for network in reading.networks] == ["paths", "rings"]
    assert [name for name, _ in reading.skipped] == ["all.zip/c.png"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("g.csv", "", "empty"),
        ("g.csv", "a\nb\nc\n", "two columns"),
        ("g.csv", "target,weight\na,1\nb,2\n", "two columns"),
        ("g.csv", "source,target,weight\na,b,1\nb,c,-2\n", "Line 3 has the weight '-2'"),
        ("g.csv", "source,target,weight\na,b,1\na,c,2\nb,c,heavy\n", "Line 4 has the weight 'heavy'"),
        ("g.txt", "".join(f"{i} {i + 1}\n" for i in range(10_000)), "10,001 vertices; the limit is 10,000"),
        ("g.graphml", "<graphml><graph>", "not well-formed"),
        ("g.graphml", '<!DOCTYPE g [<!ENTITY a "b">]><graphml>&a;</graphml>', "entities"),
        ("g.csv", ",a,b\na,0,1\nb,one,0\n", "Line 3 has 'one' for a number"),
        ("g.csv", "Id,Label\na,Oak\nb,Elm\n", "together with its table of edges"),
        ("g.gml", "graph [ node [ id 1 ]", "cannot be read as GML"),
        ("g.net", "*Vertices 999999999\n", "the limit is 10,000"),
        ("g.txt", "digraph G {\n  a -> b;\n  b -> c;\n}\n", "Graphviz DOT"),
        ("g.txt", "c a path\np edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"),
        ("g.txt", "DL n=3\nformat=edgelist1\ndata:\n1 2\n2 3\n", "UCINET DL"),
        ("g.txt", '{\n "nodes": [{"id": 1}, {"id": 2}],\n "links": []\n}', "JSON"),
        ("g.xml", "<html/>", "no GraphML graph"),
        ("g.zip", "not a zip", "not a ZIP"),
        ("g.zip", zipped({"big.txt": "0" * 32_000_000}), "the limit is 30 MB"),
        ("g.zip", zipped({"S_graph_indicator.txt": "1\n"}), "S_A.txt is missing"),
        (
            "g.zip",
            zipped({"S_A.txt": "1, 2\n", "S_graph_labels.txt": "1"}),
            "S_graph_indicator.txt is missing",
        ),
        ("g.zip", zipped(TU | {"S/S_A.txt": "1, 2\n2, x\n"}), "Line 2 of S_A.txt"),
        ("g.zip", zipped(TU | {"S/S_A.txt": "0, 1\n"}), "numbered from 1 to 6"),
        ("g.zip", zipped(TU | {"S/S_A.txt": "1, 6\n"}), "two vertices of one graph"),
        ("g.zip", zipped(TU | {"S/S_node_labels.txt": "1\n"}), "1 lines for 6 vertices"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_read_is_named_with_its_reason(name, content, reason):
    with pytest.raises(InputError, match=reason):
        read(content, name)


def test_mutag(test_data):
    networks = GRAPHS(from_paths([test_data / "graphs/MUTAG"]), Reading())
    assert len(networks) == 188
    assert sum(len(network.graph) for network in networks) == 3371
    assert sum(network.edge_count for network in networks) == 3721
    assert sum(network.group == "class 1" for network in networks) == 125


def test_the_two_sides_of_a_bipartite_list_are_kept_apart():
    rows = "1 1\n1 2\n2 2\n3 3\n3 1\n"
    (network,) = read(f"% bip unweighted\n{rows}", "out.bip").networks
    assert len(network.graph) == 6 and network.graph.adjacency.sum() == 10
    ratings = read(f"userId movieId\n{rows}")
    assert len(ratings.networks[0].graph) == 3 and "different kinds" in ratings.doubts[0]
    assert "movieId 2" in read(f"userId movieId\n{rows}", two_sides="1").networks[0].vertex_names


def test_a_first_line_that_counts_vertices_and_edges_is_no_edge():
    found = read("5 4\n1 2\n2 3\n3 4\n1 5\n", "g.txt")
    assert found.networks[0].graph.adjacency.sum() == 8 and found.doubts

"""Small molecules as labelled graphs: atoms other than hydrogen, joined by single or double bonds."""

import networkx as nx


def molecule(formula: str) -> nx.Graph:
    """From the plainest SMILES: one-letter atoms, = for a double bond, (branches) and ring digits."""
    graph = nx.Graph()
    trail: list[int] = [-1]  # the latest atom of each open branch
    rings: dict[str, int] = {}
    bond = "single"
    for sign in formula:
        if sign == "(":
            trail.append(trail[-1])
        elif sign == ")":
            trail.pop()
        elif sign == "=":
            bond = "double"
        elif sign.isdigit():
            if (other := rings.setdefault(sign, trail[-1])) != trail[-1]:
                graph.add_edge(other, trail[-1], label="single")
        else:
            atom = len(graph)
            graph.add_node(atom, label=sign)
            if atom:
                graph.add_edge(trail[-1], atom, label=bond)
            trail[-1], bond = atom, "single"
    return graph

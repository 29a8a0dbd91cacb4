"""A formula as MathML, which a browser typesets with no script and no font of ours."""

from functools import lru_cache
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element


@lru_cache(maxsize=256)
def math_tree(latex: str) -> Any:
    """Nested [tag, attributes, children...], so that no text can become markup. Unsound LaTeX stays text."""
    if not latex:
        return ""
    try:
        return _tree(convert_to_element(latex))
    except Exception:  # its errors have no common base
        return latex


def _tree(element: Element) -> list[Any]:
    raised = unescape("".join(element[-1].itertext())) if element.tag in ("msup", "msubsup") else ""
    if raised in ("′", "″"):  # without a font for mathematics, a prime is raised twice
        primed = ["mrow", {}, _tree(element[0]), ["mi", {}, raised]]
        return primed if element.tag == "msup" else ["msub", {}, primed, _tree(element[1])]
    attributes = {name: value for name, value in element.attrib.items() if name not in ("xmlns", "href")}
    return [element.tag, attributes, unescape(element.text or ""), *map(_tree, element)]

"""GEXF is read in its versions 1.1 to 1.3, with its times, its lists and its hierarchy."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from dlm4g.graph import Cell
from dlm4g.sources.networks import gephi
from dlm4g.sources.networks.elements import Dated, Edge, Node, Span, typed

UPKEEP = ("networkx_key",)  # attributes that a program adds for itself


def graphs(root: Element) -> Iterator[tuple[list[Node], list[Edge]]]:
    """Yield the nodes and edges of each graph of a file."""
    for graph in root.findall("graph"):
        of_nodes, of_edges = (_Attributes(graph, kind) for kind in ("node", "edge"))
        direction = graph.get("defaultedgetype", "undirected")  # the format's own default
        edges = [edge for element in graph.iter("edge") for edge in _edges(element, direction, of_edges)]
        yield list(_nodes(graph, "", of_nodes)), edges


class _Attributes:
    """These are the attributes that a graph declares for its nodes, or for its edges."""

    def __init__(self, graph: Element, kind: str) -> None:
        declared = graph.findall(f"attributes[@class='{kind}']/attribute")
        self.declared = {attribute.get("id", ""): attribute.attrib for attribute in declared}
        self.defaults = dict(self._value(one.get("id", ""), one.findtext("default", "")) for one in declared)

    def of(self, element: Element) -> tuple[dict[str, Any], list[Dated]]:
        """Return the values that an element always has, and those that it has for a time."""
        lasting, dated = dict(self.defaults), []
        for given in element.findall("attvalues/attvalue"):
            name, value = self._value(given.get("for", given.get("id", "")), given.get("value", ""))
            if spans := _spans(given):
                dated += [Dated(name, value, span) for span in spans if value]
                lasting.pop(name, None)
            else:
                lasting[name] = value
        return {name: value for name, value in lasting.items() if value and name not in UPKEEP}, dated

    def _value(self, id_: str, text: str) -> tuple[str, Any]:
        declared = self.declared.get(id_, {})
        name, type_ = declared.get("title", id_), declared.get("type", "")
        if not type_.startswith("list"):
            return name, typed(text, type_)
        items = gephi.items(text) if text.startswith("[") and text.endswith("]") else text.split("|")
        return name, [typed(item, type_.removeprefix("list")) for item in items if item.strip()]


def _nodes(holder: Element, parent: str, attributes: _Attributes) -> Iterator[Node]:
    for element in holder.findall("nodes/node"):
        id_, (properties, dated) = element.get("id", ""), attributes.of(element)
        caption = element.get("label", "").strip()
        node = Node(id_, id_, properties, (), caption if caption != id_ else "", spans=_spans(element), dated=dated)
        parents = [one.get("for", "") for one in element.findall("parents/parent")]
        yield from (node._replace(parent=key) for key in parents or [element.get("pid", parent)])
        yield from _nodes(element, id_, attributes)


def _edges(element: Element, direction: str, attributes: _Attributes) -> list[Edge]:
    """Return an edge, or two for a mutual one. Its relation is its `kind`, or else its `label` if that is in words."""
    start, end, (properties, dated) = element.get("source", ""), element.get("target", ""), attributes.of(element)
    kind, label = element.get("kind", "").strip(), element.get("label", "").strip()
    type_ = kind or (label if any(map(str.isalpha, label)) else "")
    own = {"label": Cell.of(label) if label != type_ else "", "weight": typed(element.get("weight", ""), "double")}
    properties |= {f"edge {name}" if name in properties else name: value for name, value in own.items() if value}
    direction = element.get("type", direction).lower()
    place = f"the edge from {start} to {end}"
    edge = Edge(place, start, end, properties, type_, direction != "undirected", _spans(element), dated)
    return [edge, edge.reversed()] if direction == "mutual" else [edge]


def _spans(element: Element) -> list[Span]:
    spells = [spell for child in element if child.tag in ("spells", "slices") for spell in child]
    found = list(map(_span, spells or [element]))
    for name in ("intervals", "timestamps"):
        if name in element.attrib:
            found += gephi.spans(element.attrib[name], are_moments=name == "timestamps")
    return list(filter(any, found))


def _span(timed: Element) -> Span:
    start, end = (timed.get(side, timed.get(f"{side}open", "")) for side in ("start", "end"))
    return Span(*(text and gephi.moment(text) for text in (start, end, timed.get("timestamp", ""))))

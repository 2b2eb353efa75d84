"""GraphML is read with its defaults and nested graphs, and with what yEd, Neo4j and TinkerPop add to it."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from dlm4g.errors import Dlm4gError
from dlm4g.sources import qualifying
from dlm4g.sources.columns import plain
from dlm4g.sources.networks import neo4j
from dlm4g.sources.networks.elements import Edge, Node, split_types, typed

# yEd draws these at the end of an edge to show a count or a kind, and not a direction.
NO_ARROWS = ("none", "crows_foot", "diamond", "white_diamond", "dash", "skewed_dash")


def graphs(root: Element) -> Iterator[tuple[list[Node], list[Edge]]]:
    """Yield the nodes and edges of each graph at the top of a file, with those of the graphs inside it."""
    if root.find(".//hyperedge") is not None:
        raise Dlm4gError(
            "it has a hyperedge, which cannot be said; make a node of it, with an edge to each of its ends"
        )
    for graph in root.findall("graph"):
        reader = _Reader(root)
        reader.add(graph, "", directed=True)
        yield reader.nodes, reader.edges


class _Reader:
    def __init__(self, root: Element) -> None:
        self.keys = {key.get("id", ""): key for key in root.findall("key")}
        self.defaults = {kind: self._defaults(kind) for kind in ("node", "edge")}
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []

    def add(self, graph: Element, parent: str, directed: bool) -> None:
        """Add a graph's nodes and edges. `directed` holds for edges of which the graph says nothing."""
        directed = {"directed": True, "undirected": False}.get(graph.get("edgedefault", "").lower(), directed)
        for element in graph:
            if element.tag == "node":
                self.nodes.append(self._node(element, parent))
            elif element.tag == "edge":
                self.edges += self._edges(element, directed)
            for inner in element.findall("graph"):
                self.add(inner, element.get("id", "") if element.tag == "node" else parent, directed)

    def _node(self, element: Element, parent: str) -> Node:
        id_, properties = element.get("id", ""), self._properties(element)
        labels = properties.pop("labelV", "") or element.get("labels", "")
        if str(properties.get("labels", "")).startswith(":"):  # Neo4j's
            labels = properties.pop("labels")
        return Node(id_, id_, properties, split_types(labels), _caption(element, "NodeLabel"), parent)

    def _edges(self, element: Element, directed: bool) -> list[Edge]:
        """Return an edge in the direction that its arrowheads show: none, one or both."""
        start, end, properties = element.get("source", ""), element.get("target", ""), self._properties(element)
        type_ = properties.pop("labelE", "") or element.get("label", "") or _caption(element, "EdgeLabel")
        if type_ and properties.get("label") == type_:
            del properties["label"]
        directed = {"true": True, "1": True, "false": False, "0": False}.get(element.get("directed", ""), directed)
        edge = Edge(f"the edge from {start} to {end}", start, end, properties, type_, directed)
        if (arrows := element.find("data//Arrows")) is None:
            return [edge]
        ways = {"target": edge._replace(directed=True), "source": edge.reversed()._replace(directed=True)}
        shown = [way for side, way in ways.items() if not arrows.get(side, "none").startswith(NO_ARROWS)]
        return shown or [edge._replace(directed=False)]

    def _defaults(self, kind: str) -> dict[str, Any]:
        """Return the values that every node or every edge has. Only an edge can be denied."""
        found = {}
        denials = f"{qualifying.NAMES['negated']} {qualifying.NAMES['affirmed']}".split()
        for id_, key in self.keys.items():
            name, value = self._value(id_, key.findtext("default", ""))
            if key.get("for", "all") == "all":
                applies = kind == "edge" or plain(name) not in denials
            else:
                applies = key.get("for") == kind
            if value and applies:
                found[name] = value
        return found

    def _properties(self, element: Element) -> dict[str, Any]:
        given = dict(self._value(data.get("key", ""), data.text or "") for data in element.findall("data"))
        return {name: value for name, value in (self.defaults[element.tag] | given).items() if value}

    def _value(self, id_: str, text: str) -> tuple[str, Any]:
        key = self.keys[id_].attrib if id_ in self.keys else {}
        name = key.get("attr.name", id_)
        if "attr.list" in key and (items := neo4j.array(text)) is not None:
            return name, [typed(item, key["attr.list"]) for item in items]
        return name, typed(text, key.get("attr.type", ""))


def _caption(element: Element, tag: str) -> str:
    """Return the text that yEd shows. A group has two looks, open and closed, of which one is active."""
    holders = element.findall("data")
    for looks in element.findall("data//Realizers"):
        holders = list(looks)[int(looks.get("active", "0")) :][:1]
    labels = [label for holder in holders for label in holder.iter(tag) if label.get("visible") != "false"]
    return " ".join(" ".join(label.text or "" for label in labels).split())

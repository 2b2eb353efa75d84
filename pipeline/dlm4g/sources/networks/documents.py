"""A property graph may come whole: as a networkx graph, as GraphML or GEXF, or as JSON with nodes and links."""

import re
import warnings
from collections.abc import Iterable
from io import BytesIO
from typing import IO, Any

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.console import note
from dlm4g.runtime.files import whole
from dlm4g.sources.cells import label
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import SOURCES, TARGETS, plain
from dlm4g.sources.found import Found
from dlm4g.sources.networks import network
from dlm4g.sources.networks.network import Edge, Node

NODE_LISTS, EDGE_LISTS = ("nodes", "vertices", "entities"), ("links", "edges", "relationships", "relations", "rels")


def of_networkx(graph: Any, name: str, choice: Choice) -> Found:
    """Read a networkx graph. A file's defaults for attributes, which networkx keeps apart, are filled in."""
    if not graph.is_directed() and graph.number_of_edges():
        note(f"warning: {name} is undirected, so an edge may be said from either end; a DiGraph keeps the direction")
    defaults = [graph.graph.get(key, {}) for key in ("node_default", "edge_default")]
    nodes = [Node(str(node), str(label(node)), _texts(defaults[0] | data)) for node, data in graph.nodes(data=True)]
    edges = [
        Edge(f"the edge from {start} to {end}", str(start), str(end), _texts(defaults[1] | data))
        for start, end, data in graph.edges(data=True)
    ]
    return network.graphs(nodes, edges, name, choice)


def _texts(attributes: dict[Any, Any]) -> dict[str, Any]:
    return {str(key): text for key, value in attributes.items() if (text := label(value)) != ""}


def xml(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read GraphML or GEXF. Every edge is taken as directed, since networkx would forget which end came first."""
    import networkx as nx

    data = whole(file, name, network.MAX_BYTES)
    data = re.sub(rb"""(edgedefault|defaultedgetype)\s*=\s*["']\w+["']""", rb'\1="directed"', data)
    data = re.sub(rb"""(<edge\b[^<>]*?)\s(?:directed|type)\s*=\s*["'](?:true|false|\w*directed)["']""", rb"\1", data)
    data = re.sub(rb"<graph(?![^<>]*edge(?:default|type))(?=[\s>])", rb'<graph edgedefault="directed"', data)
    try:
        with warnings.catch_warnings(action="ignore"):  # of ports, and of attributes without a type
            if b"<gexf" in data[:4096]:
                data = re.sub(rb"<graph(?![^<>]*defaultedgetype)(?=[\s>])", rb'<graph defaultedgetype="directed"', data)
                graph = nx.read_gexf(BytesIO(data))
            else:
                graph = nx.read_graphml(BytesIO(data), force_multigraph=True)
    except (nx.NetworkXError, SyntaxError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Dlm4gError(f"{name}: not valid GraphML or GEXF ({first_line(error)})") from None
    stated = len(re.findall(rb"<edge\s", re.sub(rb"(?s)<!--.*?-->", b"", data)))
    if stated > graph.number_of_edges():
        lost = f"{stated - graph.number_of_edges():,} of its edges"
        raise Dlm4gError(f"{name}: {lost} would be lost, being in a nested or a second graph, or sharing an id")
    return of_networkx(graph, name, choice)


def lists(value: Any) -> tuple[list[Any], list[Any]] | None:
    """Return the nodes and the edges of a JSON object that has both, perhaps under `graph` or `elements`."""
    if not isinstance(value, dict):
        return None
    fields = {plain(key): item for key, item in value.items()}
    nodes, edges = ([fields[k] for k in keys if isinstance(fields.get(k), list)] for keys in (NODE_LISTS, EDGE_LISTS))
    if nodes and edges and all(_has_ends(edge) for edge in edges[0][:1]):
        return nodes[0], edges[0]
    return next(filter(None, (lists(fields.get(key)) for key in ("graph", "elements"))), None)


def _has_ends(edge: Any) -> bool:
    return None not in _end_keys(_flat(edge))


def is_element(value: Any) -> bool:
    """Say whether a JSON object is a line of Neo4j's export, which is a node or a relationship."""
    return isinstance(value, dict) and value.get("type") in ("node", "relationship") and "id" in value


def of_elements(elements: Iterable[dict[str, Any]], name: str, choice: Choice) -> Found:
    """Read Neo4j's JSON lines."""
    found: dict[bool, list[Any]] = {True: [], False: []}
    for number, element in enumerate(elements, 1):
        found[element.pop("type", "") == "node"].append(element)
        network.check_count(number, name)
    return of_lists(found[True], found[False], name, choice)


def of_lists(listed_nodes: list[Any], listed_edges: list[Any], name: str, choice: Choice) -> Found:
    """Read node-link JSON. Its edges name their ends by id or, if none does, by name or by position."""
    nodes, edges = [], []
    for number, attributes in enumerate(map(_flat, listed_nodes)):
        key = next((key for known in ("id", "key") for key in attributes if plain(key) == known), "")
        id_ = str(attributes.pop(key) if key else attributes.get("name", number)).strip()
        nodes.append(Node(id_, id_, attributes))
    for number, attributes in enumerate(map(_flat, listed_edges), 1):
        ends = (attributes.pop(key or "", "") for key in _end_keys(attributes))
        start, end = (str(end.get("id", end.get("name")) if isinstance(end, dict) else end).strip() for end in ends)
        edges.append(Edge(f"edge {number}", start, end, attributes))
    used = {end for edge in edges for end in edge[1:3]}
    keyings = [
        [node.key for node in nodes],
        [str(node.attributes.get("name", node.key)) for node in nodes],
        list(map(str, range(len(nodes)))),
    ]
    keys = next((keys for keys in keyings if not used.isdisjoint(keys)), keyings[0])
    return network.graphs([node._replace(key=key) for node, key in zip(nodes, keys, strict=True)], edges, name, choice)


def _end_keys(attributes: dict[str, Any]) -> list[str | None]:
    keys = {plain(key): key for key in attributes}
    known = (f"{SOURCES} start outv".split(), f"{TARGETS} end inv".split())
    return [next((keys[name] for name in names if name in keys), None) for names in known]


def _flat(element: Any) -> dict[str, Any]:
    """Return a node's or an edge's attributes, with those that it keeps under a key such as `properties`."""
    if not isinstance(element, dict):
        return {"id": label(element)}
    nested = [key for key in ("data", "properties", "attributes", "metadata") if isinstance(element.get(key), dict)]
    flat = {key: value for key, value in element.items() if key not in nested}
    for holder in nested:
        flat |= {f"{holder} {key}" if key in flat else key: value for key, value in element[holder].items()}
    return _texts(flat)

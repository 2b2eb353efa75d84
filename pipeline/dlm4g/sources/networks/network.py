"""A property graph becomes facts: its nodes go by their names, and their properties and edges are said."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_TRIPLES, look
from dlm4g.labels.names import relation_name
from dlm4g.runtime.console import note
from dlm4g.sources import qualifying
from dlm4g.sources.choice import Choice, option
from dlm4g.sources.columns import plain, roles
from dlm4g.sources.facts import Fact
from dlm4g.sources.found import Found
from dlm4g.sources.properties import Properties
from dlm4g.sources.tables.layout import are_directions, is_opaque
from dlm4g.sources.tables.naming import NAMES
from dlm4g.sources.tables.table import TOP, Layout

MAX_BYTES = 50_000_000  # of a file that is one property graph
MAX_ELEMENTS = 500_000  # nodes and edges, which are all held in memory
MAX_ATTRIBUTES = 1_000  # of the edges
LINK = "is linked to"
TYPES = (":label", "_labels", "labels", "labelv", "~label")
# Many of these belong to one whole, so the edges themselves show at which end the whole is.
PARTS = ("member", "part", "employee", "resident", "citizen", "student", "subsidiary", "branch")
DRAWING = frozenset(
    ("x", "y", "z", "fx", "fy", "r", "g", "b", "size", "color", "shape", "shapetype", "viz", "position")
)


class Node(NamedTuple):
    key: str  # what edges call it
    id: str
    attributes: dict[str, Any]


class Edge(NamedTuple):
    place: str
    start: str
    end: str
    attributes: dict[str, Any]


def check_count(elements: int, name: str) -> None:
    if elements > MAX_ELEMENTS:
        raise Dlm4gError(f"{name} has too many nodes and edges; the limit is {MAX_ELEMENTS:,}")


def graphs(nodes: Sequence[Node], edges: Sequence[Edge], name: str, choice: Choice) -> Found:
    """Make one graph of all the facts or, if they are too many for one, a graph for each subject."""
    check_count(len(nodes) + len(edges), name)
    attributes = list(dict.fromkeys(key for node in nodes for key in node.attributes))
    naming, types = _naming(nodes, attributes, name, choice)
    names = _names(nodes, naming, name)
    skipped = {plain(column) for role, column in choice.pairs if role == "skip"}
    drawn = {"x", "y"} <= set(map(plain, attributes)) or "viz" in attributes
    unsaid = [key for key in attributes if plain(key) in skipped or (drawn and plain(key) in DRAWING)]
    if nodes and all(node.attributes.get("index") == str(number) for number, node in enumerate(nodes)):
        unsaid.append("index")  # D3 numbers the nodes
    layout = _edge_layout(edges, name, choice, attributes)
    _describe(name, naming, layout, unsaid, edges)
    edges = _toward_wholes(edges, layout, name)
    properties, by_head = Properties(), defaultdict[str, list[Any]](list)
    for node in nodes:
        for fact in _node_facts(node, names[node.key], naming, types, unsaid, properties):
            by_head[fact.head].append(fact.triple())
    properties.close(name)
    for edge in edges:
        try:
            if unknown := [end for end in (edge.start, edge.end) if end not in names]:
                raise Dlm4gError(f"the edge names a node that is not among the nodes; its id is {unknown[0][:80]!r}")
            fields = layout.triple_fields([*map(edge.attributes.get, layout.header[:-2]), *map(names.get, edge[1:3])])
            by_head[fields["head"]].append((fields["head"], fields["relation"], fields["tail"]))
        except Dlm4gError as error:
            yield edge.place, error
    if bare := set(names.values()).difference(by_head, (triple[2] for said in by_head.values() for triple in said)):
        note(f"{name}: passed over {len(bare):,} nodes that have no edge and no property, such as {min(bare)}")
    if sum(map(len, by_head.values())) > MAX_TRIPLES:
        note(f"{name} has more than {MAX_TRIPLES:,} facts, so each of its {len(by_head):,} subjects is a graph")
        yield from ((f"node {head}", {"id": head, "triples": triples}) for head, triples in by_head.items())
    elif by_head:
        yield "its graph", {"triples": [triple for triples in by_head.values() for triple in triples]}


def _naming(nodes: Sequence[Node], attributes: list[str], name: str, choice: Choice) -> tuple[list[str], list[str]]:
    """Return the attributes that may name a node, the likeliest first, and those that give its type.

    `label` is a name in Gephi and a type in most other programs, where many nodes share one.
    """
    types = [key for key in attributes if key.lower() in TYPES]
    for key in attributes:
        if plain(key) == "label" and key not in types:
            labels = [str(node.attributes[key]) for node in nodes if node.attributes.get(key)]
            types += [key] * (2 * len(set(labels)) <= len(labels) and len(labels) > 2)
    if chosen := dict(choice.pairs).get("name"):
        if not (naming := [key for key in attributes if plain(key) == plain(chosen)]) and plain(chosen) != "id":
            raise Dlm4gError(f"{name}: --columns names {chosen}, but the nodes have id, {', '.join(attributes)[:300]}")
        return naming, types
    free = [key for key in attributes if key not in types]
    naming = [key for known in (*NAMES, "label", "title") for key in free if plain(key) == known]
    if all(is_opaque(node.id) for node in nodes):
        naming += [key for key in free if key not in naming and plain(key).endswith(("name", "title"))]
        if not naming and (candidates := [key for key in free if _could_name(nodes, key)]):
            options = " or ".join(option({"name": 0}, [key]) for key in (*candidates[:4], "id"))
            raise Dlm4gError(f"{name}: it is not clear which attribute names the nodes; give {options}")
    return naming, types


def _could_name(nodes: Sequence[Node], key: str) -> bool:
    """Say whether an attribute holds words that differ between most of the first nodes."""
    values = (node.attributes.get(key) for node in nodes[:TOP])
    return 2 * len({value for value in values if _is_worded(value)}) > len(nodes[:TOP])


def _naming_key(node: Node, naming: Sequence[str]) -> str | None:
    return next((key for key in naming if isinstance(text := node.attributes.get(key), str) and text.strip()), None)


def _names(nodes: Sequence[Node], naming: Sequence[str], name: str) -> dict[str, str]:
    """Name each node. Two that share a name stay two, with their ids in brackets."""
    names, unnamed = dict[str, str](), []
    for node in nodes:
        key = _naming_key(node, naming)
        given = look(node.attributes[key] if key else node.id)
        if names.setdefault(node.key, given) != given:
            raise Dlm4gError(f"{name}: two nodes have the id {node.id}: {names[node.key]} and {given}")
        if not key and is_opaque(given):
            unnamed.append(given)
    if unnamed:
        advice = "if an attribute names them, give --columns name=ATTRIBUTE"
        note(
            f"warning: {name}: {len(unnamed):,} nodes have no name and go by their ids, such as {unnamed[0]}; {advice}"
        )
    uses = Counter(names.values())
    return {key: f"{given} ({key})" if uses[given] > 1 else given for key, given in names.items()}


def _node_facts(
    node: Node, head: str, naming: Sequence[str], types: Sequence[str], unsaid: Sequence[str], properties: Properties
) -> Iterator[Fact]:
    named_by = _naming_key(node, naming)
    for key, value in node.attributes.items():
        if key in unsaid or key == named_by or (key in naming and value in (head, node.id)):
            continue
        if plain(key) == "type" and any(value == node.attributes.get(kind) for kind in types if kind not in unsaid):
            continue  # it repeats the node's label
        if key in types and not isinstance(value, dict):
            kinds = value if isinstance(value, list) else str(value).replace(";", ":").split(":")
            yield from properties.facts(head, "is a", [relation_name(str(kind)) for kind in kinds])
        else:
            yield from properties.facts(head, key, value)


def _edge_layout(edges: Sequence[Edge], name: str, choice: Choice, of_nodes: Sequence[str]) -> Layout:
    """Lay out the edges as a table of their attributes, followed by their two ends."""
    header = list(dict.fromkeys(key for edge in edges for key in edge.attributes))
    if len(header) > MAX_ATTRIBUTES:
        raise Dlm4gError(f"{name}: its edges have too many attributes; the limit is {MAX_ATTRIBUTES:,}")
    sample = [[edge.attributes[key] for edge in edges[:TOP] if edge.attributes.get(key)] for key in header]
    if choice.roles & {"head", "tail"}:
        raise Dlm4gError(f"{name} is a property graph, so --columns takes name= and relation=, not head= or tail=")
    only_of_nodes = set(map(plain, of_nodes)).difference(map(plain, header))
    pairs = [(r, c) for r, c in choice.pairs if r != "name" and not (r == "skip" and plain(c) in only_of_nodes)]
    try:
        chosen, skipped = Choice(tuple(pairs)).located(header)
    except Dlm4gError as error:
        raise Dlm4gError(f"{name}: {error}") from None
    directions = {n for n, key in enumerate(header) if plain(key) == "type" and are_directions(sample[n])}
    worded = [key * (n not in skipped | directions and any(map(_is_worded, sample[n]))) for n, key in enumerate(header)]
    found = {role: n for role, n in roles(worded).items() if role == "relation"}
    if not found and (named := [n for n, key in enumerate(worded) if plain(key) in ("name", "kind")]):
        found["relation"] = named[0]
    found |= chosen
    found = qualifying.qualifier_roles(header, sample, {*found.values(), *skipped}) | found
    ends = {"head": len(header), "tail": len(header) + 1}
    return Layout([*header, "start", "end"], found | ends, skipped, choice.link or LINK)


def _toward_wholes(edges: Sequence[Edge], layout: Layout, name: str) -> Sequence[Edge]:
    """Read `member` as "member of" where its edges lead from many nodes to few, as from clubs to their league."""
    if "relation" not in layout.roles:
        return edges
    key, by_relation = layout.header[layout.roles["relation"]], defaultdict[str, list[Edge]](list)
    for edge in edges:
        by_relation[str(edge.attributes.get(key)).lower()].append(edge)
    turned = [part for part in PARTS if _converge(by_relation[part])]
    for part in turned:
        note(f'{name}: the edges named {part} lead from many nodes to few, so they are read as "{part} of"')
    return [
        edge._replace(attributes=edge.attributes | {key: f"{part} of"})
        if (part := str(edge.attributes.get(key)).lower()) in turned
        else edge
        for edge in edges
    ]


def _converge(edges: Sequence[Edge]) -> bool:
    """Say whether edges start at more than twice as many nodes as they end at."""
    return len({edge.start for edge in edges}) > 2 * len({edge.end for edge in edges})


def _is_worded(cell: Any) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell))


def _describe(name: str, naming: Sequence[str], layout: Layout, unsaid: Sequence[str], edges: Sequence[Edge]) -> None:
    said = [f"read as a property graph whose nodes go by their {' or '.join(naming) or 'ids'}"]
    roles = {role: layout.header[number] for role, number in layout.roles.items() if role not in ("head", "tail")}
    said += [f"an edge's {role} is its {key}" for role, key in roles.items()]
    if layout.link == LINK and (count := sum(not edge.attributes.get(roles.get("relation", "")) for edge in edges)):
        advice = "give --columns relation=ATTRIBUTE or --columns link=WORDS"
        said.append(f'{count:,} edges have no relation, so they are said as "{LINK}" ({advice})')
    said += [f"passed over the nodes' {', '.join(unsaid)}"] * bool(unsaid)
    said += [f"passed over the edges' {layout.named(layout.unused)}"] * bool(layout.unused)
    note(f"{name}: {'; '.join(said)}")

"""A property graph becomes facts: its nodes go by their names, and their properties and edges are said."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_TRIPLES, Cell, look
from dlm4g.runtime.console import note
from dlm4g.sources.choice import Choice, option
from dlm4g.sources.columns import plain
from dlm4g.sources.facts import LONGEST_REMARK, Fact, when
from dlm4g.sources.found import Found
from dlm4g.sources.labels.names import relation_name
from dlm4g.sources.networks.elements import Edge, Node, check_count, split_types
from dlm4g.sources.networks.relations import Relations, is_worded, property_names
from dlm4g.sources.properties import Properties
from dlm4g.sources.qualifying import LINK
from dlm4g.sources.tables.layout import is_opaque
from dlm4g.sources.tables.naming import NAMES
from dlm4g.sources.tables.table import TOP

# Where the nodes have positions, these say how the graph is drawn.
DRAWING = frozenset(
    ("x", "y", "z", "fx", "fy", "vx", "vy", "r", "g", "b", "size", "color", "shape", "shapetype", "style", "viz")
)
# An edge with such a name is drawn from the whole by some people, and from the part by others.
PARTS = ("member", "part", "employee", "resident", "citizen", "student", "subsidiary", "branch")
CYTOSCAPE = frozenset(("suid", "selected", "sharedname", "sharedinteraction"))
VIS_JS = frozenset(("arrows", "dashes", "smooth"))


def graphs(nodes: Sequence[Node], edges: Sequence[Edge], name: str, choice: Choice) -> Found:
    """Make one graph of all the facts or, if they are too many for one, a graph for each subject."""
    check_count(len(nodes) + len(edges), name)
    attributes = list(dict.fromkeys(k for node in nodes for k in (*node.properties, *(d.name for d in node.dated))))
    skipped = {plain(column) for role, column in choice.pairs if role == "skip"}
    drawing = _drawing(nodes, attributes)
    unsaid = [key for key in attributes if plain(key) in skipped | drawing]
    naming, types = _naming(nodes, [key for key in attributes if key not in unsaid], name, choice)
    if "name" in choice.roles:
        nodes = [node._replace(caption="") for node in nodes]
    names = _names(nodes, naming, name)
    relations = _relations(edges, name, choice, attributes, drawing | VIS_JS)
    properties, by_head = Properties(), defaultdict[str, list[Any]](list)
    for node in nodes:
        for fact in _node_facts(node, names, naming, types, unsaid, properties):
            by_head[fact.head].append(fact.triple())
    for edge in edges:
        try:
            if unknown := [end for end in (edge.start, edge.end) if end not in names]:
                raise Dlm4gError(f"the edge names a node that is not among the nodes; its id is {unknown[0][:80]!r}")
            for fact in relations.facts(edge, names[edge.start], names[edge.end]):
                by_head[fact.head].append(fact.triple())
        except Dlm4gError as error:
            yield edge.place, error
    _describe(name, ["label", *naming] if any(node.caption for node in nodes) else naming, relations, unsaid)
    _warn_of_parts(edges, relations, name)
    properties.close(name)
    if bare := set(names.values()).difference(by_head, (triple[2] for said in by_head.values() for triple in said)):
        note(f"{name}: passed over {len(bare):,} nodes that have no edge and no property, such as {min(bare)}")
    if sum(map(len, by_head.values())) > MAX_TRIPLES:
        note(f"{name} has more than {MAX_TRIPLES:,} facts, so each of its {len(by_head):,} subjects is a graph")
        yield from ((f"node {head}", {"id": head, "triples": triples}) for head, triples in by_head.items())
    elif by_head:
        yield "its graph", {"triples": [triple for triples in by_head.values() for triple in triples]}


def _drawing(nodes: Sequence[Node], attributes: Sequence[str]) -> set[str]:
    """Return the plain names of the properties that a drawing program added."""
    keys, found = set(map(plain, attributes)), set[str]()
    if {"x", "y"} <= keys or "viz" in keys or any(isinstance(n.properties.get("position"), dict) for n in nodes):
        found |= DRAWING | {"position"}
    if "suid" in keys:
        found |= CYTOSCAPE
    if nodes and all(node.properties.get("index") == str(number) for number, node in enumerate(nodes)):
        found.add("index")  # D3 numbers the nodes
    return found


def _naming(nodes: Sequence[Node], attributes: list[str], name: str, choice: Choice) -> tuple[list[str], list[str]]:
    """Return the attributes that may name a node, the likeliest first, and those that give its type.

    `label` is a name in Gephi and a type in most other programs, where many nodes share one.
    """
    types = []
    for key in attributes if not any(node.types for node in nodes) else ():
        labels = (
            [str(node.properties[key]) for node in nodes if key in node.properties] if plain(key) == "label" else []
        )
        if plain(key) == "labels" or (2 * len(set(labels)) <= len(labels) and len(labels) > 2):
            types.append(key)
    if chosen := dict(choice.pairs).get("name"):
        if not (naming := [key for key in attributes if plain(key) == plain(chosen)]) and plain(chosen) != "id":
            raise Dlm4gError(f"{name}: --columns names {chosen}, but the nodes have id, {', '.join(attributes)[:300]}")
        return naming, types
    free = [key for key in attributes if key not in types]
    naming = [key for known in (*NAMES, "label", "lbl", "title") for key in free if plain(key) == known]
    if all(is_opaque(node.id) and not node.caption for node in nodes):
        naming += [key for key in free if key not in naming and plain(key).endswith(("name", "title"))]
        naming = naming or [key for key in free if plain(key) == "text"]
        if not naming and (candidates := [key for key in free if _could_name(nodes, key)]):
            options = " or ".join(option({"name": 0}, [key]) for key in (*candidates[:4], "id"))
            raise Dlm4gError(f"{name}: it is not clear which attribute names the nodes; give {options}")
    return naming, types


def _could_name(nodes: Sequence[Node], key: str) -> bool:
    """Say whether an attribute holds words that differ between most of the first nodes."""
    values = (node.properties.get(key) for node in nodes[:TOP])
    return 2 * len({value for value in values if is_worded(value)}) > len(nodes[:TOP])


def _given_name(node: Node, naming: Sequence[str]) -> str:
    """Return the name that a node's format or its properties give it, or nothing."""
    texts = (node.caption, *map(node.properties.get, naming))
    return next((look(text) for text in texts if isinstance(text, str) and text.strip()), "")


def _names(nodes: Sequence[Node], naming: Sequence[str], name: str) -> dict[str, Cell]:
    """Name each node. Two that share a name stay two, with their ids in brackets."""
    names, unnamed = dict[str, str](), []
    for node in nodes:
        if not (given := _given_name(node, naming)) and is_opaque(given := look(node.id)):
            kinds = node.types[:1] or (["Node"] if given.isdecimal() else [])
            given = " ".join([*kinds, given])  # alone, an id would pass for a value: "the phone number 2"
            unnamed.append(given)
        if names.setdefault(node.key, given) != given:
            raise Dlm4gError(f"{name}: two nodes have the id {node.id}: {names[node.key]} and {given}")
    if unnamed:
        advice = "if an attribute names them, give --columns name=ATTRIBUTE"
        note(
            f"warning: {name}: {len(unnamed):,} nodes have no name and go by their ids, such as {unnamed[0]}; {advice}"
        )
    uses = Counter(names.values())
    return {key: Cell.of(f"{given} ({key})" if uses[given] > 1 else given, "node") for key, given in names.items()}


def _node_facts(
    node: Node,
    names: dict[str, Cell],
    naming: Collection[str],
    types: Collection[str],
    unsaid: Collection[str],
    properties: Properties,
) -> Iterator[Fact]:
    head, said = names[node.key], {key: value for key, value in node.properties.items() if key not in unsaid}
    kinds = [*node.types, *(kind for key in types if key in said for kind in split_types(said.pop(key)))]
    yield from (Fact(head, "is a", relation_name(kind)) for kind in kinds)
    own_names = (_given_name(node, list(naming)), node.id)
    for key, value in said.items():
        is_name = (key in naming or key == "caption") and isinstance(value, str) and look(value) in own_names
        if not is_name and not (plain(key) == "type" and value in kinds):
            yield from properties.facts(head, key, value)
    for key, value, span in node.dated:
        if key not in unsaid:
            yield from (fact._replace(**span._asdict()) for fact in properties.facts(head, key, value))
    yield from (Fact(head, "time span", Cell.of(when(*span).removeprefix("as of "), "text")) for span in node.spans)
    if node.parent in names:
        yield Fact(head, "part of", names[node.parent])


def _relations(
    edges: Sequence[Edge], name: str, choice: Choice, of_nodes: Sequence[str], drawing: Collection[str]
) -> Relations:
    """Apply to the edges those of the user's choices that are not about the nodes alone."""
    if choice.roles & {"head", "tail"}:
        raise Dlm4gError(f"{name} is a property graph, so --columns takes name= and relation=, not head= or tail=")
    only_of_nodes = set(map(plain, of_nodes)).difference(map(plain, property_names(edges)))
    pairs = [(r, c) for r, c in choice.pairs if r != "name" and not (r == "skip" and plain(c) in only_of_nodes)]
    try:
        return Relations(edges, choice._replace(pairs=tuple(pairs)), drawing)
    except Dlm4gError as error:
        raise Dlm4gError(f"{name}: {error}") from None


def _warn_of_parts(edges: Sequence[Edge], relations: Relations, name: str) -> None:
    """Warn of edges such as `member` that lead from many nodes to few, since "member of" may be meant."""
    for relation in (relation for relation in relations.roles if relation.lower() in PARTS):
        alike = [edge for edge in edges if edge.directed and relations.relation(edge) == relation]
        if len({edge.start for edge in alike}) > 2 * len({edge.end for edge in alike}):
            part = relation.lower()
            advice = f'if its start is the {part}, give --phrases a file with {relation}: "{{s}} is a {part} of {{o}}"'
            note(f"warning: {name}: each edge named {relation} is read as leading to the {part}; {advice}")


def _describe(name: str, naming: Sequence[str], relations: Relations, unsaid: Sequence[str]) -> None:
    said = [f"read as a property graph whose nodes go by their {' or '.join(dict.fromkeys(naming)) or 'ids'}"]
    if relations.key:
        said.append(f"an edge's relation is its {relations.key}")
    roles = (pair for found in relations.roles.values() for pair in found.items())
    said += [f"an edge's {role} is its {key}" for role, key in dict.fromkeys(roles)]
    if relations.link == LINK and relations.unnamed:
        advice = "give --columns relation=ATTRIBUTE or --columns link=WORDS"
        said.append(f'{relations.unnamed:,} edges have no relation, so they are said as "{LINK}" ({advice})')
    if unsaid:
        said.append(f"passed over the nodes' {', '.join(unsaid)}")
    if relations.unsaid:
        said.append(f"passed over the edges' {', '.join(relations.unsaid)}")
    if relations.too_long:
        count, where = relations.too_long.total(), ", ".join(relations.too_long)[:200]
        said.append(
            f"passed over {count:,} values of edges that have more than {LONGEST_REMARK} characters, under {where}"
        )
    note(f"{name}: {'; '.join(said)}")

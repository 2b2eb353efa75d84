"""An edge becomes a fact: its type is the relation, and its properties qualify it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.sources import qualifying
from dlm4g.sources.choice import QUALIFIERS, Choice
from dlm4g.sources.columns import RELATIONS, is_one_of, plain
from dlm4g.sources.facts import LONGEST_REMARK, Fact, when
from dlm4g.sources.networks.elements import Edge, Span
from dlm4g.sources.qualifying import LINK, REMARK
from dlm4g.sources.tables.table import TOP

MAX_PROPERTIES = 1_000  # different ones, of all the edges
TYPE_NAMES = ("type", "label", "kind")  # by which --columns may name the type that a format gives an edge


def relation_key(properties: Sequence[Mapping[str, Any]]) -> str:
    """Return the property that is likeliest to hold the relation of edges that have these, or nothing."""
    for key in _likeliest(tuple(dict.fromkeys(key for one in properties for key in one))):
        values = [one[key] for one in properties if key in one]
        if any(map(is_worded, values)) and not (plain(key) == "type" and qualifying.are_directions(values)):
            return key
    return ""


@lru_cache(maxsize=1_000)
def _likeliest(keys: tuple[str, ...]) -> list[str]:
    return [key for known in (*RELATIONS.split(), "name", "kind", "key") for key in keys if is_one_of(key, known)]


def is_worded(value: Any) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def is_colour(value: Any) -> bool:
    """Say whether a value is a colour as a drawing program codes it."""
    return isinstance(value, str) and bool(re.fullmatch(r"#(?:[\da-fA-F]{3}){1,2}|rgba?\([\d\s.,]+\)", value))


class Relations:
    """This says the edges of one graph. `unsaid` holds the properties that it passes over."""

    def __init__(self, edges: Sequence[Edge], choice: Choice, drawing: Collection[str]) -> None:
        """`drawing` holds the plain names of the properties that only say how the graph is drawn."""
        header = property_names(edges)
        if len(header) > MAX_PROPERTIES:
            raise Dlm4gError(f"its edges have too many attributes; the limit is {MAX_PROPERTIES:,}")
        relation = plain(dict(choice.pairs).get("relation", ""))
        if relation in TYPE_NAMES and relation not in map(plain, header) and any(edge.type for edge in edges):
            choice = choice._replace(pairs=tuple(pair for pair in choice.pairs if pair[0] != "relation"))
        chosen, skipped = choice.located(header)
        self.chosen = {role: header[number] for role, number in chosen.items()}
        self.link, self.too_long = choice.link or LINK, Counter[str]()
        self.unsaid = [key for n, key in enumerate(header) if n not in skipped and _is_upkeep(key, edges, drawing)]
        self.left_out = {header[number] for number in skipped}.union(self.unsaid).difference(self.chosen.values())
        types = {key: [edge.properties.get(key) for edge in edges[:TOP]] for key in header if plain(key) == "type"}
        self.direction = next((key for key, values in types.items() if qualifying.are_directions(values)), None)
        untyped = [self._properties(edge, self.chosen.values()) for edge in edges if not edge.type]
        self.key = self.chosen.get("relation") or relation_key(untyped)
        by_relation = defaultdict[str, list[Edge]](list)
        for edge in edges:
            by_relation[self.relation(edge)].append(edge)
        self.unnamed = len(by_relation.get("", ()))
        self.roles = {relation: self._roles(alike) for relation, alike in by_relation.items()}

    def relation(self, edge: Edge) -> str:
        """Return an edge's type. A property stands in for it only if it has none, or if the user chose so."""
        given = qualifying.spelled(edge.properties.get(self.key))
        return (given or edge.type) if "relation" in self.chosen else (edge.type or given)

    def facts(self, edge: Edge, head: str, tail: str) -> Iterator[Fact]:
        """Yield an edge's fact, once for each span of time in which it held."""
        relation = self.relation(edge)
        roles, properties = self.roles[relation], self._properties(edge)
        if qualifying.spelled(properties.get(self.key)) == relation:
            properties.pop(self.key, None)
        if str(properties.get("name")).startswith(f"{head} ({relation}) "):  # Cytoscape names an edge by its fact
            del properties["name"]
        fields = {role: properties[key] for role, key in roles.items() if key in properties}
        remarks = [(key, value) for key, value in properties.items() if key not in roles.values()]
        if edge.type not in ("", relation):
            remarks.append(("edge type", edge.type))
        changing = defaultdict[str, list[str]](list)
        for key, value, span in edge.dated:
            if key not in self.left_out:
                changing[key].append(f"{qualifying.spelled(value)} {when(*span)}")
        for key, value in (*remarks, *changing.items()):
            if len(qualifying.spelled(value)) > LONGEST_REMARK:
                self.too_long[key] += 1
            else:
                fields[REMARK + key] = value
        if not edge.directed:
            fields["direction"] = "undirected"
        fields |= {"head": head, "relation": relation or self.link, "tail": tail}
        if not relation:  # the user's own words for a link are theirs to choose
            fields.pop("direction", None)
        fact = qualifying.fact(fields, qualifying.is_percentage(roles.get("share", "")))
        for span in edge.spans or [Span()]:
            if fact.start or fact.end or fact.time:
                yield fact._replace(remarks=(when(*span), *fact.remarks))
            else:
                yield fact._replace(**span._asdict())
        if str(fields.get("direction")).lower() == "mutual":
            yield fact._replace(head=fact.tail, tail=fact.head)

    def _properties(self, edge: Edge, without: Collection[str] = ()) -> dict[str, Any]:
        return {key: value for key, value in edge.properties.items() if key not in self.left_out and key not in without}

    def _roles(self, edges: Sequence[Edge]) -> dict[str, str]:
        """Find the qualifiers of edges with one relation: `from` may be a year for one, and a town for another."""
        header = [key for key in property_names(edges) if key not in self.left_out and key not in self.chosen.values()]
        values = [[edge.properties[key] for edge in edges if key in edge.properties] for key in header]
        nested = [n for n, cells in enumerate(values) if any(isinstance(cell, list | dict) for cell in cells)]
        found = {role: header[number] for role, number in qualifying.known_roles(header, values, nested).items()}
        found.pop("unit", None)  # it belongs to another property, since the tail is a node
        if self.direction in header:
            found["direction"] = self.direction
        return found | {role: key for role, key in self.chosen.items() if role in QUALIFIERS}


def property_names(edges: Sequence[Edge]) -> list[str]:
    """List the names of the edges' properties."""
    return list(dict.fromkeys(key for edge in edges for key in (*edge.properties, *(one.name for one in edge.dated))))


def _is_upkeep(key: str, edges: Sequence[Edge], drawing: Collection[str]) -> bool:
    def values() -> Iterator[Any]:
        return (edge.properties.get(key, "1") for edge in edges)

    if plain(key) == "weight" and not any(edge.dated for edge in edges):
        return qualifying.is_default_weight(key, list(values()))
    return plain(key) in drawing or (plain(key) in ("color", "colour") and any(map(is_colour, values())))

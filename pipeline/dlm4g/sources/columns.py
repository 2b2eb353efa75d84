"""The name of a table's column, or of a JSON object's key, tells its role: head, relation, tail, id or text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple

# For each role its names, the likelier first: beside `subject`, a column `source` says where a fact came from.
HEADS, TAILS = "head subject subj sub s h headentity entity1 node1", "tail object obj o t tailentity entity2 node2"
SOURCES = "from source src startid startnode sourcenode fromnode sourceid fromid"
TARGETS = "to target dst destination endid endnode targetnode tonode targetid toid"
RELATIONS = (
    "displayrelation relation predicate pred rel p r relationship property edge attribute relationtype verb type label "
    "relationshiptype reltype edgetype labele interaction"
)
NAMES = {
    "head": f"{HEADS} xname entity item {SOURCES}",
    "relation": RELATIONS,
    "tail": f"{TAILS} yname target dst destination value {TARGETS}",
    "id": "id graphid graph eid",
    "text": "text",
    "texts": "texts",
    "triples": "triples",
    "split": "split",
    "category": "category",
}
EDGE_NAMES = NAMES | {"head": SOURCES, "tail": TARGETS}
MOLECULE_NAMES = {
    "smiles": "smiles isomericsmiles canonicalsmiles smilesx smilesstring",
    "id": "id cid chebiid pubchemcid name",
    "text": "text description caption definition",
    **{role: NAMES[role] for role in ("texts", "split", "category")},
}


@lru_cache(maxsize=10_000)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def plain(name: object) -> str:
    """Return a column's name without its case, spaces and punctuation."""
    return _plain(str(name)[:200])


def is_one_of(name: object, names: str) -> bool:
    """Say whether a column has one of these space-separated names, which `Label` or `Name` may follow."""
    return plain(name) in _spellings(names)


@lru_cache
def _spellings(names: str) -> tuple[str, ...]:
    return tuple(name + ending for name in names.split() for ending in ("label", "name", ""))


def roles(header: Iterable[object]) -> dict[str, int]:
    """Return the index of the column that holds each role that the header names.

    `Subject_Label` is preferred to `subject`, which beside it holds an id.
    """
    spelled = list(map(str, header))
    marked = {plain(name) for name in spelled if name.startswith((":", "~"))}  # `:TYPE` is structure, `type` is not
    names = ["" if plain(name) in marked and not name.startswith((":", "~")) else plain(name) for name in spelled]
    if {"source", "target", "from", "to"}.issubset(names):  # the last two are an edge's properties
        names = ["" if name in ("from", "to") else name for name in names]
    return dict(_header_roles(tuple(names)))


@lru_cache(maxsize=100)
def _header_roles(names: tuple[str, ...]) -> dict[str, int]:
    found, of_edges = _roles(names, NAMES), _roles(names, EDGE_NAMES)
    if "head" in of_edges and "tail" in of_edges:
        head, tail = names[found["head"]], names[found["tail"]]
        if is_one_of(head, SOURCES) and not is_one_of(tail, TAILS):
            found = of_edges  # beside `from` and `to`, a `value` is a weight
        elif is_one_of(head, "entity item") and is_one_of(tail, TARGETS):
            found = of_edges
    if not has_graph(found) and "smiles" in (of_molecules := _roles(names, MOLECULE_NAMES)):
        found = of_molecules
    if has_graph(found) and (twice := [names[number] for number in found.values() if names.count(names[number]) > 1]):
        raise Dlm4gError(f"two columns are named {twice[0]}")
    return found


def _roles(names: tuple[str, ...], table: dict[str, str]) -> dict[str, int]:
    found = {}
    for role, known in table.items():
        spellings = _spellings(known) if role in Triple._fields else known.split()
        if name := next((name for name in spellings if name in names), None):
            found[role] = names.index(name)
    return found


def has_graph(found: dict[str, int]) -> bool:
    """Say whether columns with these roles hold a triple, a list of triples or a molecule."""
    return has_triple(found) or "triples" in found or "smiles" in found


def has_triple(found: dict[str, int]) -> bool:
    """Say whether these roles include a head, a relation and a tail."""
    return all(role in found for role in Triple._fields)


def as_triple(item: object) -> Any:
    """Return the fields of a triple that is written as an object or as `head | relation | tail`.

    Anything else is returned unchanged.
    """
    if isinstance(item, str) and "|" in item:
        return item.split(" | " if item.count(" | ") == 2 else "|")
    if isinstance(item, dict) and has_triple(found := roles(item)):
        values = list(item.values())
        return [values[found[role]] for role in Triple._fields]
    return item


def is_triple(item: object) -> bool:
    """Tell a triple from a graph: a triple starts with a name, and a graph starts with a triple."""
    fields = as_triple(item)
    return isinstance(fields, list | tuple) and bool(fields) and isinstance(as_triple(fields[0]), str | int | float)

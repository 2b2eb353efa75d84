"""The name of a table's column, or of a JSON object's key, tells its role: head, relation, tail, id or text."""

import re
from collections.abc import Iterable
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple

# For each role its names, the likelier first: beside `subject`, a column `source` says where a fact came from.
NAMES = {
    "head": "head subject subj sub s h headentity entity1 node1 from source src entity item",
    "relation": "relation predicate pred rel p r relationship property edge attribute relationtype verb type label",
    "tail": "tail object obj o t tailentity entity2 node2 to target dst destination value",
    "id": "id graphid graph eid",
    "text": "text",
    "texts": "texts",
    "triples": "triples",
    "split": "split",
    "category": "category",
}
MOLECULE_NAMES = {
    "smiles": "smiles isomericsmiles canonicalsmiles smilesx smilesstring",
    "id": "id cid chebiid pubchemcid name",
    "text": "text description caption definition",
    **{role: NAMES[role] for role in ("texts", "split", "category")},
}


def roles(header: Iterable[object]) -> dict[str, int]:
    """Return the index of the column that holds each role that the header names.

    `Subject_Label` is preferred to `subject`, which beside it holds an id.
    """
    plain = [re.sub(r"[\W_]", "", str(name)).casefold() for name in header]
    found = _roles(plain, NAMES)
    if not has_graph(found) and "smiles" in (of_molecules := _roles(plain, MOLECULE_NAMES)):
        found = of_molecules
    if has_graph(found) and (twice := [plain[number] for number in found.values() if plain.count(plain[number]) > 1]):
        raise Dlm4gError(f"two columns are named {twice[0]}")
    return found


def _roles(plain: list[str], table: dict[str, str]) -> dict[str, int]:
    found = {}
    for role, names in table.items():
        endings = ("label", "name", "") if role in Triple._fields else ("",)
        if name := next((name + end for name in names.split() for end in endings if name + end in plain), None):
            found[role] = plain.index(name)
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

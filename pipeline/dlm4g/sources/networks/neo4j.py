"""Neo4j marks the columns of its tables with roles and types, and writes an array into one cell."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.sources.networks.elements import typed

ROLES = ("ID", "START_ID", "END_ID", "LABEL", "TYPE", "IGNORE")

_MARKED = re.compile(r"(?P<name>[^:]*):(?P<mark>\w+)(?P<list>\[\])?(?:\((?P<group>[^()]*)\))?(?:\{.*\})?")
_TYPES = re.compile(r"int|long|float|double|bool(?:ean)?|byte|short|char|string|point|\w*date|\w*time|duration", re.I)


class Column(NamedTuple):
    """A column such as `born:int`, `tags:string[]` or `:START_ID(Person)`."""

    name: str
    role: str = ""  # one of ROLES
    type: str = ""
    is_list: bool = False
    group: str = ""  # in which an id is unique

    @classmethod
    def of(cls, text: str) -> "Column":
        """Read a column's name, which may have no mark."""
        found = _MARKED.fullmatch(text)
        if found and (found["mark"] in ROLES or (not found["name"] and found["mark"].upper() in ROLES)):
            return cls(found["name"], found["mark"].upper(), group=found["group"] or "")
        if found and _TYPES.fullmatch(found["mark"]):
            return cls(found["name"], type=found["mark"], is_list=bool(found["list"]))
        return cls(text)

    def value(self, cell: Any) -> Any:
        """Return a cell as the column's type has it."""
        if not isinstance(cell, str):
            return cell
        if (items := cell.split(";") if self.is_list else array(cell)) is not None:
            return [typed(item, self.type) for item in items]
        return typed(cell, self.type)


def is_marked(cells: Sequence[Any]) -> bool:
    """Say whether a row is a header that gives an id or an edge's start as Neo4j's importer has it."""
    return any(isinstance(cell, str) and Column.of(cell.strip()).role in ("ID", "START_ID") for cell in cells)


def array(text: str) -> list[str] | None:
    """Return the items of a text that is a flat JSON array, and None for any other text."""
    if not text.startswith("["):
        return None
    try:
        items = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except ValueError:
        return None
    if any(isinstance(item, list | dict) for item in items):
        return None
    return [json.dumps(item) if isinstance(item, bool) else item for item in items if item is not None]


def header_files(tops: Mapping[str, Sequence[Sequence[Any]]], root: str) -> dict[str, str]:
    """Return the file that holds the header of each table that has none, given the tables' first rows.

    `people_header.csv` is the header of `people.csv`, and of `people-part1.csv` or `people2.csv`.
    """
    marked = {name for name, top in tops.items() if any(map(is_marked, top))}
    headers = sorted((name for name in marked if is_marked(tops[name][-1])), key=lambda name: (-len(_stem(name)), name))
    found = {}
    for name in tops.keys() - marked:
        if fitting := [header for header in headers if _stem(name).startswith(_stem(header))]:
            found[name] = fitting[0]
    if lone := [name for name in headers if "header" in name.lower() and name not in found.values()]:
        advice = "name it after them, as people_header.csv is after people.csv, or put its line at their top"
        raise Dlm4gError(f"{root}: {lone[0]} is a header file of Neo4j's, but no file holds its rows; {advice}")
    return found


def _stem(name: str) -> str:
    path = PurePosixPath(name.lower())
    words = [word for word in re.split(r"[\W_]+", path.name.replace("headers", "header")) if word]
    return f"{path.parent}/{' '.join(word for word in words if word not in ('header', 'csv', 'tsv', 'txt', 'gz'))}"

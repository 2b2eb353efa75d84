"""Rows of one triple each are gathered into graphs. They may come in any order, so a temporary database holds them."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from unicodedata import normalize

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_TRIPLES, Triple, check_size, checked_triple, look
from dlm4g.runtime.console import note
from dlm4g.sources.found import Found

IN_MEMORY = 2 * MAX_TRIPLES  # rows
TWINS_SHOWN = 10


@dataclass
class _Group:
    place: str
    fields: dict[str, Any]
    triples: dict[tuple[str, ...], None] = field(default_factory=dict)
    texts: dict[str, None] = field(default_factory=dict)


def grouped(records: Iterable[tuple[str, Any]], name: str) -> Found:
    """Gather rows of one triple each into graphs, in the order of their first rows.

    Rows with the same id make a graph. Without ids, a row with a text does, together with the rows below it that have
    none. Without texts either, rows with the same head do.
    """
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE parts (key, id, folded, head, content)")
        groups: dict[tuple[str, str], _Group] = {}
        text, rows = "", 0
        for place, fields in records:
            try:
                triple, text = _checked(fields), fields.get("text") or text
            except Dlm4gError as error:
                yield place, error
                continue
            id_, rows = str(fields.get("id", "" if text else triple.head)), rows + 1
            if (key := (look(id_), "" if id_ else text)) not in groups:
                groups[key] = _Group(place, {role: fields.get(role) for role in ("split", "category")} | {"id": id_})
            groups[key].triples[tuple(triple)] = groups[key].texts[fields.get("text", "")] = None
            check_size(len(groups[key].triples), f"{name}, {place}: the graph")
            if not rows % IN_MEMORY:
                _store(database, groups)
        _store(database, groups)
        heads, graphs = database.execute("SELECT count(DISTINCT head), count(DISTINCT key) FROM parts").fetchone()
        if heads < graphs == rows and not text:
            note(f"{name}: no two rows share an id, so each is a graph; --columns skip=id groups them by head")
        _warn_of_twins(database, name)
        for group in _merged(database, name):
            yield group.place, group.fields | {"triples": list(group.triples), "texts": list(group.texts)}


def _checked(fields: Any) -> Triple:
    if isinstance(fields, Dlm4gError):
        raise fields
    triple = checked_triple([fields[role] for role in Triple._fields])
    if fields.get("id") == "":
        raise Dlm4gError("the row has no id; give every row its graph's id, or remove that column")
    if not isinstance(fields.get("text", ""), str):
        raise Dlm4gError('"text" must be text')
    return triple


def _store(database: sqlite3.Connection, groups: dict[tuple[str, str], _Group]) -> None:
    """Move the groups from memory to the database."""
    parts = (
        (ascii(key), _stored(key[0]), _stored(_folded(key[0])), next(iter(group.triples))[0], pickle.dumps(vars(group)))
        for key, group in groups.items()
    )
    database.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?)", parts)
    groups.clear()


def _stored(text: str) -> str:
    return text.encode(errors="replace").decode()  # an id with half a surrogate pair is refused later


def _folded(id_: str) -> str:
    return normalize("NFKC", id_).casefold().rstrip(".")


def _merged(database: sqlite3.Connection, name: str) -> Iterator[_Group]:
    parts = database.execute("SELECT min(rowid) OVER (PARTITION BY key) AS first, content FROM parts ORDER BY 1, rowid")
    for _, stored in groupby(parts, lambda part: part[0]):
        groups = (_Group(**pickle.loads(content)) for _, content in stored)
        whole = next(groups)
        for group in groups:
            whole.triples |= group.triples
            whole.texts |= group.texts
            check_size(len(whole.triples), f"{name}, {group.place}: the graph")
        yield whole


def _warn_of_twins(database: sqlite3.Connection, name: str) -> None:
    """Warn of ids that differ only in case, Unicode form or a final stop, since they may be one thing."""
    twins = database.execute(
        "SELECT id, first FROM (SELECT id, first_value(id) OVER (PARTITION BY folded ORDER BY rowid) AS first "
        "FROM parts WHERE folded IN (SELECT folded FROM parts GROUP BY folded HAVING min(id) < max(id))) "
        "WHERE id != first GROUP BY id"
    )
    for id_, first in twins.fetchmany(TWINS_SHOWN):
        note(f"warning: {name}: {first} and {id_} are read as two graphs; spell them alike if they are one")
    if more := sum(1 for _ in twins):
        note(f"warning: {name}: {more:,} more ids differ from another in that way")

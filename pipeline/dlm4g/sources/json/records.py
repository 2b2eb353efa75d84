"""JSON objects that are not graphs are the rows of a table, whose columns are all the keys that occur."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple
from dlm4g.runtime.console import note
from dlm4g.sources.cells import label
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import as_triple, has_triple, is_triple, plain, roles
from dlm4g.sources.found import Found
from dlm4g.sources.qualifying import qualifier_roles
from dlm4g.sources.tables import naming, nouns, rows
from dlm4g.sources.tables.table import KEYS, TOP, Layout, TableRow, is_value

MAX_KEYS = 2_000
WRAPPERS = ("attributes", "fields", "properties", "_source")  # under which APIs put what a record holds
GRAPH_KEYS = frozenset(("triples", "triplet", "tripleset", "graph"))
LOOKUP = 5  # keys that it takes to show that an object looks up codes

_CODE = re.compile(r"[A-Z]{2,3}|\d[\d.-]*")


def is_graph(value: Any) -> bool:
    """Say whether a value is a whole graph or a molecule, in dlm4g's form or a published corpus's."""
    if not isinstance(value, dict):
        return isinstance(value, list) and not is_triple(value)
    names = list(dict.fromkeys(map(plain, value)))
    return not has_triple(found := roles(names)) and (not GRAPH_KEYS.isdisjoint(names) or "smiles" in found)


def unwrapped(value: dict[str, Any], name: str) -> list[Any]:
    """Return the records of a file that is one object: those that it wraps, or else the object itself."""
    if is_triple(value) or any(isinstance(value[key], str) and _names_a_thing(key) for key in value):
        return [value]
    if isinstance(columns := value.get("columns"), list) and all(isinstance(column, str) for column in columns):
        lists = value.get("data", value.get("rows"))
        if isinstance(lists, list) and lists:
            return [_keyed(columns, row) for row in lists]
    if _are_columns(list(value.values())):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=True)]
    holding = [key for key, item in value.items() if _is_table(item)]
    are_records = len(value) > 1 and all(isinstance(item, dict) for item in value.values())
    is_keyed = any(nouns.label(key).keys for key in value)  # then it is a record itself, as an order is
    if not holding and not is_keyed and not (are_records and _are_alike(list(value.values()))):
        holding = [key for key, item in value.items() if _wraps_table(item)]
    if len(holding) > 1:
        raise Dlm4gError(f"{name} holds several lists of records, under {', '.join(holding)}; save each in a file")
    if holding:
        others, inner = ", ".join(key for key in value if key not in holding), value[holding[0]]
        note(f"{name}: read the list under {holding[0]}" + (f", and passed over {others}" if others else ""))
        return unwrapped(inner, name) if isinstance(inner, dict) else list(inner)
    if _is_lookup(value):
        return [{"name": key, "value": item} for key, item in value.items()]
    if are_records:
        if all(key.isdecimal() for item in value.values() for key in item):  # pandas writes a column at a time
            numbers = dict.fromkeys(key for item in value.values() for key in item)
            return [{column: cells.get(number) for column, cells in value.items()} for number in numbers]
        return [{"key" if naming.has_names(list(item)) else "name": key} | item for key, item in value.items()]
    return [value]


def _names_a_thing(key: str) -> bool:
    found = nouns.label(key)
    return naming.has_names([key]) or (found.sort in ("thing", "party") and len(found.stem) == 1 and not found.keys)


def _is_table(item: Any) -> bool:
    return isinstance(item, list) and bool(item) and isinstance(item[0], dict | list)


def _wraps_table(item: Any) -> bool:
    """Say whether an object with no name holds a list of records, at any depth."""
    if not isinstance(item, dict) or naming.has_names(list(item)):
        return False
    return any(_wraps_table(inner) or (_is_table(inner) and isinstance(inner[0], dict)) for inner in item.values())


def _are_alike(objects: list[dict[str, Any]]) -> bool:
    return not objects[0].keys().isdisjoint(objects[1])


def _is_lookup(value: dict[str, Any]) -> bool:
    """Say whether an object's keys are codes or numbers, such as `NO` and `404`, and so no labels of one record."""
    if len(value) < LOOKUP or any(isinstance(item, dict) for item in value.values()):
        return False
    return all(_CODE.fullmatch(key) for key in value) and 2 * sum(map(nouns.is_known, value)) < len(value)


def _are_columns(items: list[Any]) -> bool:
    """Say whether these are arrays of one length that hold cells. Some, but not all, may hold lists."""
    if len(items) < 2 or not all(isinstance(item, list) and item and len(item) == len(items[0]) for item in items):
        return False
    if any(isinstance(cell, dict) for item in items for cell in item):
        return False
    return 2 * sum(not any(isinstance(cell, list) for cell in item) for item in items) > len(items)


def _keyed(header: list[str], row: Any) -> Any:
    if not isinstance(row, list):
        return row
    if len(row) > len(header):
        return Dlm4gError("the row has more cells than the header")
    return dict(zip(header, row, strict=False))


def headed(items: list[Any], name: str) -> list[Any]:
    """Make records of an array of arrays whose first is a header, such as `["name", "age"]`. Any other is unchanged."""
    if items and all(_has_figure_for_relation(item) for item in items[:TOP]):
        raise Dlm4gError(f"{name}: its arrays are no triples, since each has a number second; put a header first")
    header = items[0] if len(items) > 1 else None
    if not (isinstance(header, list) and all(isinstance(cell, str) for cell in header)):
        return items
    are_labels = has_triple(roles(header)) or all(map(nouns.is_known, header)) or naming.has_names(header[:1])
    if are_labels and len(set(header)) == len(header) > 1:
        return [_keyed(header, row) for row in items[1:]]
    return items


def _has_figure_for_relation(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 3 and isinstance(item[1], str) and is_value(item[1])


def graphs(found: Callable[[], Found], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read records as a table. `found` yields them, or their errors, and is called twice: first for their keys."""
    columns: dict[str, str] = {}
    for place, record in _as_objects(found()):
        for key in record if isinstance(record, dict) else ():
            columns.setdefault(_folded(key), str(key))
        if len(columns) > MAX_KEYS:
            raise Dlm4gError(f"{name}, {place}: the records have too many different keys; the limit is {MAX_KEYS:,}")
    for place, record in _as_objects(found()) if not columns else ():
        yield place, record if isinstance(record, Dlm4gError) else Dlm4gError("the object is empty")
    faults: list[tuple[str, Dlm4gError]] = []
    body = _rows(_as_objects(found()), list(columns), faults)
    for graph in rows.graphs(chain([TableRow(KEYS, list(columns.values()))], body), name, choice):
        yield from faults
        faults.clear()
        yield graph
    yield from faults if columns else ()


def _folded(key: object) -> str:
    return str(key).strip().lower()


def _as_objects(found: Found) -> Found:
    """Give every triple the keys of the first one, and replace what is neither triple nor object with an error."""
    keys: list[str] = []
    for place, record in found:
        if isinstance(record, list) and len(record) == 3:
            keys = keys or list(Triple._fields)
            record = dict(zip(keys, record, strict=True))
        elif isinstance(record, dict) and not (keys and all(key in record for key in keys)) and is_triple(record):
            given = as_triple({key: key for key in record})
            keys = keys or given
            if set(keys).isdisjoint(record.keys() - given):
                record = {dict(zip(given, keys, strict=True)).get(key, key): item for key, item in record.items()}
        elif isinstance(record, dict):
            record = _lifted(record)
        elif not isinstance(record, Dlm4gError):
            record = Dlm4gError(f"needs an object, or a triple of three fields; found {str(record)[:80]}")
        yield place, record


def _lifted(record: dict[Any, Any]) -> dict[Any, Any]:
    """Bring a record's name to its top: from a wrapper such as `fields`, or from the parts of a `name` object."""
    for key in WRAPPERS:
        if isinstance(inner := record.get(key), dict) and not naming.has_names(list(record)):
            lifted = {f"{key} {name}" if name in record else name: value for name, value in inner.items()}
            record = {name: value for name, value in record.items() if name != key} | lifted
    if isinstance(parts := record.get("name"), dict):
        lifted = {part if "name" in str(part).lower() else f"{part} name": value for part, value in parts.items()}
        if lifted.keys().isdisjoint(record.keys() - {"name"}):
            record = lifted | {name: value for name, value in record.items() if name != "name"}
    return record


def _rows(found: Found, columns: list[str], faults: list[tuple[str, Dlm4gError]]) -> Iterator[TableRow]:
    for place, record in found:
        if isinstance(record, Dlm4gError):
            faults.append((place, record))
        elif len(cells := {_folded(key): value for key, value in record.items()}) < len(record):
            faults.append((place, Dlm4gError("two keys differ only in their case or spaces")))
        else:
            yield TableRow(place, [label(cells.get(column, "")) for column in columns])


def layout_of(triple: dict[str, Any]) -> Layout:
    """Lay out the keys of a triple that is written as an object inside a graph."""
    header = list(map(str, triple))
    found = {role: number for role, number in roles(header).items() if role in Triple._fields}
    return Layout(header, qualifier_roles(header, [[value] for value in triple.values()], found.values()) | found)


def qualified(triple: Any) -> Any:
    """Return the fields of one of a graph's triples, with the qualifiers that it has if it is an object."""
    if isinstance(triple, dict) and is_triple(triple):
        return [*map(layout_of(triple).triple_fields(list(triple.values())).get, Triple._fields)]
    return as_triple(triple)


def note_unsaid(graphs: list[Any], name: str) -> None:
    """Note the keys of these graphs' triples that are neither part of the fact nor qualify it."""
    unsaid: dict[str, None] = {}
    for graph in graphs:
        triples = graph.get("triples") if isinstance(graph, dict) else graph
        for triple in triples if isinstance(triples, list) else ():
            if isinstance(triple, dict) and len(triple) > 3 and is_triple(triple):
                layout = layout_of(triple)
                unsaid |= dict.fromkeys(layout.header[number] for number in layout.unused)
    if unsaid:
        note(f"{name}: passed over the triples' keys {', '.join(unsaid)}")

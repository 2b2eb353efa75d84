"""Each value of a graph is written as a reader writes it, by its column. A missing value is no fact."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Column, Graph, Triple, Value
from dlm4g.molecule import Molecule
from dlm4g.sources.labels import kinds, qualifiers
from dlm4g.sources.values import abbreviations, dates, hints, lists, naming, numbers, truths, units, vocabulary
from dlm4g.sources.values.hints import Hint, column_key
from dlm4g.sources.values.pins import Pins, pinned

_YEAR = re.compile(r"([1-9]\d{2,3})(?:\.0)?")
_SEASON = re.compile(r"\d{4}[-–/]\d\d")
_DECIMAL_COMMA = re.compile(r"[-+]?\d++,\d\d?(?: ?[^\W\d]{1,4}| ?%)?")
_WHOLE = re.compile(r"\d+\.0")


def valued(graph: Graph, pins: Pins, locale: str) -> Graph:
    """Return a graph without its missing values, and with how each of its heads and tails is written."""
    if locale not in dates.LOCALES:
        raise Dlm4gError(f"the locale must be {' or '.join(dates.LOCALES)}; found {locale}")
    if graph.columns is None or isinstance(graph, Molecule):
        return graph
    columns = {relation: column_of(graph.columns, relation, pins) for relation in graph.relations}
    spaced: dict[str, str] = {}
    if any(column.underscores == "spaces" for column in columns.values()):
        spaced = naming.spaced_names(graph.entities)
    names: dict[str, str] = {}
    for head, relation, _ in graph.triples:
        if head not in names:
            has_spaces = columns[relation].underscores == "spaces" and head in spaced
            names[head] = spaced[head] if has_spaces else naming.text_of(head) or head
    readers = {relation: reader(graph.columns, relation, pins, locale) for relation in columns}
    values: dict[Triple, Value] = {}
    for triple in graph.triples:
        head, relation, tail = triple
        column = columns[relation]
        if tail in names and tail != head and (column.type != "boolean" or getattr(tail, "stated", "") == "node"):
            values[triple] = Value(kinds.WORDS, (names[tail],), _label(relation, "", locale))
        elif tail in spaced and column.underscores == "spaces" and column.type != "code":
            values[triple] = Value(kinds.WORDS, (spaced[tail],), _label(relation, "", locale))
        elif value := readers[relation](tail):
            values[triple] = value
    if len(values) == len(graph.triples):
        return replace(graph, values=values, names=names)
    kept = {key: tuple(tail for tail in tails if (*key, tail) in values) for key, tails in graph.lists.items()}
    listed = {key: tails for key, tails in kept.items() if tails}
    return replace(graph, triples=tuple(values), lists=listed, values=values, names=names)


def reader(
    columns: Mapping[str, Column], relation: str, pins: Pins, locale: str, cached: bool = True
) -> Callable[[str], Value | None]:
    """Return what writes a tail of this relation that names no subject. It gives None for one that is missing."""
    column = column_of(columns, relation, pins)
    label = abbreviations.spelled_out(relation, column, columns)
    value = _value if cached else _value.__wrapped__
    return lambda tail: value(tail, getattr(tail, "stated", None), label, column, locale)


def column_of(columns: Mapping[str, Column] | None, relation: str, pins: Pins) -> Column:
    """Return how a relation's tails are read: as was inferred, but for what a pin states."""
    key = column_key(relation)
    column = (columns or {}).get(key, Column())
    return pinned(column, pins[key]) if key in pins else column


@lru_cache(maxsize=20_000)
def _value(tail: str, stated: str | None, relation: str, column: Column, locale: str) -> Value | None:
    """Write a tail, unless it is missing. `stated` is None for a label that is no cell."""
    text, hint = naming.text_of(tail), hints.hint(relation)
    if text and stated in ("text", "node"):
        kind = kinds.WORDS if stated == "node" else _kind_as_typed(text, hint)
        return Value(kind, (text,), _label(relation, "" if stated == "node" else text, locale))
    if not text or text in column.missing:
        return None
    if stated == "boolean" and column.type not in ("text", "code") and (truth := truths.truth(text)):
        return Value(truth, (text,), _label(relation, "", locale))
    if column.type == "list":
        items = tuple(item for item in lists.items(text, column.split) if item not in column.missing)
        if column.split not in ("", ","):  # beside the commas of a written list, 87,5 would be two items
            items = tuple(item.replace(",", ".") if _DECIMAL_COMMA.fullmatch(item) else item for item in items)
        return Value(_kind_of_list(items, hint), items, _label(relation, text, locale)) if items else None
    kind, said = _written(text, column, hint, locale) or (_kind_as_typed(text, hint), text)
    return Value(kind, (said,), _label(relation, "" if column.type == "code" else said, locale))


def is_of_type(text: str, relation: str, column: Column) -> bool:
    """Say whether a cell can be read as its column's type."""
    if column.type in ("text", "list"):
        return True
    return _written(text, column, hints.hint(relation), dates.LOCALES[0]) is not None


def _written(text: str, column: Column, hint: Hint, locale: str) -> tuple[str, str] | None:
    """Return a cell's kind and written form, or None if it is not of its column's type."""
    if column.type == "number":
        if hint.role == "category" and _WHOLE.fullmatch(text) and len(text) > 5:  # `store: 1045.0` counts nothing
            return "integer", text[:-2]
        return numbers.written(text, column.decimal)
    if column.type == "boolean":
        return (truth, text) if (truth := truths.truth(text)) else None
    if column.type == "code":
        if _WHOLE.fullmatch(text) and hint.has(vocabulary.WHOLE_CODES):  # a gap made pandas write floats
            text = text[:-2]
        return "integer" if text.isdigit() else kinds.WORDS, text
    if column.type in ("year", "date"):
        if date := dates.read(text, column.read if column.type == "date" else dates.ISO):
            return date.kind, date.written(locale)
        if year := _YEAR.fullmatch(text):
            return "year", year[1]
        if "unclear" in dates.traits(text):
            return "date", text
    return None


def _kind_as_typed(text: str, hint: Hint) -> str:
    if hint.role == "name":
        return kinds.WORDS
    if hint.role == "year" and _SEASON.fullmatch(text):
        return "period"
    kind = kinds.of_value(text)
    if kind in ("date", "period") and "datelike" in dates.traits(text):  # 4410-12-03
        return kinds.WORDS
    return "integer" if kind == "year" and hint.role not in ("year", "date") else kind


def _kind_of_list(items: tuple[str, ...], hint: Hint) -> str:
    """Return the kind that the items share. Several numbers are words, since they are not one count."""
    found = {_kind_as_typed(item, hint) for item in items}
    if len(found) > 1 or (len(items) > 1 and found <= {"one", "integer", "decimal"}):
        return kinds.WORDS
    return found.pop()


def _label(relation: str, cell: str, locale: str) -> str:
    """Return a relation as it is to be worded: less its unit if the `cell` has one, and with its note's dates."""
    label, note = qualifiers.split(relation)
    return qualifiers.noted(units.label_for(label, cell), dates.in_note(note, locale) if note else "")

"""Values are written as a phrases file asks. A cell that the file does not provide for stays as it is, with a fault."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from dlm4g.graph import Column, Graph, Value
from dlm4g.phrases.file import Phrases
from dlm4g.phrases.styles import KEEP, ORDINAL, Style
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL
from dlm4g.sources.values import Pin, column_key, naming
from dlm4g.sources.values.writing import column_of, is_of_type
from dlm4g.writing import formats
from dlm4g.writing.casing import cased

PLAIN = Style()

_DECIMAL = re.compile(r"[0-9]++(?:,[0-9]{3})*+\.[0-9]++")
_ROUGH = re.compile(r"\d[\d,.]*+(?: ?[-–] ?\d[\d,.]*+|\+| [A-Za-z].*+)")  # 3-5, 50+ and 2 Seasons still count


def styled(graph: Graph, phrases: Phrases, locale: str) -> Graph:
    """Restyle the values and names of a graph. A value for which a map gives no words is left with no items."""
    values = dict(graph.values)
    for triple, value in graph.values.items():
        if style := styler(graph.columns, triple.relation, phrases, locale):
            values[triple] = style(triple.tail, value)
    return replace(graph, values=values, names={head: styled_name(name, phrases) for head, name in graph.names.items()})


def styler(
    columns: Mapping[str, Column] | None, relation: str, phrases: Phrases, locale: str, cached: bool = True
) -> Callable[[str, Value], Value] | None:
    """Return what restyles a tail of this relation and its value, if the file has an entry for it."""
    if (key := column_key(relation)) not in phrases.pinned:
        return None
    is_typed = bool(phrases.pins.get(key, Pin()).type)
    column, style = column_of(columns, relation, phrases.pins), phrases.styles.get(key, PLAIN)
    return partial(_value if cached else _value.__wrapped__, column, is_typed, style, locale)


def styled_name(name: str, phrases: Phrases) -> str:
    style, case = phrases.styles.get(column_key(phrases.subject.column), PLAIN), phrases.subject.case
    if style is PLAIN and not case:
        return name
    return style.mapped(name) or _respelled(name, replace(style, case=case) if case else style) or name


@lru_cache(maxsize=20_000)
def _value(column: Column, is_typed: bool, style: Style, locale: str, tail: str, value: Value) -> Value:
    """Style one cell. Only if it `is_typed` by the file is a cell of another type a fault."""
    text = naming.text_of(tail)
    cells = value.items if column.type == "list" and style.mapped(text) is None else (text,)
    kind, items = value.kind, []
    for cell, usual in zip(cells, value.items, strict=False):
        if (words := style.mapped(cell, value.kind in kinds.BOOLEANS)) is not None:
            items.append(words)
            kind = kind if kind in kinds.BOOLEANS else kinds.WORDS
        elif formatted := _formatted(cell, column, style, locale):
            items.append(formatted[1])
            kind = formatted[0] if len(cells) == 1 else kind
        elif style.others == KEEP or not (fault := _fault(cell, value.label, column if is_typed else None, style)):
            items.append(_respelled(usual, style))
        elif style.others:
            items.append(style.others.replace(TAIL, _respelled(usual, style)))
            kind = kind if kind in kinds.BOOLEANS else kinds.WORDS
        else:
            return value._replace(fault=fault)
    return Value(kind, tuple(filter(None, items)), value.label, value.fault)


def _fault(cell: str, relation: str, column: Column | None, style: Style) -> str:
    """Say what is wrong with a cell for which no map or format has given words."""
    if style.format:
        return f'"{cell[:80]}" does not fit the format "{style.format}"'
    if style.map:
        return f'the map lacks "{cell[:80]}"'
    if style.century:
        return f'"{cell[:80]}" is no date'
    if not column or is_of_type(cell, relation, column) or (column.type == "number" and _ROUGH.fullmatch(cell)):
        return ""
    return f'"{cell[:80]}" is no {column.type}'


def _formatted(cell: str, column: Column, style: Style, locale: str) -> tuple[str, str] | None:
    if not (style.format or style.century):
        return None
    if style.formats_dates or not style.format:
        return formats.date(cell, column.read, style.format, style.century, locale)
    if not (said := formats.number(cell, column.decimal, style.format)):
        return None
    if style.format == ORDINAL:
        return kinds.WORDS, said
    kind = "decimal" if _DECIMAL.fullmatch(said) else kinds.of_value(said)  # which would try dozens of patterns
    return "integer" if kind == "year" else kind, said


def _respelled(text: str, style: Style) -> str:
    if style.replace:  # in one pass, so that no replacement is replaced again
        pattern = "|".join(map(re.escape, sorted(style.replace, key=len, reverse=True)))
        text = " ".join(re.sub(pattern, lambda found: style.replace[found[0]], text).split())
    return cased(text, style.case) if style.case else text

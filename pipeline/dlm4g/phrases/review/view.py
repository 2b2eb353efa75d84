"""What the page shows for a text of the phrases file, as JSON: its faults, the columns, and the telling rows."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from dlm4g.graph import Graph, Output, Span
from dlm4g.phrases.file import DOUBTS, Phrases
from dlm4g.phrases.keys import relation_key
from dlm4g.phrases.template import MENTIONS
from dlm4g.sources.values import Pin, column_key

if TYPE_CHECKING:
    from dlm4g.generation.profile import ColumnProfile, Profile
    from dlm4g.generation.workbench import Report, Shown, Workbench

EXAMPLES = 5  # values that are shown of a column that is not one of codes
SUBJECT = "s"  # stands for the column that names the rows, as it does in a slot


def view(bench: Workbench, text: str, every_row: bool) -> dict[str, Any]:
    phrases = Phrases.parse(text)
    report = bench.check(phrases, every_row)
    doubts = _doubts(phrases, report)
    return {
        "count": bench.profile.count,
        "checked": report.checked,
        "subject": bench.profile.subject,
        "draft": phrases.is_draft,
        "faults": [fault._asdict() for fault in report.faults],
        "columns": [_column(column, phrases, doubts) for column in bench.columns],
        "rows": [_row(shown, bench.profile) for shown in report.rows],
    }


def _doubts(phrases: Phrases, report: Report) -> dict[str, str]:
    """Return the doubts that this text leaves, by their columns' keys: those of its rows, and those that it lists."""
    faulted = {fault.line for fault in report.faults}
    listed = {key: why for key, why in phrases.doubts.items() if phrases.lines[DOUBTS, key] in faulted}
    return listed | {relation_key(name): why for name, why in report.doubts.items()}


def _column(column: ColumnProfile, phrases: Phrases, doubts: dict[str, str]) -> dict[str, Any]:
    key = relation_key(column.name)
    values = column.values.most_common(None if column.is_coded else EXAMPLES)
    return {
        "name": column.name,
        "slot": _slot(column.name),
        "type": phrases.pins.get(column_key(column.name), Pin()).type or column.type,
        "filled": column.filled,
        "range": [str(column.lowest), str(column.highest)] if column.lowest != column.highest else None,
        "values": values,
        "more": column.has_more or len(values) < len(column.values),
        "skipped": phrases.skips(key),
        "doubt": doubts.get(key, ""),
    }


def _slot(name: str) -> str:
    """Write a column's slot as it stands in a quoted sentence, and so that it is no pronoun or conjunction."""
    spelled = name.upper() if name.lower() in (*MENTIONS, "and", "or") else name
    return json.dumps(f"{{{spelled}}}", ensure_ascii=False)[1:-1]


def _row(shown: Shown, profile: Profile) -> dict[str, Any]:
    facts = shown.row.facts
    cells: dict[str, list[str]] = {}
    for fact in facts.triples:
        cells.setdefault(fact.relation, []).append(fact.tail)
    texts = [list(_pieces(output, facts)) for output in shown.outputs]
    filled = set(map(relation_key, shown.row.graph.relations))
    empty = [column.name for key, column in profile.columns.items() if profile.subject and key not in filled]
    return {"name": shown.row.name, "cells": list(cells.items()), "empty": empty, "texts": texts}


def _pieces(output: Output, facts: Graph) -> Iterator[dict[str, str]]:
    """Cut a text into its own words and its values. Offsets would not do, since a browser counts an emoji as two."""
    end = 0
    for span in sorted(output.spans):
        if span.kind == "entity" and span.start >= end:
            yield {"text": output.text[end : span.start]}
            words = output.text[span.start : span.end]
            yield {"text": words, "column": _source(span, words, facts), "cell": span.element}
            end = span.end
    yield {"text": output.text[end:]}


def _source(span: Span, words: str, facts: Graph) -> str:
    """Return the column that a value comes from. Of equal cells, it is the very one, or else one written this way."""
    equal = [fact for fact in facts.triples if fact.tail == span.element]
    alike = [fact for fact in equal if words in facts.values[fact].items]
    same = [fact for fact in alike or equal if fact.tail is span.element]
    if not same and span.element in facts.names:
        return SUBJECT
    return next((fact.relation for fact in same or alike or equal), SUBJECT)

"""A file that suits every row so far may not suit the next. These notes say where, and fail no check."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from dlm4g.generation.profile import ColumnProfile, Profile
from dlm4g.graph import Graph
from dlm4g.phrases import template
from dlm4g.phrases.faults import Fault
from dlm4g.phrases.file import VALUES, Phrases
from dlm4g.phrases.keys import meant_truth, relation_key
from dlm4g.phrases.styles import ORDINAL, Style
from dlm4g.phrases.template import Condition, Slot
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.inflection import without_s
from dlm4g.sources.labels.words import FUNCTION_WORDS
from dlm4g.sources.values import dates
from dlm4g.writing import formats
from dlm4g.writing.filling import Filler
from dlm4g.writing.frames import Field
from dlm4g.writing.selection import Content, Selection

MOST_ERROR = Decimal("0.01")  # by which rounding may change a number unremarked
SMALL = 10  # a count that goes as low as this may well be 1

_ABBREVIATION = re.compile(r"[A-Z]{1,4}")


def notes(profile: Profile, content: Content, filler: Filler) -> Iterator[Fault]:
    """Yield what would go wrong for an empty cell, a new code or a 1, and what a map or a format takes on trust."""
    phrases = content.phrases
    for key, style in phrases.styles.items():
        if column := profile.columns.get(relation_key(phrases.pinned[key])):
            yield from (Fault(phrases.lines[VALUES, key], said, "note") for said in _of_style(style, column))
    if phrases.text and profile.kept:
        fullest = max(profile.kept, key=lambda row: len(row.cells))
        graph = content.select(fullest.graph)[0].graph
        yield from _of_conditions(phrases, profile)
        yield from _of_empty_cells(graph, filler, profile)
        yield from _of_counts(graph, filler, profile)


def _of_style(style: Style, column: ColumnProfile) -> Iterator[str]:
    if style.map and not (style.others or style.format or column.type == "boolean"):
        yield f"a new value of {column.name} would break its sentence; give `others`"
    spelled_out = [cell for cell, words in style.map.items() if _ABBREVIATION.fullmatch(cell) and cell not in words]
    if spelled_out and column.type != "boolean":
        yield f"the table does not say what {spelled_out[0]} means; spell out only codes that are standard or your own"
    if style.formats_dates and not re.search("%-?d", style.format):
        dated = (cell for cell, written in column.written.items() if _has_day(cell) or _has_day(written))
        if cell := next(dated, ""):
            yield f"the format drops the day of {cell}; with no format, each date is written as fully as it is typed"
    if style.format not in ("", ORDINAL) and not style.formats_dates and not style.format.endswith("%"):
        for written in column.written.values():
            said = formats.number(written, ".", style.format) or ""
            exact, rounded = formats.amount(written), formats.amount(said)
            if exact and rounded and abs(rounded - exact) > MOST_ERROR * abs(exact):
                yield f"the format turns {written} into {said}, which a reader may call wrong; keep more decimals"
                return


def _has_day(text: str) -> bool:
    found = dates.read(text, dates.ISO)
    return bool(found and found.day)


def _of_conditions(phrases: Phrases, profile: Profile) -> Iterator[Fault]:
    """Yield a note for each column that only conditions say, unless they cover both yes and no."""
    tests, slots, lines = defaultdict[str, set[str]](set), set[str](), dict[str, int]()
    for sentence in phrases.text:
        for found in template.columns(sentence.parts):
            if isinstance(found, Slot):
                slots.add(found.key)
            elif isinstance(found, Condition) and found.value:
                is_flag = found.key in profile.columns and profile.columns[found.key].type == "boolean"
                truth = meant_truth(found.value, is_flag)
                tests[found.key].update(kinds.BOOLEANS if found.negated and truth else [truth or found.value])
                lines.setdefault(found.key, sentence.line)
    for key, values in tests.items():
        if key in profile.columns and key not in slots and not values >= set(kinds.BOOLEANS):
            column = profile.columns[key]
            lacking = "both yes and no" if column.type == "boolean" else f"a new value, with {{{column.name}}} in it"
            yield Fault(lines[key], f"{column.name} needs an option for {lacking}", "note")


def _of_empty_cells(graph: Graph, filler: Filler, profile: Profile) -> Iterator[Fault]:
    """Empty each cell of a full row in turn, and see whether another fact is then left out."""
    whole = filler.fill(Selection(graph, ()))
    lines = {key: plan.template.line for plan in reversed(whole.plans) for key in plan.frame.keys}
    needed = defaultdict(list)
    for key, column in profile.columns.items():
        if key in lines and column.filled == profile.count:
            others = tuple(fact for fact in graph.triples if filler.key(fact.relation) != key)
            rest = filler.fill(Selection(replace(graph, triples=others), ())).rest
            if set(rest.graph.triples) - set(whole.rest.graph.triples):
                needed[lines[key]].append(column.name)
    for line, names in needed.items():
        yield Fault(line, f"an empty {' or '.join(names)} would take other facts with it; add brackets", "note")


def _of_counts(graph: Graph, filler: Filler, profile: Profile) -> Iterator[Fault]:
    """Yield a note for each plural that follows a small count and would not agree with 1."""
    for plan in filler.fill(Selection(graph, ())).plans:
        for field in (piece for piece in plan.frame.pieces if isinstance(piece, Field)):
            column = profile.columns.get(field.leaf.key) if isinstance(field.leaf, Slot) else None
            word = field.following.strip()
            is_plural = word.endswith("s") and word not in FUNCTION_WORDS and without_s(word) != word
            if column and column.lowest is not None and column.lowest <= SMALL and is_plural:
                yield Fault(plan.template.line, f'"1 {word}" would be wrong; write {without_s(word)}(s)', "note")

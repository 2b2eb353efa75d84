"""Graphs, spans and examples: the vocabulary that every other module shares."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from dlm4g.errors import Dlm4gError

MAX_TRIPLES = 10_000
MAX_LABEL = 1_000
MAX_TEXT = 20_000

Kind = Literal["entity", "relation"]


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str


class Cell(str):
    """A label that comes from a table, a record or a typed literal, with what its format states of it.

    `stated` is "number", "boolean", "date" or "text", or empty where the format states nothing. It is "node" for the
    name of a property graph's node. A `listed` cell is an item of a list, whose order and repeats count. `path` has
    the keys of the nested records that it lies in. A cell's underscores never stand for spaces. The name of a row
    knows its `column`.
    """

    stated, listed, column = "", False, ""
    path: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, stated: str = "", listed: bool = False) -> Cell:
        """Mark a text, which keeps the marks that it already has."""
        cell = text.holding(text) if isinstance(text, Cell) else cls(text)
        if stated:
            cell.stated = stated
        if listed:
            cell.listed = True
        return cell

    def holding(self, text: str) -> Cell:
        """Return another text with this cell's marks."""
        cell = Cell(text)
        cell.__dict__ |= self.__dict__
        return cell

    def under(self, key: str) -> Cell:
        """Return this cell as one that lies under a nested record's key."""
        cell = self.holding(self)
        cell.path += (key,)
        return cell

    def __str__(self) -> str:
        return self

    def strip(self, chars: str | None = None) -> Cell:
        text = super().strip(chars)
        return self if len(text) == len(self) else self.holding(text)


class Column(NamedTuple):
    """How the tails of a relation are read. `sources.values` decides that from all of them, and from the label."""

    type: str = "text"  # or code, number, year, date, boolean or list
    read: str = "%Y-%m-%d"  # the pattern of a date
    decimal: str = "."  # the decimal mark of a number
    split: str = ""  # the separator of a list's items; a list in brackets needs none
    missing: tuple[str, ...] = ()  # the cells that stand for no value
    underscores: str = ""  # in labels that are no `Cell`, they are "spaces" or "kept"; empty if there are none


@dataclass
class Context:
    """What a whole input shows of the meaning of its columns."""

    file: str = ""  # its name, without the folder and the ending
    subject: str = ""  # the label of the column that names its rows
    labels: tuple[str, ...] = ()  # some of the others
    examples: dict[str, tuple[str, ...]] = field(default_factory=dict)  # a few cells of each, by `column_key`
    noun: str | None = None  # for a row, if a phrases file has settled it


class Value(NamedTuple):
    """A fact's tail as a reader writes it."""

    kind: str  # one of `labels.kinds.KINDS`
    items: tuple[str, ...]  # one, or several if the cell holds a list
    label: str  # the fact's relation as it is to be worded: without its unit, if the cell has one of its own
    fault: str = ""  # how the cell differs from all that a phrases file provides for


class Span(NamedTuple):
    """Characters `start` to `end` of a text name `element`. `method` records how that was found."""

    start: int
    end: int
    element: str
    kind: Kind = "entity"
    method: str = ""

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Graph:
    """Facts, spelled as in the input. `lists` holds the tails of each head and relation that the input lists in order.

    The graphs of one file share their `columns` and their `context`. Before a text is written, `values` says how each
    tail reads, and `names` how each head does. A corpus has none of these four.
    """

    triples: tuple[Triple, ...]
    id: str = ""
    lists: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict, compare=False, repr=False)
    values: Mapping[Triple, Value] = field(default_factory=dict, compare=False, repr=False)
    names: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    columns: Mapping[str, Column] | None = field(default=None, compare=False, repr=False)
    context: Context | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, triples: Iterable[Sequence[object]], id: str = "") -> Graph:
        """Check triples from outside. Numbers become text, and a repeated triple counts once.

        Labels that look the same are one label, spelled as it first was.
        """
        first: dict[str, str] = {}
        checked: dict[Triple, None] = {}
        lists: dict[tuple[str, str], list[str]] = {}

        def as_first(label: str) -> str:
            spelled = first.setdefault(look(label), label)
            return label if spelled == label else spelled

        for fields in map(checked_triple, triples):
            checked[triple := Triple(*map(as_first, fields))] = None
            check_size(len(checked))
            if isinstance(fields.tail, Cell) and fields.tail.listed:
                lists.setdefault(triple[:2], []).append(triple.tail)
                check_size(len(lists[triple[:2]]))
        if not checked:
            raise Dlm4gError("a graph needs at least one triple")
        return cls(tuple(checked), id, {key: tuple(tails) for key, tails in lists.items()})

    @cached_property
    def entities(self) -> tuple[str, ...]:
        """Return the heads and tails, in order of first appearance."""
        return tuple(dict.fromkeys(name for triple in self.triples for name in (triple.head, triple.tail)))

    @cached_property
    def relations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(triple.relation for triple in self.triples))


def look(label: str) -> str:
    """Equal for labels that differ only in their spaces, or in how their accents are encoded."""
    return " ".join(normalize("NFC", label).split())


def paired(before: Sequence[Graph], after: Sequence[Graph]) -> list[tuple[Graph, Graph]]:
    """Each graph with its edited self: the one of the same id or, where that has changed, the next that is left."""
    if len(before) != len(after):
        raise Dlm4gError(f"there are {len(before)} graphs before the edit and {len(after)} after; they must pair up")
    by_id, known = {graph.id: graph for graph in after}, {graph.id for graph in before}
    if min(len(by_id), len(known)) < len(before):
        return list(zip(before, after, strict=True))
    others = (graph for graph in after if graph.id not in known)
    return [(graph, by_id.get(graph.id) or next(others)) for graph in before]


def check_size(triples: int, name: str = "the graph") -> None:
    if triples > MAX_TRIPLES:
        raise Dlm4gError(f"{name} has too many triples; the limit is {MAX_TRIPLES:,}")


def checked_triple(fields: Sequence[object]) -> Triple:
    if not isinstance(fields, list | tuple) or len(fields) != 3:
        raise Dlm4gError(f"a triple needs three fields, [head, relation, tail]; found {str(fields)[:80]}")
    labels = []
    for role, given in zip(Triple._fields, fields, strict=True):
        if not isinstance(given, str | int | float):
            raise Dlm4gError(f"a triple's {role} must be text or a number; found {str(given)[:80]}")
        if isinstance(given, str):
            label = str(given).strip()
        else:
            label = Cell.of(str(given).lower(), "boolean" if isinstance(given, bool) else "number")
        if not label.strip('_" '):
            raise Dlm4gError(f"a triple's {role} is empty; found {str(fields)[:80]}")
        labels.append(checked_text(label, f"a triple's {role}", MAX_LABEL))
    return Triple(*labels)


def checked_text(text: str, name: str = "a text", limit: int = MAX_TEXT) -> str:
    if len(text) > limit:
        raise Dlm4gError(f"{name} is too long; it has {len(text):,} characters; the limit is {limit:,}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Dlm4gError(f"{name} holds half of a surrogate pair, which is no character") from None
    return text


@dataclass(frozen=True)
class Example:
    """A graph with its reference texts. `gold` holds, text by text, the entity mentions that came with the data."""

    graph: Graph
    texts: tuple[str, ...] = ()
    split: str = ""
    category: str = ""
    seen: bool = True
    gold: tuple[tuple[Span, ...], ...] = ()


class Pair(NamedTuple):
    """A text aligned to its graph. `unlinked` holds the detected mentions of things that are not in the graph."""

    graph: Graph
    text: str
    links: Sequence[Span]
    unlinked: Sequence[Span] = ()


class Said(NamedTuple):
    """Characters `start` to `end` of a text are a sentence that says `triples`. `doubt` is why to check it."""

    start: int
    end: int
    triples: tuple[Triple, ...]
    doubt: str | None = None
    doubted: tuple[str, ...] = ()  # the relations that the doubt is about


@dataclass(frozen=True)
class Output:
    """A text for a graph: where it names the graph's elements, and which entities it leaves out."""

    id: str
    text: str
    spans: tuple[Span, ...]
    missing: tuple[str, ...]
    invented: tuple[str, ...] = ()  # groups that a caption names and its molecule lacks
    sentences: tuple[Said, ...] = ()
    skipped: tuple[Triple, ...] = ()  # left out on request

    @classmethod
    def of(cls, graph: Graph, text: str, spans: Iterable[Span]) -> Output:
        ordered = tuple(sorted(spans))
        named = {span.element for span in ordered if span.kind == "entity"}
        return cls(graph.id, text, ordered, tuple(entity for entity in graph.entities if entity not in named))

    @property
    def doubts(self) -> list[str]:
        """Return each reason to check the text: its sentences' doubts, and then what it leaves out."""
        doubted = [said.doubt for said in self.sentences if said.doubt]
        return doubted + [f"{name} is not said" for name in self.missing]

    def to_json(self) -> dict[str, Any]:
        spans = [{"start": s.start, "end": s.end, "element": s.element, "kind": s.kind} for s in self.spans]
        record: dict[str, Any] = {"id": self.id, "text": self.text, "spans": spans, "missing": list(self.missing)}
        sentences = [
            {"start": said.start, "end": said.end, "triples": list(map(list, said.triples)), "doubt": said.doubt}
            for said in self.sentences
        ]
        record |= {"sentences": sentences} if sentences or self.skipped else {}
        optional = {"invented": list(self.invented), "skipped": list(map(list, self.skipped))}
        return record | {name: value for name, value in optional.items() if value}

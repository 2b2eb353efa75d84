"""Every format's reader makes these nodes and edges, which keep their structure apart from their properties."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell
from dlm4g.sources.columns import SOURCES, TARGETS, plain

MAX_BYTES = 50_000_000  # of a file that is one property graph
MAX_ELEMENTS = 500_000  # nodes and edges, which are all held in memory

_STARTS, _ENDS = f"{SOURCES} outv start".split(), f"{TARGETS} inv end".split()
_PAIRS = [
    *zip(
        ("source", "sourceid", "startid", "startnode", "sourcenode", "src", "outv", "fromid", "fromnode", "from"),
        ("target", "targetid", "endid", "endnode", "targetnode", "dst", "inv", "toid", "tonode", "to"),
        strict=True,
    ),
    ("start", "end"),
]
_RARE_PAIRS = [
    (start + ending, end + ending)
    for start, end in (("source", "target"), ("from", "to"), ("src", "dst"), ("start", "end"))
    for ending in ("nodeid", "ref", "key", "entity", "entityid", "uuid")
] + [("sub", "obj")]


class Span(NamedTuple):
    """The time in which something held. Any of its parts may be empty."""

    start: str = ""
    end: str = ""
    time: str = ""


class Dated(NamedTuple):
    """A property's value in one span of time."""

    name: str
    value: Any
    span: Span


class Node(NamedTuple):
    key: str  # what edges call it
    id: str
    properties: dict[str, Any]
    types: Sequence[str] = ()
    caption: str = ""  # the name that its format, and not a property, gives it
    parent: str = ""  # the key of the node that holds it
    spans: Sequence[Span] = ()
    dated: Sequence[Dated] = ()


class Edge(NamedTuple):
    place: str
    start: str
    end: str
    properties: dict[str, Any]
    type: str = ""  # the relation that its format, and not a property, gives it
    directed: bool = True
    spans: Sequence[Span] = ()
    dated: Sequence[Dated] = ()

    def reversed(self) -> "Edge":
        return self._replace(start=self.end, end=self.start)


def check_count(elements: int, name: str) -> None:
    if elements > MAX_ELEMENTS:
        raise Dlm4gError(f"{name} has too many nodes and edges; the limit is {MAX_ELEMENTS:,}")


def end_keys(keys: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Return the pairs of keys that may hold an edge's ends, the likeliest first.

    A key that a program marks as its own, such as `_from` or `~from`, comes before any that a user may have chosen.
    """
    return _end_keys(tuple(keys))


@lru_cache(maxsize=1_000)
def _end_keys(keys: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    spelled: dict[str, str] = {}
    for key in sorted(keys, key=lambda key: not key.startswith(("_", "~"))):
        spelled.setdefault(plain(key), key)
    pairs = [(start, end) for start, end in _PAIRS if start in spelled and end in spelled]
    pairs = pairs or [(start, end) for start in _STARTS if start in spelled for end in _ENDS if end in spelled]
    pairs = pairs or [(start, end) for start, end in _RARE_PAIRS if start in spelled and end in spelled]
    found = [(spelled[start], spelled[end]) for start, end in pairs]
    return tuple(sorted(found, key=lambda pair: not pair[0].startswith(("_", "~"))))


def split_types(labels: Any) -> list[str]:
    """Return the types in a list of labels, or in a text such as `:Person:Actor` or `Person;Actor`."""
    listed = labels if isinstance(labels, list) else re.split("[:;]", str(labels))
    return [text for label in listed if (text := str(label).strip())]


def typed(text: str, declared: str) -> Cell:
    """Mark a value with what its format declares of it, such as `int` or `boolean`, if it fits that."""
    text, declared = text.strip(), declared.lower()
    is_number = re.fullmatch(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", text)
    if re.fullmatch("int|long|short|byte|float|double|(?:big)?(?:integer|decimal)", declared):
        return Cell.of("" if text.lower() == "nan" else text, "number" if is_number else "text")
    if declared in ("bool", "boolean"):
        truth = {"true": "true", "1": "true", "false": "false", "0": "false"}.get(text.lower())
        return Cell.of(truth, "boolean") if truth else Cell.of(text, "text")
    if declared == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return Cell.of(text, "date")
    # Most formats have no type for a date, so a string is held to its type only where it looks like a number.
    return Cell.of(text, "text" if declared == "string" and is_number else "")

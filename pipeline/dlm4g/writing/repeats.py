"""A column with `said_by` needs no words of its own in the rows where other values hold its own."""

import re
from collections.abc import Mapping, Sequence, Set

from dlm4g.phrases.keys import relation_key
from dlm4g.phrases.template import SUBJECT
from dlm4g.sources.labels import kinds
from dlm4g.sources.values import naming
from dlm4g.writing.frames import Frame
from dlm4g.writing.lines import Entry
from dlm4g.writing.subjects import Referent

Repeated = Mapping[str, set[str]]

_TOKEN = re.compile(r"(?:(?<!\w)-)?\d++(?:[.,]\d++)*+|[^\W\d_]++")


def repeated(entries: Mapping[str, Entry], referent: Referent) -> Repeated:
    """Return the keys of a row's columns that others say, each with the keys of those, among which may be `SUBJECT`."""
    found = {}
    for key, entry in entries.items():
        if not entry.style.said_by or entry.kind in kinds.BOOLEANS:
            continue
        others = {}
        for name in entry.style.said_by:
            if (other := relation_key(name)) in entries and other != key:
                others[other] = [written for written, _, _ in entries[other].items]
            elif is_subject(name, referent.subject.column or getattr(referent.head, "column", "")):
                others[SUBJECT] = [referent.name]
        as_written = [written for written, _, _ in entry.items]
        as_typed = [naming.text_of(fact.tail) for fact in entry.facts]
        if saying := _saying(as_written, others) or _saying(as_typed, others):
            found[key] = saying
    return found


def known(frames: Sequence[Frame], repeats: Repeated, given: Set[str]) -> set[str]:
    """Return the columns that some sentences make known, beside those `given`.

    One that only repeats or equals others is known only if they are.
    """
    conditions = [condition for frame in frames for condition in frame.conditions]
    found = {*given, *(slot.key for frame in frames for slot in frame.slots)}
    found.update(condition.key for condition in conditions if condition.value and not condition.negated)
    leaning = list(repeats.items())
    for condition in conditions:
        if condition.other:
            leaning += [(condition.key, {condition.other.key}), (condition.other.key, {condition.key})]
    while more := {key for key, others in leaning if key not in found and others <= found}:
        found |= more
    return found


def is_subject(name: str, subject: str) -> bool:
    """Say whether `said_by` names the subject, whose column is given."""
    return name in (SUBJECT, "s") or (bool(subject) and relation_key(name) == relation_key(subject))


def _saying(parts: list[str], others: Mapping[str, list[str]]) -> set[str]:
    """Return the one of some other columns that holds all of a value's parts, or else those that make it up."""
    for key, wholes in others.items():
        if all(_is_among(part, wholes) for part in parts):
            return {key}
    pieces = [(_spaced(whole), key) for key, wholes in others.items() for whole in wholes]
    rest, used = _spaced(" ".join(parts)), set()
    for piece, key in sorted(pieces, key=lambda piece: -len(piece[0])):
        if piece.strip() and piece in rest:
            rest = rest.replace(piece, " ", 1)
            used.add(key)
    return set() if rest.strip() else used


def _is_among(part: str, wholes: list[str]) -> bool:
    """Say whether a text's words and numbers stand whole and in their order in one of some others."""
    wanted = _spaced(part)
    return bool(wanted.strip()) and any(wanted in _spaced(whole) for whole in wholes)


def _spaced(text: str) -> str:
    tokens = (re.sub(r",(?=\d{3}\b)|\.0++$", "", token) for token in _TOKEN.findall(text.casefold()))
    return f" {' '.join(tokens)} "

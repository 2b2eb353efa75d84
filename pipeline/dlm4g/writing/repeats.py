"""A column with `said_by` needs no words of its own in the rows where another value holds its own."""

import re
from collections.abc import Mapping

from dlm4g.phrases.keys import relation_key
from dlm4g.phrases.template import SUBJECT
from dlm4g.sources.labels import kinds
from dlm4g.sources.values import naming
from dlm4g.writing.lines import Entry
from dlm4g.writing.subjects import Referent

_TOKEN = re.compile(r"(?:(?<!\w)-)?\d++(?:[.,]\d++)*+|[^\W\d_]++")


def repeats(entries: Mapping[str, Entry], referent: Referent) -> dict[str, str]:
    """Return the keys of a row's columns that another says, each with that one's key, which may be `SUBJECT`."""
    found = {}
    for key, entry in entries.items():
        if not entry.style.said_by or entry.kind in kinds.BOOLEANS:
            continue
        other = relation_key(entry.style.said_by)
        if other in entries and other != key:
            wholes = [written for written, _, _ in entries[other].items]
        elif is_subject(entry.style.said_by, referent.subject.column or getattr(referent.head, "column", "")):
            other, wholes = SUBJECT, [referent.name]
        else:
            continue
        as_written = all(_is_among(written, wholes) for written, _, _ in entry.items)
        if as_written or all(_is_among(naming.text_of(fact.tail), wholes) for fact in entry.facts):
            found[key] = other
    return found


def is_subject(name: str, subject: str) -> bool:
    """Say whether `said_by` names the subject, whose column is given."""
    return name in (SUBJECT, "s") or (bool(subject) and relation_key(name) == relation_key(subject))


def _is_among(part: str, wholes: list[str]) -> bool:
    """Say whether a text's words and numbers stand whole and in their order in one of some others."""
    wanted = _spaced(part)
    return bool(wanted.strip()) and any(wanted in _spaced(whole) for whole in wholes)


def _spaced(text: str) -> str:
    tokens = (re.sub(r",(?=\d{3}\b)", "", token) for token in _TOKEN.findall(text.casefold()))
    return f" {' '.join(tokens)} "

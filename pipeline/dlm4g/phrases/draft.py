"""A phrases file is written as text, with a comment on each entry, and added to without disturbing what is there."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.phrases.file import (
    DOUBTS,
    DRAFTED,
    HEAD,
    OTHER,
    RELATIONS,
    SUBJECT,
    TEXT,
    VALUES,
    VERSION,
    Phrases,
    fingerprint,
)
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL, with_plain_tail

HEADER = """\
# Edit this file, try it with `dlm4g phrases INPUT --check FILE`, and pass it to `dlm4g generate INPUT --phrases FILE`.
"""
SECTIONS = {
    SUBJECT: "# What each row is about, and whether it is a person. For a graph, which relations are said of people.",
    TEXT: """\
# Each row's text. {s} is the subject, {column} a value, and (s) an ending that is dropped for 1. A part in [ ] goes
# where its value is empty, and [this|that] takes the first that fits. {column|lower} and {column|,.2f} change how a
# value is written. Once you edit the text, it is used word for word.""",
    VALUES: """\
# How each column was read. With these, a row's text does not depend on the other rows.
# Add the words for its codes, as in map: {M: museum}.""",
    RELATIONS: "# How a fact is said where the text does not say it: {o} is its value. Write skip to leave it out.",
    DOUBTS: "# Each of these fails --strict until you edit the sentence that says it, or set reviewed to true.",
    DRAFTED: "# These marks show which entries are unedited, and change no text. Delete them to use all as they stand.",
}
SHOWN = 160  # characters of an example


class Entry(NamedTuple):
    label: str
    facts: int  # how many the input has
    example: str
    forms: dict[str, str]  # a sentence for each kind of value
    doubts: list[str]


class Draft(NamedTuple):
    """What is to be added to a file."""

    subject: Mapping[str, object]  # the keys of that section
    text: list[str]
    columns: Mapping[str, object]
    entries: Sequence[Entry]


def written(draft: Draft, phrases: Phrases) -> str:
    """Return the file that holds the `phrases`, with what the draft adds to it. A flat file stays flat."""
    ordered = sorted(draft.entries, key=lambda entry: (not entry.doubts, -entry.facts, relation_key(entry.label)))
    lines = phrases.source.strip("\n").splitlines()
    if phrases.is_flat and phrases.entries:
        return "\n".join([*lines, *_flat(ordered, lines), ""])
    if phrases.is_flat:
        lines = [*(lines or HEADER.splitlines()), f"version: {VERSION}"]
    text = [] if TEXT in phrases.sections or phrases.marks else draft.text
    doubted = [entry for entry in ordered if entry.doubts and (DOUBTS, relation_key(entry.label)) not in phrases.lines]
    sections = {
        SUBJECT: [] if SUBJECT in phrases.sections else [f"{key}: {_json(one)}" for key, one in draft.subject.items()],
        TEXT: [f"- {_json(sentence)}" for sentence in text],
        VALUES: [f"{_key(label)}: {_json(entry)}" for label, entry in draft.columns.items()],
        RELATIONS: [line for entry in ordered for line in ("", *_comments(entry), *_entry(entry.label, entry.forms))],
        DOUBTS: list(map(_doubt, doubted)),
        DRAFTED: _marks(text, ordered),
    }
    for section, new in sections.items():
        lines = _added(lines, section, new)
    return "\n".join([*lines, ""])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _flat(entries: Sequence[Entry], kept: Sequence[str]) -> Iterator[str]:
    """Yield the new entries of a flat file. It has no place for doubts, so a doubted entry is left as a comment."""
    for entry in entries:
        lines = [f"# {line}" if entry.doubts else line for line in _entry(entry.label, entry.forms)]
        if lines[0] not in kept:
            yield from ("", *_comments(entry), *lines)


def _doubt(entry: Entry) -> str:
    return f"{_key(entry.label)}: {{reviewed: false, why: {_json('; '.join(entry.doubts))}}}"


def _marks(text: list[str], entries: Sequence[Entry]) -> list[str]:
    """Write the marks of the whole text, of each of its sentences and of each phrase."""
    drafted = [*([text, *text] if text else []), *([relation_key(entry.label), entry.forms] for entry in entries)]
    return [f"- {line}" for line in wrap(" ".join(map(fingerprint, drafted)), 110)]


def _comments(entry: Entry) -> Iterator[str]:
    facts = "1 fact" if entry.facts == 1 else f"{entry.facts:,} facts"
    for comment in (f"{facts}, such as: {entry.example[:SHOWN]}", *(f"CHECK: {why}" for why in entry.doubts)):
        yield f"# {' '.join(comment.split())}"


def _added(lines: list[str], section: str, new: Sequence[str]) -> list[str]:
    """Put lines at the end of a section of a YAML file, indented as its entries are. Comments stay where they are."""
    start = next((n for n, line in enumerate(lines) if re.match(rf"[\"']?{section}[\"']? *:", line)), None)
    if not new:
        return lines
    if start is None:
        return _added([*lines, "", *SECTIONS[section].splitlines(), f"{section}:"], section, new)
    if lines[start].partition(":")[2].partition("#")[0].strip():
        raise Dlm4gError(f"nothing can be added to `{section}` in braces; give each entry an indented line of its own")
    stop = next((n for n in range(start + 1, len(lines)) if re.match(r"[^\s#]", lines[n])), len(lines))
    inside = [n for n in range(start + 1, stop) if lines[n].startswith(" ") and lines[n].strip()]
    indents = [len(lines[n]) - len(lines[n].lstrip()) for n in inside if not lines[n].lstrip().startswith("#")]
    indent, end = " " * min(indents, default=2), max(inside, default=start) + 1
    return [*lines[:end], *(line and indent + line for line in new), *lines[end:]]


def _key(label: str) -> str:
    """Write a relation as a YAML key, in quotes unless it is plain."""
    plain = re.fullmatch(r"[A-Za-z][\w ]*\w", label) and label.lower() not in ("null", "true", "false")
    return label if plain else json.dumps(label, ensure_ascii=False)


def merged(forms: dict[str, str], present: Sequence[str]) -> dict[str, str]:
    """Let the commonest sentence stand for every kind of tail that it suits, with "(s)" where it differs for 1."""
    if "one" in forms:
        pairs = list(zip(forms["one"].split(), forms["integer"].split(), strict=False))
        both = " ".join(f"{one}(s)" if f"{one}s" == many and one.isalpha() else many for one, many in pairs)
        if both.replace("(s)", "") == forms["one"] and both.replace("(s)", "s") == forms["integer"]:
            forms = {
                kind: both if sentence in (forms["one"], forms["integer"]) else sentence
                for kind, sentence in forms.items()
            }
    forms = {kind: sentence for kind, sentence in forms.items() if kind in (*present, *kinds.BOOLEANS)}
    usual = next((sentence for kind, sentence in forms.items() if kind not in kinds.BOOLEANS), None)
    return {kind: sentence for kind, sentence in forms.items() if sentence != usual} | ({OTHER: usual} if usual else {})


def _entry(label: str, forms: dict[str, str]) -> Iterator[str]:
    """Yield YAML. An entry that could not be read back, since the model lost a name, is left as a comment."""
    name = _key(label)
    whole = all(HEAD in s and (TAIL in with_plain_tail(s) or kind in kinds.BOOLEANS) for kind, s in forms.items())
    quoted = {kind: json.dumps(sentence, ensure_ascii=False) for kind, sentence in forms.items()}
    lines = (
        [f"{name}: {quoted[OTHER]}"]
        if [*forms] == [OTHER]
        else [f"{name}:", *(f'  "{k}": {s}' for k, s in quoted.items())]
    )
    return (line if whole else f"# {line}" for line in lines)

"""A phrases file is written as text, with a comment on each entry, and added to without disturbing what is there."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.phrases.file import HEAD, OTHER, RELATIONS, VALUES, VERSION, Phrases, relation_key
from dlm4g.runtime.files import decode
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL

HEADER = """\
# How each relation is said: {s} is the subject, {o} the value, and (s) an ending that is dropped for 1.
# Correct a phrase or write skip in its place, then pass this file to `dlm4g generate --phrases`.
"""
SECTIONS = {
    VALUES: "# How each column was read. With these, a row's text does not depend on the other rows.",
    RELATIONS: "# The doubted relations come first.",
}
SHOWN = 160  # characters of an example


class Entry(NamedTuple):
    label: str
    facts: int  # how many the input has
    example: str
    forms: dict[str, str]  # a sentence for each kind of value
    doubts: list[str]


def written(entries: Sequence[Entry], columns: Mapping[str, object], phrases: Phrases, existing: Path | None) -> str:
    """Return the text of the `existing` file, which holds the `phrases`, with more entries. A flat file stays flat."""
    ordered = sorted(entries, key=lambda entry: (not entry.doubts, -entry.facts, relation_key(entry.label)))
    new = [line for entry in ordered for line in ("", *_comments(entry), *_entry(entry.label, entry.forms))]
    kept = decode(existing.read_bytes(), existing).rstrip().splitlines() if existing else []
    if phrases.is_flat and phrases.entries:
        return "\n".join([*kept, *new, ""])
    if phrases.is_flat:
        kept = [*(kept or HEADER.splitlines()), f"version: {VERSION}"]
    types = [f"{_key(label)}: {json.dumps(entry, ensure_ascii=False)}" for label, entry in columns.items()]
    return "\n".join([*_added(_added(kept, VALUES, types), RELATIONS, new), ""])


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
        return _added([*lines, "", SECTIONS[section], f"{section}:"], section, new)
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
    whole = all(HEAD in sentence and (TAIL in sentence or kind in kinds.BOOLEANS) for kind, sentence in forms.items())
    quoted = {kind: json.dumps(sentence, ensure_ascii=False) for kind, sentence in forms.items()}
    lines = (
        [f"{name}: {quoted[OTHER]}"]
        if [*forms] == [OTHER]
        else [f"{name}:", *(f'  "{k}": {s}' for k, s in quoted.items())]
    )
    return (line if whole else f"# {line}" for line in lines)

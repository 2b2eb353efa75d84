"""A user's own wording of relations, as a phrases file gives it. docs/phrases.md describes the format."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_text
from dlm4g.runtime.files import check_version, decode
from dlm4g.sources.controls import visible
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL
from dlm4g.sources.labels.spellings import label_words
from dlm4g.sources.values import column_key, parsed_pin, units

VERSION, VALUES, RELATIONS = 2, "values", "relations"
HEAD, SKIP, OTHER = "{s}", "skip", "other"
FORMS = (*kinds.KINDS, OTHER)  # the keys of an entry that has several phrases
MAX_PHRASE = 300

_PLURAL = re.compile(r"(?<=[^\W\d_])\(s\)")
_BESIDE = re.compile(r"[$£€¥₹]?\{o\}( ?([^\s,.;:(]*)(?:\(s\))?)")
_SUBJECT_FIRST = re.compile(r"\{s\}(?: (?=[a-z])|(?='s ))((?:(?!\{s\}|[.!?;:] ).)+?)\.?")


@lru_cache(maxsize=10_000)
def relation_key(label: str) -> str:
    """Return what every spelling of a relation has in common: `birthPlace`, `BIRTH_PLACE` and `Birth place`."""
    return "".join(label_words(label, {})).casefold().replace("-", "")


class Phrases:
    """`entries` holds, for each relation, a sentence for each kind of tail, or none if the relation is skipped.

    `pins` holds what the file says of each column's values.
    """

    def __init__(self, given: Mapping[Any, Any] | None = None, name: object = "phrases") -> None:
        self.name, given = name, given or {}
        self.entries: dict[str, dict[str, str]] = {}
        self.spelled: dict[str, str] = {}
        self.is_flat = not isinstance(given.get("version"), int)  # in a flat file, `version` is a relation
        sections = {RELATIONS: given} if self.is_flat else _sections(given, name)
        self.pins = {
            column_key(label): parsed_pin(entry, place) for label, entry, place in _entries(sections.get(VALUES), name)
        }
        self.pinned = set(self.pins)  # the columns that have an entry under `values`
        for label, entry, place in _entries(sections.get(RELATIONS), name):
            key = relation_key(label)
            self.entries[key], self.spelled[key] = _forms(entry, place), label
            if self.entries[key].keys() == set(kinds.BOOLEANS):  # so 0 and 1 are no and yes, whatever the label
                self.pins.setdefault(column_key(label), parsed_pin({"type": "boolean"}, place))

    @classmethod
    def of(cls, given: Phrases | Mapping[Any, Any] | str | Path | None) -> Phrases:
        """Take phrases as the Python API does: a file's path, or a mapping like its content."""
        if isinstance(given, Phrases):
            return given
        if not isinstance(given, str | Path):
            return cls(given)
        text = decode(Path(given).read_bytes(), given)
        try:
            content = params.parse_yaml(text, given, YAML())
        except Dlm4gError as error:
            raise Dlm4gError(f'{error}; a phrase goes in quotes, as in `office: "{HEAD} is based in {TAIL}"`') from None
        if content is not None and not isinstance(content, Mapping):
            raise Dlm4gError(f'{given}, line 1: expected lines such as `office: "{HEAD} is based in {TAIL}"`')
        return cls(content, given)

    def __contains__(self, label: str) -> bool:
        return bool(self.entries) and relation_key(label) in self.entries

    def skips(self, key: str) -> bool:
        return self.entries.get(key) == {}

    def sentence(self, label: str, kind: str) -> str | None:
        """Return the user's sentence for a relation with this kind of tail. "(s)" is dropped for 1."""
        forms = self.entries[relation_key(label)] if label in self else {}
        found = forms.get(kind) or forms.get(OTHER)
        if not found:
            return None
        if kind in ("money", "quantity") and kind not in forms:
            found = _without_unit(found)
        return _PLURAL.sub("" if kind == "one" else "s", found)

    def predicate(self, label: str, kind: str) -> str | None:
        """Return what follows the subject, if the sentence opens with it and so can be joined with others."""
        sentence = self.sentence(label, kind)
        found = _SUBJECT_FIRST.fullmatch(sentence) if sentence else None
        return found[1] if found and found[1].count(TAIL) == (kind not in kinds.BOOLEANS) else None


def _without_unit(sentence: str) -> str:
    """Take out the unit or currency that a phrase puts beside its value, for a value that brings its own."""
    return _BESIDE.sub(lambda found: TAIL + ("" if units.is_in_label(found[2].lower()) else found[1]), sentence)


def _sections(given: Mapping[Any, Any], name: object) -> Mapping[Any, Any]:
    check_version(given["version"], VERSION, name)
    for section, content, place in _entries(given, name):
        if section not in ("version", VALUES, RELATIONS):
            raise Dlm4gError(f"{place}: {section} is no section; a relation's phrase goes under `{RELATIONS}:`")
        if section != "version" and not isinstance(content, Mapping | None):
            raise Dlm4gError(f"{place}: {section} needs an indented entry for each relation")
    return given


def _entries(section: Mapping[Any, Any] | None, name: object) -> Iterator[tuple[str, Any, str]]:
    """Yield each key of a section with its entry and its place, and refuse two spellings of one key."""
    lines = getattr(getattr(section, "lc", None), "data", None) or {}  # a key that YAML's << merges in has none
    spelled: dict[str, object] = {}
    for label, entry in (section or {}).items():
        place = f"{name}, line {lines[label][0] + 1}" if label in lines else f"{name}, {label}"
        if (first := spelled.setdefault(relation_key(str(label)), label)) is not label:
            raise Dlm4gError(f"{place}: {label} is another spelling of {first}; keep one of them")
        yield str(label), entry, place


def _forms(entry: object, place: str) -> dict[str, str]:
    if isinstance(entry, str):
        return {} if entry.strip().lower() == SKIP else {OTHER: _sentence(entry, OTHER, place)}
    if not isinstance(entry, Mapping) or not entry:
        raise Dlm4gError(f'{place}: expected a phrase in quotes, {SKIP}, or {{"true": ..., "false": ...}}')
    forms = {
        {"yes": kinds.TRUE, "no": kinds.FALSE}.get(str(kind).lower(), str(kind).lower()): s for kind, s in entry.items()
    }
    if strange := [kind for kind in forms if kind not in FORMS]:
        raise Dlm4gError(
            f"{place}: {strange[0]} is no kind of value; put a phrase in quotes, or use {', '.join(FORMS)}"
        )
    if (kinds.TRUE in forms) != (kinds.FALSE in forms):
        raise Dlm4gError(f'{place}: a boolean needs both its "true" and its "false" form')
    return {kind: _sentence(sentence, kind, place) for kind, sentence in forms.items()}


def _sentence(sentence: object, kind: str, place: str) -> str:
    if not isinstance(sentence, str):
        raise Dlm4gError(f"{place}: the {kind} form is no text; put it in quotes")
    sentence = " ".join(checked_text(sentence, f"{place}: the phrase", MAX_PHRASE).split()).replace("}’s", "}'s")
    sentence = visible(sentence)
    if strange := [field for field in re.findall(r"\{[^{}]*\}|[{}]", sentence) if field not in (HEAD, TAIL)]:
        raise Dlm4gError(
            f"{place}: {strange[0]} is unknown; a phrase has {HEAD} for the subject and {TAIL} for the value"
        )
    if HEAD not in sentence:
        raise Dlm4gError(f"{place}: the phrase lacks {HEAD}, the subject")
    if kind not in kinds.BOOLEANS and TAIL not in sentence:
        raise Dlm4gError(
            f'{place}: the phrase lacks {TAIL}, the value; a boolean has a "true" and a "false" form instead'
        )
    return sentence

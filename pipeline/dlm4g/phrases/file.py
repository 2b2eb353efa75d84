"""A user's own wording, as a phrases file gives it. docs/phrases.md describes the format."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.graph import Context
from dlm4g.phrases import pasted, styles, template
from dlm4g.phrases.faults import Fault, collected, line_of
from dlm4g.phrases.keys import noted_key, relation_key
from dlm4g.phrases.styles import Style
from dlm4g.phrases.subject import Subject, parsed_subject
from dlm4g.phrases.template import Slot, Template
from dlm4g.runtime.files import check_version, decode
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL, with_plain_tail
from dlm4g.sources.values import Pin, column_key, parsed_pin, units
from dlm4g.sources.values.context import shown_labels

VERSION = 2
SECTIONS = SUBJECT, TEXT, VALUES, RELATIONS, DOUBTS, DRAFTED = (
    "subject",
    "text",
    "values",
    "relations",
    "doubts",
    "drafted",
)
EXAMPLES = "examples"  # a key under `values`
HEAD, SKIP, OTHER = "{s}", "skip", "other"
FORMS = (*kinds.KINDS, OTHER)  # the keys of an entry that has several phrases
MAX_ENTRY, MAX_SENTENCES = 3_000, 1_000  # characters in an entry of `text`, and its entries
MAX_NODES = 200_000  # keys and values of a file, counting each time that a YAML alias repeats them

_PLURAL = re.compile(r"(?<=[^\W\d_])\(s\)")
_BESIDE = re.compile(r"[$£€¥₹]?\{o\}( ?([^\s,.;:(]*)(?:\(s\))?)")
_SUBJECT_FIRST = re.compile(r"\{s\}(?: (?=[a-z])|(?='s ))((?:(?!\{s\}|[.!?;:] ).)+?)\.?")


def fingerprint(wording: object) -> str:
    """Return a short mark by which a drafted entry is known to be unedited."""
    return "x" + sha256(json.dumps(wording, sort_keys=True).encode()).hexdigest()[:7]


class Phrases:
    """A phrases file, less its faulty entries, which `faults` lists. `Phrases.of` refuses a file that has any.

    `entries` holds, for each relation, a sentence for each kind of tail, or none if the relation is skipped.
    `pins` say how each column is read, and `styles` how it is written.
    """

    def __init__(self, given: Mapping[Any, Any] | None = None, name: object = "phrases", source: str = "") -> None:
        self.name, self.source, given = name, source, given or {}
        self.faults: list[Fault] = []
        self.subject = Subject()
        self.templates: list[Template] = []
        self.is_draft = False  # its `text` is as `dlm4g phrases` wrote it
        self.entries: dict[str, dict[str, str]] = {}
        self.spelled: dict[str, str] = {}  # the names under `relations`
        self.pins: dict[str, Pin] = {}
        self.styles: dict[str, Style] = {}
        self.examples: dict[str, tuple[str, ...]] = {}
        self.pinned: dict[str, str] = {}  # the names under `values`
        self.doubts: dict[str, str] = {}  # why to check each relation that is not yet reviewed
        self.reviewed: set[str] = set()
        self.waiting: set[str] = set()  # drafted phrases that the model still words for itself
        self.lines: dict[tuple[str, str], int] = {}  # by section and key
        self.marks: set[str] = set()  # of the entries as they were drafted
        self.is_flat = not isinstance(given.get("version"), int)  # in a flat file, `version` is a relation
        self.sections = {RELATIONS: given} if self.is_flat else self._sections(given)
        if self.is_flat and isinstance(given.get(TEXT), list):
            self.faults.append(Fault(line_of(given, TEXT), f"a file with `{TEXT}` needs the line `version: {VERSION}`"))
            return
        marks = self.sections.get(DRAFTED)
        self.marks = set(" ".join(map(str, marks)).split()) if isinstance(marks, list) else set()
        self.subject = parsed_subject(self.sections.get(SUBJECT), self.faults)
        self._read_text(self.sections.get(TEXT))
        for section, read in ((DOUBTS, self._read_doubt), (VALUES, self._read_value), (RELATIONS, self._read_phrase)):
            for label, entry, line in self._entries(self.sections.get(section)):
                with collected(self.faults, line, label):
                    read(label, entry, line)
        for sentence in self.text:
            for found in template.columns(sentence.parts):
                if isinstance(found, Slot) and found.style:
                    with collected(self.faults, sentence.line, found.name):
                        self._read_slot_style(found, sentence.line)

    @classmethod
    def of(cls, given: Phrases | Mapping[Any, Any] | str | Path | None) -> Phrases:
        """Take phrases as the Python API does: a file's path, or a mapping like its content."""
        if isinstance(given, str | Path):
            given = cls.parse(decode(Path(given).read_bytes(), given), given)
        phrases = given if isinstance(given, Phrases) else cls(given)
        if phrases.faults:
            first = min(phrases.faults)
            raise Dlm4gError(f"{phrases.name}, {f'line {first.line}: ' if first.line else ''}{first.message}")
        return phrases

    @classmethod
    def parse(cls, text: str, name: object = "phrases") -> Phrases:
        """Read the text of a file, or a chat model's answer that holds one. Nothing is raised: see `faults`."""
        source = pasted.file_in(text)
        content = _content(source) if source is not None else Fault(0, "a code fence is not closed; is it cut off?")
        if not isinstance(content, Fault):
            return cls(content, name, source or "")
        phrases = cls(None, name)
        phrases.faults.append(content)
        return phrases

    @property
    def text(self) -> list[Template]:
        """Return the sentences that are to be filled in. Until a draft is edited, the grammar writes for it."""
        return [] if self.is_draft else self.templates

    @cached_property
    def text_keys(self) -> frozenset[str]:
        """Return the keys of the columns that `text` names."""
        return frozenset(found.key for sentence in self.text for found in template.columns(sentence.parts))

    @cached_property
    def context(self) -> Context | None:
        """Return what the model saw when the file was drafted, so that it words each column alike in every input."""
        if not self.examples:
            return None
        labels = shown_labels(self.pinned.values(), self.subject.column)
        return Context("", self.subject.column, labels, self.examples, self.subject.noun)

    def __contains__(self, label: str) -> bool:
        """Say whether the file has the last word on how a relation is said."""
        return bool(self.entries) and (key := relation_key(label)) in self.entries and key not in self.waiting

    def skips(self, key: str) -> bool:
        return self.entries.get(key) == {}

    def sentence(self, label: str, kind: str) -> str | None:
        """Return the user's sentence for a relation with this kind of tail. "(s)" is dropped for 1."""
        forms = self.entries.get(relation_key(label), {})
        found = forms.get(kind) or forms.get(OTHER)
        if not found:
            return None
        if kind in ("money", "quantity") and kind not in forms:
            found = _without_unit(found)
        return _PLURAL.sub("" if kind == "one" else "s", found)

    def predicate(self, label: str, kind: str) -> str | None:
        """Return what follows the subject, if the sentence opens with it and so can be joined with others."""
        sentence = self.sentence(label, kind) if label in self else None
        found = _SUBJECT_FIRST.fullmatch(sentence) if sentence else None
        return found[1] if found and with_plain_tail(found[1]).count(TAIL) == (kind not in kinds.BOOLEANS) else None

    def _sections(self, given: Mapping[Any, Any]) -> dict[str, Any]:
        sections = {}
        with collected(self.faults, line_of(given, "version")):
            check_version(given["version"], VERSION, "the file")
        for section, content, line in self._entries(given):
            self.lines[section, ""] = line
            if section not in ("version", *SECTIONS):
                advice = f"there are {', '.join(SECTIONS[:4])}, and a relation's phrase goes under `{RELATIONS}:`"
                self.faults.append(Fault(line, f"{section} is no section; {advice}"))
            elif section in (SUBJECT, VALUES, RELATIONS, DOUBTS) and not isinstance(content, Mapping | None):
                self.faults.append(Fault(line, f"{section} needs an indented entry for each key"))
            else:
                sections[section] = content
        return sections

    def _entries(self, section: Mapping[Any, Any] | None) -> Iterator[tuple[str, Any, int]]:
        """Yield each key of a section with its entry and its line, but not a second spelling of one key."""
        spelled: dict[str, object] = {}
        for label, entry in (section or {}).items():
            line = line_of(section or {}, label)
            if (first := spelled.setdefault(relation_key(str(label)), label)) is label:
                yield str(label), entry, line
            else:
                self.faults.append(Fault(line, f"{label} is another spelling of {first}; keep one of them"))

    def _read_text(self, given: Any) -> None:
        start = self.lines.get((TEXT, ""), 0)
        if isinstance(given, str):
            entries = _paragraphs(given, start)
        elif isinstance(given, list | tuple | None) and len(given or ()) <= MAX_SENTENCES:
            entries = [(entry, line_of(given or [], number)) for number, entry in enumerate(given or ())]
        else:
            self.faults.append(Fault(start, f"{TEXT} needs a list of up to {MAX_SENTENCES:,} sentences in quotes"))
            return
        subject = noted_key(self.subject.column) if self.subject.column else ""
        for number, (entry, line) in enumerate(entries, 1):
            with collected(self.faults, line, f"sentence {number}"):
                if not isinstance(entry, str | None):
                    raise Dlm4gError('a sentence goes in quotes, as in - "{s} is in {town}."')
                self.templates += template.parsed(styles.words(entry or "", "the entry", MAX_ENTRY), line, subject)
        typed = [entry if isinstance(entry, str) else "" for entry, _ in entries]
        self.is_draft = fingerprint(typed) in self.marks

    def _read_doubt(self, label: str, entry: Any, line: int) -> None:
        is_known = isinstance(entry, Mapping) and set(entry) <= {"reviewed", "why"}
        if not (is_known and isinstance(entry.get("reviewed"), bool)):
            raise Dlm4gError("a doubt has `reviewed`, which is true or false, and `why`")
        key = relation_key(label)
        self.lines[DOUBTS, key] = line
        if entry["reviewed"]:
            self.reviewed.add(key)
        else:
            self.doubts[key] = styles.words(str(entry.get("why", "it is not reviewed")), "the reason", MAX_ENTRY)

    def _read_value(self, label: str, entry: Any, line: int) -> None:
        key = column_key(label)
        self.pinned[key], self.lines[VALUES, key] = label, line
        if not isinstance(entry, Mapping):
            raise Dlm4gError(f"{label} needs keys and values, such as {{type: code}}; found {str(entry)[:80]}")
        read, written = {}, {}
        for name, value in entry.items():
            with collected(self.faults, line_of(entry, name) or line, label):
                if name in styles.KEYS:
                    written[name] = styles.checked(name, value)
                elif name == EXAMPLES:
                    if not (isinstance(value, list) and all(isinstance(cell, str) for cell in value)):
                        raise Dlm4gError(f'{EXAMPLES} must be a list of cells in quotes, such as ["12", "40"]')
                    self.examples[key] = tuple(styles.words(cell, "an example", MAX_ENTRY) for cell in value[:2])
                elif name in Pin._fields:
                    parsed_pin({name: value})
                    read[name] = value
                else:
                    known = ", ".join((*Pin._fields, *styles.KEYS, EXAMPLES))
                    raise Dlm4gError(f"unknown key {str(name)[:80]}; the keys are {known}")
        if written:
            self.styles[key] = Style(**written)
        self.pins[key] = parsed_pin(read)

    def _read_slot_style(self, slot: Slot, line: int) -> None:
        """Take `{colour|lower}` as if the column's entry under `values` had `case: lower`."""
        key, name = column_key(slot.name), styles.key_of(slot.style)
        style = self.styles.get(key, Style())
        if (other := getattr(style, name)) not in ("", slot.style):
            raise Dlm4gError(f'{slot.name} already has the {name} "{other}", and a column has only one')
        change: dict[str, Any] = {name: slot.style}
        self.styles[key] = replace(style, **change)
        self.pinned.setdefault(key, slot.name)
        self.lines.setdefault((VALUES, key), line)

    def _read_phrase(self, label: str, entry: Any, line: int) -> None:
        key = relation_key(label)
        self.spelled[key], self.lines[RELATIONS, key] = label, line
        forms = _forms(entry)
        is_unedited = fingerprint([key, forms]) in self.marks and key not in self.reviewed
        if is_unedited and (key in self.doubts or not self.text):  # so it changes no text, and is doubted as it was
            self.waiting.add(key)
        self.entries[key] = forms
        if forms.keys() == set(kinds.BOOLEANS):  # so 0 and 1 are no and yes, whatever the label
            pin = self.pins.get(column_key(label), Pin())
            self.pins[column_key(label)] = pin._replace(type=pin.type or "boolean")


def _content(source: str) -> Mapping[Any, Any] | Fault | None:
    """Parse YAML, and return the fault if it is not that of a phrases file."""
    example = f'`office: "{HEAD} is based in {TAIL}"`'
    try:
        content = YAML().load(source)
    except (YAMLError, ValueError, TypeError, RecursionError) as error:  # the others are for a date such as 2020-13-45
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or first_line(error)
        return Fault(
            mark.line + 1 if mark else 0, f"not valid YAML ({cause}); a phrase goes in quotes, as in {example}"
        )
    if content is not None and not isinstance(content, Mapping):
        return Fault(1, f"expected `version: {VERSION}` and its sections, or lines such as {example}")
    waiting, count = [content], 0
    while waiting:
        node = waiting.pop()
        inside = [*node.values()] if isinstance(node, Mapping) else node if isinstance(node, list) else []
        waiting += inside
        if (count := count + len(inside)) > MAX_NODES:
            return Fault(0, f"the file is too large; the limit is {MAX_NODES:,} values")
    return content


def _paragraphs(block: str, line: int) -> list[tuple[Any, int]]:
    """Cut a `text` that is one block into entries: one for each paragraph, and an empty one between two."""
    entries: list[tuple[Any, int]] = []
    for paragraph in re.split(r"\n[ \t]*+\n", block.strip()):
        entries += [("", line), (paragraph, line)]
    return entries[1:]


def _without_unit(sentence: str) -> str:
    """Take out the unit or currency that a phrase puts beside its value, for a value that brings its own."""
    return _BESIDE.sub(lambda found: TAIL + ("" if units.is_in_label(found[2].lower()) else found[1]), sentence)


def _forms(entry: object) -> dict[str, str]:
    if isinstance(entry, str):
        return {} if entry.strip().lower() == SKIP else {OTHER: _sentence(entry, OTHER)}
    if not isinstance(entry, Mapping) or not entry:
        raise Dlm4gError(f'expected a phrase in quotes, {SKIP}, or {{"true": ..., "false": ...}}')
    forms = {
        {"yes": kinds.TRUE, "no": kinds.FALSE}.get(str(kind).lower(), str(kind).lower()): s for kind, s in entry.items()
    }
    if strange := [kind for kind in forms if kind not in FORMS]:
        raise Dlm4gError(f"{strange[0]} is no kind of value; put a phrase in quotes, or use {', '.join(FORMS)}")
    if (kinds.TRUE in forms) != (kinds.FALSE in forms):
        raise Dlm4gError('a boolean needs both its "true" and its "false" form')
    return {kind: _sentence(sentence, kind) for kind, sentence in forms.items()}


def _sentence(sentence: object, kind: str) -> str:
    if not isinstance(sentence, str):
        raise Dlm4gError(f"the {kind} form is no text; put it in quotes")
    sentence = styles.words(sentence, "the phrase").replace("}’s", "}'s")
    plain = with_plain_tail(sentence)
    if strange := [field for field in re.findall(r"\{[^{}]*\}|[{}]", plain) if field not in (HEAD, TAIL)]:
        raise Dlm4gError(f"{strange[0]} is unknown; a phrase has {HEAD} for the subject and {TAIL} for the value")
    if HEAD not in sentence:
        raise Dlm4gError(f"the phrase lacks {HEAD}, the subject")
    if kind not in kinds.BOOLEANS and TAIL not in plain:
        raise Dlm4gError(f'the phrase lacks {TAIL}, the value; a boolean has a "true" and a "false" form instead')
    return sentence

"""A user's own wording of relations, as a phrases file gives it. docs/phrases.md describes the format."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_text
from dlm4g.labels import kinds
from dlm4g.lexicon.phrase import TAIL
from dlm4g.lexicon.spellings import label_words

HEAD, SKIP, OTHER = "{s}", "skip", "other"
FORMS = (*kinds.KINDS, OTHER)  # the keys of an entry that has several phrases
MAX_PHRASE = 300

_SUBJECT_FIRST = re.compile(r"\{s\}(?: (?=[a-z])|(?='s ))((?:(?!\{s\}|[.!?;:] ).)+?)\.?")


@lru_cache(maxsize=10_000)
def relation_key(label: str) -> str:
    """Return what every spelling of a relation has in common: `birthPlace`, `BIRTH_PLACE` and `Birth place`."""
    return "".join(label_words(label, {})).casefold().replace("-", "")


class Phrases:
    """`entries` holds, for each relation, a sentence for each kind of tail, or none if the relation is skipped."""

    def __init__(self, given: Mapping[Any, Any] | None = None, name: object = "phrases") -> None:
        self.name = name
        self.entries: dict[str, dict[str, str]] = {}
        self.spelled: dict[str, str] = {}
        for label, entry in (given or {}).items():
            line = getattr(given, "lc", None)
            place = f"{name}, line {line.key(label)[0] + 1}" if line else f"{name}, {label}"
            key = relation_key(str(label))
            if key in self.entries:
                raise Dlm4gError(f"{place}: {label} is another spelling of {self.spelled[key]}; keep one of them")
            self.entries[key], self.spelled[key] = _forms(entry, place), str(label)

    @classmethod
    def of(cls, given: Phrases | Mapping[Any, Any] | str | Path | None) -> Phrases:
        """Take phrases as the Python API does: a file's path, or a mapping like its content."""
        if isinstance(given, Phrases):
            return given
        if not isinstance(given, str | Path):
            return cls(given)
        try:
            content = params.read_yaml(Path(given), YAML())
        except Dlm4gError as error:
            hint = '; a phrase goes in quotes, as in `office: "{s} is based in {o}"`' * ("valid YAML" in str(error))
            raise Dlm4gError(f"{error}{hint}") from None
        if content is not None and not isinstance(content, Mapping):
            raise Dlm4gError(f'{given}, line 1: expected lines such as `office: "{HEAD} is based in {TAIL}"`')
        return cls(content, given)

    def __contains__(self, label: str) -> bool:
        return bool(self.entries) and relation_key(label) in self.entries

    def skips(self, label: str) -> bool:
        return label in self and not self.entries[relation_key(label)]

    def sentence(self, label: str, kind: str) -> str | None:
        """Return the user's sentence for a relation with this kind of tail. "(s)" is dropped for 1."""
        forms = self.entries[relation_key(label)] if label in self else {}
        found = forms.get(kind) or forms.get(OTHER)
        return found and found.replace("(s)", "s" * (kind != "one"))

    def predicate(self, label: str, kind: str) -> str | None:
        """Return what follows the subject, if the sentence opens with it and so can be joined with others."""
        sentence = self.sentence(label, kind)
        found = _SUBJECT_FIRST.fullmatch(sentence) if sentence else None
        return found[1] if found and found[1].count(TAIL) == (kind not in kinds.BOOLEANS) else None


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

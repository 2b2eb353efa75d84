"""A frame is filled in with one row's values, and becomes a sentence with a span for each of them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dlm4g.graph import Span, Triple
from dlm4g.phrases.styles import Style
from dlm4g.phrases.template import Mention
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.inflection import indefinite
from dlm4g.sources.values import units
from dlm4g.writing.articles import takes_the
from dlm4g.writing.frames import Agreeing, Field, Frame
from dlm4g.writing.orthography import STOPS
from dlm4g.writing.subjects import Referent

_QUOTED = re.compile(r"""["“]([^"“”]++)["”]|['‘]([^'‘’]++)['’]""")


class Entry(NamedTuple):
    """All that a subject has of one column."""

    facts: tuple[Triple, ...]
    items: tuple[tuple[str, str, str], ...]  # each as it is written, with its tail and its note
    kind: str
    style: Style

    def is_plural(self, is_counted: bool) -> bool:
        """Say whether it is a list of several or, where it counts something, any number but one."""
        written, tail, _ = self.items[0]
        if len(self.items) > 1 or not is_counted:
            return len(self.items) > 1
        if self.kind == kinds.WORDS and not written[0].isdigit():  # such as "no", from a map
            return tail[0].isdigit() and tail not in ("1", "1.0")
        return written not in ("1", "-1")


class Fitted(NamedTuple):
    """What fills one place in a frame: a value with its article and quotes, the subject, or a word that agrees."""

    text: str
    spans: tuple[tuple[int, int, str], ...] = ()  # where it names an entity, with that entity
    is_echo: bool = False  # the next word would only repeat its end or its unit
    notes: tuple[str, ...] = ()  # that it has said


class Place(NamedTuple):
    """Characters `start` to `end` of a text were fitted to a piece of its frame."""

    start: int
    end: int
    piece: Field | Agreeing
    is_again: bool  # its sentence has already mentioned the subject


class Line:
    """A sentence as it is written out. `text`, `spans` and `places` hold the result.

    `stencils.py` relies on this: without notes, the words between the places depend on no more than `effects` gives.
    """

    def __init__(self, frame: Frame, entries: Mapping[str, Entry], referent: Referent, notes: Sequence[str]) -> None:
        """`notes` are those of the sentence's facts. One that all share is said once, at the end."""
        self.text, self.spans, self.places = "", list[Span](), list[Place]()
        self.has_pronoun, self._is_again, self._unsaid_notes = False, False, dict.fromkeys(notes)
        is_echo = after_field = False
        for piece in frame.pieces:
            if isinstance(piece, Field):
                if isinstance(piece.leaf, Mention):
                    self._add(piece, fitted_mention(piece, piece.leaf, referent, self._is_again))
                    self._is_again = True
                    self.has_pronoun |= piece.leaf.form != "name" and bool(referent.pronoun)
                else:
                    self._add(piece, fitted := fitted_value(piece, entries[piece.leaf.key], len(notes) > 1))
                    is_echo = fitted.is_echo
            elif is_echo:
                is_echo = False
                continue
            elif isinstance(piece, Agreeing):
                self._add(piece, fitted_word(piece, entries[piece.key]))
            else:
                self.text += self._after(piece, referent) if after_field else piece
            after_field = isinstance(piece, Field)
        if self._unsaid_notes:
            is_own_stop = not self.spans or self.spans[-1].end < len(self.text)
            self.text = (
                f"{self.text.removesuffix('.') if is_own_stop else self.text} ({'; '.join(self._unsaid_notes)})."
            )

    def _add(self, piece: Field | Agreeing, fitted: Fitted) -> None:
        at, self.text = len(self.text), self.text + fitted.text
        self.places.append(Place(at, len(self.text), piece, self._is_again))
        self.spans += [Span(at + start, at + end, element, "entity", "slot") for start, end, element in fitted.spans]
        for note in fitted.notes:
            self._unsaid_notes.pop(note, None)

    def _after(self, literal: str, referent: Referent) -> str:
        """Fit words to the name before them: Acme Inc. has its own full stop, and the Herons' needs no s."""
        if literal[0] == "." and self.text[-1] in STOPS:
            return literal[1:]
        if literal[:2] in ('".', "”.", "’.") and self.text[-1] in STOPS:
            return literal[0] + literal[2:]
        if literal[:2] in ("'s", "’s") and referent.subject.plural and self.text.endswith(f"{referent.name[:-1]}s"):
            return literal[0] + literal[2:]
        return literal


def effects(fitted: Fitted, name: str = "") -> tuple[bool, ...]:
    """Return what the rest of a text depends on, of what was fitted to one place. A mention comes with the `name`."""
    text = fitted.text
    if not name:
        return fitted.is_echo, text[-1] in STOPS
    return text[-1] in STOPS, text.endswith(f"{name[:-1]}s"), *[text[a:b] == name for a, b, _ in fitted.spans]


def fitted_word(word: Agreeing, entry: Entry) -> Fitted:
    return Fitted(word.plural if entry.is_plural(word.is_counted) else word.singular)


def fitted_mention(field: Field, mention: Mention, referent: Referent, is_again: bool) -> Fitted:
    before, name, ending = referent.mention(mention.form, is_again)
    if field.article and before == "the ":
        before = ""
    text = _article(field.article, before or name)
    if field.opens:
        before = before[:1].upper() + before[1:]
        name = name if before or name == referent.name else name[:1].upper() + name[1:]
    if not name:
        return Fitted(f"{text}{field.quote}{before}{ending}")
    text += f"{before}{field.quote}{field.currency}"
    return Fitted(f"{text}{name}{ending}", ((len(text), len(text) + len(name), referent.head),))


def fitted_value(field: Field, entry: Entry, with_notes: bool = False) -> Fitted:
    """Write a value or a list, and each item's note if it is to be `with_notes`."""
    items, first = entry.items, entry.items[0][0]
    has_unit = entry.kind in kinds.AMOUNTS and not first.replace("/", "").isdigit()  # as 1/2 is
    word = field.following.strip().partition("(")[0].lower()
    opens_with_word = field.article == "the" and len(items) == 1 and first.lower().startswith(f"{word} ")
    # "the {team} team" is Team Sky
    text = _article(field.article, first) if not opens_with_word or takes_the(first) else ""
    comma, last_gap = _gaps(field, entry) if items[1:] else ("", "")
    spans, notes = [], []
    for number, (written, tail, note) in enumerate(items, 1):
        if number > 1:
            text += field.unquote + (comma if number < len(items) else last_gap)
        opens = field.opens and number == 1
        if field.unquote and (quoted := _QUOTED.fullmatch(written)):
            written = quoted[quoted.lastindex or 0]
        if _wants_the(written, field, entry.style):
            text += "The " if opens else "the "
        elif opens and entry.kind in (kinds.WORDS, *kinds.BOOLEANS) and _is_word(written.partition(" ")[0]):
            written = written[0].upper() + written[1:]
        if number == 1 or field.unquote:
            text += field.quote
        if field.currency and not has_unit:
            text += f"-{field.currency}" if written.startswith("-") else field.currency
            written = written.removeprefix("-")
        if written:
            spans.append((len(text), len(text) + len(written), tail))
            text += written
        if note and with_notes:
            text += f" ({note})"
            notes.append(note)
    last = items[-1][0].lower().rpartition(" ")[2]
    is_echo = bool(word) and (
        opens_with_word or last in (word, f"{word}s") or (has_unit and units.is_in_label(word.split()[-1]))
    )
    return Fitted(text, tuple(spans), is_echo, tuple(notes))


def _gaps(field: Field, entry: Entry) -> tuple[str, str]:
    """Return what stands between the items of a list, and what before the last."""
    comma = "; " if not field.unquote and any(", " in written for written, _, _ in entry.items) else ", "
    has_and = not field.unquote and any(" and " in written for written, _, _ in entry.items)
    return comma, f"{comma}and " if comma == "; " or has_and else " and "


def _is_word(text: str) -> bool:
    return text.islower() and text.replace("-", "").isalpha()


def _wants_the(written: str, field: Field, style: Style) -> bool:
    if field.article or style.article == "none" or written.lower().startswith("the "):
        return False
    return style.article == "the" or (field.takes_the and takes_the(written))


def _article(article: str, following: str) -> str:
    """Return an article with its space: "a" or "an" as the next word needs, and no "the" before The Hague."""
    if not article or (article.lower() == "the" and following.lower().startswith("the ")):
        return ""
    return f"{article} " if article.lower() == "the" else f"{article[0]}{indefinite(following)[1:]} "

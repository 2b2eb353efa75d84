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


class Line:
    """A sentence as it is written out. `text` and `spans` hold the result."""

    def __init__(self, frame: Frame, entries: Mapping[str, Entry], referent: Referent, notes: Sequence[str]) -> None:
        """`notes` are those of the sentence's facts. One that all share is said once, at the end."""
        self.text, self.spans = "", list[Span]()
        self.mentions, self.has_pronoun = 0, False
        self._unsaid_notes, self._is_inline = dict.fromkeys(notes), len(notes) > 1
        is_echo = after_field = False
        for piece in frame.pieces:
            if isinstance(piece, Field):
                if isinstance(piece.leaf, Mention):
                    self._mention(piece, piece.leaf, referent)
                else:
                    is_echo = self._value(piece, entries[piece.leaf.key])
            elif is_echo:
                is_echo = False
                continue
            elif isinstance(piece, Agreeing):
                self.text += piece.plural if entries[piece.key].is_plural(piece.is_counted) else piece.singular
            else:
                self.text += self._after(piece, referent) if after_field else piece
            after_field = isinstance(piece, Field)
        if self._unsaid_notes:
            is_own_stop = not self.spans or self.spans[-1].end < len(self.text)
            self.text = (
                f"{self.text.removesuffix('.') if is_own_stop else self.text} ({'; '.join(self._unsaid_notes)})."
            )

    def _after(self, literal: str, referent: Referent) -> str:
        """Fit words to the name before them: Acme Inc. has its own full stop, and the Herons' needs no s."""
        if literal[0] == "." and self.text[-1] in STOPS:
            return literal[1:]
        if literal[:2] in ('".', "”.", "’.") and self.text[-1] in STOPS:
            return literal[0] + literal[2:]
        if literal[:2] in ("'s", "’s") and referent.subject.plural and self.text.endswith(f"{referent.name[:-1]}s"):
            return literal[0] + literal[2:]
        return literal

    def _mention(self, field: Field, mention: Mention, referent: Referent) -> None:
        before, name, ending = referent.mention(mention.form, self.mentions > 0)
        self.mentions += 1
        self.has_pronoun |= mention.form != "name" and bool(referent.pronoun)
        if field.article and before == "the ":
            before = ""
        self.text += _article(field.article, before or name)
        if field.opens:
            before = before[:1].upper() + before[1:]
            name = name if before or name == referent.name else name[:1].upper() + name[1:]
        self.text += f"{before}{field.quote}{field.currency}" if name else f"{field.quote}{before}"
        self._name(name, referent.head)
        self.text += ending

    def _value(self, field: Field, entry: Entry) -> bool:
        """Write a value or a list, and say whether the next word would only repeat its end or its unit."""
        has_unit = entry.kind in kinds.AMOUNTS and not entry.items[0][0].replace("/", "").isdigit()  # as 1/2 is
        comma = "; " if not field.unquote and any(", " in written for written, _, _ in entry.items) else ", "
        has_and = not field.unquote and any(" and " in written for written, _, _ in entry.items)
        last_gap = f"{comma}and " if comma == "; " or has_and else " and "
        word, first = field.following.strip().partition("(")[0].lower(), entry.items[0][0]
        opens_with_word = field.article == "the" and len(entry.items) == 1 and first.lower().startswith(f"{word} ")
        if not opens_with_word or takes_the(first):  # "the {team} team" is Team Sky
            self.text += _article(field.article, first)
        for number, (written, tail, note) in enumerate(entry.items, 1):
            if number > 1:
                self.text += field.unquote
                self.text += comma if number < len(entry.items) else last_gap
            opens = field.opens and number == 1
            if field.unquote and (quoted := _QUOTED.fullmatch(written)):
                written = quoted[quoted.lastindex or 0]
            if _wants_the(written, field, entry.style):
                self.text += "The " if opens else "the "
            elif opens and entry.kind in (kinds.WORDS, *kinds.BOOLEANS) and _is_word(written.partition(" ")[0]):
                written = written[0].upper() + written[1:]
            if number == 1 or field.unquote:
                self.text += field.quote
            if field.currency and not has_unit:
                self.text += f"-{field.currency}" if written.startswith("-") else field.currency
                written = written.removeprefix("-")
            self._name(written, tail)
            if note and self._is_inline:
                self.text += f" ({note})"
                self._unsaid_notes.pop(note, None)
        last = entry.items[-1][0].lower().rpartition(" ")[2]
        return bool(word) and (
            opens_with_word or last in (word, f"{word}s") or (has_unit and units.is_in_label(word.split()[-1]))
        )

    def _name(self, written: str, element: str) -> None:
        if written:
            self.spans.append(Span(len(self.text), len(self.text) + len(written), element, "entity", "slot"))
            self.text += written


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

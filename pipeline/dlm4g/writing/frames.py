"""A frame is a sentence whose words are settled, but for its values and the words that depend on them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from dlm4g.phrases.template import Condition, Mention, Slot
from dlm4g.sources.labels import inflection
from dlm4g.sources.labels.phrase import PREPOSITIONS
from dlm4g.sources.labels.words import FUNCTION_WORDS
from dlm4g.sources.values import units

_HOLE = "\0"  # no wording holds a control character
_AGREEING = re.compile(r"\b([^\W\d_]++)\(([a-z]++)\)")
_BEFORE = re.compile(rf"(?:(?<![\w'’-])(an?|the|An|The|^A) )?([\"“‘']?)([{units.SIGNS}]?)$")
_AFTER = re.compile(r"%| ?(?:square |cubic |sq )?[^\W\d_]++(?:\([a-z]++\))?(?![\w'’/(-])")
_ARTICLE = re.compile(r"(?<![\w'’-])(an?|^An?) ([a-z]{2,}+)")
_CLOSING = {'"': '"', "“": "”", "‘": "’", "'": "'"}
_VERBS = ("are", "were", "have")
_PAST = ("won", "ran", "took", "made", "came", "led", "lost", "held", "became", "wrote", "built", "sold", "began")
_CODE_IS = re.compile(r"\b(?:code|abbreviation|acronym|symbol|label|tag)s? (?:is|was|are|were|of) $")
_GOVERNING = PREPOSITIONS | {"is", "was", "are", "were", "represented", "represents", "and", "against"}


@dataclass(frozen=True)
class Listing:
    """The start of a list of so many items, as `[{a} {and} {b}]` gives."""

    items: int


Leaf = str | Slot | Condition | Mention | Listing


class Agreeing(NamedTuple):
    """A word such as `room(s)`, which goes with the value of a column."""

    singular: str
    plural: str
    key: str
    is_counted: bool  # the value stands before it, so that a number counts


class Field(NamedTuple):
    """A value or the subject, with the words around it that it may change."""

    leaf: Slot | Mention
    article: str = ""
    quote: str = ""
    currency: str = ""
    following: str = ""  # the next word, which is then the next piece too
    opens: bool = False  # it is the first word of a sentence
    takes_the: bool = False  # it stands where a name such as Netherlands gets its article
    unquote: str = ""  # the mark that closes `quote` right after it, so that each item of a list is quoted


Piece = str | Agreeing | Field


class Frame(NamedTuple):
    pieces: tuple[Piece, ...]
    slots: tuple[Slot, ...]
    conditions: tuple[Condition, ...]

    @property
    def keys(self) -> set[str]:
        """Return the columns that it says, by a value or by a condition."""
        compared = (condition.other for condition in self.conditions if condition.other)
        return {slot.key for slot in (*self.slots, *compared)} | {condition.key for condition in self.conditions}


def framed(leaves: Sequence[Leaf]) -> Frame:
    """Join a sentence's leaves, and find what depends on each value."""
    fields, text = list[Slot | Mention](), ""
    for leaf in leaves:
        if isinstance(leaf, str):
            text += leaf
        elif isinstance(leaf, Listing):
            earlier, hole, literal = text.rpartition(_HOLE)
            text = earlier + hole + _before_list(literal, leaf, fields)
        elif not isinstance(leaf, Condition):
            fields.append(leaf)
            text += _HOLE
    literals = _tidied(text).split(_HOLE)
    pieces: list[Piece] = []
    taken = 0  # characters of the next literal that are already a piece
    for at, literal in enumerate(literals):
        if at == len(fields):
            pieces += _words(literal, taken, len(literal), fields, at)
            break
        field, end = _field(fields[at], literal, taken, literals[at + 1], at == 0)
        pieces += [*_words(literal, taken, end, fields, at), field]
        taken = len(field.following)
        pieces += _following(field.following, fields, at + 1, literals[at + 1])
    slots = tuple(leaf for leaf in fields if isinstance(leaf, Slot))
    return Frame(tuple(pieces), slots, tuple(leaf for leaf in leaves if isinstance(leaf, Condition)))


def _before_list(literal: str, listing: Listing, before: Sequence[Slot | Mention]) -> str:
    """Settle the words that agree with a list which follows in their clause, and not with a value before them."""

    def settled(found: re.Match[str]) -> str:
        gap, plural = literal[: found.start()], _plural(found[1], found[2])
        if not plural or re.search("[,;.]", literal[found.end() :]) or _is_counted(gap, before) or _numeral(gap):
            return found[0]
        return plural if listing.items > 1 else found[1]

    return _AGREEING.sub(settled, literal)


def _tidied(text: str) -> str:
    """Close the gaps that dropped parts have left, and give the sentence its capital and its full stop."""
    text = re.sub(r" (?=[,;:)]|\.(?!\w))|(?<=\() | ?\( ?\)", "", " ".join(text.split()))
    text = re.sub(r",(?=[,;:)]|\.(?!\w))", "", text).strip(" ,;:")
    text = _ARTICLE.sub(_with_right_article, text)
    if not text.rstrip("\"”’')").endswith((".", "!", "?")):
        text += "."
    return text[0].upper() + text[1:] if text.split()[0].islower() or text[0] == "a" else text


def _with_right_article(found: re.Match[str]) -> str:
    if found[2] in FUNCTION_WORDS:
        return found[0]
    return f"{found[1][0]}{inflection.indefinite(found[2])[1:]} {found[2]}"


def _field(leaf: Slot | Mention, before: str, taken: int, after: str, is_first: bool) -> tuple[Field, int]:
    """Return a field, and where the words before it that it takes charge of begin."""
    found = _BEFORE.search(before, taken)
    assert found  # every part of the pattern is optional
    article, quote, currency = found[1] or "", found[2], found[3]
    opens = not article and (before[: found.start()].endswith((". ", "! ", "? ")) or (is_first and not found.start()))
    following = _AFTER.match(after)
    word = following[0] if following and isinstance(leaf, Slot) else ""
    if word.strip() in FUNCTION_WORDS | PREPOSITIONS:
        word = ""
    stands_alone = not re.match(r" ?[^\W\d_]|-", after) or _ends_a_name(after.split()[0])
    governed = opens or (
        before.endswith(" ") and before.split()[-1:] != [] and before.split()[-1].lower() in _GOVERNING
    )
    takes_the = governed and stands_alone and not quote and not _CODE_IS.search(before[-30:])
    unquote = _CLOSING[quote] if quote and after.lstrip(".,").startswith(_CLOSING[quote]) else ""
    return Field(leaf, article, quote, currency, word, opens, takes_the, unquote), found.start()


def _ends_a_name(word: str) -> bool:
    """Say whether the word after a name is no noun that it describes: "of the US won", but "in US territory"."""
    word = word.rstrip(".,;:")
    is_past = word in _PAST or (word.endswith("ed") and not word.endswith("eed"))
    return is_past or word in FUNCTION_WORDS | PREPOSITIONS


def _following(word: str, fields: Sequence[Slot | Mention], at: int, literal: str) -> list[Piece]:
    """Return the word after a value as one piece, with its space, so that it can be left out."""
    if not word:
        return []
    *_, last = pieces = list(_words(literal, 0, len(word), fields, at))
    if isinstance(last, Agreeing):
        start = "".join(map(str, pieces[:-1]))
        return [last._replace(singular=start + last.singular, plural=start + last.plural)]
    return ["".join(map(str, pieces))]


def _words(literal: str, start: int, end: int, fields: Sequence[Slot | Mention], at: int) -> Iterator[Piece]:
    """Cut a stretch of the literal that stands before field `at` at each word that agrees."""
    for found in _AGREEING.finditer(literal, start, end):
        if plural := _plural(found[1], found[2]):
            yield from filter(None, [literal[start : found.start()]])
            yield _agreeing(found[1], plural, literal[: found.start()], fields[:at], fields[at:])
            start = found.end()
    yield from filter(None, [literal[start:end]])


def _plural(word: str, ending: str) -> str:
    """Return the plural that `room(s)`, `city(ies)` or `foot(feet)` gives. Other words in brackets give none."""
    if ending == "s":
        return inflection.for_plural(word) if word in ("is", "was", "has") else inflection.with_s(word)
    if ending == "es":
        return f"{word}es"
    if ending == "ies" and word.endswith("y"):
        return f"{word[:-1]}ies"
    is_form = ending in (*_VERBS, "people", inflection.with_s(word), inflection.for_plural(word))
    return ending if is_form and ending != word else ""


def _agreeing(
    word: str, plural: str, gap: str, before: Sequence[Slot | Mention], after: Sequence[Slot | Mention]
) -> Piece:
    """A word goes with the value just before it, or else with the next one, or else with the last."""
    if numeral := _numeral(gap):
        return plural if numeral == "no" else word
    earlier = next((leaf for leaf in reversed(before) if isinstance(leaf, Slot)), None)
    if earlier and _is_counted(gap, before):
        return Agreeing(word, plural, earlier.key, True)
    if following := next((leaf for leaf in after if isinstance(leaf, Slot)), None):
        return Agreeing(word, plural, following.key, plural in _VERBS and gap.lower().split()[-1:] == ["there"])
    return Agreeing(word, plural, earlier.key, True) if earlier else plural


def _numeral(gap: str) -> str:
    """Return the "no" or "one" that counts the word after this gap, if there is one."""
    words = reversed(gap.lower().split()[-3:])
    modifiers = list(takewhile(lambda word: word.isalpha() and word not in FUNCTION_WORDS, words))
    return next((numeral for numeral in ("no", "one") if numeral in modifiers), "")


def _is_counted(gap: str, before: Sequence[Slot | Mention]) -> bool:
    """Say whether only modifiers stand between a value and the word after this gap."""
    words = gap.lower().split()
    is_near = not re.search("[,;:.]", gap) and len(words) < 4 and FUNCTION_WORDS.isdisjoint(words)
    return is_near and bool(before) and isinstance(before[-1], Slot)

"""A phrase: the predicate in which one fact is said, such as "was founded in {o}"."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

TAIL, POSSESSIVE = "{o}", "'s"
ARTICLES = ("a", "an", "the")
BE = ("is", "are", "was", "were")
PREPOSITIONS = frozenset(
    re.findall(
        r"\w+",
        """about above across after against along among around as at before behind below beneath beside between by
        during for from in inside into near of off on onto outside over past per since than through to toward towards
        under until upon via with within without""",
    )
)

Article = Literal["none", "the", "any"]

_WORD = re.compile(r"\{o\}|'s\b|[^\s{,%]+?(?=\{o\}|[\s,%]|'s\b|(?<=\w)-\{o\}|$)|\S")


class Phrase(NamedTuple):
    """The words that follow a singular subject. `TAIL` is among them, unless the fact is a boolean.

    `article` is what may go before the tail, if its name takes one: nothing, "the" alone, or "a" as well.
    """

    words: tuple[str, ...]
    article: Article = "none"

    @classmethod
    def of(cls, predicate: str, article: Article = "none") -> Phrase:
        return cls(tuple(_WORD.findall(predicate)), article)

    def __str__(self) -> str:
        return re.sub(r" (?=[,%]|'s\b)| ?(-)(?: |$)", r"\1", " ".join(self.words))

    @property
    def is_possessive(self) -> bool:
        """Say whether its subject is something of the head's, as in "'s colour is {o}"."""
        return self.words[0] == POSSESSIVE

    @property
    def noun(self) -> tuple[str, ...]:
        """Return the noun of "'s colour is {o}", if it is plain enough for "the colour of ... is {o}"."""
        noun = self.words[1:-2]
        fits = self.is_possessive and self.words[-1] == TAIL and self.words[-2] in BE and len(noun) <= 3
        return noun if fits and PREPOSITIONS.isdisjoint(noun) and not "".join(noun).endswith("ed") else ()

    @property
    def is_type(self) -> bool:
        """Say whether it is "is a {o}", after which the sentence can go on with "that"."""
        return self.words in (("is", "a", TAIL), ("is", "an", TAIL))

    @property
    def owns(self) -> bool:
        """Say whether it is "has" and a noun phrase, so that several such phrases can share one "has"."""
        return (
            self.words[0] == "has"
            and self.words[1:2] in (("a",), ("an",), ("the",), (TAIL,))
            and "as" not in self.words
        )

    @property
    def is_shareable(self) -> bool:
        """Say whether it can be said of several heads at once. "Are a member of" and "have 3 beds" cannot."""
        return bool(self.noun) or not (
            self.is_possessive or self.owns or {"a", "an", "the", "its"}.intersection(self.words)
        )

    @property
    def group(self) -> int:
        """Return its place among the sorts of phrase, in the order in which a description takes them."""
        return (
            0 if self.is_type else 4 if TAIL not in self.words else 3 if self.is_possessive else 2 if self.owns else 1
        )

    @property
    def verb(self) -> tuple[str, ...]:
        """Return the words before its preposition, if the tail follows that and ends it: "was born"."""
        plain = len(self.words) > 2 and self.words[-1] == TAIL and self.words[-2] in ("in", "on", "at", "by")
        return (
            self.words[:-2] if plain and not self.is_possessive and self.words[:-2] not in [(be,) for be in BE] else ()
        )

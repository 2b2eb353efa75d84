"""A phrase: the predicate in which one fact is said, such as "was founded in {o}"."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

TAIL, POSSESSIVE = "{o}", "'s"
ORDINAL_TAIL = "{o:th}"  # how a phrase writes a tail that is said as 1st or 2nd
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

_WORD = re.compile(r"\{o\}|(?<=\{o\})-|'s\b|[^\s{,%]+?(?=\{o\}|[\s,%]|'s\b|(?<=\w)-\{o\}|$)|\S")


def with_plain_tail(sentence: str) -> str:
    """Write `ORDINAL_TAIL` as `TAIL`."""
    return sentence.replace(ORDINAL_TAIL, TAIL)


class Phrase(NamedTuple):
    """The words that follow a singular subject. `TAIL` is among them, unless the fact is a boolean.

    `article` is what may go before the tail, if its name takes one: nothing, "the" alone, or "a" as well.
    """

    words: tuple[str, ...]
    article: Article = "none"
    around: tuple[str, str] = ("", "")  # what a user's phrase has before and after the tail, with no space between
    ordinal: bool = False  # the tail is said as 1st or 2nd

    @classmethod
    def of(cls, predicate: str, article: Article = "none") -> Phrase:
        return cls(tuple(_WORD.findall(with_plain_tail(predicate))), article, ordinal=ORDINAL_TAIL in predicate)

    @classmethod
    def typed(cls, predicate: str) -> Phrase:
        """Split a user's predicate at spaces alone, so that it comes out as it was typed."""
        words, around = with_plain_tail(predicate).split(), ("", "")
        for at in (at for at, word in enumerate(words) if TAIL in word):
            before, _, after = words[at].partition(TAIL)
            words[at], around = TAIL, (before, after)
        phrase = cls(tuple(words), "none", around, ORDINAL_TAIL in predicate)
        return phrase._replace(article="the") if phrase.takes_article else phrase

    def __str__(self) -> str:
        joined = re.sub(r" (?=[,%?]|'s\b)| (-) ", r"\1", " ".join(self.words))
        tail = ORDINAL_TAIL if self.ordinal else TAIL
        return re.sub(r"\bcan not\b", "cannot", joined).replace(TAIL, tail.join(self.around))

    @property
    def takes_article(self) -> bool:
        """Say whether the tail stands alone, unlike that of "uses the {o} library" or "has the code {o}"."""
        if TAIL not in self.words or self.around[0] or self.ordinal:
            return False
        before, after = self.words[: self.words.index(TAIL)], self.words[self.words.index(TAIL) + 1 :]
        attributive = (before and before[-1] in ARTICLES) or (after and after[0] not in PREPOSITIONS)
        apposed = "the" in before and before[-1] not in PREPOSITIONS and not self.is_possessive
        return not (attributive or apposed)

    @property
    def is_possessive(self) -> bool:
        """Say whether its subject is something of the head's, as in "'s colour is {o}"."""
        return self.words[0] == POSSESSIVE

    @property
    def owns(self) -> bool:
        """Say whether it is "has" and a noun phrase, so that several such phrases can share one "has"."""
        return (
            self.words[0] == "has"
            and self.words[1:2] in (("a",), ("an",), ("the",), (TAIL,))
            and "as" not in self.words
        )

"""What the training texts show about names and words, apart from the model."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from dlm4g.methods.corpus import verbs
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import FUNCTION_WORDS, key

ARTICLE_BINS = (0.15, 0.6)  # seldom, sometimes and mostly after "the"
KIND_OF = ("isa", "isan", "instanceof", "rdftype")


@dataclass
class Lexicon:
    relations: dict[str, int] = field(default_factory=dict)  # training pairs for each relation name
    articles: dict[str, float] = field(default_factory=dict)  # how often a name, word or shape follows "the"
    cases: dict[str, str] = field(default_factory=dict)  # words that are mostly written unlike their token
    spellings: dict[str, str] = field(default_factory=dict)  # entities that are mostly written unlike their name
    people: dict[str, float] = field(default_factory=dict)  # the log-odds that a relation's head is he or she, not it
    wording: dict[str, list[str]] = field(default_factory=dict)  # the words that each relation is said with
    cues: dict[str, list[str]] = field(default_factory=dict)  # its usual ones, where it is seldom said without any
    leads: dict[str, list[str]] = field(default_factory=dict)  # the prepositions that may precede a relation's tail

    def relation(self, label: str) -> str:
        """Spell a label as training did, if it knows any form: `BIRTH_DATE` and `date of birth` are birth date."""
        name = names.relation_name(label)
        if key(name) in KIND_OF:
            return verbs.IS_A
        if self._relations.get(key(name)) is None:
            name = re.sub(r"(?i)^has (?!(?:an?|the|to|been) )", "", name)
        thing, _, whose = name.lower().partition(" of ")
        known = self._relations.get(key(name)) or (whose and self._relations.get(key(whose + thing)))
        if known:
            return known
        words = name.split()
        if name.isupper():  # but for what may be an acronym
            words = [word if self._is_acronym(word) else word.lower() for word in words]
        titled = not any(word.islower() and word not in FUNCTION_WORDS for word in words)
        cased = (w.lower() if w.istitle() and (titled or not n) else w for n, w in enumerate(words))
        return verbs.completed(" ".join(cased))

    def _is_acronym(self, word: str) -> bool:
        sayable = re.fullmatch(r"[^AEIOUY]{0,3}(?:[AEIOUY]+[^AEIOUY]{0,2})+S?", word) and len(word) > 2
        return len(word) <= 4 and not sayable and word.lower() not in self._words

    @cached_property
    def _relations(self) -> dict[str, str]:
        return {key(name): name for name in sorted(self.relations, key=self.relations.__getitem__) if key(name)}

    @cached_property
    def _words(self) -> frozenset[str]:
        return FUNCTION_WORDS.union(*(name.split() for name in self.relations))

    def extended(self, new: Lexicon) -> Lexicon:
        """Add what another corpus shows. Where the two differ, the new one wins."""
        return Lexicon(
            dict(Counter(self.relations) + Counter(new.relations)),
            self.articles | new.articles,
            self.cases | new.cases,
            self.spellings | new.spellings,
            self.people | new.people,
            self.wording | {r: sorted({*words, *self.wording.get(r, ())}) for r, words in new.wording.items()},
            {r: words for r, words in self.cues.items() if r not in new.wording} | new.cues,
            new.leads | {r: sorted({*words, *new.leads.get(r, ())}) for r, words in self.leads.items()},
        )

    def article(self, name: str) -> int:
        """Return 0, 1 or 2 for a name that seldom, sometimes or mostly follows "the"."""
        share = next((self.articles[k] for k in article_keys(name) if k in self.articles), 0.0)
        return sum(share >= bound for bound in ARTICLE_BINS)


@lru_cache(maxsize=10_000)
def article_keys(name: str) -> list[str]:
    """List what a name's article is looked up by, from the most to the least telling."""
    words = name.lower().split()
    shape = "".join("A" if word[0].isupper() else "0" if word[0].isdigit() else "a" for word in name.split()[:4])
    if len(words) < 2 or re.match(r"(?i)(the|an?) ", name):
        return [f"name {name.lower()}"]
    return [f"name {name.lower()}", f"last {words[-1]}", f"first {words[0]}", f"shape {shape}"]

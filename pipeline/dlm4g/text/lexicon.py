"""What the training texts show about names and words, apart from the model."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from dlm4g.graph import Pair
from dlm4g.text import names, predicates
from dlm4g.text.pronouns import GENDERED
from dlm4g.text.vocabulary import Vocabulary
from dlm4g.text.words import FUNCTION_WORDS, key

ARTICLE_BINS = (0.15, 0.6)  # seldom, sometimes and mostly after "the"
MIN_MENTIONS = 3  # of one name, for its own habit to count
MIN_NAMES = 3  # that share a word or a shape, for theirs to count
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
    fragments: list[str] = field(default_factory=list)  # of molecules: those that the source has a feature for
    successors: list[list[int]] = field(default_factory=list)  # of captions: the pieces that followed each piece
    leads: dict[str, list[str]] = field(default_factory=dict)  # the prepositions that may precede a relation's tail

    def relation(self, label: str) -> str:
        """As training spelled it, if it knows any form of it: `BIRTH_DATE` and `date of birth` are birth date."""
        name = names.relation_name(label)
        if key(name) in KIND_OF:
            return predicates.IS_A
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
        return predicates.completed(" ".join(cased))

    def _is_acronym(self, word: str) -> bool:
        sayable = re.fullmatch(r"[^AEIOUY]{0,3}(?:[AEIOUY]+[^AEIOUY]{0,2})+S?", word) and len(word) > 2
        return len(word) <= 4 and not sayable and word.lower() not in self._words

    @cached_property
    def _relations(self) -> dict[str, str]:
        return {key(name): name for name in sorted(self.relations, key=self.relations.__getitem__) if key(name)}

    @cached_property
    def _words(self) -> frozenset[str]:
        return FUNCTION_WORDS.union(*(name.split() for name in self.relations))

    def article(self, name: str) -> int:
        share = next((self.articles[k] for k in _article_keys(name) if k in self.articles), 0.0)
        return sum(share >= bound for bound in ARTICLE_BINS)

    @classmethod
    def learn(cls, pairs: Iterable[Pair], vocabulary: Vocabulary) -> Lexicon:
        relations: Counter[str] = Counter()
        after_the: dict[str, Counter[bool]] = defaultdict(Counter)
        cases: dict[str, Counter[str]] = defaultdict(Counter)
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        pronouns: dict[str, Counter[bool]] = defaultdict(Counter)
        for graph, text, links, _ in pairs:
            personal, impersonal = GENDERED.search(text), re.search(r"\b[Ii]ts?\b", text)
            if len({triple.head for triple in graph.triples}) == 1 and bool(personal) != bool(impersonal):
                for relation in graph.relations:
                    pronouns[names.relation_name(relation)][bool(personal)] += 1
            relations.update(sorted({names.relation_name(relation) for relation in graph.relations}))
            entities = [span for span in links if span.kind == "entity" and span.method != "description"]
            for span in entities:
                written = text[span.start : span.end]
                after_the[written][text[max(0, span.start - 5) : span.start].lower().split()[-1:] == ["the"]] += 1
                plural = key(written).startswith(key(names.name(span.element)))
                if span.method in ("alias", "value") or (
                    span.method == "near" and plural
                ):  # never a misspelling, however common
                    spellings[span.element][written] += 1
            # Where names become slots, the capitals inside them say nothing about the model's own words.
            slotted = entities if vocabulary.slots else []
            for word, (start, _) in vocabulary.words(text):
                opens = text[max(0, start - 2) : start] in ("", ". ", "! ", "? ")
                if not opens and not any(span.start <= start < span.end for span in slotted):
                    cases[vocabulary.normalize(word)][word] += 1
        return cls(
            dict(relations),
            _article_shares(after_the),
            {token: word for token, counts in cases.items() if (word := _commonest(counts)) != token},
            {
                entity: word
                for entity, counts in spellings.items()
                if (word := _commonest(counts)) != names.name(entity)
            },
            {name: round(math.log((found[True] + 1) / (found[False] + 1)), 2) for name, found in pronouns.items()},
        )


def _commonest(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]


@lru_cache(maxsize=10_000)
def _article_keys(name: str) -> list[str]:
    """From the most to the least telling."""
    words = name.lower().split()
    shape = "".join("A" if word[0].isupper() else "0" if word[0].isdigit() else "a" for word in name.split()[:4])
    if len(words) < 2 or re.match(r"(?i)(the|an?) ", name):
        return [f"name {name.lower()}"]
    return [f"name {name.lower()}", f"last {words[-1]}", f"first {words[0]}", f"shape {shape}"]


def _article_shares(after_the: dict[str, Counter[bool]]) -> dict[str, float]:
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    shares: dict[str, list[float]] = defaultdict(list)
    for name, found in after_the.items():
        own, *shared = _article_keys(name)
        counts[own] += found
        for clue in shared:
            shares[clue].append(found[True] / found.total())
    table = {clue: found[True] / found.total() for clue, found in counts.items() if found.total() >= MIN_MENTIONS}
    table |= {clue: sum(found) / len(found) for clue, found in shares.items() if len(found) >= MIN_NAMES}
    return {clue: round(share, 3) for clue, share in table.items()}

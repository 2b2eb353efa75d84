"""What is known of each entity: its name, whether it is a person, its article, and what else it may be called."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from dlm4g.graph import Graph, Triple
from dlm4g.sources.labels.inflection import without_s
from dlm4g.sources.labels.people import People
from dlm4g.sources.labels.phrase import Article
from dlm4g.sources.labels.tags import Tagger
from dlm4g.sources.labels.words import key, keys

TITLES = ("Dr", "Prof", "Professor", "Mr", "Mrs", "Ms", "Judge", "Justice", "Mayor", "Senator", "Captain")
NAME_ODDS, LABEL_ODDS = 4.0, 3.0  # the most that a name or one label counts for, in the log-odds of being a person
USUAL_ODDS = -1.7  # that a phrasebook line is about a person, which a label's odds are measured from
CLEAR_ODDS = 0.5  # of name and labels together
THING_ODDS = -2.0  # under which a name is surely a thing's


def written_names(graph: Graph) -> dict[str, str]:
    """Return how each entity of a selected graph is written."""
    tails = {triple.tail: enumerated(graph.values[triple].items) for triple in graph.triples}
    return tails | {entity: graph.names[entity] for entity in graph.entities if entity in graph.names}


def enumerated(items: Sequence[str]) -> str:
    """Write A, B and C."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else items[0]


def respelled(graph: Graph, spellings: Mapping[str, str]) -> Graph:
    """Give entities their usual spellings, unless two would then be written alike."""
    written = {entity: spellings.get(entity, name) for entity, name in written_names(graph).items()}
    if len(set(written.values())) < len(written):
        return graph
    values = {t: graph.values[t]._replace(items=(written[t.tail],)) for t in graph.triples if t.tail in spellings}
    return replace(graph, names=written, values={**graph.values, **values})


class Entities(People):
    """This knows what the graph states and what a corpus has shown, and nothing of names."""

    def surname(self, entity: str) -> str | None:
        """Return the second of a person's two plain names, if no other name in the graph holds it."""
        parts = self.written[entity].split()
        plain = len(parts) == 2 and all(part.isalpha() and part[0].isupper() and not part.isupper() for part in parts)
        return parts[1] if plain and self.is_person(entity) and self._uses[key(parts[1])] == 1 else None

    def may_be_person(self, name: str) -> bool:
        return True

    def is_thing(self, entity: str) -> bool:
        """Say whether "it" surely suits an entity, even one of which the graph says nothing."""
        return False

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(word for name in self.written.values() for word in set(keys(name)))


class TaggedEntities(Entities):
    """Where the graph and the corpus leave it open, a tagger judges an entity by its name and its labels.

    `nouns` says what a head is, such as a wine, and `persons` whether it is a person, where its table shows that.
    """

    def __init__(
        self,
        triples: Sequence[Triple],
        written: Mapping[str, str],
        odds: Mapping[str, float],
        tagger: Tagger,
        nouns: Mapping[str, str] | None = None,
        persons: Mapping[str, bool] | None = None,
    ) -> None:
        self.tagger, self.nouns, self.persons = tagger, nouns or {}, persons or {}
        super().__init__(triples, written, odds)

    def surname(self, entity: str) -> str | None:
        """Shorten a name only after a given name that is sure to stand first. A title stays: Dr. Achebe."""
        first, *rest = self.written[entity].split() or [""]
        if first.removesuffix(".") in TITLES and len(rest) == 2 and self.tagger.is_given_name(rest[0]):
            return f"{first} {rest[1]}" if self.is_person(entity) and self._uses[key(rest[1])] == 1 else None
        return super().surname(entity) if self.tagger.is_given_name(first) else None

    def may_be_person(self, name: str) -> bool:
        return self.tagger.name_tags(name).person >= 0

    def is_thing(self, entity: str) -> bool:
        name = self.written[entity]
        return name[:1].isupper() and not self.is_person(entity) and self.tagger.name_tags(name).person < THING_ODDS

    def article(self, entity: str, name: str, allowed: Article) -> str:
        """Return the article that a name takes, if its place has `allowed` it. Only a common noun takes "a"."""
        if allowed == "none" or self.is_person(entity):
            return ""
        wanted = self.tagger.name_tags(name).article
        return wanted if wanted == "the" or (allowed == "any" and name[0].islower()) else ""

    def possessive(self, entity: str) -> str:
        """Return the ending of a name's possessive: Orb's, but Orion Holdings'."""
        last = self.written[entity].rpartition(" ")[2].lower()
        plural = last.endswith("s") and self.tagger.is_word(last) and without_s(last) != last
        return "'" if plural and not self.is_person(entity) else "'s"

    def _judge(self, entity: str) -> bool | None:
        if entity in self.persons:
            return self.persons[entity]
        relations = {fact.relation for fact in self.facts[entity]}
        if (known := super()._judge(entity)) or (known is not None and not relations.isdisjoint(self.odds)):
            return known
        labels = [self.tagger.label_tags(tuple(relation.split())).person - USUAL_ODDS for relation in sorted(relations)]
        odds = _within(self.tagger.name_tags(self.written[entity]).person, NAME_ODDS)
        odds += sum(_within(label, LABEL_ODDS) for label in labels) / math.sqrt(len(labels))
        return odds > 0 if abs(odds) >= CLEAR_ODDS else None


def _within(value: float, bound: float) -> float:
    return max(-bound, min(value, bound))

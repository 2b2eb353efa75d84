"""Which entities are people, and which pronoun each may take. Gender comes from the graph or not at all."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from dlm4g.graph import Triple
from dlm4g.labels.words import key
from dlm4g.lexicon.glossary import Glossary
from dlm4g.lexicon.lexicon import Lexicon

GENDERS = {"female": "she", "woman": "she", "f": "she", "male": "he", "man": "he", "m": "he"}
SURE_ODDS = 2  # the log-odds, summed over an entity's relations, that settle whether it is a person
NAME_ODDS, LABEL_ODDS = 4.0, 3.0  # the most that a name or one label counts for
USUAL_ODDS = -1.7  # that a phrasebook line is about a person, which a label's odds are measured from
CLEAR_ODDS = 0.5  # of name and labels together


class People:
    def __init__(self, triples: Sequence[Triple], written: Mapping[str, str], lexicon: Lexicon) -> None:
        self.triples, self.written, self.lexicon = triples, written, lexicon
        self.facts: dict[str, list[Triple]] = defaultdict(list)
        for triple in triples:
            self.facts[triple.head].append(triple)
        self._people = {entity: self._judge(entity) for entity in self.facts}

    def is_person(self, entity: str) -> bool | None:
        """Return None where the graph gives no sign either way."""
        return self._people.get(entity)

    def pronoun(self, entity: str) -> str | None:
        """Return "it" for a thing, "he" or "she" where the graph gives a gender, and otherwise None."""
        if self.is_person(entity) is False:
            return "it"
        return next(iter(genders)) if len(genders := self._genders(entity)) == 1 else None

    def _values(self, entity: str, *relations: str) -> set[str]:
        return {key(fact.tail) for fact in self.facts.get(entity, ()) if key(fact.relation) in relations}

    def _genders(self, entity: str) -> set[str | None]:
        return set(map(GENDERS.get, self._values(entity, "gender", "sex", "sexorgender")))

    def _judge(self, entity: str) -> bool | None:
        if self._genders(entity) or self._values(entity, "type", "isa") & {"person", "human"}:
            return True
        odds = [self.lexicon.people.get(relation, 0.0) for relation in {fact.relation for fact in self.facts[entity]}]
        if abs(sum(odds)) >= SURE_ODDS:
            return sum(odds) > 0
        return False if re.search(r"\d", self.written[entity]) else None


class TaggedPeople(People):
    """Where the graph and the corpus leave it open, the glossary judges an entity by its name and its labels."""

    def __init__(
        self, triples: Sequence[Triple], written: Mapping[str, str], lexicon: Lexicon, glossary: Glossary
    ) -> None:
        self.glossary = glossary
        super().__init__(triples, written, lexicon)

    def _judge(self, entity: str) -> bool | None:
        relations = {fact.relation for fact in self.facts[entity]}
        if (known := super()._judge(entity)) or (known is not None and not relations.isdisjoint(self.lexicon.people)):
            return known
        labels = [
            self.glossary.label_tags(tuple(relation.split())).person - USUAL_ODDS for relation in sorted(relations)
        ]
        odds = _within(self.glossary.name_tags(self.written[entity]).person, NAME_ODDS)
        odds += sum(_within(label, LABEL_ODDS) for label in labels) / math.sqrt(len(labels))
        return odds > 0 if abs(odds) >= CLEAR_ODDS else None


def _within(value: float, bound: float) -> float:
    return max(-bound, min(value, bound))

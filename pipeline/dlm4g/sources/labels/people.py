"""Which entities are people, and which pronoun each may take. Gender comes from the graph or not at all."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from dlm4g.graph import Triple
from dlm4g.sources.labels.words import key

GENDERS = {"female": "she", "woman": "she", "f": "she", "male": "he", "man": "he", "m": "he"}
SURE_ODDS = 2  # the log-odds, summed over an entity's relations, that settle whether it is a person


class People:
    """`written` gives each entity's name, and `odds` the log-odds that a relation's head is a person, where known."""

    def __init__(self, triples: Sequence[Triple], written: Mapping[str, str], odds: Mapping[str, float]) -> None:
        self.triples, self.written, self.odds = triples, written, odds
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
        odds = [self.odds.get(relation, 0.0) for relation in {fact.relation for fact in self.facts[entity]}]
        if abs(sum(odds)) >= SURE_ODDS:
            return sum(odds) > 0
        return False if re.search(r"\d", self.written[entity]) else None

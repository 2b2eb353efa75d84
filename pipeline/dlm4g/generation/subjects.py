"""What an input's subjects were taken for, which a phrases file keeps so that no later name can change it."""

from collections import defaultdict

from dlm4g.graph import Graph
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.labels import qualifiers
from dlm4g.writing.entities import Entities


class Subjects:
    """This notes each subject's noun, and which relations are said of people."""

    def __init__(self) -> None:
        self.nouns: set[str] = set()
        self.persons: set[bool | None] = set()
        self.labels: dict[str, str] = {}
        self.of_people: dict[str, set[bool]] = defaultdict(set)

    def add(self, graph: Graph, entities: Entities) -> None:
        for head, relation, _ in graph.triples:
            self.nouns.add(entities.nouns.get(head, ""))
            self.persons.add(entities.is_person(head))
            self.labels.setdefault(relation_key(relation), qualifiers.split(relation)[0])
            self.of_people[relation_key(relation)].add(bool(entities.is_person(head)))

    def entries(self, is_table: bool) -> dict[str, object]:
        """Return keys of the section `subject`: what all rows of a table are, or else whom each relation is about."""
        found: dict[str, object] = {}
        if is_table and len(self.nouns) == 1:
            found["noun"] = next(iter(self.nouns))
        if is_table and self.persons in ({True}, {False}):
            return {key: value for key, value in found.items() if value} | {"person": True in self.persons}
        for name, sort in (("people", {True}), ("things", {False})):
            found[name] = [self.labels[key] for key, persons in self.of_people.items() if persons == sort]
        return {key: value for key, value in found.items() if value}

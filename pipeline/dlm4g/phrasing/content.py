"""Choosing which facts a text says, and in what order."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph, Triple
from dlm4g.labels import names
from dlm4g.labels.words import key
from dlm4g.sources.phrases import Phrases, relation_key

ORDERS = ("planned", "input")


class Content(NamedTuple):
    """What the user asks of every text. `only` and `skip` map relations' keys to their names as typed."""

    phrases: Phrases
    only: dict[str, str] | None
    skip: dict[str, str]
    about: str | None
    order: str

    @classmethod
    def of(
        cls,
        phrases: Any = None,
        only: str | Iterable[str] | None = None,
        skip: str | Iterable[str] | None = None,
        about: str | None = None,
        order: str = "planned",
    ) -> Content:
        """Check the options of `generate`. Relations come as a list, or as one text with commas between them."""
        if order not in ORDERS:
            raise Dlm4gError(f"order is {order}; choose from {', '.join(ORDERS)}")
        return cls(Phrases.of(phrases), None if only is None else _keyed(only), _keyed(skip or ()), about, order)

    @property
    def options(self) -> dict[str, Any]:
        """Return the keywords of `generate` that ask for this content."""
        only = None if self.only is None else list(self.only.values())
        return self._asdict() | {"only": only, "skip": list(self.skip.values())}

    def keeps(self, triple: Triple) -> bool:
        """Say whether a fact is wanted. It is `about` a name if that is its head or its tail."""
        if self.about is not None and not any(is_named(entity, self.about) for entity in (triple.head, triple.tail)):
            return False
        relation = relation_key(triple.relation)
        return (
            (self.only is None or relation in self.only)
            and relation not in self.skip
            and not self.phrases.skips(triple.relation)
        )

    def split(self, graph: Graph) -> tuple[Graph, tuple[Triple, ...]]:
        """Return the graph of the wanted facts, and the others."""
        skipped = {triple: None for triple in graph.triples if not self.keeps(triple)}
        kept = Graph(tuple(triple for triple in graph.triples if triple not in skipped), graph.id) if skipped else graph
        return kept, tuple(skipped)

    def unused(self, relations: Iterable[str]) -> list[str]:
        """Return a note for each relation that the user names and the input lacks."""
        known = {relation_key(label): label for label in relations}
        named = ((self.phrases.name, self.phrases.spelled), ("--only", self.only or {}), ("--skip", self.skip))
        return [
            f"{where} has {typed}, which is no relation of the input"
            + "".join(f"; the nearest is {known[near]}" for near in get_close_matches(k, known, 1, 0))
            for where, keys in named
            for k, typed in keys.items()
            if k not in known
        ]


def is_named(entity: str, name: str) -> bool:
    return entity == name or key(name) in {key(entity), key(names.name(entity))} - {""}


def _keyed(relations: str | Iterable[str]) -> dict[str, str]:
    listed = relations.split(",") if isinstance(relations, str) else relations
    return {relation_key(label.strip()): label.strip() for label in listed if label.strip()}

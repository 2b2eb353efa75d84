"""Content selection: which facts a text says, and how each value is written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell, Graph, Triple, Value
from dlm4g.phrases import template
from dlm4g.phrases.file import Phrases
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.choice import Choice, Columns
from dlm4g.sources.labels import kinds, names, qualifiers
from dlm4g.sources.labels.spellings import label_words
from dlm4g.sources.labels.words import key
from dlm4g.sources.plain_rows import PlainRow
from dlm4g.sources.spare import spare_facts
from dlm4g.sources.values import LOCALES, valued
from dlm4g.writing.plain import plain_sentence
from dlm4g.writing.styling import styled

ORDERS, UNITS = ("planned", "input"), ("graph", "entity")
NEAR = 0.75  # how alike a relation and a name that the user gave must be, for the name to count as mistyped


class Selection(NamedTuple):
    """The facts of one text, with their values as they are to be written, and those that were left out on request."""

    graph: Graph
    skipped: tuple[Triple, ...]


class Content(NamedTuple):
    """What the user asks of every text. `only` and `skip` map relations' keys to their names as typed."""

    phrases: Phrases
    only: dict[str, str] | None
    skip: dict[str, str]
    about: str | None
    order: str
    per: str
    locale: str

    @classmethod
    def of(
        cls,
        phrases: Any = None,
        only: str | Iterable[str] | None = None,
        skip: str | Iterable[str] | None = None,
        about: str | None = None,
        order: str = "planned",
        per: str = "graph",
        locale: str = "en-GB",
    ) -> Content:
        """Check the options of `generate`. Relations come as a list, or as one text with commas between them."""
        for name, given, known in (("order", order, ORDERS), ("per", per, UNITS), ("locale", locale, LOCALES)):
            if given not in known:
                raise Dlm4gError(f"{name} is {given}; choose from {', '.join(known)}")
        wanted = None if only is None else _keyed(only)
        return cls(Phrases.of(phrases), wanted, _keyed(skip or ()), about, order, per, locale)

    @property
    def options(self) -> dict[str, Any]:
        """Return the keywords of `generate` that ask for this content."""
        only = None if self.only is None else list(self.only.values())
        return self._asdict() | {"only": only, "skip": list(self.skip.values())}

    def choice(self, columns: Columns) -> Choice:
        """Return what a table's columns hold: as `columns` says, and with the subject that the phrases file names."""
        return Choice.of(columns)._replace(subject=self.phrases.subject.column)

    @property
    def names_relations(self) -> bool:
        return bool(self.only or self.skip or self.phrases.entries)

    def select(self, graph: Graph) -> list[Selection]:
        """Return the wanted facts of a graph: all together or, per entity, those of each subject."""
        if asked := [fact for fact in spare_facts(graph) if relation_key(fact.relation) in self.phrases.text_keys]:
            graph = replace(graph, triples=tuple(dict.fromkeys((*graph.triples, *asked))))
        graph = _read_alone(graph) if graph.columns is None else valued(graph, self.phrases.pins, self.locale)
        if self.phrases.context:
            graph = replace(graph, context=self.phrases.context)
        hanging: set[Triple] = set()
        if self.phrases.pinned or self.phrases.subject.case:
            graph = styled(graph, self.phrases, self.locale)
        if self.skip or self.phrases.entries:
            hanging = _hanging(graph.triples, {triple for triple in graph.triples if self._skips(triple)})
            graph = replace(graph, values={t: self._without_remarks(value) for t, value in graph.values.items()})
        skipped = {triple: None for triple in graph.triples if triple in hanging or not self._wants(triple)}
        if self.phrases.styles:  # a map may give no words for a value
            skipped |= {triple: None for triple in graph.triples if not graph.values[triple].items}
        if skipped:
            graph = replace(graph, triples=tuple(triple for triple in graph.triples if triple not in skipped))
        if self.per == "entity" and graph.triples:
            return list(_by_subject(graph, skipped))
        return [Selection(graph, tuple(skipped))]

    def standing_alone(self, graph: Graph, joinable: bool) -> dict[Triple, str]:
        """Return the facts whose phrase from the user is a sentence by itself, each with that phrase.

        Only a phrase that opens with its subject can be joined with others, and only where the method is `joinable`.
        Where it is not, a fact that a written text leaves without a phrase gets the plain frame.
        """
        alone = {}
        for triple in graph.triples if self.order == "input" else sorted(graph.triples):
            if triple.relation in self.phrases:
                asked = triple.relation, graph.values[triple].kind
                if (sentence := self.phrases.sentence(*asked)) and not (joinable and self.phrases.predicate(*asked)):
                    alone[triple] = sentence
            if self.phrases.text and not joinable and triple not in alone:
                alone[triple] = plain_sentence(graph.values[triple])
        return alone

    def allows(self, triple: Triple) -> bool:
        """Say whether a fact is not left out on request."""
        return self._wants(triple) and not self._skips(triple)

    def _skips(self, triple: Triple) -> bool:
        return any(self._skips_name(name) for name in (*_names(triple.relation), *_path(triple)))

    def _skips_name(self, name: str) -> bool:
        return (key := relation_key(name)) in self.skip or self.phrases.skips(key)

    def _wants(self, triple: Triple) -> bool:
        if self.about is not None and not any(is_named(entity, self.about) for entity in (triple.head, triple.tail)):
            return False
        if self.only is None:
            return True
        flattened = (key for key in _path(triple) if f" {key} " in f" {triple.relation} ")  # as `address city` is
        return any(relation_key(name) in self.only for name in (*_names(triple.relation), *flattened))

    def _without_remarks(self, value: Value) -> Value:
        """Take what is skipped out of a fact's note too, where an edge's properties are said."""
        skipped = list(filter(self._skips_name, qualifiers.remark_names(value.label)))
        return value._replace(label=qualifiers.without_remarks(value.label, skipped)) if skipped else value

    def check_names(self, relations: Collection[str], whole: bool) -> None:
        """Refuse a relation to skip, or to say alone, that the input lacks: a slip would publish what was to be hidden.

        Unless the `relations` are those of the `whole` input, only a name that is near to one of them is refused. So
        it is with a phrases file, which may serve several inputs.
        """
        known = _by_key(relations)
        skipped = {key: typed for key, typed in self.phrases.spelled.items() if self.phrases.skips(key)}
        for where, named in (("--only", self.only or {}), ("--skip", self.skip), (self.phrases.name, skipped)):
            others = known.keys() - named.keys() - self.phrases.spelled.keys()
            for unknown in named.keys() - known.keys():
                if (whole and named is not skipped) or get_close_matches(unknown, others, 1, NEAR):
                    raise Dlm4gError(_unknown(where, named[unknown], known))

    def unused(self, relations: Collection[str]) -> list[str]:
        """Return a note for each entry of the phrases file that names no relation of the input."""
        known, slots = _by_key(relations), (s for t in self.phrases.text for s in template.columns(t.parts))
        named = self.phrases.spelled | {relation_key(slot.name): f"{{{slot.name}}}" for slot in slots}
        return [_unknown(self.phrases.name, typed, known) for k, typed in named.items() if k not in known]


def choosable(graph: Graph | PlainRow) -> Set[str]:
    """Return the names by which a user may choose a graph's facts, or the remarks in their notes."""
    if isinstance(graph, PlainRow):
        return _choosable_labels(graph.labels, graph.form.spare)
    found = {name for label in graph.relations for name in (*_names(label), *qualifiers.remark_names(label))}
    return found.union(*map(_path, graph.triples), (fact.relation for fact in spare_facts(graph)))


@lru_cache(maxsize=2_000)
def _choosable_labels(labels: tuple[str, ...], spare: tuple[str, ...]) -> frozenset[str]:
    return frozenset(labels).union(*(_names(label) for label in labels if label not in spare))


def _read_alone(graph: Graph) -> Graph:
    """Give a corpus's graph its values. It has no typed columns, so each label is read by itself, as in training."""
    written = names.distinct_names(graph.entities)
    values = {
        triple: Value(
            kinds.kind(triple.tail, label_words(triple.relation, {})), (written[triple.tail],), triple.relation
        )
        for triple in graph.triples
    }
    return replace(graph, values=values, names=written)


def _names(relation: str) -> tuple[str, str]:
    """A relation includes its qualified facts, and its negated ones."""
    return qualifiers.split(relation)[0], qualifiers.bare(relation)


def _path(triple: Triple) -> tuple[str, ...]:
    return triple.tail.path if isinstance(triple.tail, Cell) else ()


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return {relation_key(name): name for name in sorted(names)}


def _unknown(where: object, typed: str, known: dict[str, str]) -> str:
    nearest = "".join(f"; the nearest is {known[near]}" for near in get_close_matches(relation_key(typed), known, 1, 0))
    return f"{where} has {typed}, which is no relation of the input{nearest}"


def _hanging(triples: Sequence[Triple], skipped: set[Triple]) -> set[Triple]:
    """Return the skipped facts, and all that is said of a thing to which only they lead, if it is no network's node."""
    if not skipped:
        return skipped
    heads = {triple.head for triple in triples}
    roots = heads.difference(triple.tail for triple in triples)
    roots.update(triple.head for triple in triples if isinstance(triple.head, Cell) and triple.head.stated == "node")
    reached = _reached(roots, triples)
    for triple in triples:  # in a cycle, what the input names first is the subject
        if triple.head not in reached:
            roots.add(triple.head)
            reached |= _reached([triple.head], [other for other in triples if other.head not in reached])
    kept = _reached(roots, [triple for triple in triples if triple not in skipped])
    return skipped.union(triple for triple in triples if triple.head not in kept)


def _reached(roots: Iterable[str], triples: Sequence[Triple]) -> set[str]:
    tails = defaultdict(list)
    for head, _, tail in triples:
        tails[head].append(tail)
    reached, waiting = set[str](), list(roots)
    while waiting:
        reached.add(entity := waiting.pop())
        waiting += tails.pop(entity, ())
    return reached


def _by_subject(graph: Graph, skipped: Iterable[Triple]) -> Iterator[Selection]:
    """Give each subject its facts. The first also answers for the skipped facts of subjects that have none left."""
    facts, left_out = defaultdict(list), defaultdict(list)
    for triple in graph.triples:
        facts[triple.head].append(triple)
    for triple in skipped:
        left_out[triple.head if triple.head in facts else graph.triples[0].head].append(triple)
    for head, triples in facts.items():
        yield Selection(replace(graph, triples=tuple(triples), id=str(head)), tuple(left_out[head]))


def is_named(entity: str, name: str) -> bool:
    return entity == name or key(name) in {key(entity), key(names.name(entity))} - {""}


def _keyed(relations: str | Iterable[str]) -> dict[str, str]:
    listed = relations.split(",") if isinstance(relations, str) else relations
    return {relation_key(label.strip()): label.strip() for label in listed if label.strip()}

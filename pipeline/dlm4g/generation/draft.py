"""A graph as the model is told it: relations as training spelled them, many values as one list, and a plan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dlm4g.generation import planner
from dlm4g.generation.faults import is_faulty
from dlm4g.generation.groups import runs
from dlm4g.generation.order import canonical, components
from dlm4g.generation.request import Noun, Request
from dlm4g.graph import Graph, Triple
from dlm4g.text import articles, names, render
from dlm4g.text.plan import Group, Sentence, fits, in_context
from dlm4g.text.predicates import is_noun, is_verbal
from dlm4g.text.references import Referents
from dlm4g.text.render import Piece
from dlm4g.text.source import SourceEncoder, entity_slots, relation_slots
from dlm4g.text.vocabulary import UNKNOWN
from dlm4g.text.wording import FREE, LEADS

LIST_FROM = 3  # values of one relation; of an unknown one, 2

Plan = list[list[Sentence]]  # the sentences that are written in one go, run by run


class Part(NamedTuple):
    group: Group
    request: Request
    slots: dict[int, Piece]
    tokens: tuple[int, ...] = ()  # once it is written

    @property
    def unsaid(self) -> list[Piece]:
        return [self.slots[slot] for slot in self.request.required if slot not in self.tokens]


class Draft:
    """A tail that stands for others has a label with a space at one end, which no input label has."""

    def __init__(self, graph: Graph, encoder: SourceEncoder, weights: dict[str, float], spellings: bool) -> None:
        self.graph, self.encoder, self.weights = graph, encoder, weights
        self.settings, lexicon = encoder.settings, encoder.lexicon
        self.written = names.distinct_names(graph.entities)
        if spellings:
            usual = {entity: lexicon.spellings.get(entity, name) for entity, name in self.written.items()}
            self.written = usual if len(set(usual.values())) == len(usual) else self.written
        known = {label: lexicon.relation(label) for label in graph.relations}
        self.labels = {name: label for label, name in sorted(known.items())}
        self.hidden = set(filter(self._is_rare, self.labels))
        triples = list(dict.fromkeys(triple._replace(relation=known[triple.relation]) for triple in graph.triples))
        self.referents = Referents(triples, self.written, lexicon)
        self.stands_for: dict[str, list[str]] = {}
        self.triples = list(self._stand_ins(canonical(triples) if self.settings.plan == "learned" else triples))
        self.written = self.written | {label: self.written[own[0]] for label, own in self.stands_for.items()}

    def _is_rare(self, name: str) -> bool:
        """Such a relation is said in its own words, through a slot."""
        rare = self.encoder.lexicon.relations.get(name, 0) < self.settings.rare_relation
        return bool(self.settings.relation_slots) and (rare or UNKNOWN in self.encoder.vocabulary.encode(name))

    def _stand_ins(self, triples: Sequence[Triple]) -> Iterator[Triple]:
        values: dict[tuple[str, str], list[str]] = defaultdict(list)
        for head, relation, tail in triples:
            values[head, relation].append(tail)
        for head, relation, tail in triples:
            tails = values[head, relation]
            if self.encoder.vocabulary.slots and len(tails) >= LIST_FROM - (relation in self.hidden):
                if (label := f" {head} | {relation}") not in self.stands_for:
                    self.stands_for[label] = tails
                    yield Triple(head, relation, label)
            elif head == tail:  # training texts seldom have that, so the tail gets a slot of its own
                self.stands_for[f"{tail} "] = [tail]
                yield Triple(head, relation, f"{tail} ")
            else:
                yield Triple(head, relation, tail)

    def plan(self, triples: Sequence[Triple]) -> Plan:
        """For the draft's triples, or some of them."""
        if self.settings.plan != "learned":
            return self.fitted([Sentence(tuple(triples))])
        return self.fitted(planner.search(triples, self.weights, self.settings.max_triples))

    def fitted(self, sentences: Iterable[Sentence]) -> Plan:
        """No sentence opens with a list, since its verb would not agree."""
        own = (s._replace(tail_first=s.tail_first and not self._is_list(s.triples[0])) for s in sentences)
        return list(runs(own, self._takes))

    def _is_list(self, triple: Triple) -> bool:
        return len(self.stands_for.get(triple.tail, ())) > 1

    def _takes(self, run: list[Sentence]) -> bool:
        """A list gets a sentence to itself, and facts that share no entity never share one.

        An unknown relation shares its sentence with at most one other fact, and an unknown noun never with an
        unknown verb, whose subject it would take.
        """
        for triples in (sentence.triples for sentence in run if len(sentence.triples) > 1):
            if any(map(self._is_list, triples)) or (self.settings.plan == "learned" and len(components(triples)) > 1):
                return False
            plain = len(triples) == 2 and len({t.tail for t in triples}) == 2 and len(Graph(triples).entities) == 3
            plain = plain and len({is_verbal(t.relation) for t in triples if t.relation in self.hidden}) < 2
            if self.settings.plan == "learned" and not plain and any(t.relation in self.hidden for t in triples):
                return False
        if not fits(run, self.settings):
            return False
        return self.encoder.length(Group(tuple(run)), self.hidden) <= self.settings.max_source

    def parts(self, plan: Plan) -> list[Part]:
        groups = in_context(plan) if self.settings.plan == "learned" else (Group(tuple(run)) for run in plan)
        return list(map(self._part, groups))

    def _part(self, group: Group) -> Part:
        if group.topic and self.referents.pronoun(group.topic) != "it":  # the model has no other pronoun
            group = group._replace(topic=None)
        vocabulary = self.encoder.vocabulary
        entities, relations = (
            entity_slots(group.graph, vocabulary),
            relation_slots(group.graph, vocabulary, self.hidden),
        )
        slots = {slot: Piece(self.written[entity], entity) for entity, slot in entities.items()}
        slots |= {slot: Piece(name, self.labels[name], "relation") for name, slot in relations.items()}
        required = tuple(slot for slot in slots if slot != entities.get(group.topic or ""))
        source = self.encoder.encode(group, self.written, self.hidden)
        known = [relation for relation in group.graph.relations if relation not in self.hidden]
        cues = (self.encoder.lexicon.cues.get(relation, ()) for relation in known)
        cued = tuple(tuple(vocabulary.ids[word] for word in own) for own in cues if own)
        hidden = (triple for triple in group.graph.triples if triple.relation in relations)
        nouns = tuple(Noun(relations[r], entities[t], names.kind(t) != "name") for _, r, t in hidden if is_noun(r))
        misleads = tuple((entities[tail], words) for tail, words in self._misleads(group.graph))
        facts = tuple((entities[head], entities[tail]) for head, _, tail in group.graph.triples if head in entities)
        request = Request(source, tuple(slots), required, self._words(known), cued, nouns, misleads, facts)
        return Part(group, request, slots)

    def _misleads(self, graph: Graph) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each tail, with the prepositions that training seldom put before a tail of any of its relations."""
        leads, wrong = self.encoder.lexicon.leads, dict[str, frozenset[str]]()
        for _, relation, tail in graph.triples:
            usual = LEADS if relation in self.hidden else leads.get(relation, LEADS)
            wrong[tail] = wrong.get(tail, LEADS).difference(usual)
        return ((tail, tuple(sorted(words))) for tail, words in wrong.items() if words)

    def _words(self, known: Sequence[str]) -> tuple[int, ...]:
        """None where the lexicon knows no wording, which leaves all words open."""
        wording, vocabulary = self.encoder.lexicon.wording, self.encoder.vocabulary
        if not wording:
            return ()
        words = FREE.union(*(wording.get(relation, ()) for relation in known))
        own = (token for relation in known for token in vocabulary.encode(relation))
        return tuple(sorted({*filter(None, map(vocabulary.ids.get, words)), *own} - {UNKNOWN}))

    def failed(self, part: Part) -> bool:
        vocabulary = self.encoder.vocabulary
        return bool(part.unsaid or (vocabulary.slots and is_faulty(part.tokens, part.request, vocabulary)))

    def pieces(self, part: Part) -> list[Piece]:
        own = render.pieces(part.tokens, self.encoder.vocabulary, self.encoder.lexicon, part.slots)
        own = [piece for one in own for piece in (self._listed(one) if one.element in self.stands_for else [one])]
        return articles.fitted(without_echoes(own), self.encoder.lexicon)

    def _listed(self, stand_in: Piece) -> Iterator[Piece]:
        entities = self.stands_for[stand_in.element]
        comma = ";" if any(", " in self.written[entity] for entity in entities) else ","
        for number, entity in enumerate(entities, 1):
            if number > 1 and (number < len(entities) or comma == ";"):
                yield Piece(comma)
            if 1 < number == len(entities):
                yield Piece("and")
            yield Piece(self.written[entity], entity)


def without_echoes(pieces: list[Piece]) -> list[Piece]:
    """`Abilene, Texas` before `, Texas` is shortened, so that the two read as its whole name."""
    result = list(pieces)
    for i, (place, comma, around) in enumerate(zip(pieces, pieces[1:], pieces[2:], strict=False)):
        if place.element and around.element and comma == Piece(","):
            result[i] = place._replace(text=place.text.removesuffix(f", {around.text}"))
    return result

"""From a plan to its requests: a source without names, and the tokens that each sentence may and must use."""

from collections.abc import Iterator, Sequence

from dlm4g.encoding import joining
from dlm4g.encoding.joining import Clause, Subject
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.request import Filler, Noun, Part, Request
from dlm4g.encoding.source import SourceEncoder, entity_slots, relation_slots
from dlm4g.encoding.vocabulary import UNKNOWN
from dlm4g.graph import Graph, Triple
from dlm4g.labels import kinds, names
from dlm4g.lexicon.predicates import is_noun
from dlm4g.lexicon.wording import FREE, LEADS
from dlm4g.planning import topics
from dlm4g.planning.facts import Facts
from dlm4g.planning.plan import Group, in_context
from dlm4g.planning.sentences import Plan


def encode_plan(facts: Facts, plan: Plan, encoder: SourceEncoder) -> list[Part]:
    """Return a part, as yet unwritten, for each run of the plan."""
    groups = in_context(plan) if facts.settings.plan != "none" else (Group(tuple(run)) for run in plan)
    parts: list[Part] = []
    for group in groups:
        phrased = group.graph.triples[0] in facts.worded
        parts.append(_joining(facts, group, encoder, parts[-1:]) if phrased else _part(facts, group, encoder))
    return parts


def clauses(facts: Facts, group: Group) -> list[tuple[Triple, Clause]]:
    """Return a group's facts as the model is to join them. One that several heads share counts once."""
    triples = group.graph.triples
    said = triples[:1] if topics.is_shared(triples) else triples
    found = []
    for before, triple in zip((None, *said), said, strict=False):
        phrase, kind, verbatim, *_ = facts.worded[triple]
        again = bool(before and before[::2] == triple[::2] and kind == kinds.WORDS)
        found.append(
            (triple, Clause(phrase, kind, facts.is_list(triple), triple.head != said[0].head, again, verbatim))
        )
    return found


def _joining(facts: Facts, group: Group, encoder: SourceEncoder, before: Sequence[Part]) -> Part:
    assert isinstance(encoder, PointerEncoder)
    triples = group.graph.triples
    head, many = triples[0].head, topics.is_shared(triples)
    first = facts.worded[triples[0]]
    owned = any(part.worded and part.worded[0].phrase.owns and group.topic == head for part in before)
    also = owned and first.phrase.owns and not first.verbatim
    subject = Subject(head != group.topic, bool(facts.people.is_person(head)), many, also)
    request = joining.request(subject, [clause for _, clause in clauses(facts, group)], encoder)
    return Part(group, request, {}, worded=tuple(facts.worded[triple] for triple in triples))


def _part(facts: Facts, group: Group, encoder: SourceEncoder) -> Part:
    if group.topic and facts.people.pronoun(group.topic) != "it":  # the model has no other pronoun
        group = group._replace(topic=None)
    graph, vocabulary = group.graph, encoder.vocabulary
    entities, relations = entity_slots(graph, vocabulary), relation_slots(graph, vocabulary, facts.hidden)
    slots = {slot: Filler(facts.written[entity], entity) for entity, slot in entities.items()}
    slots |= {slot: Filler(name, facts.labels[name], "relation") for name, slot in relations.items()}
    known = [relation for relation in graph.relations if relation not in facts.hidden]
    cues = (encoder.lexicon.cues.get(relation, ()) for relation in known)
    hidden = (triple for triple in graph.triples if triple.relation in relations)
    request = Request(
        source=encoder.encode(group, facts.written, facts.hidden),
        slots=tuple(slots),
        required=tuple(slot for slot in slots if slot != entities.get(group.topic or "")),
        words=_words(known, encoder),
        cues=tuple(tuple(vocabulary.ids[word] for word in words) for words in cues if words),
        nouns=tuple(Noun(relations[r], entities[t], names.kind(t) != "name") for _, r, t in hidden if is_noun(r)),
        misleads=tuple((entities[tail], words) for tail, words in _misleads(facts, graph)),
        facts=tuple((entities[head], entities[tail]) for head, _, tail in graph.triples if head in entities),
    )
    return Part(group, request, slots)


def _misleads(facts: Facts, graph: Graph) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield each tail, with the prepositions that training seldom put before a tail of any of its relations."""
    leads, wrong = facts.encoder.lexicon.leads, dict[str, frozenset[str]]()
    for _, relation, tail in graph.triples:
        usual = LEADS if relation in facts.hidden else leads.get(relation, LEADS)
        wrong[tail] = wrong.get(tail, LEADS).difference(usual)
    return ((tail, tuple(sorted(words))) for tail, words in wrong.items() if words)


def _words(known: Sequence[str], encoder: SourceEncoder) -> tuple[int, ...]:
    """Return the constrained vocabulary. Where the lexicon knows no wording it is empty, and bans nothing."""
    wording, vocabulary = encoder.lexicon.wording, encoder.vocabulary
    if not wording:
        return ()
    words = FREE.union(*(wording.get(relation, ()) for relation in known))
    of_labels = (token for relation in known for token in vocabulary.encode(relation))
    return tuple(sorted({*filter(None, map(vocabulary.ids.get, words)), *of_labels} - {UNKNOWN}))

"""Planning a graph's facts as sentences that the model can take."""

from collections.abc import Iterable, Sequence
from functools import partial

from dlm4g.graph import Graph, Triple
from dlm4g.lexicon.predicates import is_verbal
from dlm4g.planning import planner, topics
from dlm4g.planning.facts import Facts
from dlm4g.planning.order import components
from dlm4g.planning.phrased import PhrasedFacts
from dlm4g.planning.plan import Group, Sentence, fits
from dlm4g.planning.runs import runs

Plan = list[list[Sentence]]  # the sentences that are written in one go, run by run


def plan(facts: Facts, weights: dict[str, float], triples: Sequence[Triple] | None = None) -> Plan:
    """Plan all of the facts, or only `triples`."""
    triples = facts.triples if triples is None else triples
    if facts.settings.plan != "learned":
        return fitted(facts, [Sentence(tuple(triples))])
    learned = [triple for triple in triples if triple not in facts.worded]
    planned = fitted(facts, planner.search(learned, weights, facts.settings.max_triples)) if learned else []
    if isinstance(facts, PhrasedFacts):
        planned += [[sentence] for sentence in topics.plan(facts, [t for t in triples if t in facts.worded])]
    return planned


def as_given(facts: Facts) -> Plan:
    """Keep the order of the input, and join neighbours where the model can."""
    place = {triple: number for number, triple in enumerate(facts.graph.triples)}
    ordered = sorted(facts.triples, key=lambda triple: min(map(place.__getitem__, facts.cited(triple))))
    return fitted(facts, [Sentence(tuple(ordered))])


def singly(triples: Iterable[Triple]) -> Plan:
    """Give each triple a sentence to itself."""
    return [[Sentence((triple,))] for triple in triples]


def fitted(facts: Facts, sentences: Iterable[Sentence]) -> Plan:
    """Split the sentences that the model cannot take. None opens with a list, since its verb would not agree."""
    turned = (s._replace(tail_first=s.tail_first and not facts.is_list(s.triples[0])) for s in sentences)
    return [run for run in runs(turned, partial(_takes, facts)) if run and run[0].triples]


def _takes(facts: Facts, run: list[Sentence]) -> bool:
    if isinstance(facts, PhrasedFacts) and any(phrased := [t in facts.worded for s in run for t in s.triples]):
        return len(run) == 1 and all(phrased) and topics.holds(facts, run[0].triples)
    if not all(_go_together(facts, sentence.triples) for sentence in run if len(sentence.triples) > 1):
        return False
    settings = facts.settings
    return fits(run, settings) and facts.encoder.length(Group(tuple(run)), facts.hidden) <= settings.max_source


def _go_together(facts: Facts, triples: tuple[Triple, ...]) -> bool:
    """A list gets a sentence to itself, and facts that share no entity never share one.

    An unknown relation shares its sentence with at most one other fact, and an unknown noun never with an
    unknown verb, whose subject it would take.
    """
    if any(map(facts.is_list, triples)):
        return False
    if facts.settings.plan != "learned":
        return True
    unknown = [triple.relation for triple in triples if triple.relation in facts.hidden]
    plain = len(triples) == 2 and len({t.tail for t in triples}) == 2 and len(Graph(triples).entities) == 3
    return len(components(triples)) == 1 and (not unknown or (plain and len(set(map(is_verbal, unknown))) < 2))

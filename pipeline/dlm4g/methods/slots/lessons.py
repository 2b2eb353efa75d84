"""Distillation: new graphs made of the training facts, planned as when generating, and said by the teacher.

Human texts say one source in many ways, which a parallel decoder mixes up. The teacher says it in one.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from dlm4g import params
from dlm4g.graph import Graph, Triple
from dlm4g.methods.corpus import fitting
from dlm4g.methods.corpus.told import Facts
from dlm4g.methods.slots.checks import SlotRequest, request
from dlm4g.methods.slots.delexicalised import SlotEncoder

STRANGE_GRAPHS = 0.3  # the share of graphs in which some relations get labels that no model knows
STRANGE_RELATIONS = 0.6  # of theirs
SINGLY = 0.15  # of graphs, which are said a triple at a time, as after a fault
LABELS = {"{}": 24, "{}s": 3, "{}ed": 1, "{}ed by": 2, "{}ed in": 2, "{}s for": 2, "{} of": 1, "is {} of": 1, "owns": 1}


def requests(
    graphs: Sequence[Graph], encoder: SlotEncoder, planner: dict[str, float], settings: params.Distil
) -> list[SlotRequest]:
    """Return the distinct requests that generating would make for new graphs, the shortest first."""
    rng, found = random.Random(settings.seed), set[SlotRequest]()
    for graph in _recombined(graphs, settings.graphs, rng):
        if encoder.settings.relation_slots and rng.random() < STRANGE_GRAPHS:
            graph = _estranged(graph, rng)
        facts = Facts(graph, encoder)
        plan = fitting.plan(facts, planner)
        if rng.random() < SINGLY:
            plan = fitting.singly(triple for run in plan for sentence in run for triple in sentence.triples)
        found.update(request(facts, group) for group in fitting.groups(facts, plan))
    return sorted(found, key=lambda one: (len(one.source), one))


def _recombined(graphs: Sequence[Graph], count: int, rng: random.Random) -> Iterator[Graph]:
    """Draw graphs with the shape of a training graph, but any of the facts that training has about its heads."""
    facts: dict[str, list[Triple]] = defaultdict(list)
    for triple in (triple for graph in graphs for triple in graph.triples):
        facts[triple.head].append(triple)
    for graph in rng.choices(graphs, k=count):
        heads = {triple.head for triple in graph.triples}
        drawn = (fact if fact.tail in heads else rng.choice(facts[fact.head]) for fact in graph.triples)
        yield Graph(tuple(dict.fromkeys(drawn)))


def _estranged(graph: Graph, rng: random.Random) -> Graph:
    shapes = rng.choices(list(LABELS), list(LABELS.values()), k=len(graph.relations))
    labels = {
        relation: shape.format("q" * number + "wug") if rng.random() < STRANGE_RELATIONS else relation
        for number, (relation, shape) in enumerate(zip(graph.relations, shapes, strict=True))
    }
    return Graph(tuple(dict.fromkeys(triple._replace(relation=labels[triple.relation]) for triple in graph.triples)))

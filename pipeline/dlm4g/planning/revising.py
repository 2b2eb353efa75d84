"""After an edit to a graph, keeping as much of its plan as still holds."""

from collections.abc import Sequence

from dlm4g.graph import Triple
from dlm4g.planning import sentences
from dlm4g.planning.facts import Facts
from dlm4g.planning.plan import Group


def revised(before: Sequence[Group], after: Facts, weights: dict[str, float]) -> sentences.Plan:
    """A changed triple takes the place of the old one. New facts go last, where they disturb no pronoun."""
    old = [triple for group in before for triple in group.graph.triples]
    successors = {triple: triple for triple in set(old).intersection(after.triples)}
    came = [triple for triple in after.triples if triple not in successors]
    for same in (("head", "relation"), ("relation", "tail"), ("head", "tail"), ("relation",)):
        for triple in old:
            if triple not in successors and (like := next((t for t in came if _alike(t, triple, same)), None)):
                successors[triple] = like
                came.remove(like)
    plan: sentences.Plan = []
    for group in before:
        kept = [s._replace(triples=tuple(successors[t] for t in s.triples if t in successors)) for s in group.sentences]
        if remaining := [sentence for sentence in kept if sentence.triples]:
            plan += sentences.fitted(after, remaining)
    return plan + (sentences.plan(after, weights, came) if came else [])


def _alike(a: Triple, b: Triple, fields: Sequence[str]) -> bool:
    return all(getattr(a, field) == getattr(b, field) for field in fields)

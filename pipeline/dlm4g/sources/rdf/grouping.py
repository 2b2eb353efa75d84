"""The facts of a file are parted into graphs, one for each set of connected things."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dlm4g.graph import MAX_LABEL, MAX_TRIPLES
from dlm4g.runtime.console import note
from dlm4g.sources.facts import Fact
from dlm4g.sources.found import Found
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import Node

Strings = tuple[str, str, str]


class Linked(NamedTuple):
    """A fact with the nodes that it connects. A literal or a class connects nothing, so it is no `other`."""

    fact: Fact
    subject: Node
    other: Node | None = None
    position: int = 0  # of the tail in its list


def graphs(facts: Iterable[Linked], tally: Tally, in_order: bool = False) -> Found:
    """Report the tally and yield the graphs. RDF has no order, so they are sorted unless `in_order` is set."""
    kept = [(linked, triple) for linked in facts if _is_sayable(triple := linked.fact.triple(), tally)]
    leaders = _leaders([linked for linked, _ in kept])
    parts: dict[Node, dict[tuple[Strings, int], None]] = defaultdict(dict)
    for linked, triple in kept:
        parts[leaders[linked.subject]][triple, linked.position] = None
    ordered = [[triple for triple, _ in (part if in_order else sorted(part, key=_place))] for part in parts.values()]
    if not in_order:
        ordered.sort()
    found = [graph for part in ordered for graph in _within_limit(part, tally.name)]
    for label in {label for triples in found for triple in triples for label in triple}:
        warn_if_opaque(label, tally)
    tally.report()
    if len(ordered) > 1:
        note(f"{tally.name} holds {len(ordered):,} separate things or groups of things, so each is a graph")
    if len(found) == 1 and not in_order:
        return iter([("its graph", {"id": "", "triples": found[0]})])
    return _with_ids(found)


def _place(fact: tuple[Strings, int]) -> tuple[str, str, int, str]:
    """Sort facts by their words, but step 2 before step 10, and the items of a list by their positions."""
    (head, relation, tail), position = fact
    return re.sub(r"\d+", lambda number: number[0].zfill(9), head) + f"\0{head}", relation, position, tail


def warn_if_opaque(label: str, tally: Tally) -> None:
    if re.fullmatch(r"[PQ]\d+|[A-Z]+_\d{7}", label):
        tally.warn("it gives no label for some identifiers, which stay as they are", label)


def _is_sayable(triple: Strings, tally: Tally) -> bool:
    if max(map(len, triple)) > MAX_LABEL:
        tally.passed(f"values of more than {MAX_LABEL:,} characters", triple[1])
    elif not triple[2].strip().strip('_" '):
        tally.passed("empty values", triple[1])
    else:
        return True
    return False


def _leaders(facts: list[Linked]) -> dict[Node, Node]:
    """Return for each node one node that stands for all those that are connected with it."""
    neighbours: dict[Node, list[Node]] = defaultdict(list)
    for _, subject, other, _ in facts:
        if other is not None:
            neighbours[subject].append(other)
            neighbours[other].append(subject)
    leaders: dict[Node, Node] = {}
    for linked in facts:
        waiting = [linked.subject]
        while waiting:
            if (node := waiting.pop()) not in leaders:
                leaders[node] = linked.subject
                waiting += neighbours.get(node, ())
    return leaders


def _within_limit(triples: list[Strings], name: str) -> list[list[Strings]]:
    if len(triples) <= MAX_TRIPLES:
        return [triples]
    by_head: dict[str, list[Strings]] = defaultdict(list)
    for triple in triples:
        by_head[triple[0]].append(triple)
    if len(by_head) > 1:
        note(f"{name} has over {MAX_TRIPLES:,} connected facts, so each of their {len(by_head):,} subjects is a graph")
    return list(by_head.values())


def _with_ids(found: list[list[Strings]]) -> Iterator[tuple[str, dict[str, object]]]:
    """Give each graph the name of its commonest subject as its id, with a number if another graph has that id."""
    uses = Counter[str]()
    for triples in found:
        uses[head := Counter(triple[0] for triple in triples).most_common(1)[0][0]] += 1
        id_ = head if uses[head] == 1 else f"{head} #{uses[head]}"
        yield id_, {"id": id_, "triples": triples}

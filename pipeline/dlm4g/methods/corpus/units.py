"""A linked pair is cut into the units that the model trains on. A part that cannot be used is counted by its cause."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from dlm4g import params
from dlm4g.graph import Pair, Span
from dlm4g.methods.corpus.plans import Group, Outline, fits, in_context, read_plan, sentence_bounds
from dlm4g.methods.corpus.source import CorpusEncoder
from dlm4g.training.dataset import EncodedUnit
from dlm4g.training.shards import counted, unfit

E = TypeVar("E", bound=CorpusEncoder)


class Unit(NamedTuple):
    """A stretch of a pair's text, with the group that it says. With a `fault` it is unfit for training."""

    pair: Pair
    group: Group
    start: int
    end: int
    fault: str = ""

    @property
    def links(self) -> list[Span]:
        return [span for span in self.pair.links if self.start <= span.start < self.end]


Fault = Callable[[Unit, set[str]], str]  # of a sentence, given the relations of its pair that no sentence says


def sentences(pair: Pair, settings: params.Encode, fault: Fault | None = None) -> list[Unit]:
    """Return each sentence alone or, where there is no plan, the whole pair as if it were one."""
    if settings.plan == "learned":
        bounds = sentence_bounds(pair.text, pair.links)
        plan = read_plan(pair.graph, pair.links, bounds)
    else:
        bounds, plan = [(0, len(pair.text))], [Outline(pair.graph.triples)]
    unsaid = {triple.relation for triple in set(pair.graph.triples).difference(*(said.triples for said in plan))}
    found = []
    for group, bound in zip(in_context([said] for said in plan), bounds, strict=True):
        unit = Unit(pair, group, *bound)
        if not group.graph.triples:
            unit = unit._replace(fault="says no linked triple")
        elif not fits(group.sentences, settings):
            unit = unit._replace(fault="has more than encode.max_triples")
        elif fault:
            unit = unit._replace(fault=fault(unit, unsaid))
        found.append(unit)
    return found


def units(pair: Pair, settings: params.Encode, fault: Fault | None = None) -> list[Unit]:
    """Return the sound sentences, packed into groups as they are when generating, and each unsound one."""
    packed: list[Unit] = []
    for unit in sentences(pair, settings, fault):
        last = packed[-1] if packed else None
        if last and not (last.fault or unit.fault) and fits(last.group.sentences + unit.group.sentences, settings):
            mentioned = last.group.mentioned | unit.group.mentioned.difference(last.group.graph.entities)
            group = Group(last.group.sentences + unit.group.sentences, mentioned, last.group.topic)
            packed[-1] = Unit(pair, group, last.start, unit.end)
        else:
            packed.append(unit)
    return packed


class Cutter(NamedTuple, Generic[E]):
    """A method's way to cut a pair into units, and to encode one."""

    units: Callable[[Pair, params.Encode], list[Unit]]
    encoded: Callable[[Unit, E], EncodedUnit]

    def usable(self, pairs: Iterable[Pair], *encoders: E) -> tuple[list[tuple[Unit, EncodedUnit]], dict[str, Any]]:
        """Return the units that fit every encoder, each in the ids of the last, with a report on all of them."""
        settings, kept, count = encoders[0].settings, [], 0
        left_out: Counter[str] = Counter()
        for count, pair in enumerate(pairs, 1):  # noqa: B007
            for unit in self.units(pair, settings):
                rows = [] if unit.fault else [self.encoded(unit, encoder) for encoder in dict.fromkeys(encoders)]
                if fault := unit.fault or next(filter(None, (unfit(row, settings) for row in rows)), ""):
                    left_out[fault] += 1
                else:
                    kept.append((unit, rows[-1]))
        return kept, counted(count, len({id(unit.pair) for unit, _ in kept}), len(kept), left_out)


def restricted(encoder: E, rows: Sequence[EncodedUnit]) -> E:
    """Return an encoder with only the words that the rows use, unless the vocabulary is to stay full."""
    if encoder.settings.vocabulary == "full":
        return encoder
    used = {tuple(row.target) for row in rows} | {tuple(position[0] for position in row.source) for row in rows}
    return type(encoder)(encoder.settings, encoder.vocabulary.restricted(used), encoder.lexicon)

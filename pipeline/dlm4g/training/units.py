"""Cutting a linked pair into the units that the model trains on, and saying why a part of it cannot be used."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dlm4g import params
from dlm4g.graph import Pair, Span
from dlm4g.labels import names
from dlm4g.labels.words import keys, words
from dlm4g.planning.plan import Group, Sentence, fits, in_context, read_plan, sentence_bounds
from dlm4g.planning.pronouns import GENDERED


class Unit(NamedTuple):
    """A stretch of a text, with the group that it says. With a `fault` it is unfit for training."""

    group: Group
    start: int
    end: int
    fault: str = ""


def sentences(pair: Pair, settings: params.Encode) -> list[Unit]:
    """Each sentence alone or, where there is no plan, the whole pair as if it were one."""
    if settings.plan == "learned":
        bounds = sentence_bounds(pair.text, pair.links)
        plan = read_plan(pair.graph, pair.links, bounds)
    else:
        bounds, plan = [(0, len(pair.text))], [Sentence(pair.graph.triples)]
    units = [Unit(group, *bound) for group, bound in zip(in_context([s] for s in plan), bounds, strict=True)]
    unsaid = set(pair.graph.triples).difference(*(sentence.triples for sentence in plan))
    return [unit._replace(fault=_fault(pair, unit, {t.relation for t in unsaid}, settings)) for unit in units]


def units(pair: Pair, settings: params.Encode) -> list[Unit]:
    """Sound sentences, packed into groups as they are when generating, and each unsound one with its fault."""
    packed: list[Unit] = []
    for unit in sentences(pair, settings):
        last = packed[-1] if packed else None
        if last and not (last.fault or unit.fault) and fits(last.group.sentences + unit.group.sentences, settings):
            mentioned = last.group.mentioned | unit.group.mentioned.difference(last.group.graph.entities)
            group = Group(last.group.sentences + unit.group.sentences, mentioned, last.group.topic)
            packed[-1] = Unit(group, last.start, unit.end)
        else:
            packed.append(unit)
    return packed


def _fault(pair: Pair, unit: Unit, unsaid: set[str], settings: params.Encode) -> str:
    graph = unit.group.graph
    if not graph.triples:
        return "says no linked triple"
    if not fits(unit.group.sentences, settings):
        return "has more than encode.max_triples"
    if settings.target == "words":
        return ""
    links = [span for span in pair.links if unit.start <= span.start < unit.end]
    named = {span.element for span in links if span.kind == "entity"}
    if set(graph.entities) - named - {unit.group.topic}:
        return "leaves an entity unnamed"
    if any(span.method == "demonym" for span in links):
        return "names a country by its adjective"
    if named.difference(graph.entities) or any(span.element in unsaid for span in links):
        return "says more than its triples"
    if any(unit.start <= span.start < unit.end for span in pair.unlinked) or _has_stray_word(pair, unit, links):
        return "holds a name, number or pronoun that is not linked"
    return ""


def _has_stray_word(pair: Pair, unit: Unit, links: Sequence[Span]) -> bool:
    """The model would learn to write such a word for graphs that do not hold it."""
    allowed = {key for relation in unit.group.graph.relations for key in keys(names.relation_name(relation))}
    text = pair.text[unit.start : unit.end]
    for word in words(text):
        if word.key not in allowed and not any(span.start <= unit.start + word.start < span.end for span in links):
            written, opens = text[word.start : word.end], text[: word.start].rstrip('" ')[-1:] in ".!?"
            if re.search(r"\d", written) or (written[0].isupper() and not opens) or GENDERED.match(written):
                return True
    return False

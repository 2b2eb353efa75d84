"""From linked pairs to the token ids that training reads."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.console import progress
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Pair, Span
from dlm4g.text import names
from dlm4g.text.lexicon import Lexicon
from dlm4g.text.pronouns import without_gender
from dlm4g.text.source import SourceEncoder, entity_slots, relation_slots
from dlm4g.text.vocabulary import UNKNOWN, Vocabulary
from dlm4g.text.words import key
from dlm4g.training.dataset import Dataset, Row
from dlm4g.training.units import Unit, units

DRAWS = 4  # copies of each unit, each hiding other relations, so that no phrasing is seen in one form only


class Encoded(NamedTuple):
    dataset: Dataset
    vocabulary: Vocabulary
    lexicon: Lexicon
    report: dict[str, Any]


def encode(pairs: Sequence[Pair], settings: params.Encode) -> Encoded:
    slots = settings.target == "slots"
    vocabulary = Vocabulary.pretrained(settings.tokenizer, settings.max_triples if slots else 0)
    lexicon = Lexicon.learn(pairs, vocabulary)
    encoder = SourceEncoder(settings, vocabulary, lexicon)
    kept: list[tuple[Pair, Unit]] = []
    targets: list[list[int]] = []
    used: set[tuple[int, ...]] = set()
    left_out: Counter[str] = Counter()
    for pair in progress(pairs, "cutting"):
        pair = without_gender(pair) if slots else pair
        for unit in units(pair, settings):
            if not (fault := unit.fault):
                row = _row(pair, unit, encoder)
                fault = _unfit(row, settings)
            if fault:
                left_out[fault] += 1
            else:
                kept.append((pair, unit))
                targets.append(row.target)
                used.update((tuple(row.target), tuple(position[0] for position in row.source)))
    if not kept:
        causes = ", ".join(f"{count} {cause}" for cause, count in left_out.most_common())
        raise Dlm4gError(f"no training text can be used. Of their parts, {causes or 'there are none'}")
    if settings.vocabulary == "corpus":
        encoder = SourceEncoder(settings, vocabulary.restricted(used), lexicon)
    ranks = typicality([unit.group.graph.relations for _, unit in kept], targets)
    dataset = Dataset.of(_drawn(kept, ranks, encoder))
    report = {
        "pairs": len(pairs),
        "pairs_used": len({id(pair) for pair, _ in kept}),
        "units": len(kept),
        "vocabulary": len(encoder.vocabulary),
        "parts_left_out": dict(left_out.most_common()),
    }
    return Encoded(dataset, encoder.vocabulary, lexicon, report)


def _unfit(row: Row, settings: params.Encode) -> str:
    if len(row.source) > settings.max_source:
        return "is longer than encode.max_source"
    if not 0 < len(row.target) <= settings.max_target:
        return "is empty or longer than encode.max_target"
    return "holds a word that the tokenizer lacks" if UNKNOWN in row.target else ""


def _drawn(kept: Sequence[tuple[Pair, Unit]], ranks: Sequence[int], encoder: SourceEncoder) -> Iterator[Row]:
    settings, rng = encoder.settings, random.Random(encoder.settings.seed)
    for (pair, unit), rank in zip(progress(kept, "encoding"), ranks, strict=True):
        verbatim = dict.fromkeys(span.element for span in _links(pair, unit) if _is_verbatim(pair.text, span))
        rows: dict[tuple[str, ...], Row] = {}
        for _ in range(DRAWS if settings.relation_slots else 1):
            hidden = tuple(relation for relation in verbatim if rng.random() < settings.relation_slots)
            if hidden not in rows:
                rows[hidden] = _row(pair, unit, encoder, hidden, rank)
            yield rows[hidden]


def _links(pair: Pair, unit: Unit) -> list[Span]:
    return [span for span in pair.links if unit.start <= span.start < unit.end]


def _is_verbatim(text: str, span: Span) -> bool:
    return span.kind == "relation" and key(text[span.start : span.end]) == key(names.relation_name(span.element))


def _row(pair: Pair, unit: Unit, encoder: SourceEncoder, hidden: Collection[str] = (), rank: int = 0) -> Row:
    vocabulary, graph, text = encoder.vocabulary, unit.group.graph, pair.text
    entities, relations = entity_slots(graph, vocabulary), relation_slots(graph, vocabulary, hidden)
    stretches: list[tuple[Sequence[int], bool]] = []
    written: dict[str, str] = {}
    position = unit.start
    for span in _links(pair, unit):
        found = text[span.start : span.end]
        stretches.append((vocabulary.encode(text[position : span.start]), False))
        if span.kind == "entity" and entities:
            stretches.append(([entities[span.element]], True))
            # A stop that closes both a name and its sentence must stay in the target.
            closes = found.endswith(".") and not text[span.end : unit.end].strip()
            stretches.append((vocabulary.encode("'s" * (span.method == "possessive") + "." * closes), False))
        elif span.element in relations and _is_verbatim(text, span):
            stretches.append(([relations[span.element]], True))
        else:
            stretches.append((vocabulary.encode(found), True))
        if span.kind == "entity" and span.method not in ("description", "pronoun", "possessive"):
            written.setdefault(span.element, found)
        position = span.end
    stretches.append((vocabulary.encode(text[position : unit.end]), False))
    target = [token for tokens, _ in stretches for token in tokens]
    aligned = [linked for tokens, linked in stretches for _ in tokens]
    return Row(encoder.encode(unit.group, written, hidden, rank), target, aligned)


def typicality(relations: Sequence[Sequence[str]], targets: Sequence[Sequence[int]]) -> list[int]:
    """The third, 0 to 2, that each target falls in for how common its n-grams are among texts of its relations.

    A target is ranked among those of as many relations, or the top third would hold short texts alone.
    """
    grams = [{tuple(target[i : i + n]) for n in (1, 2, 3) for i in range(len(target) - n + 1)} for target in targets]
    texts: Counter[str] = Counter()
    counts: dict[str, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for own, found in zip(relations, grams, strict=True):
        texts.update(own)
        for relation in own:
            counts[relation].update(found)
    peers: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for number, (own, found) in enumerate(zip(relations, grams, strict=True)):
        shares = [max((counts[r][gram] - 0.9) / texts[r] for r in own) for gram in found]  # all but itself
        peers[len(own)].append((math.fsum(map(math.log, shares)) / len(shares), number))
    ranks = {n: 3 * place // len(group) for group in peers.values() for place, (_, n) in enumerate(sorted(group))}
    return [ranks[number] for number in range(len(targets))]

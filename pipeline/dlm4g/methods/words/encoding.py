"""A training text becomes its word pieces, and those of its links are the aligned ones."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from dlm4g import params
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.graph import Pair
from dlm4g.methods.corpus.habits import learn_lexicon
from dlm4g.methods.corpus.source import CorpusEncoder
from dlm4g.methods.corpus.units import Cutter, Unit, restricted, units
from dlm4g.methods.method import Learned
from dlm4g.runtime.console import progress
from dlm4g.training.dataset import Dataset, EncodedUnit
from dlm4g.training.shards import Encoded, check_usable


def learn(pairs: Sequence[Pair], settings: params.Encode, start: CorpusEncoder | None) -> Learned:
    """Learn a vocabulary and a lexicon from the pairs, beyond those of `start`, and encode them."""
    vocabulary = Vocabulary.pretrained(settings.tokenizer)
    if settings.digits:
        short = [piece for piece in vocabulary.pieces if not re.fullmatch(r"(##)?\d{2,}", piece)]
        vocabulary = Vocabulary(short, vocabulary.lowercase, vocabulary.triples)
    pretrained = CorpusEncoder(settings, vocabulary, learn_lexicon(pairs, vocabulary))
    kept, report = _CUTTER.usable(progress(pairs, "cutting"), pretrained)
    check_usable(report)
    encoder = restricted(pretrained, [row for _, row in kept])
    if start:
        encoder = start.extended(encoder)
    dataset = Dataset.of(_encoded(unit, encoder) for unit, _ in progress(kept, "encoding"))
    return Learned(encoder, Encoded(dataset, report), partial(_encode, pretrained, encoder))


def _encode(pretrained: CorpusEncoder, encoder: CorpusEncoder, pairs: Sequence[Pair]) -> Encoded:
    kept, report = _CUTTER.usable(pairs, pretrained, encoder)
    return Encoded(Dataset.of(row for _, row in kept), report)


def _encoded(unit: Unit, encoder: CorpusEncoder) -> EncodedUnit:
    """The stretches of a unit's text lie in turn between its links and in them."""
    bounds = [unit.start, *(end for span in unit.links for end in (span.start, span.end)), unit.end]
    stretches = [encoder.vocabulary.encode(unit.pair.text[a:b]) for a, b in pairwise(bounds)]
    aligned = [number % 2 == 1 for number, tokens in enumerate(stretches) for _ in tokens]
    return EncodedUnit(encoder.encode(unit.group, {}), [token for tokens in stretches for token in tokens], aligned)


_CUTTER = Cutter(units, _encoded)

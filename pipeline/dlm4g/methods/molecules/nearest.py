"""With `sample.start: nearest`, a molecule's caption is made from the training captions of its neighbours.

A draft is put together from their sentences. Where it names a group that the molecule lacks, the model denoises that
stretch. The sentences that it has mended then compete with the neighbours' own for a place in the caption.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise
from math import log

import numpy as np

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import SETTLED, Candidate, Request
from dlm4g.diffusion.decoding.infilling import Gapped, fillings
from dlm4g.diffusion.decoding.process import read
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.diffusion.vocabulary import Tokens
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Span
from dlm4g.methods.molecules.consensus import Consensus
from dlm4g.methods.molecules.fragments import MoleculeEncoder
from dlm4g.methods.molecules.neighbours import Neighbours
from dlm4g.molecule import Molecule
from dlm4g.runtime.console import progress
from dlm4g.sources.molecules import groups
from dlm4g.sources.molecules.sentences import is_garbled, sentences

MENDABLE_COST = 2.0  # of a lacking group in the first draft, where the model may still mend it
LEAST_LIKELIHOOD = log(0.1)  # of a filling, for each token
AT_ONCE = 256
_LETTERS = re.compile(r"[^\W\d]+")


class Editor:
    """This writes captions from those that a model keeps. A molecule that is among them gets its own."""

    def __init__(self, model: Runnable, encoder: MoleculeEncoder) -> None:
        self.model, self.encoder, self._vocabulary = model, encoder, encoder.vocabulary

    def captions(self, graphs: Sequence[Molecule], settings: params.Sample) -> Iterator[Candidate]:
        """Yield each molecule's caption, with its steps. It does not depend on the other molecules."""
        for first in progress(range(0, len(graphs), AT_ONCE), "sampling", leave=False):
            yield from self._write(graphs[first : first + AT_ONCE], settings)

    def _write(self, graphs: Sequence[Molecule], settings: params.Sample) -> Iterator[Candidate]:
        if not self.encoder.library.captions:
            raise Dlm4gError("sample.start=nearest needs training captions, and this model has none (encode.captions)")
        own = list(map(self._neighbours.own_caption, graphs))
        new = [graph for graph, caption in zip(graphs, own, strict=True) if not caption]
        votes = [Consensus(self._neighbours.of(graph), graph.groups) for graph in new]
        drafts = [vote.draft(lacking_cost=MENDABLE_COST) for vote in votes]
        finished = zip(votes, drafts, self._mended(new, drafts, settings), strict=True)
        for caption in own:
            if caption:
                yield _kept(self._vocabulary.encode(caption), settings)
                continue
            vote, draft, edited = next(finished)
            mended = {self._vocabulary.decode(sentence.tokens): sentence for sentence in edited}
            said = vote.draft(list(mended), without=set(draft) - mended.keys())
            yield _joined([mended.get(text) or _kept(self._vocabulary.encode(text), settings) for text in said])

    def _mended(
        self, graphs: Sequence[Molecule], drafts: Sequence[Sequence[str]], settings: params.Sample
    ) -> Iterator[list[Candidate]]:
        """Yield the sentences of each draft, with the model's words in place of the groups that its molecule lacks."""
        if not graphs:
            return
        given = read(self.model, [Request(self.encoder.encode(graph)) for graph in graphs])
        for banned, graph in zip(given.banned, graphs, strict=True):
            for name in self._naming.keys() - graph.groups.keys():
                banned[self._naming[name]] = -np.inf
        gapped = [[self._gapped(graph, text) for text in draft] for graph, draft in zip(graphs, drafts, strict=True)]
        found = fillings(self.model, given, list(map(_whole, gapped)), settings)
        for graph, said, candidates in zip(graphs, gapped, map(iter, found), strict=True):
            yield [self._filled(graph, one, [next(candidates) for _ in one.gaps], settings) for one in said]

    def _gapped(self, graph: Molecule, sentence: str) -> Gapped:
        """Return a sentence's tokens, with a gap at each run of them that names a group which the molecule lacks."""
        tokens, (_, lacking) = self._vocabulary.encode(sentence), groups.link(graph, sentence)
        places = (Span(*place, "") for place in pairwise([0, *self._vocabulary.ends(tokens)]))
        wrong = [any(map(place.overlaps, lacking)) for place in places]
        runs = (list(run) for is_wrong, run in groupby(range(len(tokens)), wrong.__getitem__) if is_wrong)
        return Gapped(tokens, [range(run[0], run[-1] + 1) for run in runs])

    def _filled(
        self, graph: Molecule, sentence: Gapped, found: Sequence[Sequence[Candidate]], settings: params.Sample
    ) -> Candidate:
        """Put the likeliest sound candidate into each gap. A gap that has none keeps the neighbour's words."""
        filled, done = _kept((), settings), 0
        for gap, candidates in zip(sentence.gaps, found, strict=True):
            filled, done = _joined([filled, _kept(sentence.tokens[done : gap.start], settings)]), gap.stop
            sound = [one for one in candidates if self._is_sound(graph, filled.tokens, one, sentence.tokens[done:])]
            old = _kept(sentence.tokens[gap.start : done], settings)
            filled = _joined([filled, max(sound, key=lambda one: one.likelihood, default=old)])
        return _joined([filled, _kept(sentence.tokens[done:], settings)])

    def _is_sound(self, graph: Molecule, before: Tokens, filling: Candidate, after: Tokens) -> bool:
        """Say whether a filling is likely, names a group that the molecule has, and leaves a well-formed sentence.

        Left to itself, the model often escapes a wrong group by a word that does not exist, such as "benzoxame".
        """
        successors, text = self.encoder.successors, self._vocabulary.decode(before + filling.tokens + after)
        present, _ = groups.link(graph, self._vocabulary.decode(filling.tokens))
        return (
            filling.likelihood >= LEAST_LIKELIHOOD
            and bool(present)
            and all(second in successors[first] for first, second in pairwise(before[-1:] + filling.tokens + after[:1]))
            and self._words.issuperset(_LETTERS.findall(text))
            and len(sentences(text)) == 1
            and not is_garbled(text)
        )

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(map(_LETTERS.findall, self.encoder.library.captions)))

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.encoder.library)

    @cached_property
    def _naming(self) -> dict[str, list[int]]:
        """Return the pieces that name each group."""
        naming: dict[str, list[int]] = {}
        for piece, text in enumerate(self._vocabulary.tokens):
            for span, _ in groups.mentions(text):
                naming.setdefault(span.element, []).append(piece)
        return naming


def _whole(said: Sequence[Gapped]) -> Gapped:
    starts = accumulate((len(sentence.tokens) for sentence in said), initial=0)
    gaps = [range(at + gap.start, at + gap.stop) for one, at in zip(said, starts, strict=False) for gap in one.gaps]
    return Gapped(tuple(chain.from_iterable(sentence.tokens for sentence in said)), gaps)


def _kept(tokens: Tokens, settings: params.Sample) -> Candidate:
    return Candidate(tokens, 0.0, ([SETTLED] * len(tokens),) * settings.steps)


def _joined(pieces: Sequence[Candidate]) -> Candidate:
    steps = zip(*(piece.steps for piece in pieces), strict=True)
    return Candidate(tuple(chain(*(piece.tokens for piece in pieces))), 0.0, tuple(list(chain(*row)) for row in steps))

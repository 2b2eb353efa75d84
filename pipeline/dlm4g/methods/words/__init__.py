"""The paper's method: the model reads the linearized graph, and spells out every word of its text, names too."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from dlm4g.graph import Pair
from dlm4g.methods.method import Encoder, Learned, Method, Parts, Weights

if TYPE_CHECKING:
    from dlm4g.diffusion.runtimes.runnable import Runnable
    from dlm4g.methods.writer import Writer


class Words(Method):
    fixed: ClassVar = {"source": "linear", "relation_slots": 0.0, "articles": False, "typicality": False}

    @property
    def writes_pieces(self) -> bool:
        return not self.p.sample.repair

    def encoder(self, parts: Parts) -> Encoder:
        from dlm4g.methods.corpus.source import CorpusEncoder

        return CorpusEncoder.of(self.settings, parts)

    def learn(self, pairs: Sequence[Pair], start: Any, composed: Parts) -> Learned:
        from dlm4g.methods.words.encoding import learn

        return learn(pairs, self.settings, start)

    def planner(self, alignment: Path, start: Weights) -> Weights:
        from dlm4g.methods.corpus import planner

        return planner.learn(alignment, self.p, start)

    def writer(self, model: Runnable, encoder: Any, planner: Weights) -> Writer:
        from dlm4g.methods.words.decoding import WordWriter

        return WordWriter(model, encoder, planner)

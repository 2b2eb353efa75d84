"""`labels+slots`: one network words labels, and says through slots the relations that a corpus has often enough."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from dlm4g.graph import Graph, Pair
from dlm4g.methods.labels import Labels
from dlm4g.methods.method import Encoder, Learned, Method, Parts, Weights
from dlm4g.methods.slots import Slots

if TYPE_CHECKING:
    from dlm4g.diffusion.decoding.candidates import Request
    from dlm4g.diffusion.runtimes.runnable import Runnable
    from dlm4g.methods.writer import Writer


class Combined(Method):
    copies_names = distils = True
    continues = ("labels",)
    fixed: ClassVar = {
        "source": "compact",
        "plan": "learned",
        "max_triples": 3,
        "max_sentences": 1,
        "relation_slots": 0.0,
    }

    def conflicts(self) -> dict[str, bool]:
        return Labels(self.p).conflicts()

    def encoder(self, parts: Parts) -> Encoder:
        from dlm4g.methods.combined.halves import Halves

        return Halves.of(self.settings, parts)

    def compose(self, phrasebook: Path, corpus: Path, start: Any) -> Learned:
        from dlm4g.methods.combined.halves import Halves

        return Labels(self.p).compose(phrasebook, corpus, start.labels if isinstance(start, Halves) else start)

    def learn(self, pairs: Sequence[Pair], start: Any, composed: Parts) -> Learned:
        from dlm4g.methods.combined.halves import Halves

        return Halves.of(self.settings, (start.parts() if start else {}) | composed).learn(pairs)

    def planner(self, alignment: Path, start: Weights) -> Weights:
        return Slots(self.p.model_copy(update={"encode": self.settings})).planner(alignment, start)

    def lessons(self, graphs: Sequence[Graph], encoder: Any, planner: Weights) -> Sequence[Request]:
        """The other relations are said by phrases, which need no teacher."""
        known = [Graph(tuple(t for t in graph.triples if encoder.has_learned(t.relation))) for graph in graphs]
        return Slots(self.p).lessons(known, encoder.slots, planner)

    def writer(self, model: Runnable, encoder: Any, planner: Weights) -> Writer:
        from dlm4g.methods.combined.dividing import CombinedWriter

        return CombinedWriter(model, encoder, planner)

"""A molecule's caption is written in one go, from its fragments, or is edited from those of its neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dlm4g.graph import Pair
from dlm4g.methods.method import Encoder, Learned, Method, Parts, Weights

if TYPE_CHECKING:
    from dlm4g.diffusion.runtimes.runnable import Runnable
    from dlm4g.methods.writer import Writer


class Molecules(Method):
    reads_molecules = True

    def conflicts(self) -> dict[str, bool]:
        p = self.p
        return {
            "method=molecules needs start=none, detector.model=none, entailment.triples=0 and no templates": (
                {p.start, p.detector.model} != {"none"} or bool(p.entailment.triples or p.baselines.templates)
            ),
            "sample.start=nearest needs encode.source=compact, encode.captions above 0 and sample.sampler=settling": (
                p.sample.start == "nearest"
                and not (p.encode.captions and p.encode.source == "compact" and p.sample.sampler == "settling")
            ),
        }

    def encoder(self, parts: Parts) -> Encoder:
        from dlm4g.methods.molecules.fragments import MoleculeEncoder

        return MoleculeEncoder.of(self.settings, parts)

    def learn(self, pairs: Sequence[Pair], start: Any, composed: Parts) -> Learned:
        from dlm4g.methods.molecules.pairing import learn

        return learn(pairs, self.settings)

    def writer(self, model: Runnable, encoder: Any, planner: Weights) -> Writer:
        from dlm4g.methods.molecules.captioning import CaptionWriter

        return CaptionWriter(model, encoder)

"""The shipped model's method: the denoiser words each label once, and the grammar of `writing` makes the sentences."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlm4g.graph import Pair
from dlm4g.methods.method import Encoder, Learned, Method, Parts, Weights

if TYPE_CHECKING:
    from dlm4g.diffusion.runtimes.runnable import Runnable
    from dlm4g.methods.writer import Writer


class Labels(Method):
    copies_names = True

    def conflicts(self) -> dict[str, bool]:
        return {
            "wording a label needs encode.length=predicted, and an encode.max_target of 32 or more": (
                self.settings.length != "predicted" or self.settings.max_target < 32
            )
        }

    def encoder(self, parts: Parts) -> Encoder:
        from dlm4g.methods.labels.pointers import PointerEncoder

        return PointerEncoder.of(self.settings, parts)

    def compose(self, phrasebook: Path, corpus: Path, start: Any) -> Learned:
        from dlm4g.methods.labels.phrasebook.compose import from_table

        return from_table(phrasebook, corpus, self.settings, start)

    def learn(self, pairs: Sequence[Pair], start: Any, composed: Parts) -> Learned:
        """All that the model learns was composed, so the linked pairs add no unit."""
        from dlm4g.training.shards import nothing

        return Learned(self.encoder(composed), nothing(len(pairs)))

    def writer(self, model: Runnable, encoder: Any, planner: Weights) -> Writer:
        from dlm4g.methods.labels.phraser import LabelWriter

        return LabelWriter(model, encoder)

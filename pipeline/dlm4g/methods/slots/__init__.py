"""The model sees no name. It writes a slot for each entity and each unknown relation, which is then filled in."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlm4g.graph import Graph, Pair
from dlm4g.methods.method import Encoder, Learned, Method, Parts, Weights

if TYPE_CHECKING:
    from dlm4g.diffusion.decoding.candidates import Request
    from dlm4g.diffusion.runtimes.runnable import Runnable
    from dlm4g.methods.writer import Writer


class Slots(Method):
    copies_names = distils = True

    def conflicts(self) -> dict[str, bool]:
        encode = self.settings
        return {
            "encode.source=linear has no place for tags, so it needs encode.articles=false and typicality=false": (
                encode.source == "linear" and (encode.articles or encode.typicality)
            )
        }

    def encoder(self, parts: Parts) -> Encoder:
        from dlm4g.methods.slots.delexicalised import SlotEncoder

        return SlotEncoder.of(self.settings, parts)

    def learn(self, pairs: Sequence[Pair], start: Any, composed: Parts) -> Learned:
        from dlm4g.methods.slots.learning import learn

        return learn(pairs, self.settings, start)

    def planner(self, alignment: Path, start: Weights) -> Weights:
        from dlm4g.methods.corpus import planner

        return planner.learn(alignment, self.p, start)

    def lessons(self, graphs: Sequence[Graph], encoder: Any, planner: Weights) -> Sequence[Request]:
        from dlm4g.methods.slots.lessons import requests

        return requests(graphs, encoder, planner, self.p.distil)

    def writer(self, model: Runnable, encoder: Any, planner: Weights) -> Writer:
        from dlm4g.methods.slots.rendering import SlotWriter

        return SlotWriter(model, encoder, planner)

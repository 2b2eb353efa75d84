"""Training may go on from a trained model, whose words and weights are then extended for a new corpus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dlm4g import bundle, methods, params
from dlm4g.errors import Dlm4gError
from dlm4g.methods.method import Encoder
from dlm4g.runtime.models import located

if TYPE_CHECKING:
    from torch import Tensor

# The parameters that may differ from those that the model was trained with.
_OF_THE_DATA = {"idioms", "corpus_idioms", "composed", "corpus_share", "exclude_unseen"}
FREE = {
    "encode": {"tokenizer", "relation_slots", "rare_relation", "seed", *_OF_THE_DATA},
    "model": {"dropout"},
    "diffusion": set(),
}


def starting_bundle(p: params.Params) -> bundle.Bundle | None:
    """Load the bundle that `start` names, if any, and refuse one whose network the parameters do not describe."""
    if p.start == "none":
        return None
    start = bundle.Bundle.load(located(p.start))
    if start.params.method not in (p.method, *methods.of(p).continues):
        raise Dlm4gError(f"start is {p.start}, which needs method={start.params.method}; it is {p.method}")
    for section, free in FREE.items():
        theirs, ours = (getattr(side, section).model_dump(exclude=free) for side in (start.params, p))
        for name in (name for name in theirs if theirs[name] != ours[name]):
            raise Dlm4gError(f"start is {p.start}, which needs {section}.{name}={theirs[name]}; it is {ours[name]}")
    return start


def starting_encoder(p: params.Params) -> Encoder | None:
    return start.encoder if (start := starting_bundle(p)) else None


def transplanted(start: bundle.Bundle, encoder: Encoder, fresh: dict[str, Tensor]) -> dict[str, Tensor]:
    """Return the trained weights, with the `fresh` ones' rows for new words and features."""
    import torch

    known, weights = len(start.encoder.vocabulary), {}
    for name, old in start.model.state_dict().items():
        cut = min(len(old), known + encoder.first_word_feature) if name == "features.weight" else known
        added = fresh[name][cut : cut + max(0, len(fresh[name]) - len(old))]
        weights[name] = torch.cat([old[:cut], added, old[cut:]])[: len(fresh[name])]
    return weights

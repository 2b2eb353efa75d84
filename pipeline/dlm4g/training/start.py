"""Going on from a trained model: its words, lexicon and weights, each extended for a new corpus."""

from collections import Counter

import torch
from torch import Tensor

from dlm4g import params
from dlm4g.bundle import Bundle, located
from dlm4g.encoding.source import SourceEncoder
from dlm4g.encoding.vocabulary import Vocabulary
from dlm4g.errors import Dlm4gError
from dlm4g.lexicon.lexicon import Lexicon

# The parameters that may differ from those that the model was trained with.
_OF_THE_DATA = {"idioms", "corpus_idioms", "composed", "corpus_share", "exclude_unseen"}
FREE = {
    "encode": {"tokenizer", "relation_slots", "rare_relation", "seed", *_OF_THE_DATA},
    "model": {"dropout"},
    "diffusion": set(),
}


def starting_bundle(p: params.Params) -> Bundle | None:
    if p.start == "none":
        return None
    bundle = Bundle.load(located(p.start))
    for section, free in FREE.items():
        theirs, ours = (getattr(side, section).model_dump(exclude=free) for side in (bundle.params, p))
        for name in (name for name in theirs if theirs[name] != ours[name]):
            raise Dlm4gError(f"start is {p.start}, which needs {section}.{name}={theirs[name]}; it is {ours[name]}")
    return bundle


def extended(start: SourceEncoder, new: SourceEncoder) -> SourceEncoder:
    """Known words keep their ids, and new ones follow. Where the lexicons differ, the new one wins."""
    known, old = start.vocabulary, start.lexicon
    pieces = list(dict.fromkeys([*known.pieces, *new.vocabulary.pieces]))
    lexicon = Lexicon(
        dict(Counter(old.relations) + Counter(new.lexicon.relations)),
        old.articles | new.lexicon.articles,
        old.cases | new.lexicon.cases,
        old.spellings | new.lexicon.spellings,
        old.people | new.lexicon.people,
        old.wording | {r: sorted({*words, *old.wording.get(r, ())}) for r, words in new.lexicon.wording.items()},
        {r: words for r, words in old.cues.items() if r not in new.lexicon.wording} | new.lexicon.cues,
        leads=new.lexicon.leads
        | {r: sorted({*words, *new.lexicon.leads.get(r, ())}) for r, words in old.leads.items()},
    )
    return start.rebuilt(new.settings, Vocabulary(pieces, known.lowercase, known.triples), lexicon)


def transplanted(start: Bundle, encoder: SourceEncoder, fresh: dict[str, Tensor]) -> dict[str, Tensor]:
    """The trained weights, with the `fresh` ones' rows for the new words."""
    known, weights = len(start.encoder.vocabulary), {}
    for name, old in start.model.state_dict().items():
        cut = known + encoder.offsets.get("word", 0) if name == "features.weight" else known
        added = fresh[name][cut : cut + len(fresh[name]) - len(old)] if len(fresh[name]) > len(old) else old[:0]
        weights[name] = torch.cat([old[:cut], added, old[cut:]])
    return weights

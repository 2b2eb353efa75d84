"""A molecule and its whole caption are one unit. The pieces that name its groups are the aligned ones."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from dlm4g import params
from dlm4g.graph import Pair, Span
from dlm4g.methods.method import Learned
from dlm4g.methods.molecules import fragments
from dlm4g.methods.molecules.fragments import Library, MoleculeEncoder
from dlm4g.methods.molecules.pieces import CaptionVocabulary
from dlm4g.molecule import as_molecule
from dlm4g.runtime.console import progress
from dlm4g.training.dataset import Dataset, EncodedUnit
from dlm4g.training.shards import Encoded, check_usable, counted, unfit


def learn(pairs: Sequence[Pair], settings: params.Encode) -> Learned:
    """Learn the pieces of the captions and the fragments of the molecules, and encode the pairs."""
    vocabulary = CaptionVocabulary.learn([pair.text for pair in pairs], settings.pieces)
    library = fragments.learn((as_molecule(pair.graph) for pair in pairs), settings)
    kept, rows, report = _usable(progress(pairs, "cutting"), MoleculeEncoder(settings, vocabulary, library))
    check_usable(report)
    if settings.vocabulary == "corpus":
        vocabulary = vocabulary.restricted(row.target for row in rows)
    library.successors = vocabulary.successors(pair.text for pair in kept)
    keep_captions(library, kept, settings)
    encoder = MoleculeEncoder(settings, vocabulary, library)
    dataset = Dataset.of(_encoded(pair, encoder) for pair in progress(kept, "encoding"))
    return Learned(
        encoder, Encoded(dataset, report | {"captions_kept": len(library.captions)}), partial(_encode, encoder)
    )


def _encode(encoder: MoleculeEncoder, pairs: Sequence[Pair]) -> Encoded:
    _, rows, report = _usable(pairs, encoder)
    return Encoded(Dataset.of(rows), report)


def _usable(pairs: Iterable[Pair], encoder: MoleculeEncoder) -> tuple[list[Pair], list[EncodedUnit], dict[str, Any]]:
    """Return the pairs that fit the model, their units, and a report on all the pairs."""
    kept, rows, left_out = [], [], Counter[str]()
    for pair in pairs:
        if fault := unfit(row := _encoded(pair, encoder), encoder.settings):
            left_out[fault] += 1
        else:
            kept.append(pair)
            rows.append(row)
    return kept, rows, counted(len(kept) + left_out.total(), len(kept), len(kept), left_out)


def _encoded(pair: Pair, encoder: MoleculeEncoder) -> EncodedUnit:
    """A piece may run across the end of a link, so it is aligned if it overlaps one."""
    ids = encoder.vocabulary.encode(pair.text)
    places = (Span(*place, "") for place in pairwise([0, *encoder.vocabulary.ends(ids)]))
    aligned = [any(map(place.overlaps, pair.links)) for place in places]
    return EncodedUnit(encoder.encode(as_molecule(pair.graph)), list(ids), aligned)


def keep_captions(library: Library, pairs: Sequence[Pair], settings: params.Encode) -> None:
    """Put the captions into the library, with their molecules' fragments. Past `encode.captions` they are a draw."""
    drawn = random.Random(settings.seed).sample(range(len(pairs)), min(settings.captions, len(pairs)))
    for number, pair in enumerate(pairs[at] for at in sorted(drawn)):
        molecule = as_molecule(pair.graph)
        library.captions.append(" ".join(pair.text.split()))
        library.molecules.append(molecule.smiles)
        for fragment in sorted(fragments.fragments(molecule)):
            library.holders.setdefault(fragment, []).append(number)

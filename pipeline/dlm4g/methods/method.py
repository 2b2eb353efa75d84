"""What every method offers: to the stages that train it, to the bundle that stores it, and to `Verbalizer`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph, Pair
from dlm4g.params.sections import Encode, Params

if TYPE_CHECKING:
    from dlm4g.diffusion.decoding.candidates import Request
    from dlm4g.diffusion.runtimes.runnable import Runnable
    from dlm4g.diffusion.shape import Shape
    from dlm4g.diffusion.vocabulary import Vocabulary
    from dlm4g.methods.writer import Writer
    from dlm4g.training import shards

Parts = dict[str, dict[str, Any]]  # records by the name of their file. One that has "arrays" is stored as safetensors.
Weights = dict[str, float]  # of the planner


class Encoder(ABC):
    """An encoder holds what a method learned apart from the weights, and turns its input into a source."""

    settings: Encode
    vocabulary: Vocabulary
    shape: Shape
    first_word_feature = 0  # where the features start that have a row for each token
    successors: Sequence[Sequence[int]] = ()  # the tokens that followed each token in training, if it keeps them

    @abstractmethod
    def parts(self) -> Parts:
        """Return what `Method.encoder` needs to make this encoder again."""


class Learned(NamedTuple):
    """An encoder, the units of the pairs that it was learned from, and how to encode more pairs in the same way."""

    encoder: Encoder
    encoded: shards.Encoded
    encode: shards.Encode | None = None  # None if more pairs would add nothing


class Method(ABC):
    reads_molecules = False
    copies_names = False  # into the text, which makes the scores of entities high by construction
    distils = False  # a teacher can write lessons for it
    continues: ClassVar[tuple[str, ...]] = ()  # the other methods whose models it can train further
    fixed: ClassVar[dict[str, Any]] = {}  # the parameters under `encode` that it does not vary, with their values

    def __init__(self, p: Params) -> None:
        self.p, self.settings = p, p.encode.model_copy(update=self.fixed)

    @property
    def writes_pieces(self) -> bool:
        """Say whether its texts are bare word pieces, without case, accents or spacing."""
        return False

    def conflicts(self) -> dict[str, bool]:
        """Return each of the method's own rules for the parameters, and whether they break it."""
        return {}

    def check_input(self, is_molecule: bool, graph: str) -> None:
        """Refuse a molecule where the method reads knowledge graphs, and the reverse."""
        if is_molecule != self.reads_molecules:
            found, wanted = ("a molecule", "knowledge graphs") if is_molecule else ("a knowledge graph", "molecules")
            advice = "one trained with the preset chebi20" if is_molecule else "one trained on triples"
            raise Dlm4gError(f"graph {graph} is {found}, but the model is for {wanted} (method); use {advice}")

    @abstractmethod
    def encoder(self, parts: Parts) -> Encoder:
        """Restore the encoder whose parts were stored."""

    def compose(self, phrasebook: Path, corpus: Path, start: Any) -> Learned | None:
        """Make units from the phrasebook, if the method learns from it. `start` is the encoder to go on from."""
        return None

    @abstractmethod
    def learn(self, pairs: Sequence[Pair], start: Any, composed: Parts) -> Learned:
        """Learn an encoder from linked pairs, beyond that of the bundle to `start` from and the one `composed`."""

    def encode(self, alignment: Path, start: Any, composed: Parts, kept: Path, most: int | None = None) -> Learned:
        """Learn from a sample of at `most` so many of an alignment table's training pairs, and encode all of them."""
        from dlm4g.runtime import tables
        from dlm4g.training.shards import with_the_rest

        most = most or tables.SAMPLE
        drawn = {row["pair"]: tables.pair(row) for row in tables.sample(alignment, "alignment", "train", most)}
        first = self.learn(list(drawn.values()), start, composed)
        if len(drawn) < most or not (first.encode and len(first.encoded.dataset)):
            return first
        return first._replace(encoded=with_the_rest(first.encoded, drawn, first.encode, alignment, kept))

    def planner(self, alignment: Path, start: Weights) -> Weights:
        """Fit the weights of a planner to an alignment table, if the method has one."""
        return {}

    def lessons(self, graphs: Sequence[Graph], encoder: Any, planner: Weights) -> Sequence[Request]:
        """Make the requests for a teacher to answer, if the method `distils`."""
        return ()

    @abstractmethod
    def writer(self, model: Runnable, encoder: Any, planner: Weights) -> Writer:
        """Return what writes texts with a trained model. Nothing else in a method may import `writing`."""

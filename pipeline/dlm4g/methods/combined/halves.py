"""Two encoders share a network and its vocabulary. The features of `labels` come first, so that their ids stay."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from dlm4g import params
from dlm4g.graph import Pair
from dlm4g.methods.labels.pointers import WIDTH, PointerEncoder
from dlm4g.methods.method import Encoder, Learned, Parts
from dlm4g.methods.slots.delexicalised import SlotEncoder
from dlm4g.sources.labels import names


class Halves(Encoder):
    def __init__(self, labels: PointerEncoder, slots: SlotEncoder) -> None:
        self.labels, self.slots = labels, slots
        self.settings, self.vocabulary = slots.settings, slots.vocabulary
        self.shape = slots.shape._replace(vectors=labels.shape.vectors)
        self.first_word_feature = slots.first_word_feature

    @classmethod
    def of(cls, settings: params.Encode, parts: Parts) -> Self:
        labels = PointerEncoder.of(settings, parts)
        return cls(labels, SlotEncoder.of(settings, parts, labels.shape.features, WIDTH))

    def parts(self) -> Parts:
        return self.labels.parts() | self.slots.parts()

    def has_learned(self, label: str) -> bool:
        """Say whether the corpus has taught the model a relation."""
        relation = self.slots.lexicon.relation(label)
        return relation in self.slots.lexicon.relations and self.slots.knows(relation)

    def learn(self, pairs: Sequence[Pair]) -> Learned:
        """Learn the relations that the pairs have often enough, if there are any."""
        from dlm4g.methods.slots.learning import learn  # this needs PyTorch
        from dlm4g.training.shards import nothing

        uses = Counter(self.slots.lexicon.relations)
        uses.update(names.relation_name(relation) for pair in pairs for relation in pair.graph.relations)
        if max(uses.values(), default=0) < self.settings.rare_relation:
            return Learned(self, nothing(len(pairs)))
        learned = learn(pairs, self.settings, self.slots, rare=False)
        return learned._replace(encoder=self.of(self.settings, self.parts() | learned.encoder.parts()))

"""The paper's source, `[HEAD] h [REL] r [TAIL] t`, with a feature for each position and, if there is one, the plan."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Self

from dlm4g import params
from dlm4g.diffusion.shape import Shape
from dlm4g.diffusion.vocabulary import HEAD, REL, SEP, START, TAIL, Source, Tokens, Vocabulary
from dlm4g.graph import Triple
from dlm4g.methods.corpus.lexicon import Lexicon
from dlm4g.methods.corpus.plans import Group
from dlm4g.methods.method import Encoder, Parts
from dlm4g.sources.labels import names

Tags = dict[str, int]  # features by name
Position = tuple[int, Tags]


class CorpusEncoder(Encoder):
    """Where the network serves another encoder too, that one has `taken` its first features, and sets the `width`."""

    def __init__(
        self, settings: params.Encode, vocabulary: Vocabulary, lexicon: Lexicon, taken: int = 1, width: int = 0
    ) -> None:
        self.settings, self.vocabulary, self.lexicon = settings, vocabulary, lexicon
        self.taken, self.width, sizes = taken, width, self._sizes()  # feature 0 is "none"
        self.offsets = dict(zip(sizes, accumulate(sizes.values(), initial=taken), strict=False))
        self.shape = Shape(len(vocabulary), taken + sum(sizes.values()))
        self.first_word_feature = self.offsets.get("word", 0)

    @classmethod
    def of(cls, settings: params.Encode, parts: Parts, taken: int = 1, width: int = 0) -> Self:
        return cls(settings, Vocabulary(**parts["vocabulary"]), Lexicon(**parts.get("lexicon", {})), taken, width)

    def parts(self) -> Parts:
        return {"vocabulary": self.vocabulary.record(), "lexicon": asdict(self.lexicon)}

    def extended(self, new: "CorpusEncoder") -> Self:
        """Take in the words and the lexicon of a new corpus. Known words keep their ids, and new ones follow."""
        known = self.vocabulary
        pieces = list(dict.fromkeys([*known.pieces, *new.vocabulary.pieces]))
        vocabulary = Vocabulary(pieces, known.lowercase, known.triples)
        return type(self)(new.settings, vocabulary, self.lexicon.extended(new.lexicon), self.taken, self.width)

    def encode(self, group: Group, written: Mapping[str, str], hidden: Collection[str] = (), **tags: int) -> Source:
        """Return a group's source. `written` is how the text spells each entity, and `tags` hold at every position."""
        positions = enumerate([(START, {}), *self._positions(group, written, hidden)])
        return tuple(self._row(token, own | tags | {"position": index}) for index, (token, own) in positions)

    def length(self, group: Group, hidden: Collection[str] = ()) -> int:
        """Return the length of a group's source."""
        return len(self.encode(group, {}, hidden))

    def hides(self, relation: str) -> bool:
        """Say whether the model is told a relation without its words."""
        return False

    def lists(self, relation: str, values: int) -> bool:
        """Say whether the model is told so many values of one relation as a single list."""
        return False

    def joins(self, triples: Sequence[Triple], hidden: Collection[str]) -> bool:
        """Say whether the model can be trusted with these connected triples in one sentence."""
        return True

    def _sizes(self) -> Tags:
        """Return how many values each feature has."""
        return {"position": self.settings.max_source} | self._plan_sizes()

    def _plan_sizes(self) -> Tags:
        return {"plan": 3 * self.settings.max_triples, "context": 3 * 3} if self.settings.plan == "learned" else {}

    def _positions(self, group: Group, written: Mapping[str, str], hidden: Collection[str]) -> Iterator[Position]:
        def spelled(triple: Triple) -> Iterator[Tokens]:
            yield self.vocabulary.encode(names.name(triple.head))
            yield self.vocabulary.encode(names.relation_name(triple.relation)) or (REL,)
            yield self.vocabulary.encode(names.name(triple.tail))

        for number, (triple, tags) in enumerate(planned(group)):
            yield from ((token, tags) for token in marked(number, *spelled(triple)))

    def _row(self, token: int, tags: Tags) -> Tokens:
        row = token, *[offset + tags[name] if name in tags else 0 for name, offset in self.offsets.items()]
        return row + (0,) * (self.width - len(row))


def marked(number: int, head: Tokens, relation: Tokens, tail: Tokens) -> Tokens:
    """Put the paper's markers around the tokens of a source's triple, which has this `number` from 0."""
    tokens = (HEAD, *head, REL, *relation, TAIL, *tail)
    return (SEP, *tokens) if number else tokens


def planned(group: Group) -> Iterator[tuple[Triple, Tags]]:
    """Yield each triple with its place in the plan, and with what the text before has said of its entities."""

    def context(entity: str) -> int:
        return 2 if entity == group.topic else int(entity in group.mentioned)

    for number, sentence in enumerate(group.sentences):
        for index, triple in enumerate(sentence.triples):
            place = 3 * number + (0 if index else 1 + sentence.tail_first)
            yield triple, {"plan": place, "context": 3 * context(triple.head) + context(triple.tail)}

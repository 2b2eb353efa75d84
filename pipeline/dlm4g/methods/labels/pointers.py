"""The source of a model that reads a label's words, and the pointers with which it writes them.

A source position holds a pointer token, features of its word, and the word's pieces, whose frozen vectors the denoiser
adds up.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Self

from dlm4g import params
from dlm4g.diffusion.shape import Shape
from dlm4g.diffusion.vectors import PIECES
from dlm4g.diffusion.vocabulary import Tokens, Vocabulary
from dlm4g.methods.labels import attested, word_classes
from dlm4g.methods.labels.glossary import Glossary
from dlm4g.methods.method import Encoder, Parts
from dlm4g.sources.labels import inflection, kinds
from dlm4g.sources.labels.tags import TOPICS

WORDS = 12  # pointers; the middle words of a longer label share one
TRIPLES = 3  # that the vocabulary has slots for. Wording uses one slot, and `labels+slots` the others.
# A modifier changes the word before it: to the plural, the singular, its form after "they", "did" or "it", or capitals.
MODIFIERS = ("<+s>", "<-s>", "<they>", "<did>", "<it>", "<caps>")
WITH_S, WITHOUT_S, _, INFINITIVE, PRESENT, CAPITALS = MODIFIERS
THE, ANY = "<the>", "<a>"  # before a tail: "the" if its name takes that, and "the" or "a", as its name takes
ORDINAL = "<th>"  # before a tail that is said as 1st or 2nd

# The answers of `reading`.
SENSES = [f"<sense{number}>" for number in range(attested.MOST)]
OWN, OTHER, NOTHING, PERSON, THING = "<own>", "<other>", "<nothing>", "<person>", "<thing>"
TOPIC_TOKENS = [f"<{topic}>" for topic in TOPICS]

POINTERS = [f"<w0.{word}>" for word in range(WORDS)]
FRAME_WORDS = "the a of in on at to for from with as is was are were has have had be been its does do did 's -"

COLUMNS = 13  # of features, at most
WIDTH = 1 + COLUMNS + PIECES  # of a source's rows
# Stored weights have these rows, in this order. None of the spare or unused ones is read.
_SIZES = {"spare": 3, "index": WORDS + 1, "from_end": WORDS + 1, "kind": len(kinds.KINDS), "role": 2, "task": 2}
_SIZES |= {"look": 8, "tables": 6, "share": 6, "cues": 4, "topic": len(TOPICS), "own": 2, "unused": 20, "optional": 3}


def base_vocabulary() -> Vocabulary:
    """Return the tokens that wording and reading use."""
    answers = [*SENSES, OWN, OTHER, NOTHING, PERSON, THING, *TOPIC_TOKENS]
    return Vocabulary([*POINTERS, *MODIFIERS, THE, ANY, ORDINAL, *FRAME_WORDS.split(), *answers], True, TRIPLES)


class PointerEncoder(Encoder):
    def __init__(self, settings: params.Encode, vocabulary: Vocabulary, glossary: Glossary) -> None:
        self.settings, self.vocabulary, self.glossary = settings, vocabulary, glossary
        sizes = _SIZES | {"word": len(glossary.words), "ending": len(glossary.endings)} | word_classes.SIZES._asdict()
        self.shape = Shape(len(vocabulary), 1 + sum(sizes.values()), glossary.vectors.table)
        self.first_word_feature = self.shape.features
        self._first = dict(zip(sizes, accumulate(sizes.values(), initial=1), strict=False))
        self._words = {word: self._first["word"] + n for n, word in enumerate(glossary.words)}
        self._endings = {ending: self._first["ending"] + n for n, ending in enumerate(glossary.endings)}

    @classmethod
    def of(cls, settings: params.Encode, parts: Parts) -> Self:
        return cls(settings, Vocabulary(**parts["vocabulary"]), Glossary.of(parts))

    def parts(self) -> Parts:
        return {"vocabulary": self.vocabulary.record()} | self.glossary.parts()

    @property
    def tail(self) -> int:
        """Return the token that stands for a phrase's value."""
        return self.vocabulary.entity_slots[1]

    @property
    def reads_tables(self) -> bool:
        """Say whether the model learned from whole tables. One that did not sees a label alone."""
        return OWN in self.vocabulary.ids

    def pointer(self, word: int) -> int:
        return self.vocabulary.ids[POINTERS[word]]

    def modified(self, word: str, modifier: str) -> str:
        """Return a word in the form that a modifier asks for."""
        infinitive = self.glossary.dictionary.infinitive
        forms = (inflection.with_s, inflection.without_s, inflection.for_plural, infinitive)
        if modifier == WITH_S and word.endswith("s") and inflection.without_s(word) != word:
            return word
        if modifier == PRESENT:
            return inflection.with_s(infinitive(word))
        return word.upper() if modifier == CAPITALS else forms[MODIFIERS.index(modifier)](word)

    def ids(self, words: Sequence[str]) -> Tokens:
        return tuple(self.vocabulary.ids[word] for word in words)

    def position(self, token: int, tags: Mapping[str, int], word: str = "", known: bool = True) -> Tokens:
        """Return a row of the source. A word that is not `known` is described without its own embedding."""
        features = [self._first[name] + value for name, value in tags.items()]
        if word := word.lower():
            features.append(self._words.get(word, 0) if known else 0)
            features += [self._endings.get(word[-n:], 0) for n in range(1, min(self.settings.endings, len(word)) + 1)]
            if self.settings.word_classes:
                classes = self.glossary.dictionary.classes(word)._asdict()
                features += [self._first[name] + value for name, value in classes.items()]
        return token, *features, *[0] * (COLUMNS - len(features)), *self.glossary.vectors.ids(word)

"""The source of a model that reads a label's words, and the pointers with which it writes them.

Such a model has two tasks. It *words* a label as a phrase (wording.py), and it *joins* phrases into a sentence
(joining.py). In both, a source position holds a pointer token, features of its word, and the word's pieces, whose
frozen vectors the denoiser adds up. Relations that it learned from a corpus keep the source of `SourceEncoder`.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate

from dlm4g import params
from dlm4g.encoding.source import TYPICAL, Source, SourceEncoder
from dlm4g.encoding.vocabulary import UNKNOWN, Vocabulary
from dlm4g.labels import inflection, kinds
from dlm4g.lexicon import word_classes
from dlm4g.lexicon.glossary import Glossary
from dlm4g.lexicon.lexicon import Lexicon
from dlm4g.lexicon.vectors import PIECES
from dlm4g.planning.plan import Group

FACTS, WORDS = 3, 12  # of one sentence, and pointers for each; a longer label's middle words share one
# A modifier changes the word before it: to the plural, the singular, its form after "they", "did" or "it", or capitals.
MODIFIERS = ("<+s>", "<-s>", "<they>", "<did>", "<it>", "<caps>")
WITH_S, WITHOUT_S, FOR_PLURAL, INFINITIVE, PRESENT, CAPITALS = MODIFIERS
THE, ANY = "<the>", "<a>"  # before a tail: "the" if its name takes that, and "the" or "a", as its name takes
THAT, WHICH = "<that>", "<which>"  # "who" for a person

POINTERS = [f"<w{fact}.{word}>" for fact in range(FACTS) for word in range(WORDS)]
FRAME_WORDS = "the a of in on at to for from with as is was are were has have had be been its does do did 's -"
JOINING_WORDS = "and but also both each while with whose is are the of 's , ."
BASE = [*POINTERS, *MODIFIERS, THE, ANY, THAT, WHICH, *dict.fromkeys(f"{FRAME_WORDS} {JOINING_WORDS}".split())]

COLUMNS = 13  # of features, at most
_SIZES = {"fact": FACTS, "index": WORDS + 1, "from_end": WORDS + 1, "kind": len(kinds.KINDS), "role": 64, "optional": 3}


def base_vocabulary() -> Vocabulary:
    """Return the tokens that wording and joining use. A corpus's words follow them."""
    return Vocabulary(BASE, True, FACTS)


def glued(words: Sequence[str], most: int = WORDS) -> list[str]:
    """Return at most so many items, the middle words of a longer label or phrase being one."""
    half = most // 2
    return list(words) if len(words) <= most else [*words[:half], " ".join(words[half : 1 - half]), *words[1 - half :]]


class PointerEncoder(SourceEncoder):
    """Its own features come first, so that their ids do not change when the vocabulary grows."""

    def __init__(self, settings: params.Encode, vocabulary: Vocabulary, lexicon: Lexicon, glossary: Glossary) -> None:
        super().__init__(settings, vocabulary, lexicon)
        self.glossary, self.vectors = glossary, glossary.vectors.table
        sizes = _SIZES | {"word": len(glossary.words), "ending": len(glossary.endings)} | word_classes.SIZES._asdict()
        self._first = dict(zip(sizes, accumulate(sizes.values(), initial=1), strict=False))
        self.offsets = {name: offset + sum(sizes.values()) for name, offset in self.offsets.items()}
        self.features += sum(sizes.values())
        self._words = {word: self._first["word"] + n for n, word in enumerate(glossary.words)}
        self._endings = {ending: self._first["ending"] + n for n, ending in enumerate(glossary.endings)}

    def rebuilt(self, settings: params.Encode, vocabulary: Vocabulary, lexicon: Lexicon) -> SourceEncoder:
        return PointerEncoder(settings, vocabulary, lexicon, self.glossary)

    def hides(self, relation: str) -> bool:
        rare = self.lexicon.relations.get(relation, 0) < max(1, self.settings.rare_relation)
        return rare or UNKNOWN in self.vocabulary.encode(relation)

    def encode(
        self, group: Group, written: Mapping[str, str], hidden: Collection[str] = (), typicality: int = TYPICAL
    ) -> Source:
        rows = super().encode(group, written, hidden, typicality)
        return tuple((*row, *[0] * (1 + COLUMNS + PIECES - len(row))) for row in rows)

    def pointer(self, fact: int, word: int) -> int:
        return self.vocabulary.ids[POINTERS[fact * WORDS + word]]

    def modified(self, word: str, modifier: str) -> str:
        infinitive = self.glossary.dictionary.infinitive
        forms = (inflection.with_s, inflection.without_s, inflection.for_plural, infinitive)
        if modifier == PRESENT:
            return inflection.with_s(infinitive(word))
        return word.upper() if modifier == CAPITALS else forms[MODIFIERS.index(modifier)](word)

    def ids(self, words: Sequence[str]) -> tuple[int, ...]:
        return tuple(self.vocabulary.ids[word] for word in words)

    def position(self, token: int, tags: Mapping[str, int], word: str = "", known: bool = True) -> tuple[int, ...]:
        """Return a row of the source. A word that is not `known` is described without its own embedding."""
        features = [self._first[name] + value for name, value in tags.items()]
        if word := word.lower():
            features.append(self._words.get(word, 0) * known)
            features += [self._endings.get(word[-n:], 0) for n in range(1, min(self.settings.endings, len(word)) + 1)]
            if self.settings.word_classes:
                classes = self.glossary.dictionary.classes(word)._asdict()
                features += [self._first[name] + value for name, value in classes.items()]
        return token, *features, *[0] * (COLUMNS - len(features)), *self.glossary.vectors.ids(word)

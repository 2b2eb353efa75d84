"""One task of the model: to say a label, in its own words, as a phrase."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from dlm4g.diffusion.decoding.candidates import Request
from dlm4g.diffusion.vocabulary import START, Tokens, Vocabulary
from dlm4g.methods.labels import pointers
from dlm4g.methods.labels.glossary import Glossary
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.methods.labels.surroundings import Surroundings
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import ARTICLES, PREPOSITIONS, TAIL, Article, Phrase
from dlm4g.sources.labels.qualifiers import NOT

REQUIRED, OPTIONAL, UNPOINTED = range(3)
_FRAME = ("is", "are", "has", "have", *ARTICLES)  # the model writes these as it sees fit, with no pointer
_PLAIN = (*_FRAME, NOT)
ACRONYM = 4  # letters; a longer word that the dictionary knows is never put in capitals
_ARTICLES: dict[str, Article] = {pointers.THE: "the", pointers.ANY: "any"}


class Label(NamedTuple):
    """All that a phrase depends on: the label's words, the tail's kind, whether the head is a person, and the table."""

    words: tuple[str, ...]
    kind: str
    person: bool = False
    around: Surroundings = Surroundings()
    spare: int = 0  # opening words that only say what a row is, as in `customer city`

    def among(self, around: Surroundings, glossary: Glossary) -> "Label":
        """Return this label as it stands in a table."""
        of_rows = around.row_words(glossary)
        spare = next(n for n, word in enumerate([*self.words[:-1], ""]) if word.lower() not in of_rows)
        return self._replace(around=around, spare=0 if self.words[spare].lower() in PREPOSITIONS else spare)

    @property
    def pointed(self) -> list[str]:
        """Return the words that the source holds. Those in the middle of a long label share one pointer."""
        words, half = list(self.words), pointers.WORDS // 2 - 1
        if len(words) > 2 * half:
            words[half : 1 - half] = [" ".join(words[half : 1 - half])]
        return [*words, NOT] if self.kind == kinds.FALSE else words

    @property
    def needs(self) -> list[int]:
        """Say of each pointed word whether a phrase must use it."""
        words = [word.lower() for word in self.pointed]
        optional = _naming_the_kind(words[:-1] if self.kind == kinds.FALSE else words, self.kind)
        return [UNPOINTED if word in _FRAME else int(n in optional or n < self.spare) for n, word in enumerate(words)]


def _naming_the_kind(words: list[str], kind: str) -> set[int]:
    """Find the words of a label that only name its tail's kind, such as "number of", unless it has no others."""
    found, endings = set[int](), []
    if kind == kinds.WORDS:
        endings += ["name"]
    if kind in kinds.BOOLEANS:
        endings += ["flag", "?"]
    if kind in kinds.NUMBERS:
        found |= {n for n, w in enumerate(words[:-1]) if w in ("number", "count") and (not n or words[n + 1] == "of")}
        endings += ["count"]
    if kind in kinds.TIMES:
        found |= {n for n, word in enumerate(words) if word in ("date", "year", "time", "timestamp")}
        endings += ["at", "on", "in"]
    found |= {n + 1 for n in found if words[n + 1 : n + 2] == ["of"]}
    if words[-1] in endings:
        found.add(len(words) - 1)
    return set() if len(found) == len(words) else found


@dataclass(frozen=True, order=True)
class LabelRequest(Request):
    optional: Tokens = ()  # the pointers that a phrase may do without

    def is_faulty(self, tokens: Sequence[int], vocabulary: Vocabulary) -> bool:
        """Say whether a phrase is inexact: it lacks or repeats a word of the label, or turns the relation around."""
        counts, words = Counter(tokens), [vocabulary.tokens[token] for token in tokens]
        if any(counts[token] != 1 for token in self.required) or any(counts[token] > 1 for token in self.optional):
            return True
        for before, word in pairwise(["", *words]):
            if word == before or (word in pointers.MODIFIERS and before not in pointers.POINTERS):
                return True
            if (before in ("a", "the") and word in _ARTICLES) or (before == pointers.ORDINAL and word != "<e1>"):
                return True
        return not tokens or tokens[0] in vocabulary.slots or _turns_around(words)


def _turns_around(words: Sequence[str]) -> bool:
    """Say whether a noun for the tail has become one for the head: `parent` as "is the parent of"."""
    tail = next((n for n, word in enumerate(words) if word in (pointers.THE, pointers.ANY)), 0)
    return words[0] in ("is", "was") and words[1:2] in (["a"], ["the"]) and words[tail - 1] == "of"


def source(label: Label, encoder: PointerEncoder, known: Sequence[bool], task: dict[str, int]) -> list[Tokens]:
    """Return the positions of a label and its table. In training, words not `known` go without their own embedding."""
    words = label.pointed
    own = len(words) - 1 if label.kind == kinds.FALSE else len(words)
    shared = {"kind": kinds.KINDS.index(label.kind), "role": int(label.person)} | task
    rows = [encoder.position(START, shared)]
    for n, (word, need) in enumerate(zip(words, label.needs, strict=True)):
        place = {"index": n, "from_end": own - n, "optional": need}
        rows.append(encoder.position(encoder.pointer(n), shared | place, word, not known or known[n]))
    return rows + label.around.source(encoder, task)


def request(label: Label, encoder: PointerEncoder, known: Sequence[bool] = ()) -> LabelRequest:
    """Ask for a label's phrase."""
    words, needs = label.pointed, label.needs
    required, optional = (
        tuple(encoder.pointer(n) for n, need in enumerate(needs) if need == wanted) for wanted in (REQUIRED, OPTIONAL)
    )
    tails = () if label.kind in kinds.BOOLEANS else (encoder.tail,)
    free = [*pointers.FRAME_WORDS.split(), *pointers.MODIFIERS]
    if label.kind == kinds.WORDS:
        free += _ARTICLES
    if label.kind in ("one", "integer") and encoder.reads_tables:
        free.append(pointers.ORDINAL)
    if not any(len(word) <= ACRONYM or word not in encoder.glossary.dictionary for word in words if word not in _PLAIN):
        free.remove(pointers.CAPITALS)
    usable = (*required, *optional, *encoder.ids(free))
    return LabelRequest(tuple(source(label, encoder, known, {})), tails, (*required, *tails), usable, optional)


def fillers(label: Label, encoder: PointerEncoder) -> dict[int, str]:
    """Return the word that each of a label's pointers stands for."""
    return {encoder.pointer(n): word for n, word in enumerate(label.pointed)} | {encoder.tail: TAIL}


def phrase(tokens: Sequence[int], label: Label, encoder: PointerEncoder) -> Phrase:
    """Read the tokens that the model wrote for a label. A modifier changes the form of the pointer's word before it."""
    own, names, words = fillers(label, encoder), [encoder.vocabulary.tokens[token] for token in tokens], []
    for token, name, following in zip(tokens, names, [*names[1:], ""], strict=False):
        if name in pointers.POINTERS and following in pointers.MODIFIERS:
            words.append(encoder.modified(own[token], following))
        elif name not in (*pointers.MODIFIERS, *_ARTICLES, pointers.ORDINAL):
            words.append(own.get(token, name))
    article: Article = next((_ARTICLES[name] for name in names if name in _ARTICLES), "none")
    return Phrase(tuple(words), article, ordinal=pointers.ORDINAL in names)

"""The model's first task: to say a label, in its own words, as a phrase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dlm4g.encoding import pointers
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.request import Pointed, Request
from dlm4g.encoding.vocabulary import START
from dlm4g.labels import kinds
from dlm4g.labels.qualifiers import NOT
from dlm4g.lexicon.phrase import ARTICLES, TAIL, Article, Phrase

REQUIRED, OPTIONAL, UNPOINTED = range(3)
_FRAME = ("is", "are", "has", "have", *ARTICLES)  # the model writes these as it sees fit, with no pointer
_PLAIN = (*_FRAME, NOT)
ACRONYM = 4  # letters; a longer word that the dictionary knows is never put in capitals
_ARTICLES: dict[str, Article] = {pointers.THE: "the", pointers.ANY: "any"}


class Label(NamedTuple):
    """All that a phrase depends on: the label's words, the tail's kind, and whether the head is a person."""

    words: tuple[str, ...]
    kind: str
    person: bool = False

    @property
    def pointed(self) -> list[str]:
        """Return the words that the source holds. A false boolean has "not" after them."""
        return [*pointers.glued(self.words, pointers.WORDS - 2), *[NOT] * (self.kind == kinds.FALSE)]

    @property
    def needs(self) -> list[int]:
        """Say of each pointed word whether a phrase must use it. It need not if it only names the tail's kind."""
        words = [word.lower() for word in self.pointed]
        last, optional = len(words) - 1 - (self.kind == kinds.FALSE), set()
        if self.kind in kinds.NUMBERS:
            counts = [
                n
                for n, word in enumerate(words[:-1])
                if word in ("number", "count") and (not n or words[n + 1] == "of")
            ]
            optional |= {*counts, *(n + 1 for n in counts if words[n + 1] == "of"), *[last] * (words[last] == "count")}
        if self.kind in kinds.TIMES:
            times = [n for n, word in enumerate(words) if word in ("date", "year", "time", "timestamp")]
            optional |= {*times, *(n + 1 for n in times if words[n + 1 : n + 2] == ["of"])}
            optional |= {last} if words[last] in ("at", "on", "in") else set()
        if words[last] in (("flag", "?") if self.kind in kinds.BOOLEANS else ("name",) * (self.kind == kinds.WORDS)):
            optional.add(last)
        if optional.issuperset(range(last + 1)):
            optional = set()
        return [UNPOINTED if word in _FRAME else int(n in optional) for n, word in enumerate(words)]


def request(label: Label, encoder: PointerEncoder, known: Sequence[bool] = ()) -> Request:
    """Ask for a label's phrase. In training, words that are not `known` go without their own embedding."""
    words, needs, tail = label.pointed, label.needs, encoder.vocabulary.entity_slots[1]
    shared = {"kind": kinds.KINDS.index(label.kind), "role": int(label.person)}
    source = [encoder.position(START, shared)]
    for n, (word, need) in enumerate(zip(words, needs, strict=True)):
        place = {"index": n, "from_end": len(words) - n - (label.kind == kinds.FALSE), "optional": need}
        source.append(encoder.position(encoder.pointer(0, n), shared | place, word, not known or known[n]))
    required, optional = (
        tuple(encoder.pointer(0, n) for n, need in enumerate(needs) if need == wanted)
        for wanted in (REQUIRED, OPTIONAL)
    )
    tails = (tail,) * (label.kind not in kinds.BOOLEANS)
    free = [
        *pointers.FRAME_WORDS.split(),
        *pointers.MODIFIERS,
        *[pointers.THE, pointers.ANY] * (label.kind == kinds.WORDS),
    ]
    if not any(len(word) <= ACRONYM or word not in encoder.glossary.dictionary for word in words if word not in _PLAIN):
        free.remove(pointers.CAPITALS)
    usable = (*required, *optional, *encoder.ids(free))
    return Request(tuple(source), tails, (*required, *tails), usable, pointed=(Pointed(required, optional, tails),))


def phrase(tokens: Sequence[int], label: Label, encoder: PointerEncoder) -> Phrase:
    """Read the tokens that the model wrote for a label."""
    fillers = {encoder.pointer(0, n): word for n, word in enumerate(label.pointed)}
    fillers[encoder.vocabulary.entity_slots[1]] = TAIL
    words = [word for _, word in spelled(tokens, fillers, encoder)]
    article: Article = next((_ARTICLES[word] for word in words if word in _ARTICLES), "none")
    return Phrase(tuple(word for word in words if word not in _ARTICLES), article)


def spelled(tokens: Sequence[int], fillers: dict[int, str], encoder: PointerEncoder) -> Iterator[tuple[int, str]]:
    """Yield each token with its word, in the form that a modifier after it asks for."""
    names = [encoder.vocabulary.tokens[token] for token in tokens]
    for token, name, following in zip(tokens, names, [*names[1:], ""], strict=False):
        if name not in pointers.MODIFIERS:
            word = fillers.get(token, name)
            changes = following in pointers.MODIFIERS and name in pointers.POINTERS
            yield token, encoder.modified(word, following) if changes else word

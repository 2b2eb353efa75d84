"""A vocabulary that gives a text back letter for letter, as chemical names need. Its pieces hold their own spaces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise

from tokenizers import Regex, Tokenizer, models, pre_tokenizers, trainers

from dlm4g.encoding.vocabulary import UNKNOWN, Vocabulary

PHRASE_WORDS = 6
PHRASE_SHARE = 0.01  # of the texts, for a run of words to become one piece


class CaptionVocabulary(Vocabulary):
    """A text is cut from the left, each time at the longest piece that fits."""

    def __init__(self, pieces: Sequence[str]) -> None:
        super().__init__(pieces, lowercase=False)
        self._starts = {piece[:end] for piece in pieces for end in range(1, len(piece) + 1)}

    @classmethod
    def learn(cls, texts: Sequence[str], size: int) -> CaptionVocabulary:
        """At most `size` by byte-pair encoding, and common phrases: a parallel decoder cannot garble one piece."""
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = splitter = pre_tokenizers.Split(Regex(r" ?\S+?(?=[.,;]?(?: |$))"), "isolated")
        tokenizer.train_from_iterator(map(_spaced, texts), trainers.BpeTrainer(vocab_size=size, show_progress=False))
        phrases: Counter[str] = Counter()
        for text in texts:
            words = [word for word, _ in splitter.pre_tokenize_str(_spaced(text))]
            runs = (words[at : at + n] for n in range(2, PHRASE_WORDS + 1) for at in range(len(words) - n + 1))
            phrases.update({"".join(run) for run in runs if "." not in run and run[0] != ","})
        common = (phrase for phrase, count in phrases.items() if count >= max(3, PHRASE_SHARE * len(texts)))
        return cls(sorted({*tokenizer.get_vocab(), *common}))

    def __reduce__(self) -> tuple[type[CaptionVocabulary], tuple[list[str]]]:  # type: ignore[override]
        return CaptionVocabulary, (self.pieces,)

    def _encode(self, text: str) -> tuple[int, ...]:
        text, ids, start = _spaced(text), [], 0
        while start < len(text):
            token, stop, end = UNKNOWN, start + 1, start + 1
            while end <= len(text) and (piece := text[start:end]) in self._starts:
                token, stop = (self.ids[piece], end) if piece in self.ids else (token, stop)
                end += 1
            ids.append(token)
            start = stop
        return tuple(ids)

    def ends(self, ids: Iterable[int]) -> list[int]:
        """Where each piece ends in the text that was encoded."""
        return [end - 1 for end in accumulate(1 if token == UNKNOWN else len(self.tokens[token]) for token in ids)]

    def decode(self, ids: Iterable[int]) -> str:
        return " ".join("".join(self.tokens[token] for token in ids).split())

    def successors(self, texts: Iterable[str]) -> list[list[int]]:
        """For each piece, those that come next anywhere in the texts."""
        found: list[list[int]] = [[] for _ in range(len(self))]
        for first, second in sorted({pair for text in texts for pair in pairwise(self.encode(text))}):
            found[first].append(second)
        return found

    def restricted(self, sequences: Iterable[Sequence[int]]) -> CaptionVocabulary:
        """Only the pieces in use, and single characters, with which any other word can be spelled."""
        used = {self.tokens[token] for token in set(chain.from_iterable(sequences)) if token >= self.slots.stop}
        return CaptionVocabulary([piece for piece in self.pieces if piece in used or len(piece) == 1])


def _spaced(text: str) -> str:
    """The first word has a space before it, as all others do. No character moves."""
    return "".join(" " if letter.isspace() else letter for letter in f" {text}")

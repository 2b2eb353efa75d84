"""Chemical names need a vocabulary that gives a text back letter for letter, so its pieces include their spaces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise

from dlm4g.diffusion.vocabulary import UNKNOWN, Vocabulary

PHRASE_WORDS = 6
PHRASE_SHARE = 0.01  # of the texts, for a run of words to become one piece


class CaptionVocabulary(Vocabulary):
    """This vocabulary cuts a text from the left, each time at the longest piece that fits."""

    def __init__(self, pieces: Sequence[str]) -> None:
        super().__init__(pieces, lowercase=False)
        self._starts = {piece[:end] for piece in pieces for end in range(1, len(piece) + 1)}

    @classmethod
    def learn(cls, texts: Sequence[str], size: int) -> CaptionVocabulary:
        """Learn at most `size` pieces by byte-pair encoding, and add common phrases as single pieces.

        A parallel decoder cannot garble a phrase that is one piece.
        """
        from tokenizers import Regex, Tokenizer, models, pre_tokenizers, trainers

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
        """Return the offset at which each piece ends in the text that was encoded."""
        return [end - 1 for end in accumulate(1 if token == UNKNOWN else len(self.tokens[token]) for token in ids)]

    def decode(self, ids: Iterable[int]) -> str:
        return " ".join("".join(self.tokens[token] for token in ids).split())

    def successors(self, texts: Iterable[str]) -> list[list[int]]:
        """Return, for each piece, the pieces that follow it anywhere in the texts."""
        found: list[list[int]] = [[] for _ in range(len(self))]
        for first, second in sorted({pair for text in texts for pair in pairwise(self.encode(text))}):
            found[first].append(second)
        return found

    def restricted(self, sequences: Iterable[Sequence[int]]) -> CaptionVocabulary:
        """Keep only the pieces that the sequences use, and single characters to spell any other word."""
        used = {self.tokens[token] for token in set(chain.from_iterable(sequences)) if token >= self.slots.stop}
        return CaptionVocabulary([piece for piece in self.pieces if piece in used or len(piece) == 1])


def _spaced(text: str) -> str:
    """Put a space before the first word, as all others have, and turn each whitespace character into a space."""
    return "".join(" " if letter.isspace() else letter for letter in f" {text}")

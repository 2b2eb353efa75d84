"""Token ids: control tokens, then slots, then word pieces."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from dlm4g.diffusion import wordpiece
from dlm4g.errors import Dlm4gError, first_line

CONTROLS = ("[PAD]", "[START]", "[HEAD]", "[REL]", "[TAIL]", "[SEP]", "[UNK]")
PAD, START, HEAD, REL, TAIL, SEP, UNKNOWN = range(len(CONTROLS))

Tokens = tuple[int, ...]
Source = tuple[Tokens, ...]  # at each position a token, and then the ids of features whose embeddings are added to it


class Vocabulary:
    """Text never yields a control token or a slot: the tokenizer knows only the pieces, and splits at brackets."""

    def __init__(self, pieces: Sequence[str], lowercase: bool, triples: int = 0) -> None:
        """`triples` is how many a source may hold where targets have slots, and otherwise 0."""
        self.pieces, self.lowercase, self.triples = list(pieces), lowercase, triples
        self.entity_slots = range(len(CONTROLS), len(CONTROLS) + 2 * triples)
        self.relation_slots = range(self.entity_slots.stop, self.entity_slots.stop + triples)
        self.slots = range(self.entity_slots.start, self.relation_slots.stop)
        slots = [*(f"<e{i}>" for i in range(2 * triples)), *(f"<r{i}>" for i in range(triples))]
        self.tokens = [*CONTROLS, *slots, *pieces]
        self.ids = {piece: self.slots.stop + i for i, piece in enumerate(pieces)} | {CONTROLS[UNKNOWN]: UNKNOWN}
        self.encode = lru_cache(maxsize=100_000)(self._encode)

    @classmethod
    def pretrained(cls, name: str, triples: int = 0) -> Vocabulary:
        """Load the pieces of a WordPiece tokenizer, by its hub name or from a folder that holds its tokenizer.json."""
        from tokenizers import Tokenizer, models

        file = Path(name) / "tokenizer.json"
        try:
            tokenizer = Tokenizer.from_file(str(file)) if file.is_file() else Tokenizer.from_pretrained(name)
        except Exception as error:  # the library raises nothing narrower
            raise Dlm4gError(f"could not load encode.tokenizer {name} ({first_line(error)})") from None
        if not isinstance(tokenizer.model, models.WordPiece):
            raise Dlm4gError(f"encode.tokenizer {name} is not a WordPiece tokenizer, such as bert-base-uncased")
        ids = tokenizer.get_vocab()
        pieces = [piece for piece in sorted(ids, key=ids.__getitem__) if piece not in CONTROLS]
        return cls(pieces, bool(tokenizer.normalizer) and tokenizer.normalizer.normalize_str("A") == "a", triples)

    def __reduce__(self) -> tuple[type[Vocabulary], tuple[list[str], bool, int]]:
        """For worker processes: the cache of `encode` cannot be sent to them."""
        return Vocabulary, (self.pieces, self.lowercase, self.triples)

    def record(self) -> dict[str, Any]:
        """Return the arguments that make this vocabulary again."""
        return {"lowercase": self.lowercase, "triples": self.triples, "pieces": self.pieces}

    def __len__(self) -> int:
        return len(self.tokens)

    def _encode(self, text: str) -> tuple[int, ...]:
        return tuple(wordpiece.encode(text, self.ids, UNKNOWN, self.lowercase))

    def decode(self, ids: Iterable[int]) -> str:
        """Join word pieces as BERT's tokenizer does, which restores neither case nor the spacing of `U.S.`."""
        return re.sub(r" (##|(?=[.,?!]))", "", " ".join(self.tokens[token] for token in ids))

    def normalize(self, text: str) -> str:
        return wordpiece.normalized(text, self.lowercase)

    def words(self, text: str) -> list[tuple[str, tuple[int, int]]]:
        """Return the words and punctuation marks of a text as it is written, each with its offsets."""
        return list(wordpiece.words(text))

    def restricted(self, sequences: Iterable[Sequence[int]]) -> Vocabulary:
        """Keep only the pieces in use. Beside slots they are joined into words, so that no word can be made up."""
        used: set[str] = set()
        for ids in sequences:
            spelled = " ".join(self.tokens[i] if i >= self.slots.stop else "" for i in ids)
            used.update((re.sub(r"(?<=\S) ##", "", spelled) if self.slots else spelled).split())
        return Vocabulary(sorted(used), self.lowercase, self.triples)

"""BERT's way of cutting a text into word pieces.

The `tokenizers` package does the same, and a test holds the two together. It is not used here because it brings a hub
client with it: 13 more packages and 34 MB, beside the 163 MB that the light distribution's packages hold.
"""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

LONGEST_WORD = 100  # letters; a longer word is unknown
_HAN = re.compile(
    "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002b81f"
    "\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)
_ASCII_WORD = re.compile(r"[^\t-\r !-/:-@\[-`{-~]+|[!-/:-@\[-`{-~]")


def normalized(text: str, lowercase: bool) -> str:
    """Drop control characters and set Han characters apart. With `lowercase`, capitals and accents go too."""
    if text.isascii() and text.isprintable():
        return text.lower() if lowercase else text
    text = _HAN.sub(r" \g<0> ", "".join(map(_cleaned, text)))
    if not lowercase:
        return text
    return "".join(c.lower() for c in unicodedata.normalize("NFD", text) if unicodedata.category(c) != "Mn")


def words(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield each word and each punctuation mark, with its offsets."""
    if text.isascii():
        yield from ((found[0], found.span()) for found in _ASCII_WORD.finditer(text))
        return
    start = 0
    for sort, run in groupby(text, _sort):
        for word in run if sort == "mark" else ["".join(run)]:
            if sort != "space":
                yield word, (start, start + len(word))
            start += len(word)


def encode(text: str, ids: Mapping[str, int], unknown: int, lowercase: bool = True) -> list[int]:
    """Return the ids of a text's pieces. A word that the pieces cannot spell is one `unknown`."""
    return [piece for word, _ in words(normalized(text, lowercase)) for piece in _pieces(word, ids) or [unknown]]


def _pieces(word: str, ids: Mapping[str, int]) -> list[int]:
    """Cut a word from the left, each time at the longest piece that fits, or return nothing."""
    found, start = list[int](), 0
    while start < len(word) <= LONGEST_WORD:
        prefix = "##" if start else ""
        for end in range(len(word), start, -1):
            if (piece := prefix + word[start:end]) in ids:
                break
        else:
            return []
        found.append(ids[piece])
        start = end
    return found


@lru_cache(maxsize=10_000)
def _cleaned(letter: str) -> str:
    if letter not in "\t\n\r" and (letter == "\ufffd" or unicodedata.category(letter) in ("Cc", "Cf", "Co")):
        return ""
    return " " if letter.isspace() else letter


@lru_cache(maxsize=10_000)
def _sort(letter: str) -> str:
    if letter.isspace() and letter not in "\x1c\x1d\x1e\x1f":
        return "space"
    return "mark" if letter in string.punctuation or unicodedata.category(letter)[0] == "P" else "word"

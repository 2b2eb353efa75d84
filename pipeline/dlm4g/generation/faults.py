"""Faults that show in a candidate's tokens alone."""

import re
from collections.abc import Sequence

from dlm4g.text.pieces import Pieces
from dlm4g.text.vocabulary import Vocabulary

# "The area of X is Y and has a rating of Z" says that the area has the rating.
_OPENING = r"(?:the [^_]+ (?:of|for) (?:the )?_|(?:the )?_ ' s [^_]+) is (?:the |an? )?_"
_LOST_SUBJECT = re.compile(rf"{_OPENING} (?:, )?and (?!(?:the|its?|their|they|an?|_) )")


def is_broken(tokens: Sequence[int], vocabulary: Vocabulary) -> bool:
    if isinstance(vocabulary, Pieces):
        return not brackets_pair(vocabulary.decode(tokens))
    text = " ".join("_" if token in vocabulary.entity_slots else vocabulary.tokens[token] for token in tokens)
    return bool(text.count('"') % 2 or not brackets_pair(text) or _LOST_SUBJECT.match(text.replace('" ', "")))


def brackets_pair(text: str) -> bool:
    brackets = re.sub(r"[^][(){}]", "", text)
    while (outer := re.sub(r"\(\)|\[\]|\{\}", "", brackets)) != brackets:
        brackets = outer
    return not brackets

"""Faults that show in a candidate's tokens alone."""

import re
from collections.abc import Sequence

from dlm4g.generation.request import Request
from dlm4g.text.pieces import Pieces
from dlm4g.text.vocabulary import Vocabulary
from dlm4g.text.wording import lead

# "The area of X is Y and has a rating of Z" says that the area has the rating.
_OPENING = r"(?:the [^_]+ (?:of|for) (?:the )?_|(?:the )?_ ' s [^_]+) is (?:the |an? )?_"
_LOST_SUBJECT = re.compile(rf"{_OPENING} (?:, )?and (?!(?:the|its?|their|they|an?|_) )")


# `=` is a noun that the model cannot see, `>` a name as its tail and `#` a value. Few frames suit every noun.
_WRONG_FRAME = re.compile(
    r"(?<!the )(?<!its )(?<!their )(?<!whose )(?<!' s )(?<! a )(?<! an )(?<!has )="  # no determiner
    r"|\b(?:is|was|are|were|as|in|from) an? =|\b(?:in|from) the ="
    r"|= of (?:the )?>"  # the roles are swapped, or "has an architect of Jahn"
    r"|^(?!.*\b(?:has|have|had|with) ).*= (?:of )?(?:the )?[>#]"  # no verb
)


def is_faulty(tokens: Sequence[int], request: Request, vocabulary: Vocabulary) -> bool:
    """A relation lacks its words or has a wrong preposition, a hidden noun a wrong frame, or the text is broken."""
    if any(set(own).isdisjoint(tokens) for own in request.cues):
        return True
    words = [vocabulary.tokens[token] for token in tokens]
    if any(tail in tokens and lead(words[: tokens.index(tail)]) in wrong for tail, wrong in request.misleads):
        return True
    for noun in request.nouns:
        marks = {noun.slot: "=", noun.tail: "#" if noun.of_value else ">"}
        if _WRONG_FRAME.search(" ".join(map(marks.get, tokens, (word.strip("<>=#") for word in words)))):
            return True
    return is_broken(tokens, vocabulary)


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

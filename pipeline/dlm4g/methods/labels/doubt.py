"""Why a phrase that the model chose for a label deserves a look. docs/results.md gives the measured rates."""

import math
from collections.abc import Sequence

from dlm4g.methods.labels.attested import Sense
from dlm4g.methods.labels.glossary import Glossary
from dlm4g.methods.labels.reading import Reading
from dlm4g.methods.labels.wording import REQUIRED, Label
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import BE, Phrase

SURE = 0.43  # the least probability of a phrase that is not doubted
RIVAL = 0.6  # a phrase with other roles counts if it is this likely, against the chosen one


def doubt(label: Label, ranked: Sequence[tuple[Phrase, float]], glossary: Glossary) -> str:
    """Give a reason, or nothing. `ranked` holds the chosen phrase and its exact rivals, with log-probabilities."""
    (chosen, likelihood), *rivals = ranked
    if opaque := [
        word
        for word, need in zip(label.pointed, label.needs, strict=True)
        if need == REQUIRED and _is_opaque(word, glossary)
    ]:
        return f'the model does not know the word "{opaque[0]}"'
    for rival, other in rivals:
        if label.kind == kinds.WORDS and _roles(rival) != _roles(chosen) and other - likelihood > math.log(RIVAL):
            return f'it can be read in two ways: "{chosen}" or "{rival}"'
    return "the model is unsure how to say it" if likelihood < math.log(SURE) else ""


def doubt_of_sense(label: Label, chance: float, sense: Sense, read: Reading, glossary: Glossary) -> str:
    return ""


def _is_opaque(word: str, glossary: Glossary) -> bool:
    """Say whether a word looks like an abbreviation. One in capitals can stand as it is, and a long one is a term."""
    if not (word.isalpha() and word.islower()) or glossary.is_common(word):
        return False
    return len(word) <= 3 or (len(word) <= 5 and word not in glossary.dictionary)


def _roles(phrase: Phrase) -> str:
    """Say whether the head has the tail, does something to it, or has something done to it."""
    return "has" if phrase.is_possessive or phrase.owns else "is" if phrase.words[0] in BE else "does"

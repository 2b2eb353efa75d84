"""How far the model's answers are trusted. The thresholds were chosen on model-judged wordings of public tables."""

import math
from collections.abc import Sequence

from dlm4g.methods.labels import plain
from dlm4g.methods.labels.glossary import Glossary
from dlm4g.methods.labels.reading import Reading
from dlm4g.methods.labels.wording import REQUIRED, Label
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import BE, Phrase
from dlm4g.sources.labels.words import FUNCTION_WORDS, keys
from dlm4g.writing.messages import Wording
from dlm4g.writing.plain import quoted

# The least chance of a sense, by the rare labels that its tables share with this one: none, one, or more.
SURE_IDIOM = (0.7, 0.55, 0.35)  # if it has words that the label lacks
SURE_SENSE = (0.45, 0.35, 0.3)  # if it has none
SURE, LIKELY = 0.35, 0.1  # that a phrase in a label's own words is right; the second does for a plain noun phrase
DOUBTED = 0.2  # the chance under which such a noun phrase is doubted
_UNSURE = "the model is unsure how to say it"
RIVAL = 0.6  # a phrase with other roles counts if it is this likely, against the chosen one


def is_sure(label: Label, phrase: Phrase, chance: float, shared: int) -> bool:
    """Say whether an attested sense may be used. Most of the chance that it lacks goes to ways of saying the same."""
    stems = {word.lower()[:4] for word in label.words}
    said = set(keys(str(phrase))) - FUNCTION_WORDS - {"o", "th", "had", "does", "did", "not", "been"}
    least = SURE_SENSE if all(word[:4] in stems for word in said) else SURE_IDIOM
    return chance >= least[min(shared, 2)]


def trusted(label: Label, ranked: Sequence[tuple[Phrase, float]], read: Reading, glossary: Glossary) -> Wording:
    """Return the best of a label's exact phrases, which come with their log-probabilities, or else a safe frame."""
    words, dictionary = label.words, glossary.dictionary
    pointed = (word for word, need in zip(label.pointed, label.needs, strict=True) if need == REQUIRED)
    if opaque := next((word for word in pointed if _is_opaque(word, glossary)), ""):
        return Wording(quoted(words, label.kind), doubt=f'the model does not know the word "{opaque}"')
    safe = plain.safe(label, dictionary)
    if not ranked:
        return Wording(safe, doubt="the model found no phrase with all the words of its label")
    best, likelihood = ranked[0]
    if risk := plain.risk(label, best, dictionary):
        return Wording(safe, doubt=risk)
    said, chance = plain.without_false_article(label, best, dictionary), math.exp(likelihood) * (1 - read.other)
    if chance >= SURE or any(str(best) == str(offer.phrase) for offer in read.offers):
        return Wording(said, doubt=_ambiguity(label, ranked))
    if chance >= LIKELY and label.kind not in kinds.BOOLEANS and plain.is_noun_phrase(words, dictionary):
        return Wording(said if plain.keeps_the_noun(label, best) else safe, doubt=_UNSURE if chance < DOUBTED else "")
    return Wording(safe, doubt=_UNSURE)


def _ambiguity(label: Label, ranked: Sequence[tuple[Phrase, float]]) -> str:
    (chosen, likelihood), *rivals = ranked
    for rival, other in rivals:
        if label.kind == kinds.WORDS and _roles(rival) != _roles(chosen) and other - likelihood > math.log(RIVAL):
            return f'it can be read in two ways: "{chosen}" or "{rival}"'
    return ""


def _is_opaque(word: str, glossary: Glossary) -> bool:
    """Say whether a word looks like an abbreviation. One in capitals can stand as it is, and a long one is a term."""
    if not (word.isalpha() and word.islower()) or glossary.is_common(word):
        return False
    return len(word) <= 3 or (len(word) <= 5 and word not in glossary.dictionary)


def _roles(phrase: Phrase) -> str:
    """Say whether the head has the tail, does something to it, or has something done to it."""
    return "has" if phrase.is_possessive or phrase.owns else "is" if phrase.words[0] in BE else "does"

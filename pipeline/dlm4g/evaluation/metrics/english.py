"""WordNet tells names from ordinary words here, so that a name is seen even in a text without capitals."""

from functools import cache, lru_cache
from typing import Any

from dlm4g.evaluation.metrics.meteor import wordnet

# WordNet has only nouns, verbs, adjectives and adverbs, and takes some of these for abbreviations.
CLOSED_CLASS = frozenset(
    """
    a about above across after against al albeit all along alongside also although am amid among amongst an and another
    any anybody anyone anything are aren around as at be because been before behind being below beneath beside besides
    between beyond both but by can cannot could couldn d despite did didn do does doesn don during each either else etc
    every everybody everyone everything except for from had hadn has hasn have haven having he her hers herself him
    himself his how however i if in inside into is isn it its itself ll m may me might mine must my near neither no
    nobody none nor not nothing of off on onto or other others ought our ours out over per re s shall she should since
    so some somebody someone something t than that the their theirs them themselves there these they this those though
    through throughout thus to toward towards under unless unlike until unto up upon us ve versus via was wasn we were
    weren what whatever when whenever where whereas whereby wherein whether which whichever while whilst who whoever
    whom whose why will with within without would yes yet you your yours dr mr mrs ms st jr sr inc ltd co aka
    """.split()  # noqa: SIM905
)
COMPASS = frozenset({"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"})
COMMONEST = 3  # how many senses of a word are looked at for a role
ROLES = frozenset({"leader.n.01", "official.n.01", "region.n.03", "unit_of_measurement.n.01"})


@cache
def _counts() -> dict[str, int]:
    """Return how often each sense occurs in WordNet's tagged texts."""
    with wordnet().open("cntlist.rev") as file:
        return {sense: int(count) for sense, _, count in map(str.split, file.read().splitlines())}


@lru_cache(maxsize=100_000)
def _senses(word: str) -> list[Any]:
    """Return the senses of a word and of the words that it is a form of, nouns first and the commonest first."""
    reader = wordnet()
    forms = [(form, part) for part in "nvar" for form in reader._morphy(word, part)]
    return [lemma for form, part in forms for lemma in reader.lemmas(form, part)]


def is_word(word: str) -> bool:
    return bool(_senses(word))


@lru_cache(maxsize=100_000)
def is_proper(word: str) -> bool:
    """Say whether a lower-cased word, or `two_words`, is more often a name or made from one than anything else."""
    senses = _senses(word)
    named = [sense for sense in senses if sense.name()[0].isupper()]
    common = [sense for sense in senses if sense not in named]
    if not named or not common:
        return bool(named)
    as_name, as_word = (sum(_counts().get(sense.key(), 0) for sense in some) for some in (named, common))
    return as_name > as_word if as_name or as_word else senses[0] in named


def names_a_role(word: str) -> bool:
    """Say whether a word is one such as `President` or `City`, which takes a capital without being a name."""
    kinds = (sense.synset() for sense in _senses(word)[:COMMONEST] if not sense.synset().instance_hypernyms())
    paths = (path for kind in kinds for path in kind.hypernym_paths())
    return any(kind.name() in ROLES for path in paths for kind in path)


@lru_cache(maxsize=100_000)
def relatives(word: str) -> frozenset[str]:
    """Return the other names of what a name stands for, and the names that it is made from: `Texan` has `Texas`."""
    named = [sense for sense in _senses(word) if sense.name()[0].isupper()]
    related = [
        other for sense in named for other in (sense, *sense.pertainyms(), *sense.derivationally_related_forms())
    ]
    synsets = {sense.synset() for sense in related} | {whole for s in named for whole in s.synset().member_holonyms()}
    made = {other.name() for sense in named for other in sense.derivationally_related_forms()}
    return frozenset(made | {name for synset in synsets for name in synset.lemma_names()})

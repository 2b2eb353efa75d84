"""A triple is stated as a plain sentence, for a judge to compare with a text.

The rules take word classes from WordNet. They share no wording with the generator, so as not to repeat its mistakes.
"""

import re
from collections.abc import Mapping
from functools import cache

from dlm4g.evaluation.metrics.meteor import wordnet
from dlm4g.graph import Triple
from dlm4g.sources.labels.names import kind, relation_name

BOOLEANS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
AUXILIARIES = frozenset(re.findall(r"\w+", "is are was were can may must should will"))
PREPOSITIONS = frozenset(
    re.findall(
        r"\w+",
        """about above across after against among around as at before behind below beside between by during for from in
        inside into near of off on onto outside over since than through to under until with within without""",
    )
)
INTRANSITIVE = frozenset({1, 2, 4, 22})  # WordNet's numbers for the frames of a verb without an object


def statement(triple: Triple, names: Mapping[str, str]) -> str:
    """State a triple as a sentence, with `names` as the written form of its entities."""
    head, tail = names[triple.head], names[triple.tail]
    label = relation_name(triple.relation).rstrip("?: ") or triple.relation
    words = (label.lower() if label.isupper() and len(label) > 4 else label).split()
    words = [word.lower() if word.istitle() else word for word in words]
    holds = BOOLEANS.get(tail.lower())
    sentence = _fact(head, words, tail, kind(triple.tail)) if holds is None else _flag(head, words, holds)
    return sentence.removesuffix(".") + "."


def _fact(head: str, words: list[str], tail: str, tail_kind: str) -> str:
    """Put a verb, a participle or a preposition between head and tail. Anything else is taken for a noun."""
    first, last, label = words[0], words[-1], " ".join(words)
    if first in AUXILIARIES or (first in ("has", "have", "had") and (len(words) == 1 or last in PREPOSITIONS)):
        return f"{head} {label} {tail}"
    if first == "has":
        return f"The {' '.join(words[1:])} of {head} is {tail}"
    if last in PREPOSITIONS:
        if _is_past(first):
            active = last != "by" and (words[1] not in PREPOSITIONS or not _takes_object(first))
            return f"{head} {label} {tail}" if active else f"{head} was {label} {tail}"
        if _is_present(first):
            return f"{head} {label} {tail}"
        article = "the " if _is_noun(first) and last != "than" and not first.endswith("ing") else ""
        return f"{head} is {article}{label} {tail}"
    if len(words) == 1 and _is_past(first) and tail_kind in ("date", "year"):
        verb = f"was {label}" if _takes_object(first) else label
        return f"{head} {verb} {'on' if tail_kind == 'date' else 'in'} {tail}"
    if len(words) == 1 and (_is_past(first) or (_is_present(first) and (tail_kind == "name" or not _is_noun(first)))):
        return f"{head} {label} {tail}"
    return f"The {label} of {head} is {tail}"


def _flag(head: str, words: list[str], holds: bool) -> str:
    """State a label whose value is a boolean, or deny it."""
    first, rest, label = words[0], " ".join(words[1:]), " ".join(words)
    negation = "" if holds else "not "
    if first in AUXILIARIES:
        return f"{head} {first} {negation}{rest}".strip()
    if first == "has" and rest:
        return f"{head} has {rest}" if holds else f"{head} has {'not' if _is_past(words[1]) else 'no'} {rest}"
    if len(words) == 2 and _is_past(rest) and first not in PREPOSITIONS and not first.endswith("ly"):
        return f"For {head}, {first} {'are' if re.search('[^s]s$', first) else 'is'} {negation}{rest}"
    if _is_present(first) and (rest or not _is_noun(first)):
        return f"{head} {label}" if holds else f"{head} does not {_verb(first)} {rest}".strip()
    if _is_past(first) and rest and words[1] not in PREPOSITIONS:
        return f"{head} has {negation}{label}"
    described = first in PREPOSITIONS or _is_past(first) or _senses(first, "a") or _senses(words[-1], "a")
    if described or re.search(r"(an|ist)$", label):
        return f"{head} is {negation}{label}"
    return f"{head} has {'' if holds else 'no '}{label}"


@cache
def _senses(word: str, part: str) -> int:
    """Count the senses that a word has, just as it is spelled, in one part of speech."""
    return len(wordnet()._lemma_pos_offset_map.get(word, {}).get(part, ()))


@cache
def _verb(word: str) -> str:
    """Return the verb that a word is an inflection of, or the empty string."""
    return next((base for base in wordnet()._morphy(word, "v") if base != word), "")


def _is_noun(word: str) -> bool:
    return word not in PREPOSITIONS and not _senses(word, "a") and bool(wordnet().morphy(word, "n"))


def _is_present(word: str) -> bool:
    return word.endswith("s") and bool(_verb(word))


def _is_past(word: str) -> bool:
    """Say whether a word is a past tense or a participle. One such as `rent` or `seed` is rather a noun."""
    if word in ("beat", "hit", "put", "quit", "won", "led", "left"):
        return True
    regular = word.endswith("ed") and not word.endswith("eed") and len(word) > 3
    return bool(_verb(word)) and not word.endswith(("s", "ing")) and (regular or not _senses(word, "n"))


@cache
def _takes_object(word: str) -> bool:
    """Say whether the commonest sense of an inflected verb can have an object, and so a passive."""
    senses = wordnet().synsets(_verb(word) or word, "v")
    return not senses or not INTRANSITIVE.issuperset(senses[0].frame_ids())

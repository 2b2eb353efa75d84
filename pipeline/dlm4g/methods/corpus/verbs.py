"""Labels that stand between head and tail as they are, although their shape does not show it: `owns` is like `wins`.

The word lists are model-written. They leave out verbs whose form is as often a plural noun, such as `plays`.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from dlm4g.sources.labels.words import FUNCTION_WORDS

IS_A = "is a"
SHAPE = ("belongs", "to")  # what the model is told of such a label

_VERBS = """
    accepts acquires activates admires advises affects affords allows appoints binds builds buys carries causes
    chairs coaches connects consumes contains creates defines delivers describes develops directs distributes
    drives eats employs enables encodes extends finances follows governs hates holds hires implements improves
    includes inhibits inherits invokes involves knows leads likes loves maintains makes manages manufactures meets
    mentors needs offers operates owns precedes prevents produces protects provides publishes reduces regulates
    replaces represents requires sells sends serves speaks succeeds supervises supplies supports teaches treats uses
    writes acquired attended authored bought composed defeated directed drew influenced invented led painted
    replaced sang succeeded taught visited won wrote
"""
_PLACES = "above|across from|after|around|before|behind|below|beneath|beside|close to|inside|near|next to|opposite"
_PLACES += "|outside|under|within|(?:north|south|east|west) of|part of|adjacent to|similar to|compatible with"
_PASSIVE = "(?:based|found|grown|held|known|located|made|sold|spoken|used|written) (?:as|at|by|for|from|in|of|on|with)"
_AFTER_IS = f"{_PLACES}|{_PASSIVE}"
# Their shape is that of `owned by`, but they take no "is".
_ACTIVE = "appeared|belonged|collaborated|competed|contributed|died|emigrated|fought|graduated|happened|lived|occurred"
_ACTIVE += "|originated|participated|premiered|resided|retired|served|starred|studied|worked"
_ACTIVE = f"(?:{_ACTIVE}) (?:as|at|for|from|in|of|on|to|under|with)|played (?:against|for)"
_PREDICATE = re.compile("|".join([IS_A, f"is (?:{_AFTER_IS})", _ACTIVE, *_VERBS.split()]))


def completed(name: str) -> str:
    """`near` is "is near"."""
    return f"is {name}" if re.fullmatch(_AFTER_IS, name) else name


def is_predicate(name: str) -> bool:
    return bool(_PREDICATE.fullmatch(name))


def is_noun(name: str) -> bool:
    """`governing body` and `number of members`, but not `established`, `was selected by NASA` or `owns shares`."""
    first, *_ = words = name.split() or [""]
    participle = words[-1].endswith("ed") and not words[-1].endswith("eed")
    return not (is_verbal(name) or participle or first in FUNCTION_WORDS or is_predicate(first))


def noun_shape(words: Sequence[str]) -> tuple[str, ...]:
    """The words that stand for a noun: one of the commonest shapes in training."""
    head = next((before for before, word in pairwise(words) if word in FUNCTION_WORDS), words[-1])
    return ("main", "ingredients") if re.search(r"[^isu']s$", head) else ("leader",)


def is_verbal(name: str) -> bool:
    """A predicate, or a label whose shape shows a verb phrase: `worked with`."""
    return is_predicate(name) or name.rpartition(" ")[2] in FUNCTION_WORDS

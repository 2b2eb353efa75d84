"""Keys, by which a file's names and values are matched with the input's in any spelling."""

import re
from functools import lru_cache

from dlm4g.sources.labels import qualifiers
from dlm4g.sources.labels.spellings import label_words
from dlm4g.sources.values import truths

_WHOLE = re.compile(r"(-?\d++)\.0++")


@lru_cache(maxsize=10_000)
def relation_key(label: str) -> str:
    """Return what every spelling of a relation has in common: `birthPlace`, `BIRTH_PLACE` and `Birth place`."""
    return "".join(label_words(label, {})).casefold().replace("-", "")


@lru_cache(maxsize=10_000)
def noted_key(label: str) -> str:
    """Return a relation's key with its note, which tells `value [in 2019]` from `value [in 2020]`."""
    note = qualifiers.split(label)[1]
    return f"{relation_key(label)} {note.casefold()}" if note else relation_key(label)


@lru_cache(maxsize=20_000)
def cell_key(text: str) -> str:
    """Return what is the same for `Open` and `OPEN`, and for `2` and `2.0`."""
    text = " ".join(text.split()).casefold()
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def meant_truth(typed: str, is_flag: bool) -> str:
    """Return "true" or "false" if a file's value means it: `yes` and `no` always do, and `t` or `1` only of a flag."""
    key = cell_key(typed)
    return truths.truth(key) if is_flag or key in ("yes", "no") else ""


def matches(typed: str, cell: str, is_flag: bool) -> bool:
    """Say whether a value in a file stands for a cell, which `is_flag` if it is read as a yes or a no."""
    truth = meant_truth(typed, is_flag)
    return truth == truths.truth(cell_key(cell)) if truth else cell_key(typed) == cell_key(cell)

"""Markers of a missing value. Most are one in any column; the others are values in some columns."""

from collections import Counter

from dlm4g.sources.values.hints import Hint
from dlm4g.sources.values.vocabulary import DIFFERENCES, NEVER_NEGATIVE, REGIONS, word_set

_SURE = word_set(
    r"""#n/a n/a n.a. #na <na> \n (null) <null> [null] (blank) (empty) #div/0! #value! #ref! #name? #num! #null! -- ---
    .. ... … ?? ??? [] {} 0000-00-00 00/00/0000"""
) | {"", "0000-00-00 00:00:00"}
_PROGRAMS = word_set("null NULL NaN nan NAN NaT undefined")
_NAMES = word_set("Null Nan Na na")  # a surname, a given name, sodium
_SIGNS = word_set("- – — ? .")
_SENTINELS = word_set("-1 -1.0 -99 -999 -999.0 -9999 -9999.0")
_MAYBE = _PROGRAMS | _NAMES | _SIGNS | _SENTINELS | {"NA"}


def may_be_marker(text: str) -> bool:
    """Say whether a cell is a marker in some column."""
    return text in _MAYBE or text.lower() in _SURE


def is_marker(text: str, type_: str, hint: Hint, others: Counter[str]) -> bool:
    """Say whether a cell that may be a marker is one. `others` counts the traits of the column's other cells."""
    typed, cells = type_ in ("number", "year", "date", "boolean"), others["cell"]
    if text in _SENTINELS:
        if type_ == "text" and others["worded"] == cells > 0:
            return hint.head not in ("floor", "level")
        if others["negative"] or not cells:
            return False
        impossible = hint.head in NEVER_NEGATIVE and not hint.has(DIFFERENCES)
        return type_ in ("year", "date") or impossible or (typed and text.startswith("-999"))
    if typed or text.lower() in _SURE:
        return True
    if text == "NA":
        return not _is_among_codes(hint, others)
    if text in _SIGNS:
        return not others["sign"] and hint.head not in ("symbol", "sign", "character", "char", "operator", "strand")
    if text in ("NULL", "NAN"):
        return not (hint.role == "name" and others["capitals"] == cells > 0)
    return text in _PROGRAMS


def _is_among_codes(hint: Hint, others: Counter[str]) -> bool:
    """Say whether NA stands for Namibia or North America, say."""
    if hint.has(REGIONS):
        codes = others["two capitals" if hint.head == "country" else "short capitals"]
        return codes > 0 or not others["cell"]
    return others["two capitals"] * 2 > others["cell"] and {"state", "st", "province"}.isdisjoint(hint.words)

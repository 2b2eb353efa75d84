"""A triple carries its qualifiers in its relation: `not treats`, `owns [from 2009 to 2015]`, `bought ⟦cancelled⟧`.

Square brackets hold a note only if it has a digit, since `weight [kg]` is a label. Any other note stands in double
brackets, which are on no keyboard.
"""

import re
from collections.abc import Collection

NOT = "not"

_OPEN, _CLOSE = "⟦", "⟧"
_REMARK = re.compile(r"(?:^|, )([^,:]++): ")  # the start of a part of a note, such as `role: engineer`


def negated(relation: str) -> str:
    return f"{NOT} {relation}"


def noted(relation: str, *notes: str) -> str:
    """Add what the text is to say in brackets after the fact, behind any note that the relation already has."""
    if not any(notes):
        return relation
    relation, earlier = split(relation)
    note = ", ".join(filter(None, (earlier, *notes))).replace(_OPEN, "[").replace(_CLOSE, "]")
    return f"{relation} [{note}]" if _fits_square_brackets(note) else f"{relation} {_OPEN}{note}{_CLOSE}"


def split(label: str) -> tuple[str, str]:
    """Return a label's relation and its note, which may be empty."""
    if not label.endswith(("]", _CLOSE)):
        return label, ""
    is_square = label.endswith("]")
    relation, _, note = label[:-1].rpartition(" [" if is_square else f" {_OPEN}")
    if not relation.strip() or (is_square and not _fits_square_brackets(note)):
        return label, ""
    return relation.rstrip(), note


def bare(label: str) -> str:
    """Return a label's relation without its note and its negation."""
    return split(label)[0].removeprefix(negated(""))


def remark_names(label: str) -> list[str]:
    """List what a label's note remarks on: `role` for `works at [from 2009, role: engineer]`."""
    return _REMARK.findall(split(label)[1])


def without_remarks(label: str, names: Collection[str]) -> str:
    """Take out of a label's note the remarks that have these names."""
    relation, note = split(label)
    first, *parts = _REMARK.split(note)
    kept = [f"{name}: {value}" for name, value in zip(parts[::2], parts[1::2], strict=True) if name not in names]
    return noted(relation, first, *kept)


def _fits_square_brackets(note: str) -> bool:
    return any(map(str.isdigit, note)) and "[" not in note and "]" not in note

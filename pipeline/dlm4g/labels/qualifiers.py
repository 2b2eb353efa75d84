"""A triple carries its qualifiers in its relation: `not treats`, or `owns [4.9%, from 2009 to 2015]`."""

import re

NOT = "not"

_NOTED = re.compile(r"(.*\S) \[([^][]*\d[^][]*)\]")  # with no digit it is part of the label, as in `weight [kg]`


def negated(relation: str) -> str:
    return f"{NOT} {relation}"


def noted(relation: str, *notes: str) -> str:
    """Add what the text is to say after the fact. One of the notes must hold a digit."""
    note = ", ".join(filter(None, notes))
    return f"{relation} [{note}]" if note else relation


def split(label: str) -> tuple[str, str]:
    """Return a label's relation and its note, which may be empty."""
    found = _NOTED.fullmatch(label)
    return (found[1], found[2]) if found else (label, "")

"""A triple carries its qualifiers in its relation: `not treats`, `owns [from 2009 to 2015]`, `bought ⟦cancelled⟧`.

Square brackets hold a note only if it has a digit, since `weight [kg]` is a label. Any other note stands in double
brackets, which are on no keyboard.
"""

NOT = "not"

_OPEN, _CLOSE = "⟦", "⟧"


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


def _fits_square_brackets(note: str) -> bool:
    return any(map(str.isdigit, note)) and "[" not in note and "]" not in note

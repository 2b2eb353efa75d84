"""The spellings of yes and no."""

_FAMILIES = {
    "word": ("true yes ✓ ✔ ✅", "false no ✗ ✘ ❌"),
    "y/n": ("y", "n"),
    "t/f": ("t", "f"),
    "bit": ("1 1.0", "0 0.0"),
}
_SPELLINGS = {
    spelling: (family, truth)
    for family, both in _FAMILIES.items()
    for truth, spellings in zip(("true", "false"), both, strict=True)
    for spelling in spellings.split()
}


def traits(text: str) -> list[str]:
    """List what a cell shows of a column of truth values: the family of its spelling, and which of the two it is."""
    if not (found := _SPELLINGS.get(text.lower())):
        return []
    return [found[0], " ".join(found)]


def truth(text: str) -> str:
    """Return "true" or "false", or the empty string if the text spells neither."""
    return _SPELLINGS.get(text.lower(), ("", ""))[1]

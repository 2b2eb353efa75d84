"""A caption is cut into sentences, and checked for the flaws that need no chemistry to see."""

import re

from dlm4g.sources.labels.words import brackets_pair

_BETWEEN = re.compile(r"(?<=\.)(?<!\bsp\.)(?<!\bSt\.)\s+(?=[A-Z])")  # not in "Bacillus sp. B1" or "St. John's wort"


def sentences(caption: str) -> list[str]:
    return _BETWEEN.split(caption.strip())


def is_garbled(caption: str) -> bool:
    """Say whether a caption has a bracket without its partner, or the same sentence twice."""
    said = sentences(caption)
    return len(set(said)) < len(said) or not brackets_pair(caption)

"""A control character in the data could steer a terminal, so it is replaced by a sign that shows it."""

import re
from dataclasses import replace
from itertools import chain

from dlm4g.graph import Cell, Example, Triple

_CONTROL = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")  # the others are white space


def visible(text: str) -> str:
    """Replace each control character of a text with a sign."""
    shown = _CONTROL.sub(lambda found: chr(0x2400 + ord(found[0])) if found[0] < " " else "\ufffd", text)
    return text.holding(shown) if isinstance(text, Cell) else shown


def has_controls(example: Example) -> bool:
    """Say whether an example's id, labels or texts hold a control character."""
    return bool(_CONTROL.search("".join(chain([example.graph.id], example.texts, *example.graph.triples))))


def without_controls(example: Example) -> Example:
    """Replace each control character with one visible character, such as ␛, so that offsets stay true."""
    triples = dict.fromkeys(Triple(*map(visible, triple)) for triple in example.graph.triples)
    lists = {(visible(h), visible(r)): tuple(map(visible, tails)) for (h, r), tails in example.graph.lists.items()}
    graph = replace(example.graph, triples=tuple(triples), id=visible(example.graph.id), lists=lists)
    return replace(example, graph=graph, texts=tuple(map(visible, example.texts)))

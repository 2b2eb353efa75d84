"""A row's shape decides which parts of a text it gets. That is worked out once for each shape."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from dlm4g.phrases import template
from dlm4g.phrases.template import Bracket, Condition, Mention, Option, Parts, Slot, Template
from dlm4g.writing.frames import Frame, Leaf, Listing, framed

_OPENERS = {"It": "he", "He": "he", "She": "he", "They": "he", "Its": "his", "His": "his", "Her": "his", "Their": "his"}


class Shape(NamedTuple):
    """The keys of a row's columns, by what can be said of them, and the conditions that it meets."""

    filled: frozenset[str]
    unfit: frozenset[str]  # a map or a format does not fit the cell
    skipped: frozenset[str]
    met: frozenset[Condition]


class Miss(Enum):
    """Why a part is not written. Words for an empty cell would be false of one that is only withheld."""

    EMPTY = 1
    WITHHELD = 2


class Planned(NamedTuple):
    template: Template
    frame: Frame
    opens_paragraph: bool


def plan(templates: Sequence[Template], shape: Shape, noun: str) -> list[Planned]:
    """Return the sentences that a shape of row gets. The first to mention the subject names it.

    A sentence of which only conditions are left gives them to the one before it, or else to the next.
    """
    planned, is_named, opens, silent = list[Planned](), False, False, list[Condition]()
    for sentence in templates:
        if not sentence.parts:
            opens = bool(planned)
            continue
        if isinstance(leaves := _chosen(sentence.parts, shape), Miss):
            continue
        if _has_words(leaves):
            if not is_named:
                leaves = _naming(leaves, noun)
                is_named = any(isinstance(leaf, Mention) for leaf in leaves)
            planned.append(Planned(sentence, framed(leaves), opens))
            opens = False
        else:
            silent += [leaf for leaf in leaves if isinstance(leaf, Condition)]
        if silent and planned:
            frame = planned[-1].frame
            planned[-1] = planned[-1]._replace(frame=frame._replace(conditions=(*frame.conditions, *silent)))
            silent = []
    return planned


def _has_words(leaves: list[Leaf]) -> bool:
    return any(isinstance(leaf, Slot | Mention) or (isinstance(leaf, str) and leaf.strip(" .")) for leaf in leaves)


def _naming(leaves: list[Leaf], noun: str) -> list[Leaf]:
    """Put the name for the first mention of the subject, or for the "It" or "The venue" that opens a sentence."""
    for at, leaf in enumerate(leaves):
        if isinstance(leaf, Mention):
            return [*leaves[:at], Mention("name"), "'s" if leaf.form == "his" else "", *leaves[at + 1 :]]
    at = next(at for at, leaf in enumerate(leaves) if not isinstance(leaf, Condition))
    openers = "|".join([*_OPENERS, *([f"(?:The|This) {re.escape(noun)}"] if noun else [])])
    if isinstance(first := leaves[at], str) and (found := re.match(rf" ?({openers})\b(?!')", first)):
        ending = "'s" if _OPENERS.get(found[1]) == "his" else ""
        return [*leaves[:at], Mention("name"), ending + first[found.end() :], *leaves[at + 1 :]]
    return leaves


def _chosen(parts: Parts, shape: Shape) -> list[Leaf] | Miss:
    """Return the leaves that are written. Parts that could state a fact but state none are left out."""
    leaves, misses = list[Leaf](), set[Miss]()
    for part in parts:
        found = _bracket(part, shape) if isinstance(part, Bracket) else _miss(part, shape) or [part]
        if isinstance(found, Miss):
            misses.add(found)
        else:
            leaves += found
    if misses:
        return Miss.EMPTY if Miss.EMPTY in misses else Miss.WITHHELD
    direct = "".join(leaf for leaf in parts if isinstance(leaf, str))
    is_vacant = not any(isinstance(leaf, Slot | Condition) for leaf in leaves) and Mention("name") not in parts
    if is_vacant and "".join(leaf for leaf in leaves if isinstance(leaf, str)) == direct:
        keys = {found.key for found in template.columns(parts)}
        if keys:
            return Miss.EMPTY if keys.isdisjoint(shape.skipped | shape.unfit) else Miss.WITHHELD
    return leaves


def _miss(leaf: Leaf, shape: Shape) -> Miss | None:
    if isinstance(leaf, Slot) and leaf.key not in shape.filled:
        return Miss.WITHHELD if leaf.key in shape.unfit or leaf.key in shape.skipped else Miss.EMPTY
    if isinstance(leaf, Condition):
        if leaf.key in shape.skipped or (leaf.other and leaf.other.key in shape.skipped):
            return Miss.WITHHELD
        return None if leaf in shape.met else Miss.EMPTY
    return None


def _bracket(bracket: Bracket, shape: Shape) -> list[Leaf] | Miss:
    found: list[Leaf] | Miss = Miss.EMPTY
    for option in bracket.options:
        if (found := _option(option, shape)) is not Miss.EMPTY:
            break
    return [] if isinstance(found, Miss) and not bracket.needed else found


def _option(option: Option, shape: Shape) -> list[Leaf] | Miss:
    """Return an option's leaves or, of a list, those of the items that fit, with commas and the conjunction."""
    found = [_chosen(item, shape) for item in option.items]
    if len(found) == 1:
        return found[0]
    fitting = [item for item in found if not isinstance(item, Miss)]
    items = [item for item in fitting if _has_words(item)]
    if not items:
        return Miss.WITHHELD if Miss.WITHHELD in found else Miss.EMPTY
    leaves = [leaf for item in fitting if not _has_words(item) for leaf in item if isinstance(leaf, Condition)]
    opening = next((leaf for leaf in template.leaves(option.items[0]) if not isinstance(leaf, Condition)), "")
    joined: list[Leaf] = [*leaves, " " if isinstance(opening, str) and opening.startswith(" ") else ""]
    if items[1:] or not any(isinstance(leaf, Slot | Listing) for leaf in items[0]):
        joined.append(Listing(len(items)))  # a lone value may itself be a list
    for number, item in enumerate(items, 1):
        if number > 1:
            joined.append(f" {option.conjunction} " if number == len(items) else ", ")
        joined += _trimmed(item)
    return joined


def _trimmed(leaves: list[Leaf]) -> list[Leaf]:
    """Take the spaces off both ends of a list's item."""
    written = [leaf for leaf in leaves if not isinstance(leaf, Condition)]
    if isinstance(written[0], str):
        written[0] = written[0].lstrip()
    if isinstance(written[-1], str):
        written[-1] = written[-1].rstrip()
    return [*(leaf for leaf in leaves if isinstance(leaf, Condition)), *written]

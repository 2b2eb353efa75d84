"""The table groups.yaml lists chemical groups with their aliases, by which a caption's mentions of them are found."""

import re
import string
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dlm4g import params
from dlm4g.graph import Graph, Span

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # str.lower can change a text's length


class Group(NamedTuple):
    pattern: str | int  # SMARTS, or the length of a carbon chain
    aliases: tuple[str, ...]


@cache
def _table() -> dict[str, Group]:
    table = params.read_yaml(Path(__file__).with_suffix(".yaml"))
    return {name: Group(pattern, tuple(aliases)) for name, (pattern, *aliases) in table.items()}


@cache
def groups() -> dict[str, Group]:
    return {name: group for name, group in _table().items() if name != "nothing"}


@cache
def _index() -> tuple[re.Pattern[str], dict[str, tuple[str, str]]]:
    """Return a pattern for all aliases, the longer first, and the group and alias of each text that it can match."""
    owners = {alias.strip("*"): (name, alias) for name, group in _table().items() for alias in group.aliases}
    patterns = []
    for letters in sorted(owners, key=len, reverse=True):
        alias, escaped = owners[letters][1], re.escape(letters)
        starts_word = "" if alias[0] == "*" else f"(?<![a-z]{escaped})"
        patterns.append(escaped + starts_word + ("" if alias[-1] == "*" else "(?=s?(?![a-z]))"))
    return re.compile("|".join(patterns)), owners


def mentions(text: str) -> list[tuple[Span, str]]:
    """Return each mention of a group with the alias that it uses, whether or not the molecule has that group."""
    pattern, owners = _index()
    found = ((match.span(), *owners[match[0]]) for match in pattern.finditer(text.translate(_LOWER)))
    return [(Span(*place, name, "entity", "group"), alias) for place, name, alias in found if name in groups()]


def link(
    graph: Graph, text: str, aliases: Mapping[str, Collection[str]] | None = None
) -> tuple[list[Span], list[Span]]:
    """Return the mentions of groups that the molecule has, and the mentions of groups that it lacks.

    A caption needs no detector. With `aliases`, a group is linked only by those that are given for it.
    """
    named = mentions(text)
    present = [(span, alias) for span, alias in named if span.element in graph.entities]
    links = [span for span, alias in present if aliases is None or alias in aliases[span.element]]
    return links, [span for span, _ in named if span.element not in graph.entities]


def group_named(written: str) -> str:
    """Return the name of the group that the text of a mention stands for."""
    return _index()[1][written.translate(_LOWER)][0]

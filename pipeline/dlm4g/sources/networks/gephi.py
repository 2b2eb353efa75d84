"""Gephi writes times and lists as text in brackets, both in its tables and in GEXF."""

import re

from dlm4g.sources.networks.elements import Dated, Span


def moment(text: str) -> str:
    """Write one end of a span. Gephi keeps a year as 2001.0, and an open end as an infinity."""
    text = text.strip()
    if text.lstrip("+-").lower() in ("inf", "infinity"):
        return ""
    return re.sub(r"T00:00:00(?:\.0+)?Z?$", "", text).removesuffix(".0")


def items(text: str) -> list[str]:
    """Split a list such as `[flour, "oats, rolled"]`."""
    found = re.findall(r"""(?:^|,)\s*+(?:"([^"]*+)"|'([^']*+)'(?=\s*+(?:,|$))|([^,]++))""", text.strip()[1:-1])
    return [item for parts in found if (item := "".join(parts).strip())]


def is_timed(cell: object) -> bool:
    return isinstance(cell, str) and cell.startswith(("<[", "<(")) and cell.endswith(("]>", ")>"))


def spans(text: str, are_moments: bool) -> list[Span]:
    """Read intervals such as `<[2001.0, 2005.0]; [2008.0, 2009.0]>`, or moments such as `<[2001.0, 2002.0]>`."""
    groups = [list(map(moment, group)) for group in _groups(text)]
    if are_moments or any(len(group) != 2 for group in groups):
        return [Span(time=time) for group in groups for time in group]
    return [Span(*group) for group in groups]


def values(name: str, text: str) -> list[Dated]:
    """Read a property that changes, such as `<[2001.0, 2005.0, 40]>` or `<[2001.0, 40]; [2002.0, 45]>`."""
    found = []
    for group in filter(None, _groups(text)):
        times = list(map(moment, group[:-1]))
        span = Span(*times) if len(times) == 2 else Span(time=" and ".join(times))
        found.append(Dated(name, group[-1], span))
    return found


def _groups(text: str) -> list[list[str]]:
    return [items(group) for group in re.split(r"(?<=[])]);", text.strip().removeprefix("<").removesuffix(">"))]

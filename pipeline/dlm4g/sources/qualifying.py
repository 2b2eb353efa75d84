"""The columns beside a triple may qualify it: they deny it, or give its unit, its time or a share."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_triple
from dlm4g.sources.choice import QUALIFIERS
from dlm4g.sources.columns import plain
from dlm4g.sources.facts import Fact

NAMES = {
    "negated": "negated isnegated negation neg not isfalse",
    "affirmed": "affirmed asserted istrue truth truthvalue holds",
    "unit": "unitlabel unitname unit units uom unitofmeasure currency",
    "start": "startdate starttime startyear validfrom datefrom fromdate fromyear begindate since start begin from",
    "end": "enddate endtime endyear validto validuntil dateto todate toyear until end to",
    "time": "asof asofdate pointintime date year time",
    "share": "percent percentage pct sharepercent sharepct ownershippercent ownershippct share stake",
}
TIMES = ("start", "end", "time")
YES = frozenset(("true", "yes", "y", "t", "1", "+1", "1.0", "x"))
NO = frozenset(("false", "no", "n", "f", "0", "-1", "0.0", "-1.0"))
AFFIRMING = frozenset(("affirmed", "asserted", "positive", "pos", "present", "+"))
DENYING = frozenset(("not", "neg", "negated", "negative", "absent", "denied", "refuted", "disproven", "disproved"))
DOUBTING = frozenset(("deprecated", "retracted", "rejected", "disputed", "hypothetical", "former", "incorrect"))
OPEN_ENDED = re.compile(r"present|now|current|ongoing|today|null|none|n/?a|-|9999.*", re.IGNORECASE)

_DATE = re.compile(r"(?:.*\D)?(?:1\d|20)\d\d(?:\D.*)?|(?:19|20)\d\d[01]\d[0-3]\d|\d\d?[-/.]\d\d?[-/.]\d\d")
_COUNTED = re.compile(r"(?!9999)(?:\d{5}|\d{9,10}|\d{12,13})(?:\.\d+)?")
_NO_REVERSES = re.compile(r"valid|tru(?:e|th)|correct|current|active|verif|confirm|polarity|assert|^(?:sign|label|)$")
_YES_REVERSES = re.compile(r"negat|false|deprecat|retract|delet|reject|refut|disput|former|hypothet|speculat|uncertain")
_NEG_PREFIX = re.compile(r"NEG_(?!REG|CORR)|neg_(?=\w+_(?:than|as)$)")  # SemMedDB's; NEG_REGULATES denies nothing


def are_dates(cells: Sequence[Any]) -> bool:
    """Say whether every filled cell is a date, a year, or a word such as "present"."""
    return all(_DATE.fullmatch(cell[:50]) or OPEN_ENDED.fullmatch(cell) for cell in map(_text, cells) if cell)


def qualifier_roles(header: Sequence[str], sample: Sequence[Sequence[Any]], taken: Collection[int]) -> dict[str, int]:
    """Find the qualifiers among the columns that are not `taken`. `sample` holds the first cells of each column.

    A bare name such as `start` may also be an offset in a text, so it counts only over dates.
    """
    free = {plain(name): number for number, name in enumerate(header) if number not in taken}
    found: dict[str, int] = {}
    for role, names in NAMES.items():
        for name in filter(free.__contains__, names.split()):
            if (
                role not in TIMES
                or re.search(".date|.year|valid|since|until|asof", name)
                or are_dates(sample[free[name]])
            ):
                found.setdefault(role, free[name])
    if "share" not in found and "%" in header:
        found["share"] = header.index("%")
    return found


def is_percentage(name: str) -> bool:
    """Say whether a column's name shows that its numbers are percentages."""
    return bool(re.search("%|percent|pct", name, re.IGNORECASE))


def may_reverse(name: str, cell: Any) -> bool:
    """Say whether a cell, in a column that has no role, may mean that its row's fact does not hold."""
    value, key = _text(cell).lower(), plain(name)
    if value in NO:
        return bool(_NO_REVERSES.search(key)) and not _YES_REVERSES.search(key) and (bool(key) or value != "0")
    if value in YES:
        return bool(_YES_REVERSES.search(key))
    return value in DENYING or value in DOUBTING or value.startswith("not|")


def fact(fields: Mapping[str, Any], percentage: bool = False) -> Fact:
    """Make a fact of a row's cells by role. With `percentage`, a share that is a bare number gets its sign."""
    head, relation, tail = checked_triple([fields["head"], fields["relation"], fields["tail"]])
    prefix = _NEG_PREFIX.match(relation)
    if not prefix and fields.keys().isdisjoint(QUALIFIERS):
        return Fact(head, relation, tail)
    unit, start, end, time, share = (_qualifier(fields, role) for role in ("unit", *TIMES, "share"))
    return Fact(
        head,
        relation[prefix.end() :] if prefix else relation,
        tail,
        negated=_denies(fields, "negated", YES, NO) | _denies(fields, "affirmed", NO, YES) | bool(prefix),
        unit="" if tail.endswith(f" {unit}") else unit,
        start=start,
        end=end,
        time=time,
        share=f"{share}%" if percentage and share[-1:].isdigit() else share,
    )


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _qualifier(fields: Mapping[str, Any], role: str) -> str:
    if isinstance(cell := fields.get(role), list | dict):
        raise Dlm4gError(f"a fact's {role} must be text or a number; found {str(cell)[:80]}")
    if role in TIMES and _COUNTED.fullmatch(_text(cell)):
        advice = "write it as YYYY-MM-DD, or pass over its column with --columns skip=COLUMN"
        raise Dlm4gError(f"a fact's {role} is a count of days or seconds, not a date; found {cell}: {advice}")
    return "" if role in TIMES and OPEN_ENDED.fullmatch(_text(cell)) else _text(cell)


def _denies(fields: Mapping[str, Any], role: str, denying: frozenset[str], affirming: frozenset[str]) -> bool:
    value = _text(fields.get(role)).lower()
    if value in denying or value in DENYING:
        return True
    if not value or value in affirming or value in AFFIRMING:
        return False
    raise Dlm4gError(f"the {role} column must hold true or false; found {value[:80]}")

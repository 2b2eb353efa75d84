"""The columns beside a triple may qualify it: they deny it, give its unit, its time or a share, or remark on it."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_LABEL, checked_triple
from dlm4g.sources.choice import QUALIFIERS
from dlm4g.sources.columns import HEADS, SOURCES, TAILS, TARGETS, is_one_of, plain
from dlm4g.sources.facts import LONGEST_REMARK, Fact, remark
from dlm4g.sources.labels.names import relation_name
from dlm4g.sources.networks.neo4j import Column

NAMES = {
    "negated": "negated isnegated negation neg not isfalse",
    "affirmed": "affirmed asserted istrue truth truthvalue holds",
    "unit": "unitlabel unitname unit units uom unitofmeasure currency",
    "start": "startdate starttime startyear validfrom datefrom fromdate fromyear begindate since start begin from",
    "end": "enddate endtime endyear validto validuntil dateto todate toyear until end to",
    "time": "asof asofdate pointintime date year time",
    "share": "percent percentage pct sharepercent sharepct ownershippercent ownershippct share stake",
}
REMARK = "remark on "  # followed by a column's name, this is the role of a column that is said as it stands
LINK = "is linked to"
TIMES = ("start", "end", "time")
YES = frozenset(("true", "yes", "y", "t", "1", "+1", "1.0", "x"))
NO = frozenset(("false", "no", "n", "f", "0", "-1", "0.0", "-1.0"))
AFFIRMING = frozenset(("affirmed", "asserted", "positive", "pos", "present", "+"))
DENYING = frozenset(("not", "neg", "negated", "negative", "absent", "denied", "refuted", "disproven", "disproved"))
DOUBTING = frozenset(
    ("deprecated", "retracted", "rejected", "disputed", "hypothetical", "former", "incorrect", "cancelled", "canceled")
) | {"planned", "proposed", "withdrawn", "alleged", "rumoured", "rumored", "unconfirmed", "expired", "revoked"}
HOLDERS = ("properties", "attributes", "metadata", "data")  # keys under which an object may keep its properties
DIRECTIONS = ("directed", "undirected", "mutual", "mixed")  # what Gephi's `Type` holds
OPEN_ENDED = re.compile(r"present|now|current|ongoing|today|null|none|n/?a|-|9999.*", re.IGNORECASE)

_DATE = re.compile(r"(?:.*\D)?(?:1\d|20)\d\d(?:\D.*)?|(?:19|20)\d\d[01]\d[0-3]\d|\d\d?[-/.]\d\d?[-/.]\d\d")
_ONE, _FLOAT_YEAR = re.compile(r"1(?:[.,]0+)?(?:[eE]\+?0+)?"), re.compile(r"\d{4}\.0")
_COUNTED = re.compile(r"(?!9999)(?:\d{5}|\d{9,10}|\d{12,13})(?:\.\d+)?")
_NO_REVERSES = re.compile(
    r"valid|tru(?:e|th)|correct|current|active|verif|confirm|polarity|assert|^(?:sign|label|status|)$"
)
_YES_REVERSES = re.compile(r"negat|false|deprecat|retract|delet|reject|refut|disput|former|hypothet|speculat|uncertain")
_NEG_PREFIX = re.compile(r"NEG_(?!REG|CORR)|neg_(?=\w+_(?:than|as)$)")  # SemMedDB's; NEG_REGULATES denies nothing
# A column with such a name says where a fact came from, or is about one of its ends.
_BOOKKEEPING = re.compile(
    r"\b(?:u?u?ids?|idx|index|pmids?|doi|ur[il]s?|cui|offsets?|span|pos|sources?|provenance|evidence|references?"
    r"|citations?|publications?|sent|sentences?|doc|document|file|dataset|annotator|extractor|created|updated|modified"
    r"|unnamed)\b|^(?:head|tail|subj(?:ect)?|obj(?:ect)?|target|src|dst|entity ?[12]|node ?[12]|[xyhtso])\b"
    r"|^(?:relation|predicate|text|row|line|key|link)(?: label| name)?$"
)
# A relation that matches this holds from either end.
_SYMMETRIC = re.compile(
    r"(?:is |are |was )?(?:(?:married|related|connected|linked|similar|adjacent|next|close|equal|equivalent|engaged) to"
    r"|(?:interact|collaborat|cooperat|compet|trad|overlap|coauthor|co.?occur|correlat|associat|partner|twinn|alli)"
    r"(?:e?[sd]?) with|(?:works?|worked|friends?) with|same as|borders|near|knows|married|met"
    r"|(?:spouse|friend|sibling|cousin|partner|colleague|neighbou?r|co.?author|co.?worker|classmate|teammate|ally|rival)"
    r"(?: of)?)"
)


def are_dates(cells: Sequence[Any]) -> bool:
    """Say whether every filled cell is a date, a year, or a word such as "present"."""
    return all(_DATE.fullmatch(cell[:50]) or OPEN_ENDED.fullmatch(cell) for cell in map(_text, cells) if cell)


def qualifier_roles(header: Sequence[str], sample: Sequence[Sequence[Any]], taken: Collection[int]) -> dict[str, int]:
    """Find the qualifiers among the columns that are not `taken`. `sample` holds the first cells of each column.

    A column with no known role may still cancel or narrow its fact, so it is a remark unless it is bookkeeping.
    """
    found = known_roles(header, sample, taken)
    parts = [header[number] for number in taken]
    for number, name in enumerate(header):
        is_free = number not in taken and number not in found.values()
        if is_free and _is_remark(name, sample[number]) and not _may_be_part(name, parts):
            found.setdefault(REMARK + Column.of(name).name, number)
    return found


def known_roles(header: Sequence[str], sample: Sequence[Sequence[Any]], taken: Collection[int]) -> dict[str, int]:
    """Find the columns that deny a fact, or give its unit, its time, a share or whether it has a direction.

    A bare name such as `start` may also be an offset in a text, so it counts only over dates.
    """
    free = {plain(Column.of(name).name): number for number, name in enumerate(header) if number not in taken}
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
    if "type" in free and are_directions(sample[free["type"]]):
        found["direction"] = free["type"]
    elif "directed" in free and {_text(cell).lower() for cell in sample[free["directed"]]} <= YES | NO:
        found["direction"] = free["directed"]
    return found


def are_directions(cells: Sequence[object]) -> bool:
    """Say whether a column is Gephi's `Type`. One mistyped cell must not make it the relation."""
    return 2 * sum(str(cell).lower() in DIRECTIONS for cell in cells) >= max(1, len(cells))


def is_bookkeeping(name: str) -> bool:
    """Say whether a column's name shows that it does not bear on whether its row's fact holds."""
    words = relation_name(name).lower()
    return not plain(Column.of(name).name) or (
        bool(_BOOKKEEPING.search(words)) and not re.search("qualif|status|negat", words)
    )


def is_default_weight(name: str, cells: Sequence[Any]) -> bool:
    """Say whether a column holds only the weight that a program gives to every edge that has none."""
    return plain(name) == "weight" and all(_ONE.fullmatch(_text(cell)) for cell in cells)


def _is_remark(name: str, cells: Sequence[Any]) -> bool:
    """Say whether a column is said as it stands. One that answers yes or no to whether the fact holds is not."""
    if is_bookkeeping(name) or (cells and is_default_weight(name, cells)):
        return False
    texts = {spelled(cell).lower() for cell in cells}
    if plain(name) in ("start", "begin", "end") and all(map(str.isdecimal, texts)):  # offsets in a text
        return False
    if texts <= YES | NO | AFFIRMING | DENYING | {""} and any(may_reverse(name, text) for text in texts):
        return False
    return all(len(text) <= LONGEST_REMARK and not text.startswith("not|") for text in texts)


def _may_be_part(name: str, parts: Sequence[str]) -> bool:
    """Say whether a column belongs to a triple, or may show that `parts`, the names of its columns, are none."""

    def has(names: str) -> bool:
        return any(is_one_of(part, names) for part in parts)

    if has(plain(name)):  # beside `itemLabel`, `item` holds the id
        return True
    if has(HEADS) and has(TAILS):
        return False
    is_vague = has("type label") and (has("entity item") or has(SOURCES) != has(TARGETS))
    return is_vague or is_one_of(name, f"entity value title {SOURCES} {TARGETS}") or plain(name).endswith("name")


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
    remarked = ((role.removeprefix(REMARK), cell) for role, cell in fields.items() if role.startswith(REMARK))
    remarks = [said for name, cell in remarked for said in _remarks(name, cell)]
    if not (prefix or remarks or "direction" in fields) and fields.keys().isdisjoint(QUALIFIERS):
        return Fact(head, relation, tail)
    unit, start, end, time, share = (_qualifier(fields, role) for role in ("unit", *TIMES, "share"))
    if unit and not any(map(str.isdigit, tail)):
        remarks, unit = [*remarks, remark("unit", unit)], ""
    relation = relation[prefix.end() :] if prefix else relation
    if _text(fields.get("direction")).lower() in NO | {"undirected"} and not is_symmetric(relation):
        remarks, relation = [remark("relation", relation_name(relation)), *remarks], LINK
    if len(", ".join(remarks)) > MAX_LABEL:
        advice = "pass over a column with --columns skip=COLUMN"
        raise Dlm4gError(f"what qualifies the fact has more than {MAX_LABEL:,} characters; {advice}")
    return Fact(
        head,
        relation,
        tail,
        negated=_denies(fields, "negated", YES, NO) | _denies(fields, "affirmed", NO, YES) | bool(prefix),
        unit="" if tail.endswith(f" {unit}") else unit,
        start=start,
        end=end,
        time=time,
        share=f"{share}%" if percentage and share[-1:].isdigit() else share,
        remarks=tuple(remarks),
    )


def _remarks(name: str, cell: Any) -> list[str]:
    """Return a cell as a remark, or an object as one for each of its keys."""
    if isinstance(cell, dict):
        prefix = "" if name in HOLDERS else f"{name} "
        return [said for key, item in cell.items() for said in _remarks(f"{prefix}{key}", item)]
    return [remark(name, text)] if (text := spelled(cell)) else []


def is_symmetric(relation: str) -> bool:
    """Say whether a relation is known to hold from either end, as "married to" does."""
    return bool(_SYMMETRIC.fullmatch(relation_name(relation).lower()))


def spelled(cell: Any) -> str:
    """Return a cell as one text, even if it is a list or an object."""
    if isinstance(cell, list):
        return " and ".join(filter(None, map(spelled, cell)))
    if isinstance(cell, dict):
        return " and ".join(f"{key} {text}" for key, item in cell.items() if (text := spelled(item)))
    return str(cell).lower() if isinstance(cell, bool) else _text(cell)


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _qualifier(fields: Mapping[str, Any], role: str) -> str:
    if isinstance(cell := fields.get(role), list | dict):
        raise Dlm4gError(f"a fact's {role} must be text or a number; found {str(cell)[:80]}")
    if role in TIMES and _COUNTED.fullmatch(_text(cell)):
        advice = "write it as YYYY-MM-DD, or pass over its column with --columns skip=COLUMN"
        raise Dlm4gError(f"a fact's {role} is a count of days or seconds, not a date; found {cell}: {advice}")
    if role in TIMES and _FLOAT_YEAR.fullmatch(_text(cell)):  # a gap in the column made pandas write floats
        return _text(cell)[:4]
    return "" if role in TIMES and OPEN_ENDED.fullmatch(_text(cell)) else _text(cell)


def _denies(fields: Mapping[str, Any], role: str, denying: frozenset[str], affirming: frozenset[str]) -> bool:
    value = _text(fields.get(role)).lower()
    if value in denying or value in DENYING:
        return True
    if not value or value in affirming or value in AFFIRMING:
        return False
    raise Dlm4gError(f"the {role} column must hold true or false; found {value[:80]}")

"""A figure holds for a year or another period, which a header, a sheet's name or a column of the table may give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dlm4g.sources.columns import plain
from dlm4g.sources.labels import names, qualifiers
from dlm4g.sources.tables import nouns
from dlm4g.sources.tables.table import Layout, TableRow, cell_at, is_value

SUBJECTS_FOLLOWED = 2_000  # whose rows are compared, to tell whether a subject has a row for each period

_YEAR = r"(?:FY ?)?(?:1[89]|20)\d\d(?:[-–/](?:\d\d){1,2})?"
_MONTH = (
    "Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    "|Nov(?:ember)?|Dec(?:ember)?"
)
_PERIOD = re.compile(rf"(?:(?:[QH][1-4]|{_MONTH})[ -])?{_YEAR}(?:[ -]?[QH][1-4])?", re.IGNORECASE)
_TITLED = re.compile(rf"(?:[^\W\d]+[ _-]+)??({_PERIOD.pattern})(?:[ _-]+[^\W\d]+)?|({_MONTH}|Q[1-4])", re.IGNORECASE)
_WHOLE = ("year", "yr", "fiscalyear", "financialyear", "fy", "reportyear", "season", "period", "date", "timeperiod")
_PARTS = ("quarter", "month", "week")


def is_period(text: str) -> bool:
    """Say whether a text is a year, or a span or a part of one such as `2022-23` and `Q1 2024`."""
    return bool(_PERIOD.fullmatch(text))


def of_title(title: str) -> str:
    """Return the period that a sheet is named for, as `2023` and `Sales 2023` are, or the empty string."""
    found = _TITLED.fullmatch(title.strip())
    return found[1] or found[2] if found else ""


def dated(relation: str, period: str) -> str:
    """Put a period, or a day, into a relation as its note."""
    if any(period.count(gap) == 2 for gap in "-/.") or "'" in period:
        return qualifiers.noted(relation, f"on {names.name(period)}")
    return qualifiers.noted(relation, f"in {period}")


def may_change(label: str) -> bool:
    """Say whether a column may hold something else in another year, as a date of birth and an id do not."""
    found = nouns.label(label)
    return not found.keys and found.sort != "time" and not qualifiers.split(label)[1]


def time_columns(layout: Layout) -> list[int]:
    """List the columns that may give each row's period: a year or a date, with a quarter or a month before it."""
    by_key = {plain(relation): number for number, relation in layout.relations.items()}
    parts, whole = ([by_key[key] for key in keys if key in by_key][:1] for keys in (_PARTS, _WHOLE))
    return whole if whole and plain(layout.header[whole[0]]) == "date" else parts + whole


def is_outline(layout: Layout, below: Sequence[TableRow]) -> bool:
    """Say whether a subject is named once, in the first column, above its rows for other periods."""
    if layout.roles != {"head": 0} or not (times := time_columns(layout)) or not below:
        return False
    nameless = [row for row in below if not cell_at(row.cells, 0)]
    are_dated = all(cell_at(row.cells, times[-1]) for row in nameless)
    return bool(cell_at(below[0].cells, 0)) and are_dated and 5 * len(nameless) >= 2 * len(below)


def named_again(body: Iterable[TableRow]) -> Iterator[TableRow]:
    """Give each row of a table that `is_outline` the last name above it."""
    name = ""
    for place, cells in body:
        name = cell_at(cells, 0) or name
        yield TableRow(place, [name, *cells[1:]])


class Panel(NamedTuple):
    """In a panel each subject has a row for each period. `times` give the period, and `dated` hold for it alone."""

    times: Sequence[int] = ()
    dated: frozenset[int] = frozenset()

    def period(self, cells: Sequence[Any], header: Sequence[str]) -> str:
        """Return a row's period, such as `2019` or `month 3 2019`, or the empty string if a part is missing."""
        parts = [str(cell_at(cells, number)).removesuffix(".0") for number in self.times]
        if not parts or not all(parts) or parts[-1] in ("NA", "NaN", "N/A"):
            return ""
        if parts[0].isdecimal() and len(parts[0]) < 3:
            parts[0] = f"{header[self.times[0]].lower()} {parts[0]}" + (" of" if parts[1:] else "")
        return " ".join(parts)


def panel(body: Iterable[TableRow], layout: Layout) -> Panel:
    """Tell from all the rows whether many subjects recur in another period, and which columns then depend on it."""
    times = time_columns(layout)
    naming = [layout.roles[role] for role in ("head", "surname") if role in layout.roles]
    first_rows: dict[str, Sequence[Any]] = {}
    recurring, changing = set[str](), set[int]()
    towns = {n for n, relation in layout.relations.items() if nouns.label(relation).stem in (("city",), ("town",))}
    namesakes = set[str]()  # in another town, a name is likelier another thing's
    for _, cells in body:
        if not (subject := "".join(str(cell_at(cells, number)) for number in naming)):
            continue
        if subject not in first_rows:
            if len(first_rows) < SUBJECTS_FOLLOWED:
                first_rows[subject] = cells
            continue
        differing = {n for n in layout.relations if cell_at(cells, n) != cell_at(first_rows[subject], n)}
        if not differing.isdisjoint(times):
            recurring.add(subject)
            changing |= differing
            if differing & towns:
                namesakes.add(subject)
    if not recurring or 4 * len(recurring) < len(first_rows) or 2 * len(namesakes) > len(recurring):
        return Panel()
    figures = {n for n in layout.relations if any(is_value(cell_at(cells, n)) for cells in first_rows.values())}
    figures = {number for number in figures if may_change(layout.relations[number])}
    return Panel(times, frozenset((changing | figures) - set(times)))

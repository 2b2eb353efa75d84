"""The rows of a log or of a set of observations are no named things, though a category or a place may look like one."""

import re
from collections.abc import Sequence
from itertools import groupby

from dlm4g.sources.qualifying import are_dates
from dlm4g.sources.tables.nouns import Label
from dlm4g.sources.tables.table import Sample

_OF_A_THING = frozenset(("birthday", "born", "created", "died", "dob", "founded"))  # these date a thing, not a figure
_DAY_OR_HOUR = re.compile(r"(?:\d{4}|\d\d?)([-/.])(?:\d\d?|[A-Za-z]{3})\1\d\d|\d\d?:\d\d")


def is_period(label: Label) -> bool:
    """Say whether a label may give the time for which a row's figures hold."""
    return label.sort == "time" and _OF_A_THING.isdisjoint(label.stem)


def are_moments(cells: Sequence[object]) -> bool:
    """Say whether every cell is a day or a time of day."""
    return all(_DAY_OR_HOUR.match(str(cell)[:50]) for cell in cells)


def is_series(label: Label, cells: Sequence[object], rows: int) -> bool:
    """Say whether a column gives each row a date of its own. A `time` of 306 is a duration."""
    return is_period(label) and len(set(map(str, cells))) == rows and are_dates(cells)


def is_panel(sample: Sample, subject: int, times: Sequence[int], worded: Sequence[int]) -> bool:
    """Say whether each subject has one row of figures for each period.

    The subjects of a panel stand together or share their periods. The categories of a log do neither, and the words
    beside them change from row to row.
    """
    names = list(map(str, sample[subject]))
    full = [n for n in range(len(sample)) if len(sample[n]) == len(names)]
    periods = list(zip(*(map(str, sample[n]) for n in times if n in full), strict=True))
    if not periods or len(set(zip(names, periods, strict=True))) < 0.95 * len(names):
        return False
    count = len(set(names))
    stand_together = len(list(groupby(names))) == count
    if not stand_together and 3 * len(set(periods)) > 2 * len(periods):
        return False
    changing = [n for n in worded if n in full and len(set(zip(names, map(str, sample[n]), strict=True))) > count]
    return 4 * len(changing) <= len(sample)

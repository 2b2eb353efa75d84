"""A data frame's periods, durations and intervals become labels. No package is needed for it."""

import math
import re
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell
from dlm4g.sources.cells import label

NANOSECONDS = {"h": 3600 * 10**9, "min": 60 * 10**9, "s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}

_EPOCH = datetime(1970, 1, 1)
_FREQUENCY = re.compile(r"\d*(?P<unit>[A-Za-z]+)(?:-(?P<end>[A-Z]{3}))?")
_EARLIER_NAMES = {"A": "Y", "H": "h", "T": "min", "S": "s", "L": "ms", "U": "us", "N": "ns"}  # before pandas 2.2
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")


def period(ordinal: int, frequency: str) -> Cell:
    """Write one of pandas' periods, which it stores as the number of them since 1970."""
    found = _FREQUENCY.fullmatch(frequency)
    unit, end = (_EARLIER_NAMES.get(found["unit"], found["unit"]), found["end"]) if found else ("", "")
    if unit == "Y":
        return Cell.of(f"{1970 + ordinal:04}", "date")
    if unit == "Q":
        return Cell.of(f"Q{ordinal % 4 + 1} {1970 + ordinal // 4}", "text")
    if unit == "M":
        return Cell.of(f"{1970 + ordinal // 12:04}-{ordinal % 12 + 1:02}", "date")
    if unit == "W" and end in _WEEKDAYS:
        last = 7 * ordinal - 4 + _WEEKDAYS.index(end)
        return Cell(f"{_day(last - 6)} to {_day(last)}")
    if unit == "B":
        weeks, weekday = divmod(ordinal + 3, 5)  # 1970 began on a Thursday
        return label(_day(7 * weeks + weekday - 3))
    if unit == "D":
        return label(_day(ordinal))
    if unit in NANOSECONDS:
        return label(_EPOCH + timedelta(microseconds=ordinal * NANOSECONDS[unit] // 1000))
    raise Dlm4gError(f"a period has an unknown frequency; it is {frequency[:40]}; store the column as dates or text")


def _day(number: int) -> date:
    return _EPOCH.date() + timedelta(number)


def duration(nanoseconds: int, months: int = 0) -> Cell:
    """Write a length of time in ISO form, such as `P2DT1H30M`."""
    minutes, rest = divmod(abs(nanoseconds), NANOSECONDS["min"])
    days, minutes = divmod(minutes, 24 * 60)
    dated: dict[str, int | Decimal] = {"Y": abs(months) // 12, "M": abs(months) % 12, "D": days}
    timed: dict[str, int | Decimal] = {"H": minutes // 60, "M": minutes % 60, "S": Decimal(rest).scaleb(-9).normalize()}
    calendar, clock = ("".join(f"{Decimal(n):f}{unit}" for unit, n in part.items() if n) for part in (dated, timed))
    sign = "-" if nanoseconds < 0 or months < 0 else ""
    return Cell(f"{sign}P{calendar}T{clock or '0S'}" if clock or not calendar else f"{sign}P{calendar}")


def interval(left: Any, right: Any, closed: str) -> Cell:
    """Write a range in words that say which of its ends belong to it."""
    has_left, has_right = closed in ("left", "both"), closed in ("right", "both")
    over, under = ("after", "before") if isinstance(left, date) else ("over", "under")
    if left == -math.inf and right != math.inf:
        return Cell(f"{'up to' if has_right else under} {label(right)}")
    if right == math.inf and left != -math.inf:
        return Cell(f"{'at least' if has_left else over} {label(left)}")
    start = label(left) if has_left else f"{over} {label(left)}"
    return Cell(f"{start} to {label(right)}" if has_right else f"{start} to {under} {label(right)}")

"""Dates are written no more exactly than they are known, and years BC in words."""

import re
from contextlib import suppress
from datetime import datetime

from dlm4g.sources.cells import label
from dlm4g.sources.labels.values import MONTHS

# Wikibase's numbers for how exactly a date is known.
MILLENNIUM, CENTURY, DECADE, YEAR, MONTH, DAY = range(6, 12)

_ZONE = r"(?:Z|[-+]\d\d:\d\d|(?<=:\d\d)[-+]\d{4})?"  # web pages write a time's offset without a colon
_DATE = re.compile(rf"([-+]?\d{{1,16}})(?:-(0\d|1[012])(?:-([0-3]\d)(T[\d:.]+)?)?)?{_ZONE}")
_FILLED = re.compile(r"([-+]?\d{4,16}-\d\d)-01T00:00:00Z")
_YEARLESS = re.compile(rf"--(0[1-9]|1[012])(?:-([0-3]\d)|--)?{_ZONE}")


def date(text: str, precision: int = DAY, has_year_zero: bool = False) -> str:
    """Write an ISO date as a label, or return any other text as it is.

    With `has_year_zero`, as in XML Schema 1.1, the year -0043 is 44 BC. Without, it is 43 BC.
    """
    if yearless := _YEARLESS.fullmatch(text):
        return f"{int(yearless[2] or 0) or ''} {MONTHS[int(yearless[1]) - 1]}".strip()
    if not (found := _DATE.fullmatch(text)):
        return text
    year, month, day = (int(part or 0) for part in found.groups()[:3])
    year -= year == 0 or (year < 0 and has_year_zero and precision >= YEAR)
    if precision < YEAR:
        return _age(year, precision)
    written = f"{-year} BC" if year < 0 else f"{year} AD" if year < 1000 else str(year)
    if precision == YEAR or not month:
        return written
    if precision == MONTH or not day:
        return f"{MONTHS[month - 1]} {written}"
    if year < 0:
        return f"{day} {MONTHS[month - 1]} {written}"
    if found[4]:
        with suppress(ValueError):
            return str(label(datetime.fromisoformat(text.removeprefix("+"))))
        return text
    return f"{year:04}-{month:02}-{day:02}"


def without_filling(text: str) -> str:
    """Cut a first day and a first month off a time of Wikidata's, which fills with them what is not known."""
    found = _FILLED.fullmatch(text)
    return found[1].removesuffix("-01") if found else text


def _age(year: int, precision: int) -> str:
    era, year = " BC" if year < 0 else "", abs(year)
    if precision == DECADE:
        return f"the {year // 10 * 10}s{era}"
    if precision < MILLENNIUM:
        return f"c. {year:,}{era}"
    length, name = (100, "century") if precision == CENTURY else (1000, "millennium")
    number = (year - 1) // length + 1
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"the {number}{ending} {name}{era}"

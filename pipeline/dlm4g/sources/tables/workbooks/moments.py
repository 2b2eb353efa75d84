"""A spreadsheet stores a date or a time as a number of days. Just the parts that its format shows are read."""

from datetime import datetime, timedelta
from decimal import Decimal

from dlm4g.graph import Cell
from dlm4g.sources.cells import label
from dlm4g.sources.tables.workbooks.codes import Section
from dlm4g.sources.tables.workbooks.numbers import rounded

_DAY = 86_400
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LEAP_DAY = 60  # Excel counts a 29 February 1900, which there was not


def moment(days: float, section: Section, epoch: datetime) -> Cell | None:
    """Return a date in a form that cannot be misread as `3/4/20` and `Mar-20` can, or None if there is no such date."""
    places = sum(token.kind == "digit" for token in section.tokens)
    seconds = rounded(Decimal(days) * _DAY, places if section.has_time else 3)
    if not section.has_date:
        return Cell(("-" if seconds < 0 else "") + _clock(seconds.copy_abs(), section))
    if epoch.year < 1900 and 0 <= days < 1:  # day 0 is how an empty cell shows through a formula
        return Cell(_time_of_day(seconds, section)) if days and section.has_time else None
    if epoch.year < 1900 and 0 < days < _LEAP_DAY:
        seconds += _DAY
    try:
        return _date(epoch + timedelta(seconds=int(seconds)), section)
    except OverflowError:
        return None


def _date(when: datetime, section: Section) -> Cell:
    parts = section.kinds & {"year", "month", "day"}
    if "second" not in section.kinds:
        when = when.replace(second=0)
    if len(parts) == 3:
        return Cell.of(label(when if section.has_time else when.date()), "date")
    if parts == {"year", "month"}:
        return Cell.of(when.isoformat()[:7], "date")
    if parts == {"year"} and not (section.marks.isascii() and section.marks.isalpha()):
        return Cell.of(str(when.year), "date")
    if parts == {"year"}:  # as in FY2024
        years = (str(when.year)[-max(2, len(text)) :] if kind == "year" else text for kind, text in section.tokens)
        return Cell.of("".join(years), "text")
    words = {
        "weekday": _WEEKDAYS.split()[when.weekday()],
        "day": str(when.day),
        "month": _MONTHS.split()[when.month - 1],
        "year": str(when.year),
        "hour": _time_of_day(Decimal(when.hour * 3600 + when.minute * 60 + when.second), section),
    }
    return Cell(" ".join(word for part, word in words.items() if part in section.kinds))


def _time_of_day(seconds: Decimal, section: Section) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{second:02}" if "second" in section.kinds else "")


def _clock(seconds: Decimal, section: Section) -> str:
    """Write a time of day or a duration as it is shown."""
    whole = int(seconds)
    elapsed = {"hour": whole // 3600, "minute": whole // 60, "second": whole}
    hour = elapsed["hour"] % 24
    parts = {"hour": (hour % 12 or 12) if "half" in section.kinds else hour, "minute": whole // 60 % 60}
    parts["second"] = whole % 60
    if section.elapsed:
        parts[section.elapsed] = elapsed[section.elapsed]
    decimals, pieces = iter(f"{seconds:f}".partition(".")[2]), []
    for kind, text in section.tokens:
        if kind in parts:
            pieces.append(str(parts[kind]).zfill(min(2, len(text))))
        elif kind == "half":
            pieces.append("AM" if hour < 12 else "PM")
        else:
            pieces.append(next(decimals) if kind == "digit" else text)
    return " ".join("".join(pieces).split())

"""Dates: what a cell shows of its column's order, and how a reader writes it. No century is ever supplied."""

import re
from calendar import monthrange
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from dlm4g.sources.labels.values import MONTHS

LOCALES = ("en-GB", "en-US")
ISO, COMPACT = "%Y-%m-%d", "%Y%m%d"
ORDERS = ("dmy", "mdy", "ymd")

_NUMBERS = {name.lower(): n for n, month in enumerate(MONTHS, 1) for name in (month, month[:3])} | {"sept": 9}
_CLOCK = (
    r"(?:(?:T|,? |,? at )(?P<clock>\d\d?:\d\d)(?P<seconds>:\d\d(?:\.\d+)?)?(?: ?(?P<half>[AaPp]\.?[Mm]\.?))?"
    r" ?(?P<zone>Z|(?:UTC|GMT)?[-+]\d\d(?::?\d\d)?|[A-Z]{3,4})?)?"
)
_NUMERIC = re.compile(rf"(?P<a>\d{{1,4}})(?P<gap>[-/.])(?P<b>\d\d?)(?P=gap)(?P<c>\d{{1,4}}){_CLOCK}", re.ASCII)
_WEEKDAY = r"(?:(?P<weekday>(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?),? )?"
_DAY, _MONTH, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<m>[A-Za-z]{3,9})\.?", r"(?P<y>\d{4})"
_SPELLED = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"{_WEEKDAY}{_DAY}\.?[-/ ]?(?:of )?{_MONTH},?[-/ ]?{_YEAR}{_CLOCK}",
        rf"{_DAY}-{_MONTH}-(?P<y>\d\d){_CLOCK}",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY}(?:, ?|[- ]){_YEAR}{_CLOCK}",
        rf"{_YEAR}[- ]{_MONTH}[- ]{_DAY}{_CLOCK}",
        rf"{_MONTH},?[- ]{_YEAR}",
        rf"{_YEAR}[- ]{_MONTH}",
        rf"{_YEAR}-(?P<m>\d\d)",
        rf"(?P<m>\d\d?)/{_YEAR}",
    )
]
_IN_NOTE = re.compile(rf"\b(?:\d\d? (?:{'|'.join(MONTHS)}) \d{{4}}\b(?! BC)|\d{{4}}-\d\d-\d\d(?![\w:-]))")
_COMPACT = re.compile(r"(?:1[89]|20)\d\d(?:0[1-9]|1[012])(?:0[1-9]|[12]\d|3[01])")
_DIRECTIVE = re.compile("%(.?)")
_WEEKDAYS = {day[:3]: day for day in ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]}


class Date(NamedTuple):
    """The year has two digits or four, as typed. A month or a day of 0 is not known."""

    year: str
    month: int
    day: int
    clock: str = ""
    weekday: str = ""

    @property
    def exists(self) -> bool:
        if self.month > 12 or self.year == "0000" or (self.day and not self.month):
            return False
        return self.day <= 28 or self.day <= monthrange(int(self.year or 0) or 2000, self.month)[1]

    @property
    def kind(self) -> str:
        return "date" if self.day else "period" if self.month else "year"

    def written(self, locale: str) -> str:
        """Write 4 March 2021, or March 4, 2021."""
        year = f"'{self.year}" if len(self.year) == 2 else self.year.lstrip("0")
        if not self.month:
            return year
        month = MONTHS[self.month - 1]
        if not self.day:
            return f"{month} {year}".strip()
        if locale == "en-US":
            said = ", ".join(filter(None, [self.weekday, f"{month} {self.day}", year]))
        else:
            said = " ".join(filter(None, [self.weekday, f"{self.day} {month}", year]))
        return f"{said} at {self.clock}" if self.clock else said


def _clock(found: re.Match[str]) -> str:
    """Write the time of day. Midnight is left out, because that is how most formats store a bare date."""
    if "clock" not in found.re.groupindex or not found["clock"]:
        return ""
    parts = found.groupdict()
    seconds, half, zone = parts["seconds"] or "", parts["half"] or "", parts["zone"] or ""
    if "." in seconds:
        seconds = seconds.rstrip("0").rstrip(".")
    clock = parts["clock"] + seconds.removesuffix(":00")
    if clock in ("00:00", "0:00") or (clock == "12:00" and half[:1] in ("a", "A")):
        return ""
    if zone in ("Z", "+00", "+0000", "+00:00"):
        zone = "UTC"
    elif zone.startswith(("+", "-")):
        zone = f"UTC{zone}"
    return " ".join(filter(None, [clock, half, zone]))


def _spelled(text: str) -> Date | None:
    """Read a date whose order is plain from the cell alone."""
    if not text.strip("0123456789,."):  # a number
        return None
    for pattern in _SPELLED:
        if found := pattern.fullmatch(text):
            parts = found.groupdict()
            month = int(parts["m"]) if parts["m"].isdigit() else _NUMBERS.get(parts["m"].lower(), 0)
            weekday = _WEEKDAYS.get((parts.get("weekday") or "")[:3], "")
            date = Date(parts["y"], month, int(parts.get("d") or 0), _clock(found), weekday)
            return date if month and date.exists else None
    return None


def _readings(found: re.Match[str]) -> dict[str, Date]:
    """Return the date that three numbers give in each order that they allow."""
    a, b, c, clock = found["a"], found["b"], found["c"], _clock(found)
    readings = {}
    if len(a) <= 2 and len(c) in (2, 4) and int(a) and int(b):
        readings = {"dmy": Date(c, int(b), int(a), clock), "mdy": Date(c, int(a), int(b), clock)}
    if (len(a) == 4 and len(c) <= 2) or (len(a) == len(b) == len(c) == 2 and int(c)):
        readings["ymd"] = Date(a, int(b), int(c), clock)
    return {order: date for order, date in readings.items() if date.exists}


def traits(text: str) -> list[str]:
    """List what a cell shows of a column of dates.

    A `date` is one under any label, and a `datelike` cell only under a label that says so: 2024.1.2, or 2011-12.
    """
    if len(text) == 8 and _COMPACT.fullmatch(text):
        return ["compact"]
    if not 6 <= len(text) <= 60 or text.isdigit():
        return []
    if not (found := _NUMERIC.fullmatch(text)):
        if not (date := _spelled(text)):
            return []
        numeric = not any(map(str.isalpha, text))
        season = text[4] == "-" and (int(date.year) + 1) % 100 == date.month
        return ["datelike" if numeric and (season or "/" in text or not "1000" <= date.year < "2200") else "date"]
    if not (readings := _readings(found)):
        return []
    year, gap = next(iter(readings.values())).year, found["gap"]
    if len(year) == 2:
        sure = gap == "/"
    else:
        sure = "1000" <= year < "2200" and (gap != "." or (len(found["b"]) == 2 and "dmy" in readings))
    shown = ["date" if sure else "datelike"]
    if len(year) == 2 or len(set(readings.values())) > 1:
        shown.append("unclear")
    if len(found["a"]) < 4:
        shown += ["ordered", f"gap {gap}", *readings, "two-digit year" if len(year) == 2 else "four-digit year"]
    return shown


def pattern(order: str, gap: str, two_digits: bool) -> str:
    """Write an order, such as `dmy`, as the pattern that `read` takes."""
    return gap.join("%Y" if part == "y" and not two_digits else f"%{part}" for part in order)


def fault(given: str) -> str:
    """Say what is wrong with a pattern, if anything is."""
    directives = _DIRECTIVE.findall(given)
    if unknown := [letter for letter in directives if not letter or letter not in "dmbBYyaAHIMSp%"]:
        return f"%{unknown[0]} is not one of %d %m %b %B %Y %y %a %A %H %I %M %S %p"
    if len(set(directives)) < len(directives):
        return "it has a part twice"
    has_month = not {"m", "b", "B"}.isdisjoint(directives)
    if not has_month and ("d" in directives or {"Y", "y"}.isdisjoint(directives)):
        return "it needs a month (%m, %b or %B), or a year alone"
    return ""


@lru_cache(maxsize=100)  # a cell is read, and at once read again to be styled
def read(text: str, given: str) -> Date | None:
    """Read a date in its column's pattern, with any separator, or in a form that allows one reading only."""
    if len(text) > 60:
        return None
    if not (found := _NUMERIC.fullmatch(text)):
        return _spelled(text) or (None if given == ISO else _by_pattern(text, given))
    readings = _readings(found)
    if given == ISO or len(found["a"]) == 4:
        if given.startswith("%Y") and given.find("%m") > given.find("%d") > 0:
            return _by_pattern(text, given)
        dates = set(readings.values())
        return dates.pop() if len(dates) == 1 and 4 in (len(found["a"]), len(found["c"])) else None
    return readings.get("".join(_DIRECTIVE.findall(given)[:3]).lower())


def settled(text: str, given: str) -> str:
    """Spell a date of three numbers so that it has one reading. Any other text is unchanged."""
    if len(text) > 60 or not (found := _NUMERIC.fullmatch(text)) or not (date := read(text, given)):
        return text
    if len(date.year) == 2:
        return date.written(LOCALES[0])
    return f"{date.year}-{date.month:02}-{date.day:02}{text[found.end('c') :]}"


def _by_pattern(text: str, given: str) -> Date | None:
    if given == COMPACT and len(text) != 8:
        return None
    has = set(_DIRECTIVE.findall(given))
    try:
        if has.isdisjoint("Yy"):
            moment = datetime.strptime(f"{text} 2000", f"{given} %Y")  # a leap year, which is not written
        else:
            moment = datetime.strptime(text, given)
    except ValueError:
        return None
    year = f"{moment.year:04}" if "Y" in has else f"{moment:%y}" if "y" in has else ""
    clock = f"{moment:%H:%M:%S}".removesuffix(":00")
    month, day = 0 if has.isdisjoint("mbB") else moment.month, moment.day if "d" in has else 0
    return Date(year, month, day, "" if clock == "00:00" else clock)


def in_note(note: str, locale: str) -> str:
    """Write the dates in a relation's note, such as "from 4 March 2009 to 2015", by the locale."""

    def written(found: re.Match[str]) -> str:
        date = read(found[0], ISO)
        return date.written(locale) if date else found[0]

    return _IN_NOTE.sub(written, note)

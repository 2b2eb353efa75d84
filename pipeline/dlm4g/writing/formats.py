"""Numbers and dates are written in a user's format. Each function returns None for a cell that does not fit it."""

import re
from calendar import weekday
from decimal import ROUND_HALF_UP, Decimal, localcontext

from dlm4g.phrases.styles import DIRECTIVE, ORDINAL
from dlm4g.sources.labels.values import MONTHS
from dlm4g.sources.values import dates, numbers

_AMOUNT = re.compile(r"(\D*?)([-−]?\d[\d,]*+(?:\.\d++)?(?:[eE][-+]?\d\d?)?)(\D*+[23]?)")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)(?:\.\d++)?)?(?: ?([AaPp])\.?[Mm]\.?)?( \S++)?")
_NOT_ZERO = re.compile("[1-9]")
_NOISE = Decimal("1e-12")  # a smaller number is what floating point has left of 0
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def number(text: str, decimal: str, format: str) -> str | None:
    """Format a number, and keep any currency or unit beside it. A half is rounded up, and nothing to 0."""
    written = numbers.written(text.lstrip("0") if text.isdigit() and text.strip("0") else text, decimal)
    if not written or not (found := _AMOUNT.fullmatch(written[1])):
        return None
    before, digits, after = found.groups()
    value = Decimal(digits.replace(",", "").replace("−", "-"))
    if format.endswith("%") and after:  # 40% is no fraction
        return None
    if format == ORDINAL or format.endswith("d"):
        if value != int(value) or (format == ORDINAL and (before or after or value < 0)):
            return None
        return _ordinal(int(value)) if format == ORDINAL else f"{before}{int(value):{format}}{after}"
    with localcontext(rounding=ROUND_HALF_UP):
        said = _significant(value, format) if format.endswith("g") else f"{value:{format}}"
        if not _NOT_ZERO.search(said) and abs(value) > _NOISE:
            said = f"{Decimal(f'{value:.2g}').normalize():{'%' if format.endswith('%') else 'f'}}"
    if not _NOT_ZERO.search(said):
        said = said.removeprefix("-")
    return f"{before}{said}{after}"


def _significant(value: Decimal, format: str) -> str:
    """Round to the significant digits of a format such as `,.5g`, with no trailing zero and no exponent."""
    signs, _, digits = format.removesuffix("g").partition(".")
    return f"{Decimal(f'{value:.{digits or 6}g}').normalize():{signs}f}"


def amount(written: str) -> Decimal | None:
    """Return the number in a written value, whatever stands beside it."""
    found = _AMOUNT.fullmatch(written)
    return Decimal(found[2].replace(",", "").replace("−", "-")) if found else None


def ordinal(written: str) -> str:
    """Say a whole number as 1st or 2nd. Any other value stays as it is."""
    return number(written, ".", ORDINAL) or written


def _ordinal(whole: int) -> str:
    ending = "th" if whole % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(whole % 10, "th")
    return f"{whole:,}{ending}"


def date(text: str, read: str, format: str, century: int, locale: str) -> tuple[str, str] | None:
    """Return the kind and the written form of a date, a year or a time of day. With no format, the locale's is used."""
    if _CLOCK.fullmatch(text):
        found: dates.Date | None = dates.Date("", 0, 0, text)
    elif year := re.fullmatch(r"'?(\d\d|\d{4})(?:\.0)?", text):
        found = dates.Date(year[1], 0, 0)
    else:
        found = dates.read(text, read)
    if not found:
        return None
    if century and len(found.year) == 2:
        found = found._replace(year=str(century + (int(found.year) - century) % 100))
    if not format:
        return (found.kind, found.written(locale)) if found.year and found.exists else None
    parts, letters = _parts(found), {letter for _, letter in DIRECTIVE.findall(format)}
    if not letters <= parts.keys():
        return None
    unpadded = "I" if letters.isdisjoint("bB") else "Id"  # 4 March, but 04/03

    def part(directive: re.Match[str]) -> str:
        said = parts[directive[2]]
        return said.removeprefix("0") if directive[1] or directive[2] in unpadded else said

    kind = "date" if "d" in letters else "period" if letters & set("mbB") else "year" if "Y" in letters else "clock"
    zone = parts["zone"] if letters & set("HI") else ""
    return kind, DIRECTIVE.sub(part, format) + zone


def _parts(found: dates.Date) -> dict[str, str]:
    """Return what each directive stands for, as far as the date holds it."""
    parts = {}
    if found.year:
        parts["y"] = found.year[-2:]
    if len(found.year) == 4:
        parts["Y"] = found.year.lstrip("0")
    if found.month:
        parts |= {"m": f"{found.month:02}", "B": MONTHS[found.month - 1], "b": MONTHS[found.month - 1][:3]}
    if found.day:
        parts["d"] = f"{found.day:02}"
    if found.day and "Y" in parts and found.exists:
        name = _WEEKDAYS[weekday(int(found.year), found.month, found.day)]
        parts |= {"A": name, "a": name[:3]}
    if clock := _CLOCK.fullmatch(found.clock):
        hour = int(clock[1]) % 12 + (12 if clock[4] in "Pp" else 0) if clock[4] else int(clock[1])
        parts |= {"H": f"{hour:02}", "I": f"{hour % 12 or 12:02}", "M": clock[2], "S": clock[3] or "00"}
        parts |= {"p": "am" if hour % 24 < 12 else "pm", "zone": clock[5] or ""}
    return parts

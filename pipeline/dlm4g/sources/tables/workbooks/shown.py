"""A spreadsheet's cell is read as the sheet shows it: 0.12 may be 12%, and 1234 the postal code 01234."""

import math
import re
from datetime import datetime
from enum import Enum
from unicodedata import category

from dlm4g.graph import Cell
from dlm4g.sources.tables.workbooks import numbers
from dlm4g.sources.tables.workbooks.codes import Format, Section, Token
from dlm4g.sources.tables.workbooks.moments import moment

_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|0020|005F)_", re.IGNORECASE)  # how XML holds a control character
_MASK = re.compile(r"[-–—*#•●·█■xX?_./@()\s]*")
_DASH = re.compile(r"[-–—]")
_PLAIN = re.compile(r"-?(?:0|[1-9][\d, ]*)(?:\.\d+)?")


class Unsaid(Enum):
    """Why a filled cell gives no value, in the words of a note."""

    MASKED = "that a format or a colour hides"
    ERROR = "with an error such as #N/A"


def shown(value: str | float, format: Format, epoch: datetime) -> Cell | Unsaid:
    """Return what a value reads as under a number format. `epoch` is the workbook's day 0."""
    if isinstance(value, str | bool):
        return _text(value, format)
    if isinstance(value, float) and not math.isfinite(value):
        return Unsaid.ERROR
    section = format.section(value)
    if value == 0 and _is_dash(section) and format.numbers[0].shows_value:
        section = format.numbers[0]
    if not section.shows_value:
        return Unsaid.MASKED if _masks_all(format) or _MASK.fullmatch(_words(section)) else Cell(_words(section))
    if section.has_date or section.has_time:
        return moment(value, section, epoch) or Unsaid.ERROR
    return _number(value, section, format.numbers[0])


def _text(value: str | bool, format: Format) -> Cell | Unsaid:
    """Return a text, or a yes or no, with the words that the format sets around it."""
    if _masks_all(format) if format.text is None else not format.text.shows_value:
        return Unsaid.MASKED
    if isinstance(value, bool):
        return Cell.of(str(value).lower(), "boolean")
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value).replace("\r\n", "\n").replace("\r", "\n")
    if format.text and format.text.marks:
        text = "".join(text if kind in ("text", "general") else words for kind, words in format.text.tokens)
    return Cell(text)


def _words(section: Section) -> str:
    return " ".join("".join(text for _, text in section.tokens).split())


def _is_dash(section: Section) -> bool:
    """Say whether a section shows a dash and no digit, as accounts do for zero."""
    return bool(_DASH.search(_words(section))) and Token("digit", "0") not in section.tokens


def _masks_all(format: Format) -> bool:
    """Say whether every number looks the same, as under `"withheld"` and not under `"yes";;"no"`."""
    first = format.numbers[0]
    return not first.shows_value and all(section.tokens == first.tokens for section in format.numbers)


def _number(value: float, section: Section, first: Section) -> Cell:
    """A negative number gets a minus for its colour or its brackets, but not for words of its own, as in `33°S`."""
    text = " ".join(numbers.written(abs(numbers.decimal(value)), section).split())
    if value < 0 and not _words_its_sign(section, first):
        text = _unsigned(text) if section is not first or section.condition else text
        text = f"-{text}" if re.search("[1-9]", text) else text
    if numbers.is_code(section):
        return Cell.of(text, "text")
    if _PLAIN.fullmatch(text) and "slash" not in section.kinds:
        return Cell.of(text.replace(",", "").replace(" ", ""), "number")
    return Cell(text)


def _words_its_sign(section: Section, first: Section) -> bool:
    differs = section.marks not in first.marks and first.marks not in section.marks
    return differs and not first.condition and not section.condition and not _has_currency(section.marks + first.marks)


def _has_currency(marks: str) -> bool:
    return any(category(character) == "Sc" for character in marks)


def _unsigned(text: str) -> str:
    """Take off the minus or the brackets that a section sets around its number."""
    digits = re.search(r"\d", text)
    start, rest = (text[: digits.start()], text[digits.start() :]) if digits else ("", text)
    if start.count("(") > start.count(")"):
        start, rest = "".join(start.rsplit("(", 1)), "".join(rest.rsplit(")", 1))
    return (re.sub("[-−–] ?", "", start) + rest.rstrip("-−– ")).strip()

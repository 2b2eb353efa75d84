"""A style is the part of an entry under `values` that says how a column is written. A pin says how it is read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_text
from dlm4g.phrases.keys import cell_key, matches
from dlm4g.sources.controls import visible
from dlm4g.sources.labels.phrase import TAIL
from dlm4g.sources.values import truths

MAX_WORDS = 300  # characters of a phrase, or of what a map gives
ORDINAL, KEEP = "th", "keep"
CASES = ("lower", "upper", "title", "name")
CHOICES = {"case": CASES, "article": ("the", "none")}
# Python's formats for numbers, less those that could fill any width.
NUMBER_FORMAT = re.compile(r"\+?(?:0[1-9])?,?(?:d|(?:\.1?\d)?[f%eg]?)")
DIRECTIVE = re.compile(r"%(-?)(.?)")
DIRECTIVES = "dmbBYyaAHIMSp"


@dataclass(frozen=True, eq=False)
class Style:
    map: Mapping[str, str] = field(default_factory=dict)  # the words for each cell
    others: str = ""  # for a cell that fits no map, format or type: `KEEP`, or words around `TAIL`
    format: str = ""
    century: int = 0  # the first of the hundred years in which a year of two digits lies
    replace: Mapping[str, str] = field(default_factory=dict)
    case: str = ""
    article: str = ""
    said_by: tuple[str, ...] = ()  # other columns, whose values say this one's too in the rows where they hold it

    @property
    def formats_dates(self) -> bool:
        return bool(self.format) and self.format != ORDINAL and not NUMBER_FORMAT.fullmatch(self.format)

    def mapped(self, cell: str, is_flag: bool = False) -> str | None:
        """Return the map's words for a cell, which `is_flag` if it is read as a yes or a no."""
        return self.map.get(self.key_for(cell, is_flag)) if self.map else None

    def key_for(self, cell: str, is_flag: bool = False) -> str:
        """Return the map's key for a cell, if it has one: the cell's own spelling, or else another."""
        if cell in self.map:
            return cell
        if (key := cell_key(cell)) in self._by_key:
            return self._by_key[key]
        return next((typed for typed in self.map if matches(typed, cell, is_flag)), "") if truths.truth(key) else ""

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {cell_key(cell): cell for cell in self.map}


KEYS = tuple(found.name for found in fields(Style))


def checked(key: str, value: Any) -> Any:
    """Return the value of one of a style's `KEYS`, or raise what is wrong with it."""
    if key in ("map", "replace"):
        return _pairs(key, value)
    if key == "said_by":
        return _columns(value)
    if key == "century":
        if isinstance(value, bool) or not isinstance(value, int) or not 1000 <= value <= 9900:
            raise Dlm4gError("century is the earliest year that two digits may mean, such as 1900 or 1950")
        return int(value)
    if not isinstance(value, str):
        raise Dlm4gError(f"{key} must be text in quotes; found {str(value)[:80]}")
    if key in CHOICES and value not in CHOICES[key]:
        raise Dlm4gError(f"{key} must be one of {', '.join(CHOICES[key])}; found {value[:80]!r}")
    if key == "others" and value != KEEP and value.count(TAIL) != 1:
        raise Dlm4gError(f'others must be {KEEP}, or words around the cell, as in "type {TAIL}"; found {value[:80]!r}')
    if key == "format" and not _is_format(value):
        raise Dlm4gError(
            f'{value[:80]!r} is no format; give one for numbers, such as ",", ",.2f", ".1%" or {ORDINAL}, '
            f"or one for dates, of %{' %'.join(DIRECTIVES)}"
        )
    return words(value, key)


def key_of(given: str) -> str:
    """Return the key for which a slot's ending stands, as in `{colour|lower}` or `{fee|,.2f}`, if there is one."""
    if given in CASES:
        return "case"
    return "format" if given and _is_format(given) else ""


def _is_format(given: str) -> bool:
    if given == ORDINAL or NUMBER_FORMAT.fullmatch(given):
        return True
    letters = [letter for _, letter in DIRECTIVE.findall(given)]
    return bool(letters) and all(letter and letter in DIRECTIVES for letter in letters)


def _columns(given: Any) -> tuple[str, ...]:
    names = given if isinstance(given, list | tuple) else [given]
    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise Dlm4gError(f"said_by needs a column, or several, as in [lat, long]; found {str(given)[:80]}")
    return tuple(words(name, "said_by") for name in names)


def _pairs(key: str, given: Any) -> dict[str, str]:
    if not isinstance(given, Mapping) or not given:
        raise Dlm4gError(f'{key} needs pairs, such as {{"M": "museum"}}')
    pairs = {}
    for cell, said in given.items():
        if said is None or isinstance(said, bool) or not isinstance(said, str | int | float):
            raise Dlm4gError(f'{key} needs words in quotes for {str(cell)[:80]}, or "" for none')
        typed = str(cell).lower() if isinstance(cell, bool) else str(cell)
        if key == "replace":
            pairs[typed] = visible(checked_text(str(said), "a replacement", MAX_WORDS))
        else:
            pairs[typed.strip()] = words(str(said), f"what the map gives for {typed[:80]}")
    if "" in pairs:
        raise Dlm4gError(f"{key} has an empty key; give the words for an empty cell in the text, as [{{column}}|words]")
    return pairs


def words(text: str, name: str, limit: int = MAX_WORDS) -> str:
    """Return a piece of a user's wording on one line, and with no control character."""
    return visible(" ".join(checked_text(text, name, limit).split()))

"""A pin is a column's entry in the `values` section of a phrases file. It overrules what was inferred."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Column
from dlm4g.sources.values import dates

TYPES = ("text", "code", "number", "year", "date", "boolean", "list")

_OWN_KEYS = {"date": "read", "number": "decimal", "list": "split"}  # each says how its type is read, and implies it
CHOICES = {"type": TYPES, "decimal": (".", ","), "underscores": ("spaces", "kept")}


class Pin(NamedTuple):
    """The fields of a `Column` that the user states. The others are None."""

    type: str | None = None
    read: str | None = None
    decimal: str | None = None
    split: str | None = None
    missing: tuple[str, ...] | None = None
    underscores: str | None = None


Pins = Mapping[str, Pin]  # by `column_key`


@lru_cache(maxsize=20_000)
def pinned(column: Column, pin: Pin) -> Column:
    """Return a column with the fields that a pin states."""
    return column._replace(**{key: value for key, value in pin._asdict().items() if value is not None})


def pin_entry(column: Column) -> dict[str, Any]:
    """Return the entry with which a column's cells are written as they are now, whatever the other rows hold."""
    entry: dict[str, Any] = {"type": column.type}
    if key := _OWN_KEYS.get(column.type):
        entry[key] = getattr(column, key)
    entry["missing"] = list(column.missing)
    if column.underscores:
        entry["underscores"] = column.underscores
    return entry


def parsed_pin(entry: Mapping[str, Any], place: str = "") -> Pin:
    """Check an entry. An error names its `place`, if it has one."""
    place = place and f"{place}: "
    if not isinstance(entry, Mapping):
        raise Dlm4gError(f"{place}needs keys and values, such as {{type: code}}; found {str(entry)[:80]}")
    fields = {key: _checked(key, value, place) for key, value in entry.items()}
    for type_, key in _OWN_KEYS.items():
        if key in fields and fields.setdefault("type", type_) != type_:
            raise Dlm4gError(f"{place}{key} goes with the type {type_}, not with {fields['type']}")
    return Pin(**fields)


def _checked(key: str, value: Any, place: str) -> Any:
    if key not in Pin._fields:
        raise Dlm4gError(f"{place}unknown key {str(key)[:80]}; the keys are {', '.join(Pin._fields)}")
    if key == "missing":
        markers = value if isinstance(value, list) else [value]
        if not all(type(marker) in (str, int, float) for marker in markers):
            raise Dlm4gError(f'{place}missing must be a list of texts in quotes, such as ["NA", "0"]')
        return tuple(str(marker).strip() for marker in markers)
    if not isinstance(value, str):
        raise Dlm4gError(f"{place}{key} must be text in quotes; found {str(value)[:80]}")
    if key in CHOICES and value not in CHOICES[key]:
        raise Dlm4gError(f"{place}{key} must be one of {', '.join(map(repr, CHOICES[key]))}; found {value[:80]!r}")
    if key == "read" and (fault := dates.fault(value)):
        raise Dlm4gError(f'{place}read must be a pattern such as "%d/%m/%Y"; in {value[:80]!r}, {fault}')
    return value

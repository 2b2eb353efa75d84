"""A typed value from a spreadsheet, a data frame or RDF becomes a label, which is always text."""

import math
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell


def label(value: Any) -> Any:
    """Return a value as text, or a list or dict with each of its values as text.

    A number, a truth value or a date becomes a `Cell` that states its type.
    None, NaN and pandas' missing values give the empty string. Bytes that are no text give an error, to be raised if
    the value is used.
    """
    if type(value) in (str, Cell):
        return value
    if hasattr(value, "tolist"):
        value = _from_numpy(value)
    if isinstance(value, list | tuple):
        return list(map(label, value))
    if isinstance(value, set | frozenset):
        return sorted(map(label, value), key=str)
    if isinstance(value, dict):
        return {key: label(item) for key, item in value.items()}
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, bool):
        return Cell.of(str(value).lower(), "boolean")
    if isinstance(value, int):
        return Cell.of(str(value), "number")
    if isinstance(value, float):
        return "" if math.isnan(value) else Cell.of(f"{Decimal(repr(value)).normalize():f}", "number")
    if isinstance(value, Decimal):
        return "" if value.is_nan() else Cell.of(f"{value:f}", "number")
    if isinstance(value, bytes | bytearray):
        return _decoded(value)
    if isinstance(value, datetime):
        return Cell.of(_moment(value), "date")
    if isinstance(value, date):
        return Cell.of(value.isoformat(), "date")
    return value.isoformat() if isinstance(value, time) else str(value)


def _from_numpy(value: Any) -> Any:
    """Convert NumPy's arrays and scalars. `tolist` alone makes 1.649999976 of 1.65, and a number of a date."""
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    if kind not in ("f", "M", "m"):
        return value.tolist()
    if value.ndim:
        return list(value)
    if kind == "f":
        return float(str(value))
    return str(value) if value.dtype.str.endswith(("[Y]", "[M]")) else value.astype(f"{kind}8[us]").tolist()


def _decoded(value: bytes | bytearray) -> str | Dlm4gError:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return Dlm4gError("a cell holds bytes that are no text; pass over its column with --columns skip=COLUMN")


def _moment(value: datetime) -> str:
    """Write a date and its time. Midnight is left out, because that is how most formats store a bare date."""
    if value.time() == time():
        return value.date().isoformat()
    clock = value.strftime("%H:%M:%S").removesuffix(":00")
    return f"{value.date().isoformat()} {clock} {value.tzname() or ''}".strip()

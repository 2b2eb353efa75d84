"""A typed value from a spreadsheet, a data frame or RDF becomes a label, which is always text."""

import math
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any


def label(value: Any) -> Any:
    """Return a value as text, or a list or dict with each of its values as text.

    None, NaN and pandas' missing values give the empty string.
    """
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, list | tuple):
        return list(map(label, value))
    if isinstance(value, dict):
        return {key: label(item) for key, item in value.items()}
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{Decimal(repr(value)).normalize():f}"
    if isinstance(value, datetime):
        return _moment(value)
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _moment(value: datetime) -> str:
    """Write a date and its time. Midnight is left out, because that is how most formats store a bare date."""
    if value.time() == time():
        return value.date().isoformat()
    clock = value.strftime("%H:%M:%S").removesuffix(":00")
    return f"{value.date().isoformat()} {clock} {value.tzname() or ''}".strip()

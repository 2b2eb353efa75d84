"""What the user is told of a file's columns: the values that count as missing, and the dates that stay as typed."""

from collections.abc import Mapping

from dlm4g.graph import Column
from dlm4g.runtime.console import note
from dlm4g.sources.values import dates
from dlm4g.sources.values.hints import bare
from dlm4g.sources.values.pins import Pin, Pins, pinned
from dlm4g.sources.values.survey import Survey

MOST_COLUMNS = 20  # that one note names


def report(name: str, survey: Survey, columns: Mapping[str, Column], pins: Pins) -> None:
    """Write the notes on the input called `name`."""
    missing, unclear = [], []
    for key, evidence in survey.columns.items():
        column, cells, label = pinned(columns[key], pins.get(key, Pin())), evidence.counts(), bare(evidence.label)
        seen = {**evidence.markers, "0": cells["zero"]}
        if markers := [marker for marker in column.missing if seen.get(marker)]:
            missing.append(f"{sum(map(seen.__getitem__, markers)):,} in {label} ({', '.join(markers)})")
        if column.type == "date" and column.read == dates.ISO and evidence.unclear:
            unclear.append(f"{cells['unclear']:,} in {label} ({evidence.unclear})")
    if survey.unclear_note:
        unclear.append(f"those that qualify a fact ({survey.unclear_note})")
    if missing:
        note(f"{name}: missing values are not said: {_listed(missing)}")
    if unclear:
        cause = "dates that may have the day or the month first stay as typed"
        advice = 'write YYYY-MM-DD, or give the order in a phrases file, such as read: "%d/%m/%Y"'
        note(f"warning: {name}: {cause}: {_listed(unclear)}; {advice}")


def _listed(parts: list[str]) -> str:
    more = f"; and {len(parts) - MOST_COLUMNS:,} more columns" if len(parts) > MOST_COLUMNS else ""
    return "; ".join(parts[:MOST_COLUMNS]) + more

"""A header may have two rows: one that spans several columns, as a year does, or one that gives the units."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from dlm4g.sources.tables import periods
from dlm4g.sources.tables.table import TableRow, by_column, is_value, names

_OF_UNITS = ("unit", "units", "uom", "comment", "comments")  # what a row of units may be called
_NO_UNIT = re.compile(r"|-|n/?a|#N/A|nan|null|none|unknown|tbd|\?", re.IGNORECASE)


def joined(top: Sequence[TableRow], number: int) -> tuple[list[str], int] | None:
    """Return the labels of a header of two rows, one of which is row `number`, and the index of its lower row."""
    for lower in (number, number + 1):
        if 0 < lower < len(top) - 1:
            pairs = list(zip_longest(names(top[lower - 1]), names(top[lower]), fillvalue=""))
            if _spans(pairs):
                return _spanned(pairs), lower
            if _has_units(pairs, top[lower + 1 :]):
                return [_with_unit(label, unit) for label, unit in pairs], lower
    return None


def _spans(pairs: Sequence[tuple[str, str]]) -> bool:
    """Say whether the upper row groups the labels of the lower one. A title above a header does not."""
    upper, lower = ([cell for cell in cells if cell] for cells in zip(*pairs[1:], ("", ""), strict=True))
    if not upper or any(is_value(cell) and not periods.is_period(cell) for cell in (*upper, *lower)):
        return False
    if not any(above for above, _ in pairs[:-1]) and not periods.is_period(upper[0]):
        return False  # a label over the last column alone spans nothing
    labels = [label for label in _spanned(pairs) if label]
    if len(set(labels)) < len(labels) or len(lower) < 2:
        return False
    above, below = pairs[0]
    has_gaps = len(set(upper)) < len(upper) or any(low and not up for up, low in pairs[1:])
    if len(set(lower)) < len(lower):
        return has_gaps and (not above or not below or above == below or all(map(periods.is_period, upper)))
    if not above:
        return bool(below) and (all(map(periods.is_period, upper)) != all(map(periods.is_period, lower)) or has_gaps)
    return has_gaps and below in ("", above)


def _spanned(pairs: Sequence[tuple[str, str]]) -> list[str]:
    """Join each label with the group that stands above it or, where that is empty, further to the left."""
    groups, group = [pairs[0][0]], ""
    for upper, _ in pairs[1:]:
        groups.append(group := upper or group)
    return [_label(group, lower) if lower else upper for group, (upper, lower) in zip(groups, pairs, strict=True)]


def _label(group: str, lower: str) -> str:
    if group in ("", lower):
        return lower
    if periods.is_period(group):
        return periods.dated(lower, group)
    return periods.dated(group, lower) if periods.is_period(lower) else f"{group} {lower}"


def _has_units(pairs: Sequence[tuple[str, str]], below: Sequence[TableRow]) -> bool:
    """Say whether the lower row holds nothing but short words, such as `kg` or `(%)`, over columns of numbers."""
    columns = zip(pairs, by_column(below, len(pairs)), strict=True)
    units = [(label, unit, cells) for (label, unit), cells in columns if unit != label and not _is_no_unit(unit)]
    if not units or not (_is_no_unit(pairs[0][1]) or pairs[0][0] == pairs[0][1] or len(units) > 1):
        return False
    if pairs[0][1].lower() in _OF_UNITS and not any(is_value(unit) for _, unit, _ in units):
        return any(_are_figures(cells) for _, _, cells in units)
    return all(
        label and not is_value(label) and len(unit) < 16 and not is_value(unit) and _are_figures(cells)
        for label, unit, cells in units
    )


def _is_no_unit(cell: str) -> bool:
    return cell.lower() in _OF_UNITS or bool(_NO_UNIT.fullmatch(cell))


def _are_figures(cells: Sequence[object]) -> bool:
    return 2 * sum(map(is_value, cells)) > len(cells)


def _with_unit(label: str, unit: str) -> str:
    return label if unit == label or _is_no_unit(unit) else f"{label} ({unit.strip('()[]')})"

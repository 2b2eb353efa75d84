"""Conditional formatting changes how some of a sheet's cells look, and so can hide them."""

import re
from typing import NamedTuple

from openpyxl.utils import column_index_from_string

from dlm4g.sources.tables.workbooks.codes import COMPARISONS

_OPERATORS = {
    "lessThan": "<",
    "lessThanOrEqual": "<=",
    "equal": "=",
    "notEqual": "<>",
    "greaterThanOrEqual": ">=",
    "greaterThan": ">",
}
_CONSTANT = re.compile(r'(?P<number>-?\d+(?:\.\d+)?)|"(?P<text>[^"]*)"')
_OWN_VALUE = re.compile(r"\$?(?P<column>[A-Z]{1,3})(?P<row>\d+) ?(?P<operator><>|[<>]=?|=) ?(?P<bound>.+)")
_OF_NO_VALUE = re.compile(r"(?:ISERROR|ISERR|ISNA|ISBLANK)\([$A-Z\d]+\)|FALSE|0", re.IGNORECASE)


class Area(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range


class Rule(NamedTuple):
    """A condition on the cells of some areas. Its attributes are those of the file's `cfRule`."""

    areas: list[Area]
    attributes: dict[str, str]
    formulas: list[str]

    def covers(self, row: int, column: int) -> bool:
        return any(row in area.rows and column in area.columns for area in self.areas)

    def holds_for(self, value: str | float) -> bool | None:
        """Say whether a filled cell meets the condition. It is None if only a spreadsheet program could tell."""
        kind, operator = self.attributes.get("type"), self.attributes.get("operator", "")
        formula = self.formulas[0] if self.formulas else ""
        if kind in ("containsErrors", "containsBlanks") or (kind == "expression" and _OF_NO_VALUE.fullmatch(formula)):
            return False
        if kind == "containsText":
            return self.attributes.get("text", "").lower() in str(value).lower()
        if kind == "cellIs" and operator in _OPERATORS:
            return _compared(value, _OPERATORS[operator], formula)
        if kind == "cellIs" and len(self.formulas) == 2:
            above, below = _compared(value, ">=", formula), _compared(value, "<=", self.formulas[1])
            return None if above is None or below is None else (above and below) == (operator == "between")
        if kind == "expression" and (found := _OWN_VALUE.fullmatch(formula)) and self._is_own_cell(found):
            return _compared(value, found["operator"], found["bound"])
        return None

    def _is_own_cell(self, found: re.Match[str]) -> bool:
        """A formula is written for the first cell of its area, and moves with the others unless it has a `$`."""
        rows, columns = self.areas[0]
        is_first = (int(found["row"]), column_index_from_string(found["column"])) == (rows.start, columns.start)
        return is_first and (not found[0].startswith("$") or (len(self.areas) == 1 and len(columns) == 1))


def _compared(value: str | float, operator: str, constant: str) -> bool | None:
    """Compare as a spreadsheet does: without case, and with every text above every number."""
    found = _CONSTANT.fullmatch(constant)
    if not found:
        return None
    bound = (0, float(found["number"])) if found["number"] else (1, found["text"].lower())
    return COMPARISONS[operator]((1, value.lower()) if isinstance(value, str) else (0, value), bound)

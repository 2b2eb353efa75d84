"""A sheet's rows hold what a person sees who opens it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import WorkSheetParser

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell
from dlm4g.sources.tables.table import TableRow, is_empty
from dlm4g.sources.tables.workbooks import looks
from dlm4g.sources.tables.workbooks.codes import parsed
from dlm4g.sources.tables.workbooks.rules import Area
from dlm4g.sources.tables.workbooks.shown import Unsaid, shown
from dlm4g.sources.tables.workbooks.survey import LAST_ROW, Survey

Cells = dict[int, Any]  # a row's filled cells, by their columns


class Sheet:
    """This reads one of the sheets of a workbook that openpyxl has opened as read-only."""

    def __init__(self, sheet: Any) -> None:
        self._sheet, self._epoch = sheet, sheet.parent.epoch
        with sheet._get_source() as source:
            self._survey = Survey(source)
        self._columns = self._survey.filled_columns - self._survey.hidden_columns
        self.hidden_columns = {column - 1 for column in self._survey.hidden_columns}  # counted from 0, as a row's are
        self._first_column = min(self._columns, default=1)
        self._looks: dict[int, looks.Look] = {}
        rules = sorted(self._survey.rules, key=lambda rule: -int(rule.attributes.get("priority", 0)))
        self._rules = [(rule, looks.of_rule(sheet.parent, rule.attributes)) for rule in rules]
        self._unsaid: Counter[Unsaid] = Counter()
        self._first_unsaid: dict[Unsaid, str] = {}

    def hidden(self) -> list[str]:
        """Describe the hidden rows and columns that hold something."""
        found = []
        if columns := sorted(self._survey.filled_columns & self._survey.hidden_columns):
            letters = ", ".join(map(get_column_letter, columns[:20])) + (" and more" if len(columns) > 20 else "")
            found.append(f"the hidden column{'s' if len(columns) > 1 else ''} {letters}")
        if count := len(self._survey.filled_hidden_rows):
            found.append(f"{count:,} hidden or filtered row{'s' if count > 1 else ''}")
        return found

    def unsaid(self) -> list[str]:
        """Describe the cells that gave no value when the rows were last read."""
        return [
            f"{count:,} cell{'s' if count > 1 else ''} {why.value} (first {self._first_unsaid[why]})"
            for why, count in self._unsaid.items()
        ]

    def first_texts(self, count: int) -> Iterator[tuple[list[str], list[str]]]:
        """Yield the texts in the visible columns and those in the hidden ones, for each of the first rows."""
        hidden = self._survey.hidden_columns
        for _, stored in islice(self._stored(), count if hidden else 0):
            texts = [(cell["column"] in hidden, cell["value"]) for cell in stored if isinstance(cell["value"], str)]
            yield [text for unseen, text in texts if not unseen], [text for unseen, text in texts if unseen]

    def rows(self) -> Iterator[TableRow]:
        """Yield the visible rows up to the last filled one. A hidden column is empty."""
        self._unsaid.clear()
        spreading: list[tuple[Area, Any]] = []  # the merged cells that reach this row, with their values
        empty: list[int] = []
        is_under_header = False
        for number, stored in self._stored():
            is_hidden = number in self._survey.hidden_rows
            starting = {area.columns.start: area for area in self._survey.merged.get(number, ())}
            cells = {
                cell["column"]: self._cell(cell)
                for cell in stored
                if not (is_hidden or cell["column"] in self._survey.hidden_columns)
                or (cell["column"] in starting and self._is_visible(starting[cell["column"]]))
            }
            spreading = [(area, cell) for area, cell in spreading if number in area.rows]
            continues = any(not is_empty(cell) for _, cell in spreading)
            spreading += [(area, cells.get(column, "")) for column, area in starting.items()]
            cells = {column: cell for column, cell in cells.items() if not is_empty(cell)}
            if is_hidden or (continues and not cells):
                continue
            if cells := self._spread(cells, spreading, is_under_header):
                is_under_header = is_under_header or len(cells) > 1
                yield from (self._row(above, {}) for above in empty)
                yield self._row(number, cells)
                empty = []
            else:
                empty.append(number)

    def _stored(self) -> Iterator[tuple[int, list[dict[str, Any]]]]:
        """Yield each row's number and cells, with dates as the numbers that they are stored as."""
        last = 0
        with self._sheet._get_source() as source:
            for number, cells in WorkSheetParser(source, self._sheet._shared_strings, data_only=True).parse():
                yield from ((absent, []) for absent in range(last + 1, min(number, LAST_ROW)))
                yield number, cells
                last = max(last, number)

    def _row(self, number: int, cells: Cells) -> TableRow:
        place = f"sheet {self._sheet.title}, row {number}"
        return TableRow(place, [cells.get(column, "") for column in range(1, max(cells, default=0) + 1)])

    def _is_visible(self, area: Area) -> bool:
        hidden_rows, hidden_columns = self._survey.hidden_rows, self._survey.hidden_columns
        return not hidden_rows.issuperset(area.rows) and not hidden_columns.issuperset(area.columns)

    def _spread(self, cells: Cells, merged: list[tuple[Area, Any]], is_under_header: bool) -> Cells:
        """Give a merged cell's value to each column under it that holds something elsewhere.

        A heading is given once, as in a CSV file. So is a title or a name, which is alone in its row or starts it.
        """
        for area, _ in merged:
            for column in [column for column in cells if column in area.columns]:
                del cells[column]
        filled = [(area, cell) for area, cell in merged if not is_empty(cell)]
        is_alone = len(cells) + len(filled) == 1
        for area, cell in filled:
            visible = [column for column in area.columns if column not in self._survey.hidden_columns]
            used = [column for column in visible if column in self._columns] or visible[:1]
            is_given_once = not is_under_header or is_alone or area.columns.start <= self._first_column
            cells |= dict.fromkeys(used[:1] if is_given_once else used, cell)
        return cells

    def _cell(self, stored: dict[str, Any]) -> Cell | Dlm4gError | None:
        """Return what a cell shows, and count it if it is filled and shows no value."""
        row, column, value = stored["row"], stored["column"], stored["value"]
        if (row, column) in self._survey.uncomputed:
            advice = "open the workbook in a spreadsheet program and save it"
            return Dlm4gError(f"a formula has no stored value; it is in column {column}; {advice}")
        if is_empty(value):
            return None
        found = Unsaid.ERROR if stored["data_type"] == "e" else self._shown(stored)
        if isinstance(found, Cell):
            return found
        self._unsaid[found] += 1
        self._first_unsaid.setdefault(found, f"{get_column_letter(column)}{row}")
        return None

    def _shown(self, stored: dict[str, Any]) -> Cell | Unsaid:
        """A rule that cannot be worked out counts only if it would hide the cell, so that nothing hidden is said."""
        value, style = stored["value"], stored["style_id"] or 0
        if style not in self._looks:
            self._looks[style] = looks.of_cell(self._sheet, style, self._survey.has_table)
        look = self._looks[style]
        if stored["data_type"] == "d":  # a date in ISO form, which may have no format
            value = to_excel(value, self._epoch)
            if not look.format or "general" in look.format.numbers[0].kinds:
                look = look._replace(format=parsed("yyyy-mm-dd hh:mm:ss"))
        for rule, change in self._rules:
            holds = rule.covers(stored["row"], stored["column"]) and rule.holds_for(value)
            if holds is None and self._under(look.under(change), value) is Unsaid.MASKED:
                return Unsaid.MASKED
            if holds is not False:
                look = look.under(change if holds else change._replace(format=None, ink=""))
        return self._under(look, value)

    def _under(self, look: looks.Look, value: str | float) -> Cell | Unsaid:
        format = look.format or parsed("General")
        is_hidden_zero = value == 0 and value is not False and not self._survey.shows_zeros and len(format.numbers) < 3
        return Unsaid.MASKED if is_hidden_zero or look.is_invisible(value) else shown(value, format, self._epoch)

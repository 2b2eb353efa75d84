"""A first pass over a sheet finds what openpyxl gives only for one that is held whole: what is hidden, and merged."""

from collections import defaultdict
from typing import IO
from xml.parsers import expat

from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.xml.constants import SHEET_MAIN_NS

from dlm4g.sources.tables.workbooks.rules import Area, Rule

LAST_COLUMN, LAST_ROW = 16_384, 1_048_576
LEAST_WIDTH, LEAST_HEIGHT = 0.75, 2  # characters and points; nothing can be read in less


class Survey:
    """Rows and columns are counted from 1."""

    def __init__(self, source: IO[bytes]) -> None:
        self.filled_columns: set[int] = set()
        self.hidden_rows: set[int] = set()
        self.filled_hidden_rows: set[int] = set()
        self.merged: dict[int, list[Area]] = defaultdict(list)  # by first row
        self.uncomputed: set[tuple[int, int]] = set()  # the rows and columns of formulas with no stored value
        self.rules: list[Rule] = []
        self.shows_zeros, self.has_table = True, False
        self._columns: list[tuple[range, bool]] = []  # each with whether it is hidden
        self._hides_other_columns = False
        self._row = self._column = 0
        self._type = self._tag = ""
        self._areas: list[Area] = []
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.ParseFile(source)
        self.hidden_columns = set(range(1, LAST_COLUMN + 1)) if self._hides_other_columns else set()
        for columns, is_hidden in self._columns:
            if is_hidden:
                self.hidden_columns.update(columns)
            elif self._hides_other_columns:
                self.hidden_columns.difference_update(columns)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tag = tag = tag.removeprefix(f"{SHEET_MAIN_NS} ")  # an extension's tags keep their namespace
        if tag == "c":
            self._column = coordinate_to_tuple(attributes["r"])[1] if "r" in attributes else self._column + 1
            self._type = attributes.get("t", "")
        elif tag == "f" and self._type not in ("str", "inlineStr"):  # whose stored text may be empty
            self.uncomputed.add((self._row, self._column))
        elif tag == "row":
            self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
            if _is_set(attributes, "hidden") or float(attributes.get("ht", LEAST_HEIGHT)) < LEAST_HEIGHT:
                self.hidden_rows.add(self._row)
        elif tag != "v":
            self._start_setting(tag, attributes)

    def _start_setting(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "col":
            width = float(attributes.get("width", 0 if _is_set(attributes, "customWidth") else LEAST_WIDTH))
            columns = range(int(attributes["min"]), min(int(attributes["max"]), LAST_COLUMN) + 1)
            self._columns.append((columns, _is_set(attributes, "hidden") or width < LEAST_WIDTH))
        elif tag == "sheetFormatPr":
            self._hides_other_columns = float(attributes.get("defaultColWidth", LEAST_WIDTH)) < LEAST_WIDTH
        elif tag == "sheetView":
            self.shows_zeros = attributes.get("showZeros") not in ("0", "false")
        elif tag == "mergeCell":
            area = _area(attributes["ref"])
            self.merged[area.rows.start].append(area)
        elif tag == "conditionalFormatting":
            self._areas = list(map(_area, attributes.get("sqref", "").split()))
        elif tag == "cfRule":
            self.rules.append(Rule(self._areas, attributes, []))
        elif tag == "tablePart":
            self.has_table = True

    def _text(self, text: str) -> None:
        if self._tag in ("v", "t") and text.strip():
            self.uncomputed.discard((self._row, self._column))
            self.filled_columns.add(self._column)
            if self._row in self.hidden_rows:
                self.filled_hidden_rows.add(self._row)
        elif self._tag == "formula" and self.rules and text.strip():
            self.rules[-1].formulas.append(text.strip())


def _is_set(attributes: dict[str, str], name: str) -> bool:
    return attributes.get(name) in ("1", "true")


def _area(reference: str) -> Area:
    left, top, right, bottom = range_boundaries(reference)
    return Area(range(top or 1, (bottom or LAST_ROW) + 1), range(left or 1, min(right or LAST_COLUMN, LAST_COLUMN) + 1))

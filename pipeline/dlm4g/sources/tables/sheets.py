"""Each visible sheet of an Excel workbook is a table."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import IO, Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.console import note
from dlm4g.runtime.files import MAX_BYTES, whole
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.found import Found
from dlm4g.sources.networks import exports
from dlm4g.sources.packed import check_growth
from dlm4g.sources.tables import rows
from dlm4g.sources.tables.headers import header_at
from dlm4g.sources.tables.layout import find
from dlm4g.sources.tables.shown import shown
from dlm4g.sources.tables.table import TOP, TableRow


def workbook(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read the sheets of nodes and edges, or else those of triples, or else those that are wide tables."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which hold no data
    data = whole(file, name)
    try:
        _check_size(data, name)
        every = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
        if hidden := [sheet.title for sheet in every if sheet.sheet_state != "visible"]:
            note(f"{name}: passed over the hidden sheets {', '.join(hidden)}")
        sheets = {sheet.title: _Sheet(sheet) for sheet in every if sheet.title not in hidden}
        tops = {title: top for title, sheet in sheets.items() if (top := list(islice(sheet.rows(), TOP)))}
        network = exports.nodes_and_edges(tops)
        chosen = list(network) or _chosen(tops, name, choice)
        if others := [title for title in tops if title not in chosen]:
            note(f"{name}: passed over the sheets {', '.join(others)}, whose layout is unclear or of another kind")
        if count := sum(sheets[title].hidden_rows for title in chosen):
            note(f"{name}: {count:,} rows are hidden or filtered out, and are read like the others")
        if network:
            yield from exports.of_tables(((kind, sheets[t].rows()) for t, kind in network.items()), name, choice)
        else:
            for title in chosen:
                yield from rows.graphs(sheets[title].rows(), name, choice)
    except (BadZipFile, KeyError, SyntaxError, OSError, expat.ExpatError) as error:
        raise Dlm4gError(f"{name}: not an xlsx workbook, or a damaged one ({first_line(error)})") from None


def _check_size(data: bytes, name: str) -> None:
    size = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist() if "/media/" not in part.filename)
    if size > MAX_BYTES:
        raise Dlm4gError(f"{name} is too large; the limit is {MAX_BYTES // 10**6} MB unpacked, and CSV has none")
    check_growth(size, len(data), name)


def _chosen(tops: dict[str, list[TableRow]], name: str, choice: Choice) -> list[str]:
    """Choose the sheets to read. If none can be read the first is chosen, so that its fault is reported."""

    def is_readable(top: list[TableRow]) -> bool:
        try:
            return any(find(top, name, choice).header)
        except Dlm4gError:
            return False

    headed = [] if choice.given else [title for title, top in tops.items() if header_at(top, name) is not None]
    return headed or [title for title, top in tops.items() if is_readable(top)] or list(tops)[:1]


class _Sheet:
    """This adds to a streamed sheet what openpyxl gives only for one that is held whole: merged cells and formulas."""

    def __init__(self, sheet: Any) -> None:
        self.sheet, self.hidden_rows = sheet, 0
        self.merged: dict[int, dict[int, int]] = defaultdict(dict)  # by first row and first column, the last row
        self.uncomputed: dict[int, list[int]] = defaultdict(list)  # by row, the columns
        self._cell: dict[str, str] = {}
        self._tag, self._lacks_value = "", False
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        with sheet._get_source() as source:
            parser.ParseFile(source)
        self._start("c", {})
        sheet.reset_dimensions()  # some programs store a wrong size, which would cut the sheet short

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tag = tag.rpartition(":")[2]
        if self._tag == "c":
            if self._lacks_value and "r" in self._cell:
                column, row, *_ = _bounds(self._cell["r"])
                self.uncomputed[row].append(column - 1)
            self._cell, self._lacks_value = attributes, False
        elif self._tag == "f" and self._cell.get("t") not in ("str", "inlineStr"):  # its text may be empty
            self._lacks_value = True
        elif self._tag == "row":
            self.hidden_rows += attributes.get("hidden") in ("1", "true")
        elif self._tag == "mergeCell":
            column, first, _, last = _bounds(attributes["ref"])
            self.merged[first][column - 1] = last
        elif self._tag == "extLst":  # it comes after the cells, and holds formulas of another sort
            self._start("c", {"t": "str"})

    def _text(self, text: str) -> None:
        if self._tag == "v" and text.strip():
            self._lacks_value = False

    def rows(self) -> Iterator[TableRow]:
        """Yield the filled rows. A merged cell holds for all its rows."""
        carried: dict[int, tuple[int, Any]] = {}
        for number, found in enumerate(self.sheet.iter_rows(), 1):
            cells = {column: shown(cell) for column, cell in enumerate(found) if cell.value is not None}
            for column in self.uncomputed.get(number, ()):
                advice = "open the workbook in a spreadsheet program and save it"
                cells[column] = Dlm4gError(f"a formula has no stored value; it is in column {column + 1}; {advice}")
            carried = {column: held for column, held in carried.items() if held[0] >= number}
            carried |= {column: (last, cells.get(column, "")) for column, last in self.merged.get(number, {}).items()}
            if cells:
                cells |= {column: cell for column, (_, cell) in carried.items()}
                place = f"sheet {self.sheet.title}, row {number}"
                yield TableRow(place, [cells.get(column, "") for column in range(max(cells) + 1)])


def _bounds(reference: str) -> Any:
    from openpyxl.utils import range_boundaries

    return range_boundaries(reference)

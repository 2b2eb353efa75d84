"""Each visible sheet of an Excel workbook is a table."""

import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import IO, TYPE_CHECKING
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.console import note
from dlm4g.runtime.files import MAX_BYTES, whole
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import plain
from dlm4g.sources.facts import remark
from dlm4g.sources.found import Found
from dlm4g.sources.networks import exports
from dlm4g.sources.packed import check_growth
from dlm4g.sources.tables import abreast, clashes, rows
from dlm4g.sources.tables.headers import HEADER_WITHIN, header_at, transposed
from dlm4g.sources.tables.layout import find
from dlm4g.sources.tables.subjects import NAMES
from dlm4g.sources.tables.table import TOP, Layout, TableRow, filled, width

if TYPE_CHECKING:
    from dlm4g.sources.tables.workbooks.sheet import Sheet

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, expat.ExpatError, SyntaxError, LookupError, TypeError, ValueError)


def workbook(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read the sheets of nodes and edges, or else those of triples, or else those that are wide tables."""
    from openpyxl import load_workbook

    from dlm4g.sources.tables.workbooks.sheet import Sheet

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which hold no data
    data = whole(file, name)
    with _undamaged(name):
        _check_size(data, name)
        every = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
        sheets = {sheet.title: Sheet(sheet) for sheet in every if sheet.sheet_state == "visible"}
    if hidden := [sheet.title for sheet in every if sheet.title not in sheets]:
        note(f"{name}: passed over the hidden sheets {', '.join(hidden)}")

    def rows_of(title: str) -> Iterator[TableRow]:
        with _undamaged(name):
            yield from sheets[title].rows()

    tops = {title: top for title in sheets if (top := list(islice(filled(rows_of(title)), TOP)))}
    network = exports.nodes_and_edges(tops)
    chosen = list(network) or _chosen(tops, sheets, name, choice)
    if others := [title for title in tops if title not in chosen]:
        note(f"{name}: passed over the sheets {', '.join(others)}, whose layout is unclear or of another kind")
        for title in (title for title in others if width(tops[title][-1]) > 1):  # not a cover or a page of notes
            try:
                _layout(tops[title], sheets[title], name, choice, title)
            except Dlm4gError as error:
                note(f"warning: {error}")
    read = {title: sheet for title, sheet in sheets.items() if title not in others}
    _note(name, {title: sheet.hidden() for title, sheet in read.items()})
    try:
        if network:
            yield from exports.of_tables(((kind, rows_of(title)) for title, kind in network.items()), name, choice)
        else:
            layouts = {title: _first_layout(tops[title], sheets[title], name, choice, title) for title in chosen}
            clashing = clashes.clashing({title: layout for title, layout in layouts.items() if layout}, rows_of)
            for title in chosen:
                if "head" not in choice.roles and header_at(tops[title], name) is None:
                    _refuse_hidden_names(sheets[title].first_texts(HEADER_WITHIN), f"{name}, sheet {title}")
                scope = remark("sheet", title) if title in clashing else ""
                origin = rows.Origin(title, sheets[title].hidden_columns, scope)
                yield from rows.graphs(rows_of(title), name, choice, origin)
    finally:  # the empty cells may be why the table is refused
        _note(name, {title: sheet.unsaid() for title, sheet in read.items()})


def _note(name: str, passed_over: dict[str, list[str]]) -> None:
    for title, parts in passed_over.items():
        if parts:
            note(f"{name}, sheet {title}: passed over {' and '.join(parts)}")


@contextmanager
def _undamaged(name: str) -> Iterator[None]:
    """Turn the errors of the archive, of its XML and of openpyxl's checks into one message."""
    try:
        yield
    except Dlm4gError:
        raise
    except _DAMAGE as error:
        raise Dlm4gError(f"{name}: not an xlsx workbook, or a damaged one ({first_line(error)})") from None


def _check_size(data: bytes, name: str) -> None:
    size = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist() if "/media/" not in part.filename)
    if size > MAX_BYTES:
        raise Dlm4gError(f"{name} is too large; the limit is {MAX_BYTES // 10**6} MB unpacked, and CSV has none")
    check_growth(size, len(data), name)


def _layout(top: list[TableRow], sheet: "Sheet", name: str, choice: Choice, title: str) -> Layout:
    return find(list(filled(abreast.cut(top, abreast.spans(top, sheet.hidden_columns)[0]))), name, choice, title)


def _first_layout(top: list[TableRow], sheet: "Sheet", name: str, choice: Choice, title: str) -> Layout | None:
    """Lay out a sheet's first table, if that can be done."""
    try:
        return _layout(top, sheet, name, choice, title)
    except Dlm4gError:
        return None


def _chosen(tops: dict[str, list[TableRow]], sheets: dict[str, "Sheet"], name: str, choice: Choice) -> list[str]:
    """Choose the sheets to read. If none can be read the first is chosen, so that its fault is reported."""

    def is_readable(title: str, top: list[TableRow]) -> bool:
        layout = _first_layout(top, sheets[title], name, choice, title)
        return bool(transposed(top)) or (layout is not None and any(layout.header))

    headed = [] if choice.given else [title for title, top in tops.items() if header_at(top, name) is not None]
    return headed or [title for title, top in tops.items() if is_readable(title, top)] or list(tops)[:1]


def _refuse_hidden_names(texts: Iterable[tuple[list[str], list[str]]], place: str) -> None:
    """Refuse a sheet that hides who its rows are about, or their facts would go to a manager or a town."""
    for visible, hidden in texts:
        is_named = any(plain(text).endswith(("name", "title", "id")) for text in visible)
        if len(visible) > 1 and not is_named and any(plain(text) in NAMES for text in hidden):
            raise Dlm4gError(f"{place}: the column of names is hidden; show it, or give --columns head=COLUMN")

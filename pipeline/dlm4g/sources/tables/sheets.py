"""Excel workbooks and Parquet files are tables whose cells have types, which are read as labels."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from typing import IO, Any
from zipfile import BadZipFile

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.console import note
from dlm4g.runtime.files import whole
from dlm4g.sources.cells import label
from dlm4g.sources.found import Found
from dlm4g.sources.tables import rows
from dlm4g.sources.tables.rows import TableRow


def workbook(file: IO[bytes], name: str) -> Found:
    """Read every sheet that has a header or, if none has, the first that is not empty."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which hold no data
    data = BytesIO(whole(file, name))
    try:
        sheets = load_workbook(data, read_only=True, data_only=True).worksheets
        filled = [sheet for sheet in sheets if any(_rows(sheet))]
        chosen = [sheet for sheet in filled if rows.header_at(_rows(sheet), name) is not None] or filled[:1]
        if others := [sheet.title for sheet in filled if sheet not in chosen]:
            note(f"{name}: passed over the sheets {', '.join(others)}, which have no header for triples")
        for sheet in chosen:
            yield from rows.graphs(_rows(sheet), name)
    except (BadZipFile, KeyError, SyntaxError, OSError) as error:
        raise Dlm4gError(f"{name}: not an xlsx workbook, or a damaged one ({first_line(error)})") from None


def _rows(sheet: Any) -> Iterator[TableRow]:
    sheet.reset_dimensions()  # some programs store a wrong size, which would cut the sheet short
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(cell.value is not None for cell in cells):
            yield TableRow(f"sheet {sheet.title}, row {number}", list(map(_shown, cells)))


def _shown(cell: Any) -> Any:
    """Return a cell's label. Where its format changes the meaning, 0.12 is 12% and 1234 the postal code 01234."""
    if cell.data_type == "e":
        return Dlm4gError(f"a cell holds an error; {cell.coordinate} is {cell.value}")
    if cell.data_type == "n" and cell.value is not None:
        if re.fullmatch(r"00+", cell.number_format):
            return label(cell.value).zfill(len(cell.number_format))
        if re.fullmatch(r"[0#.,]+%", cell.number_format):
            return f"{label(round(100.0 * cell.value, 10))}%"
    return label(cell.value)


def parquet(file: IO[bytes], name: str) -> Found:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        table = ParquetFile(file)
        records = chain.from_iterable(batch.to_pylist() for batch in table.iter_batches(1000, use_threads=False))
        body = (TableRow(f"row {number}", label(list(record.values()))) for number, record in enumerate(records, 1))
        yield from rows.graphs(chain([TableRow("its columns", table.schema_arrow.names)], body), name)
    except (ArrowException, OSError) as error:
        raise Dlm4gError(f"{name}: not a Parquet file, or a damaged one ({first_line(error)})") from None

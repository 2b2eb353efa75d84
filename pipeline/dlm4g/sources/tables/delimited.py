"""Triples are read from plain text: CSV with any usual separator, or `head | relation | tail` lines."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import decode, whole
from dlm4g.sources.columns import as_triple
from dlm4g.sources.found import Found
from dlm4g.sources.tables import rows
from dlm4g.sources.tables.rows import HEADER_WITHIN, TableRow

SEPARATORS = "\t|;,"
QUOTED_CELL = re.compile(r'(?:^|(?<=\t))"(?:[^"]|"")*+"(?=\t|\r?$)', re.MULTILINE)
TOP = 100_000  # characters in which the header is looked for


def read(file: IO[bytes], name: str) -> Found:
    """Read the file with the separator that reveals a header or, failing that, gives the most rows of three cells."""
    text = decode(whole(file, name), name)
    if "\0" in text:
        raise Dlm4gError(f"{name}: not UTF-8 text; save the file as UTF-8")
    tops = {separator: _top(text[:TOP], separator) for separator in SEPARATORS}
    headed = [separator for separator, top in tops.items() if rows.header_at(top, name) is not None]
    separator = max(
        headed or SEPARATORS, key=lambda mark: sum(len(row.cells) >= 3 - bool(headed) for row in tops[mark])
    )
    if separator == "|" and not headed:
        return rows.grouped(_blocks(text), name)
    return rows.graphs(_rows(text, separator, name), name)


def _top(text: str, separator: str) -> list[TableRow]:
    """Return the first filled rows that a separator gives, in which to look for a header."""
    top: list[TableRow] = []
    with suppress(Dlm4gError):  # with a wrong separator, the quotes seem to be out of place
        for row in islice((row for row in _rows(text, separator, "") if any(row.cells)), HEADER_WITHIN):
            top.append(row)
    return top


def _rows(text: str, separator: str, name: str) -> Iterator[TableRow]:
    if separator == "|":
        yield from (TableRow(place, _cells(line)) for place, line in _lines(text) if not re.fullmatch(r"[-|: ]*", line))
        return
    # A tab is seldom in a label, so most programs write TSV without quotes, and a quote in it is then text.
    stray_quote = separator == "\t" and re.search(r'(?m)(?:^|\t)"', QUOTED_CELL.sub("", text))
    quoting: Any = csv.QUOTE_NONE if stray_quote else csv.QUOTE_MINIMAL
    reader = csv.reader(StringIO(text, ""), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield TableRow(f"line {line}", cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Dlm4gError(f"{name}, line {line}: not valid CSV ({error}); look at its quotes") from None


def _lines(text: str) -> Iterator[tuple[str, str]]:
    return ((f"line {number}", line.strip()) for number, line in enumerate(StringIO(text, None), 1))


def _cells(line: str) -> list[str]:
    """Split a line at its bars. As in Markdown it may have a bar at each end, and as in CSV quoted cells."""
    line = line[1:-1] if line.startswith("|") and line.endswith("|") else line.removesuffix("|")
    if re.search(r'\|"|"\|', line):
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter="|", strict=True))
    cells = as_triple(line)
    return cells if isinstance(cells, list) else [line]


def _blocks(text: str) -> Found:
    """Read a triple from each line, and start a new graph after an empty line.

    A line that starts with # and has no bar is a comment.
    """
    number, ended = 0, True
    for place, line in _lines(text):
        if not line.strip("| "):
            ended = True
        elif "|" in line or not line.startswith("#"):
            number, ended, cells = number + ended, False, _cells(line)
            if len(cells) == 3:
                yield place, dict(zip(("head", "relation", "tail"), cells, strict=True), id=number)
            else:
                yield place, Dlm4gError(f"a triple needs three fields, head | relation | tail; found {line[:80]}")

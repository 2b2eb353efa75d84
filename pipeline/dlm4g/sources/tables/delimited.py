"""A text file is read as a table with any usual separator or, where it is none, as a list of triples."""

import csv
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from inspect import GEN_CLOSED, getgeneratorstate
from itertools import islice
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note
from dlm4g.sources import text
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import has_graph, plain, roles
from dlm4g.sources.found import Found
from dlm4g.sources.tables import listed, rows
from dlm4g.sources.tables.headers import HEADER_WITHIN, header_at
from dlm4g.sources.tables.table import TableRow, filled, width

SEPARATORS = "\t|;,"
TOP = 100_000  # characters in which the header is looked for

_RULE = re.compile(r"[-|: ]*")  # under a Markdown table's header


def read(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read a file as a table, or as a list if it has bars or brackets and no header."""
    top = _first_lines(file, name)
    separator, first_rows = _separator(top, name)
    is_list = listed.are_bracketed(top) or (separator == "|" and not _is_bar_table(top, first_rows))
    if is_list and not choice.given and header_at(first_rows, name) is None:
        return listed.read(text.lines(file, name), top, name)
    if listed.are_bracketed(top) and choice.given:
        raise Dlm4gError(f"{name} lists triples in brackets, so it has no columns for --columns to name")
    return rows.graphs(_without_comments(_whole_table(file, name, separator), name), name, choice)


def table(file: IO[bytes], name: str) -> Iterator[TableRow]:
    """Yield the filled rows of a file that is known to be a table."""
    separator, _ = _separator(_first_lines(file, name), name)
    return filled(_without_comments(_whole_table(file, name, separator), name))


def first_rows(file: IO[bytes], name: str) -> list[TableRow]:
    """Return the first filled rows of a file, without reading the rest."""
    return _separator(_first_lines(file, name), name)[1]


def _first_lines(file: IO[bytes], name: str) -> list[str]:
    top, size = [], 0
    for line in text.lines(file, name):
        top.append(line)
        if (size := size + len(line)) > TOP and len(top) > 1:
            break
    return top


def _separator(top: Sequence[str], name: str) -> tuple[str, list[TableRow]]:
    """Choose the separator that reveals a header or, failing that, cuts the most rows alike. Its rows come with it."""
    tops = {separator: _top(top, separator) for separator in SEPARATORS}
    headed = [separator for separator, found in tops.items() if header_at(found, name) is not None]

    def merit(separator: str) -> tuple[int, int]:
        widths = Counter(len(row.cells) for row in tops[separator] if len(row.cells) > 1)
        if headed:
            return widths.total(), 0
        return max(((count, min(width, 3)) for width, count in widths.items()), default=(0, 0))

    separator = max(headed or SEPARATORS, key=merit)
    return separator, tops[separator]


def _top(top: Sequence[str], separator: str) -> list[TableRow]:
    found: list[TableRow] = []
    quoted = separator != "\t" or _is_quoted(top, whole=sum(map(len, top)) <= TOP)
    with suppress(Dlm4gError):  # with a wrong separator, the quotes seem to be out of place
        for row in islice((r for r in filled(_rows(top, separator, quoted, "")) if not _is_comment(r)), HEADER_WITHIN):
            found.append(row)
    return found


def _is_bar_table(top: Sequence[str], first: Sequence[TableRow]) -> bool:
    """Tell a table with bars from `head | relation | tail` lines, by its rule, its width or its first word."""
    if any("---" in line and "|" in line and _RULE.fullmatch(line.strip()) for line in top):
        return True
    wider = 2 * sum(len(row.cells) > 3 for row in first) > len(first)
    return len(first) > 1 and (wider or plain(first[0].cells[0]) in ("name", "id"))


def _whole_table(file: IO[bytes], name: str, separator: str) -> Iterator[TableRow]:
    quoted = separator != "\t" or _is_quoted(text.lines(file, name))
    return _rows(text.lines(file, name), separator, quoted, name)


def _is_quoted(lines: Iterable[str], whole: bool = True) -> bool:
    """Say whether the quotes of a TSV file enclose cells. Most programs write none, and a quote is then text.

    It is text if the quotes do not pair up, or if they would join lines that each have all their cells.
    """
    tabs: set[int] = set()

    def counted() -> Generator[str, None, None]:
        for line in lines:
            if line.strip():
                tabs.add(line.count("\t"))
            yield line

    reader = csv.reader(read := counted(), delimiter="\t", skipinitialspace=True, strict=True)
    try:
        count = sum(1 for _ in reader)
    except csv.Error:  # the first lines of a file may end inside a cell
        return not whole and getgeneratorstate(read) == GEN_CLOSED
    return count == reader.line_num or len(tabs) > 1 or tabs == {0}


def _rows(lines: Iterable[str], separator: str, quoted: bool, name: str) -> Iterator[TableRow]:
    if separator == "|":
        numbered = enumerate(map(str.strip, lines), 1)
        for number, text_line in numbered:
            if not text_line or not _RULE.fullmatch(text_line):
                yield TableRow(f"line {number}", listed.bar_cells(text_line))
        return
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield TableRow(f"line {line}", cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Dlm4gError(f"{name}, line {line}: not valid CSV ({error}); look at its quotes") from None


def _is_comment(row: TableRow) -> bool:
    """Say whether a row is a Markdown fence, or starts with `# ` and some words. A header may do that too."""
    first = row.cells[0].strip() if row.cells else ""
    if len(row.cells) == 1 and listed.FENCE.fullmatch(first):
        return True
    if not (listed.COMMENT.match(first) and first.strip("#")):
        return False
    return len(row.cells) == 1 or not has_graph(roles(dict.fromkeys(map(plain, row.cells))))


def _without_comments(found: Iterable[TableRow], name: str) -> Iterator[TableRow]:
    """Leave out the comments. A row that has as many cells as the one above it is no comment, however it starts."""
    count, first, cells = 0, "", 0
    for row in found:
        if _is_comment(row) and (len(row.cells) != cells or width(row) < 2):
            count, first = count + 1, first or row.place
        else:
            if len(row.cells) != cells and width(row) > 1:
                cells = len(row.cells)
            yield row
    if count:
        note(f"{name}: passed over {count:,} lines that are comments, such as {first}")

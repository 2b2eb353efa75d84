"""Triples may be listed a line each, with no header: `head | relation | tail`, or in brackets as a chat model does."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note
from dlm4g.sources.columns import as_triple
from dlm4g.sources.found import Found
from dlm4g.sources.tables.grouping import grouped
from dlm4g.sources.tables.rows import attempted
from dlm4g.sources.tables.table import Layout

COMMENT = re.compile(r"#+(?:\s+(?![\s|,;]|of )|$)")  # `#1 Record` and `# of floors` are names
FENCE = re.compile(r"```\w*")
_MARK = re.compile(r"(?:(\d+)[.)]|[-*•])\s+")
_BRACKETED = re.compile(r"[`*]*(?:\((.*)\)|\[(.*)\]|<([^<>]*)>)[`*]*[,;.]?")
_FRAME = re.compile(r"```\w*|[][],?|[^|]*:\**|\w+ = \[")  # what a chat model writes around its list
_PART = re.compile(
    r"""\s*(?:"([^"]*)"|“([^”]*)”|'(.*?)'(?=\s*(?:,|$))|((?:\([^()]*\)|\d,(?=\d{3}\b)|[^,])*+))\s*(,|$)"""
)


def bar_cells(line: str) -> list[str]:
    """Split a line at its bars. As in Markdown it may have a bar at each end, and as in CSV quoted cells."""
    line = line[1:-1] if line.startswith("|") and line.endswith("|") else line.removesuffix("|")
    if re.search(r'\|"|"\|', line):
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter="|", strict=True))
    cells = as_triple(line)
    return cells if isinstance(cells, list) else [line]


def bracket_cells(line: str) -> list[str]:
    """Split `1. ("Ada", "born in", "London"),` into its three names. A line without brackets has none."""
    mark = _MARK.match(line)
    if not (found := _BRACKETED.fullmatch(line[mark.end() if mark else 0 :])):
        return []
    inside = found[found.lastindex or 0]
    if re.match(r"[^(\[]*[)\]]", inside) and not re.match(r"\s*[\"'“]", inside):  # as in `(a) | b | (c)`
        return []
    for separator in "|;\t":
        if inside.count(separator) == 2:
            return [cell.strip().strip('"“”') for cell in inside.split(separator)]
    cells = []
    for part in _PART.finditer(inside):
        cells.append(next(cell for cell in part.groups() if cell is not None))
        if not part[5]:
            break
    return cells


def are_bracketed(top: Sequence[str]) -> bool:
    """Say whether most of a file's first lines are triples in brackets."""
    lines = [line for line in map(str.strip, top) if line and not _FRAME.fullmatch(line) and not COMMENT.match(line)]
    return 2 * sum(len(bracket_cells(line)) >= 3 for line in lines) >= max(1, len(lines))


def _are_marked(top: Sequence[str]) -> bool:
    """Say whether the lines are an enumerated list. The number in `1. FC Köln` does not go up."""
    marks = [_MARK.match(line.strip()) for line in top if "|" in line]
    numbers = [mark[1] for mark in marks if mark]
    return all(marks) and (not any(numbers) or numbers[:2] == ["1", "2"])


def read(lines: Iterable[str], top: Sequence[str], name: str) -> Found:
    """Read a triple from each line, and start a new graph after an empty line."""
    return grouped(_triples(lines, are_bracketed(top), _are_marked(top), name), name)


def _triples(lines: Iterable[str], bracketed: bool, marked: bool, name: str) -> Found:
    layout = Layout([""] * 4, {"head": 0, "relation": 1, "tail": 2, "id": 3})
    graph, ended, passed, first_passed = 0, True, 0, 0
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line.strip("|, "):
            ended = True
        elif COMMENT.match(line) or FENCE.fullmatch(line) or ((bracketed or marked) and _FRAME.fullmatch(line)):
            if "|" in line or not line.startswith("#"):
                passed, first_passed = passed + 1, first_passed or number
        elif "|" in line or not line.startswith("#"):
            mark = _MARK.match(line) if marked else None
            cells = bracket_cells(line) if bracketed else bar_cells(line[mark.end() if mark else 0 :])
            graph, ended = graph + ended, False
            if len(cells) == 3:
                yield f"line {number}", attempted(layout.triple_fields, [*cells, graph])
            else:
                form = "(head, relation, tail), with a comma only in quotes" if bracketed else "head | relation | tail"
                yield f"line {number}", Dlm4gError(f"a triple needs three fields, {form}; found {line[:80]}")
    if passed:
        note(f"{name}: passed over {passed:,} lines that are comments or headings, such as line {first_passed}")

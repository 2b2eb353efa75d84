"""A table's header is the row that names the roles of a triple or, in a wide table, the row that is unlike the rest."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple
from dlm4g.sources.columns import HEADS, TAILS, has_graph, has_triple, is_one_of, plain, roles
from dlm4g.sources.tables import naming, nouns, periods
from dlm4g.sources.tables.table import KEYS, TOP, TableRow, by_column, cell_at, is_value, names, width

HEADER_WITHIN = 30  # rows

_RELATION = re.compile(r"[a-z/<].*|[A-Z][A-Z_]{3,}|[A-Z][a-z]+ (?:\w+ )?[a-z]+|P\d+", re.DOTALL)
_VERBAL = re.compile(
    r"[a-z]+(?:[A-Z_][a-z]+)+|[A-Z]+(?:_[A-Z]+)+|[A-Z]{3,}(?:S|ED)|[a-z]{3,}(?:s|ed)|P\d+|<?\w+:\S+|born|won|wrote|isa"
    r"|(?:is|has|was)\b.*|.* (?:at|by|for|from|in|of|on|to|with)"
)


def header_at(top: Sequence[TableRow], name: str) -> int | None:
    """Return the index of the first row that names the columns of a graph, or None if no early row does.

    A fact such as `Entity | type | Object` only looks like such a row: rows as full as it is stand above it.
    """
    fullest = 0
    for number, row in enumerate(top[: 1 if top and top[0].place == KEYS else HEADER_WITHIN]):
        header = names(row)
        try:
            found = roles(header)
        except Dlm4gError as error:
            raise Dlm4gError(f"{name}, {row.place}: {error}") from None
        if has_triple(found):
            is_plain = is_one_of(header[found["head"]], HEADS) and is_one_of(header[found["tail"]], TAILS)
            if fullest < len(header) or (is_plain and not any(map(is_value, header))):
                return number
        elif has_graph(found) and (not fullest or fullest < max(2, len(header))) and _heads_graphs(found, top[number:]):
            return number
        fullest = max(fullest, sum(map(bool, header)))
    return None


def _heads_graphs(found: dict[str, int], rows: Sequence[TableRow]) -> bool:
    """Tell a column named `triples` from that word as a fact's tail, by what stands under it."""
    if "triples" not in found or len(found) == width(rows[0]):
        return True
    below = by_column(rows[1:], width(rows[0]))[found["triples"]]
    return any(isinstance(cell, list) or re.search(r"[|\[]", str(cell)) for cell in below)


def first_full(top: Sequence[TableRow]) -> int:
    """Return the index of the first row that is no title or note.

    It is as wide as most rows are. Notes may be so too, but they have gaps, and a row such as `Name, Age` under them.
    """
    usual = median_high(map(width, top))
    full = [(n, names(row)) for n, row in enumerate(top) if width(row) >= usual and sum(map(bool, names(row))) > 1]
    for number, cells in full:
        if any(naming.is_heading(cell) for cell in cells if cell) and not any(map(is_value, cells)):
            return number
        if all(cells[1:]):
            break
    if full and full[0][0] and _are_labels(names(top[full[0][0] - 1])) and not any(map(nouns.is_known, full[0][1])):
        return full[0][0] - 1  # the rows have more cells than their header
    return full[0][0] if full else 0


def _are_labels(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and all(map(nouns.is_known, cells))


def first_table(raw: Sequence[TableRow]) -> list[TableRow]:
    """Return the filled rows, up to where an empty one is followed by the header of another table."""
    top: list[TableRow] = []
    full: list[list[str]] = []
    apart = False
    for row in raw:
        cells = names(row)
        if sum(map(bool, cells)) > 1:
            if apart and len(full) > 1 and _heads_rows(cells) and _heads_rows(full[0]) and not _heads_rows(full[1]):
                break
            full.append(cells)
            apart = False
        top += [row] if cells else []
        apart = apart or not cells
    return top


def _heads_rows(cells: Sequence[str]) -> bool:
    return sum(map(nouns.is_known, cells)) > 1 and not any(map(is_value, cells))


def transposed(top: Sequence[TableRow]) -> list[TableRow] | None:
    """Turn a short table whose labels run down its first column, under one such as `Name`. Any other gives None."""
    header = names(top[0])
    if not 2 < len(top) < TOP or len(header) < 2 or not header[0] or not naming.is_heading(header[0]):
        return None
    labels = [str(cell_at(row.cells, 0)) for row in top]
    known = [label for label in labels[1:] if nouns.is_known(label) and _is_attribute(label)]
    if 3 * len(known) < 2 * len(labels[1:]) or len(set(labels)) < len(labels) or any(map(nouns.is_known, header[1:])):
        return None
    if any(is_value(cell) or cell.islower() for cell in header[1:]) or any(width(row) > len(header) for row in top):
        return None
    return [TableRow(f"column {n + 1}", [cell_at(row.cells, n) for row in top]) for n in range(len(header))]


def has_row_names(header: Sequence[str], below: Sequence[TableRow]) -> bool:
    """Say whether each row begins with a name or a number that has no label above it, as R writes them."""
    if len(below) < 2 or any(len(row.cells) != len(header) + 1 or width(row) < 2 for row in below):
        return False
    first, *others = by_column(below, len(header) + 1)
    if first == [str(number) for number in range(1, len(below) + 1)] and not nouns.label(header[0]).keys:
        return bool(others[-1])
    are_figures = all(cells and all(map(is_value, cells)) for cells in others)
    return are_figures and not any(map(is_value, first)) and not naming.is_heading(header[0])


def say_relations(cells: Sequence[Any]) -> bool:
    """Say whether most cells are verbs or labels, such as `founded by` and `height`, and not kinds, as `red` is."""
    texts = [str(cell)[:100] for cell in cells]
    said = (
        _VERBAL.fullmatch(text) or (text.islower() and nouns.is_known(text) and _is_attribute(text)) for text in texts
    )
    return 2 * sum(map(bool, said)) > len(cells)


def _is_attribute(text: str) -> bool:
    return nouns.label(text).sort not in ("thing", "event", "party")


def are_relations(cells: Sequence[Any]) -> bool:
    """Say whether most cells are spelled as relations are: `birthPlace`, `works at` or `DEPENDS_ON`."""
    return 2 * sum(bool(_RELATION.fullmatch(str(cell))) for cell in cells) > len(cells)


def is_header(row: TableRow, below: Sequence[TableRow]) -> bool:
    """Say whether a row that names no triple is a header, by its words or by how it differs from the rows below."""
    header = names(row)
    sample = by_column(below, len(header))
    if len(header) < 2:
        return False
    if len(roles(header).keys() & Triple._fields) > 1 and not any(map(is_value, header)):
        return header[1] not in sample[1]
    if len(header) > 2 and not is_value(header[0]) and all(map(periods.is_period, header[-2:])) and below:
        return not any(cells and all(periods.is_period(str(cell)) for cell in cells) for cells in sample[-2:])
    if not below and _are_labels(header):
        return True
    if naming.is_heading(header[0]):
        return plain(header[0]) in ("name", "id", "") or not _like_triples(header, sample)
    if len(header) != 3 and any(naming.is_heading(name) for name in header[2:] if name) and header[1] not in sample[1]:
        return True
    if not below or any(map(is_value, header)) or header[0] in sample[0] or header[1] in sample[1]:
        return False
    over_values = [bool(cells) and all(map(is_value, cells)) for cells in sample]
    over_names = [
        h.islower() and bool(c) and all(str(x)[0].isupper() for x in c) for h, c in zip(header, sample, strict=True)
    ]
    known = sum(map(nouns.is_known, header))
    if len(header) != 3:
        over_values += [known > 0 and _has_no_digit_unlike(*column) for column in zip(header, sample, strict=True)]
        return any(over_values) or over_names[0] or plain(header[1]) in ("name", "title") or known > 1
    if nouns.is_known(header[2]) and not say_relations(sample[1]) and (known > 1 or over_values[2] or over_names[2]):
        return True
    if over_values[2] and len(below) > 1 and not say_relations(sample[1]) and not _VERBAL.fullmatch(header[1][:100]):
        return True
    return over_values[0] or over_values[1] or (over_names[0] and (len(below) > 1 or over_names[1]))


def _has_no_digit_unlike(label: str, cells: Sequence[Any]) -> bool:
    return len(cells) > 1 and not re.search(r"\d", label) and all(re.search(r"\d", str(cell)) for cell in cells)


def _like_triples(first: Sequence[str], sample: Sequence[Sequence[Any]]) -> bool:
    """Say whether a row such as `Company, founded by, Ada` is a fact, as those below it are."""
    if len(first) != 3:
        return False
    recurring = first[0] in sample[0] or first[1] in sample[1]
    if sample[1] and first[1] not in sample[1] and _are_labels(first) and not say_relations(sample[1]):
        return False
    return not sample[1] or recurring or (first[0][0].isupper() and are_relations(first[1:2]))

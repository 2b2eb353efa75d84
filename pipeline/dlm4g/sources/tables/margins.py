"""Not every row under a wide table's header is a subject: some are totals or footnotes, or begin another table."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain, filterfalse, pairwise
from operator import add
from typing import Any

from dlm4g.runtime.console import note
from dlm4g.sources.tables import naming, nouns, periods
from dlm4g.sources.tables.table import Layout, Sample, TableRow, cell_at, is_empty, is_value, names

HELD = 30  # rows of one cell that may yet prove to be footnotes, or the title of the next table
SUMMED = 4  # columns whose sums are kept, to know a total by
SUMMED_AT_ONCE = 500  # rows
LABELLED = 4  # columns of figures over which it takes words to show that a row holds labels

_WORDS = re.compile(r"[#{\"]*+[^\W\d].*", re.DOTALL)
_END = TableRow("", ())
_TOTAL = re.compile(r"(?:(?:grand|sub|overall)[ -]?)?totals?:?|(?:sum|average|mean|median|overall):?", re.IGNORECASE)
_WITH_TOTAL = re.compile(r"|all(?: .*)?|(?:sub-?)?totals?\b.*|.*\b(?:sub-?)?totals?:?", re.IGNORECASE)
_CREDIT = re.compile(r"(?:(?:data )?sources?|(?:foot)?notes?|key|legend|n\.?b\.?) ?:.*", re.IGNORECASE | re.DOTALL)
_FOOTNOTE = re.compile(
    r"(?:[*†‡©¹²³]|[(\[]?\w[)\]] |(?:generated|exported|printed|downloaded|retrieved|(?:last )?updated|copyright)\b"
    r"|page \d|end of (?:report|file|table|data)|\(?\d+ (?:rows?|records?)\b).*|(?:\S++\s++){5,}+\S*\.",
    re.IGNORECASE | re.DOTALL,
)


class Body:
    """These are the rows of one table that are about subjects. `rest` then holds the next table's rows, if any."""

    def __init__(
        self, rows: Iterator[TableRow], header: TableRow, layout: Layout, sample: Sample, name: str, is_alone: bool
    ) -> None:
        """No other table is looked for under one that `is_alone`."""
        self.is_alone = is_alone
        self.rows, self.header, self.layout, self.name = rows, names(header), layout, name
        self.rest: list[TableRow] = []  # those that were taken from `rows` to find the next table's header
        self.figures = [n for n, cells in enumerate(sample) if 2 * sum(map(is_value, cells[:10])) > len(cells[:10])]
        self.figures = self.figures or [n for n, cells in enumerate(sample) if cells and is_value(cells[0])]
        summed = [number for number in self.figures if number in layout.relations][-SUMMED:]
        self.sums, self.subtotals = dict.fromkeys(summed, 0.0), dict.fromkeys(summed, 0.0)
        self.unsummed: list[Sequence[Any]] = []
        self.count, self.first = 0, header.cells[0]
        self.passed: dict[str, tuple[int, str]] = {}  # for each kind of row, their count and the first one's place

    def __iter__(self) -> Iterator[TableRow]:
        held: list[TableRow] = []
        after_gap = False
        for row, following in pairwise(chain(self.rows, [_END])):
            cells = list(filterfalse(is_empty, row.cells))
            if not cells:
                after_gap = True
            elif self.count and self._is_footnote(cells, following):
                self._pass(row, "notes")
            elif len(cells) == 1 and len(held) < HELD and (after_gap or _is_period(cells[0])):
                held.append(row)
            elif self.count and not self.is_alone and self._is_header(row, following, after_gap or bool(held)):
                self.rest = [*held, row, following]
                held = []
                break
            elif not self.count and self._labels_figures(row):
                self._pass(row, "further labels")
            else:
                yield from held
                held, after_gap = [], False
                if self._is_total(row, cells, following):
                    self._pass(row, "totals")
                    self.subtotals = dict.fromkeys(self.sums, 0.0)
                elif row.cells[0] != self.first or names(row) != self.header:
                    self._add(row)
                    yield row
        for row in held:
            if self.count and _is_remark(row):
                self._pass(row, "notes")
            else:
                yield row
        for kind, (count, first) in self.passed.items():
            note(f"{self.name}: passed over {count:,} rows that are {kind}, such as {first}")

    def _pass(self, row: TableRow, kind: str) -> None:
        count, first = self.passed.get(kind, (0, row.place))
        self.passed[kind] = count + 1, first

    def _add(self, row: TableRow) -> None:
        self.count += 1
        self.unsummed.append(row.cells)
        if len(self.unsummed) == SUMMED_AT_ONCE:
            self._sum()

    def _sum(self) -> None:
        """Bring the sums up to date. A column of bare numbers is read all at once."""
        for number in self.sums:
            cells = [str(cells[number]).strip() for cells in self.unsummed if number < len(cells)]
            try:
                amounts = list(filter(math.isfinite, map(float, cells)))
            except ValueError:
                amounts = list(map(_amount, cells))
            for sums in (self.sums, self.subtotals):
                sums[number] = reduce(add, amounts, sums[number])
        self.unsummed = []

    def _is_footnote(self, cells: Sequence[Any], following: TableRow) -> bool:
        first = str(cells[0]).strip()
        if len(cells) == 1:
            return bool(_CREDIT.fullmatch(first) or _FOOTNOTE.fullmatch(first))
        if not _CREDIT.fullmatch(first):
            return False
        return first.endswith(":") or len(cells) < len(self.layout.header) or not _is_full(following)

    def _is_header(self, row: TableRow, following: TableRow, apart: bool) -> bool:
        """Say whether a row heads another table. It takes more to show that if no gap sets it `apart`."""
        for number in self.figures:
            if is_value(cell := cell_at(row.cells, number)) and not _is_period(cell):
                return False
        if self._labels_figures(row) and names(row) != self.header and names(following):
            return all(is_value(cell_at(following.cells, n)) for n in self.figures if cell_at(row.cells, n))
        if not apart and not (self.figures and naming.is_heading(str(cell_at(row.cells, 0)) or "0")):
            return False
        labels = names(row)
        if not names(following) or any(is_value(label) and not _is_period(label) for label in labels):
            return False
        if labels == self.header:
            return apart
        over_figures = {labels[n] for n in self.figures if n < len(labels) and labels[n]}
        known = [label for label in labels if nouns.is_known(label)]
        if not apart:
            return bool(over_figures) and len(known) == len(labels)
        is_over_values = any(label and is_value(cell_at(following.cells, n)) for n, label in enumerate(labels))
        if len(known) == len(labels):
            return True
        if naming.is_heading(next(filter(None, labels))):
            return len(known) > 1 or bool(over_figures) or is_over_values
        return is_over_values and (len(over_figures) > 1 or not over_figures.isdisjoint(known))

    def _labels_figures(self, row: TableRow) -> bool:
        """Say whether a row has no figure, and several different words in the columns of figures."""
        if len(self.figures) < LABELLED or is_value(cell_at(row.cells, self.figures[0])):
            return False
        cells = [cell for number in self.figures if (cell := cell_at(row.cells, number))]
        are_words = all(isinstance(cell, str) and _WORDS.fullmatch(cell[:200]) for cell in cells)
        return are_words and len(set(cells)) >= LABELLED and not any(map(is_value, row.cells))

    def _is_total(self, row: TableRow, cells: Sequence[Any], following: TableRow) -> bool:
        """Say whether a row sums up others. A firm named Total has other figures, and stands among the rest."""
        head = cell_at(row.cells, self.layout.roles.get("head", 0))
        label = str(head or cells[0]).strip()[:100]
        if is_value(label):
            if head:
                return False
        elif not _is_with_total(label) and not _TOTAL.fullmatch(label):
            return False
        self._sum()
        amounts = {number: _amount(str(cell_at(row.cells, number))) for number in self.sums}
        totals = ((amounts[n], sums[n]) for sums in (self.sums, self.subtotals) for n in sums if amounts[n])
        has_words = any(not is_value(cell) and cell not in ("-", label) for cell in map(str.strip, map(str, cells)))
        if self.count > 1 and any(math.isclose(amount, total, rel_tol=1e-3) for amount, total in totals):
            return not has_words or "total" in label.lower()
        if not self.count and "total" not in label.lower():
            return False
        at_an_end = not self.count or not _is_full(following)
        is_plain = bool(_TOTAL.fullmatch(label)) and (at_an_end or label.lower() != "total")
        return is_plain and not has_words and len(cells) > 1


def looks_like_total(row: TableRow) -> bool:
    """Say whether a row is labelled as a total, so that it is no evidence of what its table's columns hold."""
    return any(cell and len(cell) < 100 and _is_with_total(cell) for cell in names(row)[:2])


def _is_with_total(label: str) -> bool:
    lower = label.lower()  # a search for these words is far quicker than the pattern
    return (not label or "total" in lower or lower.startswith("all")) and bool(_WITH_TOTAL.fullmatch(label))


def _is_full(row: TableRow) -> bool:
    return sum(map(bool, names(row))) > 1


def _is_remark(row: TableRow) -> bool:
    """Say whether the one cell of a row is a phrase, and not a name."""
    text = " ".join(names(row)).strip()
    return len(text.split()) > 1 and not text.istitle()


def _is_period(cell: object) -> bool:
    return periods.is_period(str(cell).strip())


@lru_cache(maxsize=20_000)
def _amount(cell: str) -> float:
    """Return a cell's digits as a number, or 0 if it is no number."""
    try:
        amount = float(cell.strip("$€£% ").replace(",", ""))
    except ValueError:
        return 0.0
    return amount if math.isfinite(amount) else 0.0

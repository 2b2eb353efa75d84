"""Sheets that give one subject different values under one label would contradict each other, unless they are named."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from dlm4g.sources.columns import has_triple, plain
from dlm4g.sources.tables import periods
from dlm4g.sources.tables.table import Layout, TableRow, cell_at, filled, is_value


def clashing(layouts: Mapping[str, Layout], rows_of: Callable[[str], Iterable[TableRow]]) -> set[str]:
    """Return the titles of the sheets whose facts must say their sheet: those that clash, and those of their labels."""
    labels = {title: _labels(layout) for title, layout in layouts.items()}
    counts = Counter(label for held in labels.values() for label in held)
    shared = {label for label, count in counts.items() if count > 1}
    first: dict[int, tuple[str, int]] = {}
    disputed = set[str]()
    for title, layout in layouts.items():
        if shared.isdisjoint(labels[title] - disputed):
            continue
        period = periods.of_title(title) if layout.relations else ""  # which tells its facts apart already
        for subject, label, cell in _facts(layout, islice(filled(rows_of(title)), layout.above, None)):
            if label in shared:
                sheet, value = first.setdefault(hash((period, subject, label)), (title, hash(cell)))
                if sheet != title and value != hash(cell):
                    disputed.add(label)
    return {title for title, held in labels.items() if held & disputed}


def _labels(layout: Layout) -> set[str]:
    """Return the labels of a wide table. All tables of facts have the same one, which is empty."""
    return {""} if has_triple(layout.roles) else {plain(relation) for relation in layout.relations.values()} - {""}


def _facts(layout: Layout, body: Iterable[TableRow]) -> Iterator[tuple[str, str, str]]:
    """Yield each subject with a label and a cell. In a table of facts only figures count, as words may all hold."""
    naming = [layout.roles[role] for role in ("head", "surname", "relation") if role in layout.roles]
    for number, (_, cells) in enumerate(body):
        subject = " ".join(str(cell_at(cells, n)) for n in naming) or str(number)
        if has_triple(layout.roles) and is_value(tail := cell_at(cells, layout.roles["tail"])):
            yield subject, "", str(tail)
        for n, relation in layout.relations.items():
            if cell := str(cell_at(cells, n)):
                yield subject, plain(relation), cell

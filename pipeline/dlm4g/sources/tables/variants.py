"""A shop's export gives a product several rows: the first names it, and the others add its variants."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dlm4g.graph import check_size
from dlm4g.sources.columns import plain
from dlm4g.sources.labels import qualifiers
from dlm4g.sources.tables.table import Layout, TableRow, cell_at

NO_OPTION = "Default Title"  # what Shopify writes for a product that has one variant


def options(layout: Layout) -> dict[int, int]:
    """Map each column such as `Option1 Value` to the one that names its relation, `Option1 Name`."""
    by_key = {plain(relation): number for number, relation in layout.relations.items()}
    paired = (re.fullmatch(r"((?:option|attribute)\d*)values?", key) for key in by_key)
    return {by_key[key[0]]: by_key[f"{key[1]}name"] for key in paired if key and f"{key[1]}name" in by_key}


def gathered(body: Iterable[TableRow], layout: Layout, name: str) -> Iterator[list[TableRow]]:
    """Yield the rows of each subject. A row goes on from the one above if it has the same id and no name of its own."""
    head, key, has_options = layout.roles.get("head"), layout.roles.get("id"), bool(options(layout))
    group: list[TableRow] = []
    for row in body:
        if (
            group
            and head is not None
            and key is not None
            and cell_at(row.cells, key) == cell_at(group[0].cells, key) != ""
        ):
            named = cell_at(row.cells, head)
            if not named or (has_options and named == cell_at(group[0].cells, head)):
                group.append(row)
                check_size(len(group), f"{name}, {row.place}: the graph")
                continue
        if group:
            yield group
        group = [row]
    if group:
        yield group


def said(rows: Sequence[Sequence[Any]], layout: Layout, paired: dict[int, int]) -> Iterator[tuple[int, str, Any]]:
    """Yield each column with a relation and a value. A value that holds for one variant has that as a note."""
    kinds = {value: str(cell_at(rows[0], kind)) or layout.relations[value] for value, kind in paired.items()}
    own = [number for number in layout.relations if number not in paired and number not in paired.values()]
    varying = {n for n in own for cells in rows[1:] if cell_at(cells, n) not in ("", cell_at(rows[0], n))}
    varying |= {n for n in own if any(cell_at(cells, n) for cells in rows[1:]) and not all(cell_at(c, n) for c in rows)}
    yield from ((n, layout.relations[n], cell_at(rows[0], n)) for n in own if n not in varying)
    for number, kind in kinds.items():
        chosen = {str(cell): cell for cells in rows if (cell := cell_at(cells, number)) != NO_OPTION}
        yield number, kind, list(chosen.values())
    for place, cells in enumerate(rows if varying else (), 1):
        picked = ((kind, cell_at(cells, number)) for number, kind in kinds.items())
        variant = ", ".join(f"{kind.lower()} {cell}" for kind, cell in picked if cell not in ("", NO_OPTION))
        if not paired and len(varying) > 1:
            variant = f"variant {place}"
        yield from ((n, qualifiers.noted(layout.relations[n], variant), cell_at(cells, n)) for n in sorted(varying))

"""A KGTK file is a table of edges, whose cells have types and whose qualifiers are edges from other edges."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell
from dlm4g.sources.found import Found
from dlm4g.sources.qualifying import is_bookkeeping
from dlm4g.sources.rdf import cells, claims, dates, grouping, literals
from dlm4g.sources.rdf.claims import Claim, Export
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import Literal, Term
from dlm4g.sources.tables.table import TableRow, is_empty, names

MAX_EDGES = 500_000
UPKEEP = ("lang", "val_type", "entity_type")  # columns that KGTK's import of Wikidata adds
SPECIAL = {"novalue": claims.NO_VALUE, "somevalue": claims.SOME_VALUE}

_RELATIONS = ("label", "relation", "predicate", "relationship")
_TYPED = re.compile(r"'.*'@[\w-]+|\^[-+]?\d.*|P\d+|novalue|somevalue")
_DIALLED = re.compile(r"(?i)^(?:P473|P474|P1329|P2900)$|(?:phone|fax)(?:.?number)?$|(?:calling|diall?ing).?code$")
_QUANTITY = re.compile(r"([-+]?[\d.]+(?:[eE][-+]?\d+)?)(?:\[[^]]*\])?(Q\d+)?")


def header_at(top: Sequence[TableRow]) -> int | None:
    """Find KGTK's header among a table's first rows, if the table also has lifted labels, typed cells or ids."""
    for number, row in enumerate(top):
        header = _header(row)
        if {"node1", "node2"}.issubset(header) and not set(header).isdisjoint(_RELATIONS):
            is_typed = any(_TYPED.fullmatch(str(cell).strip()) for row in top[number + 1 :] for cell in row.cells)
            return number if is_typed or any(column.endswith(";label") for column in header) else None
    return None


def _header(row: TableRow) -> list[str]:
    return [column.lower() if not re.fullmatch(r"P\d+", column) else column for column in names(row)]


def graphs(table: Iterator[TableRow], name: str) -> Found:
    """Read a table that starts with its header, and yield a graph for each `node1`. A bad row gives its error."""
    header = _header(next(table))
    relation = next(column for column in _RELATIONS if column in header)
    edges, rows = ("node1", relation, "node2"), []
    for place, given in table:
        found = ["" if is_empty(cell) else str(cell).strip() for cell in given]
        row = dict(zip(header, found, strict=False))
        if any(found[len(header) :]) or not all(map(row.get, edges)):
            yield place, Dlm4gError(f"an edge needs node1, {relation} and node2, and no cell past the header")
        elif row["node1"] != "node1":  # joined files repeat their header
            rows.append(row)
        if len(rows) > MAX_EDGES:
            raise Dlm4gError(f"{name} has too many edges; the limit for KGTK is {MAX_EDGES:,}")
    tally = Tally(name)
    yield from grouping.graphs(claims.facts(_export(rows, relation, tally), tally), tally, in_order=True)


def _export(rows: list[dict[str, str]], relation: str, tally: Tally) -> Export:
    export, qualifiers = Export(), defaultdict[str, list[tuple[str, Term]]](list)
    edge_ids = {row["id"] for row in rows if row.get("id")}
    for row in rows:
        subject, property_, notes = row["node1"], row[relation], qualifiers[row["id"]] if row.get("id") else []
        for column, cell in row.items():
            lifted, _, kind = column.partition(";")
            if kind == "label" and row.get(lifted):
                _name(row[lifted], cell, export)
            elif not cell or column in ("id", "node1", relation, "node2", "rank"):
                continue
            elif kind or column in UPKEEP or is_bookkeeping(column):
                tally.passed("cells that say where an edge came from, or describe its parts", column)
            else:
                notes += [(column, value) for value in _values(cell)]
        if property_ == "label":
            _name(subject, row["node2"], export)
        elif property_ == "datatype":
            export.datatypes[subject] = row["node2"]
        elif property_ == "alias":
            tally.passed("aliases", subject)
        elif subject in edge_ids:
            qualifiers[subject] += [(property_, value) for value in _values(row["node2"])]
        else:
            rank = row["rank"] if row.get("rank") in claims.RANKS else "normal"
            values = _values(row["node2"], is_dialled=bool(_DIALLED.search(property_)))
            export.claims += [Claim(subject, property_, value, notes, rank) for value in values]
    for subject, property_, value, *_ in export.claims:
        said = cells.triple(subject, property_, "" if isinstance(value, Literal) else value, tally)
        for symbol, words in zip((subject, property_, value), said, strict=True):
            if isinstance(symbol, str) and words != symbol:
                export.labels.setdefault(symbol, Literal(words))
    return export


def _name(id_: str, cell: str, export: Export) -> None:
    """Offer a cell's first English label or, if it has none, its first."""
    labels = [label if isinstance(label, Literal) else Literal(label) for label in _values(cell)]
    if labels:
        export.name(id_, min(labels, key=lambda label: label.is_foreign))


def _values(cell: str, is_dialled: bool = False) -> Iterator[Term]:
    """Yield the values of a cell, which bars divide. One that `is_dialled`, such as +44, is no quantity."""
    for text in filter(None, re.split(r"(?<!\\)\|", cell)):
        if text in SPECIAL:
            yield SPECIAL[text]
        elif string := re.fullmatch(r"""'(.*)'@([\w-]+)|"(.*)\"""", text):
            yield Literal(cells.unescaped(string[1] or string[3] or ""), language=string[2] or "")
        elif date := re.fullmatch(r"\^([^/]+)(?:/(\d\d?))?", text):
            yield Literal(literals.date(dates.date(date[1], int(date[2] or dates.DAY))))
        elif place := re.fullmatch(r"@([-+\d.]+)/([-+\d.]+)", text):
            yield Literal(literals.coordinates(place[1], place[2]))
        elif is_dialled:
            yield Literal(Cell.of(text, "text"))
        elif (amount := _QUANTITY.fullmatch(text)) and not re.match(r"0\d", text):
            yield claims.quantity(amount[1], amount[2] or "")
        else:
            yield text.replace("\\|", "|")

"""A table's rows pass through here, so that the linked data in its cells is read as it is in RDF."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple
from dlm4g.sources.found import Found
from dlm4g.sources.rdf import cells, dates, facts, literals
from dlm4g.sources.rdf.grouping import warn_if_opaque
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import MAX_STATEMENTS, Literal, Statement, Term, is_blank, split
from dlm4g.sources.rdf.wikibase_rdf import FILLED
from dlm4g.sources.tables.table import Layout, TableRow

_SAID = (*Triple._fields, "start", "end", "time", "unit", "share")
_LABEL_VARIABLE = re.compile(r"\??[a-z]\w*Label")  # as Wikidata's query service names the label of a variable
_MARKED = re.compile(r"[:/@^]")  # a cell with none of these is plain


def is_rdf(layout: Layout, top: Sequence[TableRow]) -> bool:
    """Say whether a table holds bare triples whose heads and relations are all RDF's terms, by its first rows."""
    if layout.roles.keys() != set(Triple._fields) or layout.unused or not top[layout.above :]:
        return False
    columns = layout.roles["head"], layout.roles["relation"]
    wanted = (row.cells[number : number + 1] for row in top[layout.above :] for number in columns)
    return all(cell and isinstance(_node(str(cell[0]).strip()), str) for cell in wanted)


def graphs(body: Iterable[TableRow], layout: Layout, name: str) -> Found:
    """Read a table that `is_rdf` as an RDF file. A bad row is yielded as its error."""
    statements: dict[Statement, None] = {}
    for place, row in body:
        try:
            statements[_statement(layout.fields(row))] = None
        except Dlm4gError as error:
            yield place, error
        if len(statements) > MAX_STATEMENTS:
            raise Dlm4gError(f"{name} has too many statements; the limit is {MAX_STATEMENTS:,}")
    prefixed = {
        split(value)[0] for _, _, value, *_ in statements if isinstance(value, str) and value.startswith("urn:")
    }
    yield from facts.of_statements(list(statements), prefixed, Tally(name))


def _node(cell: str) -> Term | None:
    return cell if is_blank(cell) else cells.term(cell, any_prefix=True)


def _statement(fields: dict[str, Any]) -> Statement:
    head, relation, tail = (str(fields[role]) for role in Triple._fields)
    subject, predicate = _node(head), _node(relation)
    if not (isinstance(subject, str) and isinstance(predicate, str) and tail):
        raise Dlm4gError("the row needs a tail, and an IRI or a prefixed name as its head and relation, as others have")
    quoted = re.fullmatch(r'"(.*)"', tail, re.DOTALL)
    return Statement(subject, predicate, _node(tail) or Literal(cells.unescaped(quoted[1]) if quoted else tail))


def in_words(body: Iterable[TableRow], layout: Layout, name: str) -> Iterator[TableRow]:
    """Rewrite the cells that are said, one row at a time. Ids and reference texts stay as they are."""
    tally, roles = Tally(name), layout.roles
    layout.relations = {number: cells.relation(relation) for number, relation in layout.relations.items()}
    columns = {number: "" for role, number in roles.items() if role in _SAID} | layout.relations
    parts = [roles[role] for role in Triple._fields if role in roles]
    are_labelled = any(_LABEL_VARIABLE.fullmatch(name) for name in layout.header)
    for row in body:
        if not _MARKED.search("".join([cell for cell in row.cells if isinstance(cell, str)])):
            yield row
            continue
        texts = {n: cell.strip() for n, cell in enumerate(row.cells) if n in columns and isinstance(cell, str)}
        marked = {number: cell for number, cell in texts.items() if _MARKED.search(cell)}
        if not marked:
            yield row
            continue
        if are_labelled or any("wikidata.org/entity/" in str(cell) for cell in row.cells):
            marked = {number: _without_filling(cell, tally) for number, cell in marked.items()}
            texts |= marked
        said = {}
        if len(given := [texts[number] for number in parts if number in texts]) == 3:
            said = dict(zip(parts, cells.triple(given[0], given[1], given[2], tally), strict=True))
        said |= {n: cells.value(cell, columns[n], tally) for n, cell in marked.items() if n not in said}
        for number in marked:
            warn_if_opaque(said[number], tally)
        yield TableRow(row.place, [said.get(number, cell) for number, cell in enumerate(row.cells)])
    tally.report()


def _without_filling(cell: str, tally: Tally) -> str:
    """Cut off the first day and month that Wikidata may have filled a date with, whether the cell is typed or bare."""
    found = cells.term(cell)
    time = found.text if isinstance(found, Literal) else cell
    if (known := dates.without_filling(time)) == time:
        return cell
    tally.passed(FILLED, time.partition("T")[0])
    return literals.date(dates.date(known, has_year_zero=True))

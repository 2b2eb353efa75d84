"""The results of a SPARQL query, as JSON, XML or TSV, are a table whose cells are RDF's terms."""

import io
import re
from collections.abc import Iterator
from typing import IO

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import decode, whole
from dlm4g.sources import text
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.found import Found
from dlm4g.sources.rdf import cells
from dlm4g.sources.rdf.terms import MAX_BYTES, Literal, Term, is_blank
from dlm4g.sources.tables import rows
from dlm4g.sources.tables.table import KEYS, TableRow


def read(syntax: str, file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read the results as a table with a column for each variable. `syntax` is "json" or "xml"."""
    data = whole(file, name, MAX_BYTES)
    from rdflib.query import Result  # rdflib is slow to import

    from dlm4g.sources.rdf import guards, parsing

    data = data if syntax == "xml" else decode(data, name).encode()
    with parsing.verbatim(name, "SPARQL results"):
        if syntax == "xml":
            guards.check_entities(data)
        elif re.search(rb'"value"\s*:\s*null', data):  # rdflib would read it as the word None
            raise Dlm4gError("a value is null; leave out the variable instead")
        result = Result.parse(io.BytesIO(data), syntax)
        if result.vars is None:
            raise Dlm4gError("it answers an ASK query, and so holds no facts")
    table = [TableRow(KEYS, list(map(str, result.vars)))]
    for number, bound in enumerate(result.bindings, 1):
        found = [_cell(parsing.term(bound[key])) if key in bound else "" for key in result.vars]
        table.append(TableRow(f"result {number}", found))
    return rows.graphs(table, name, choice)


def read_tsv(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read results as TSV, in which a variable starts with a question mark and a quote is escaped by a backslash."""

    def table() -> Iterator[TableRow]:
        lines = ((number, line.rstrip("\r\n").split("\t")) for number, line in enumerate(text.lines(file, name), 1))
        header = next(found for _, found in lines if any(map(str.strip, found)))
        yield TableRow(KEYS, [variable.strip().removeprefix("?") for variable in header])
        for number, found in lines:
            if found != header:
                yield TableRow(f"line {number}", [_unquoted(cell.strip()) for cell in found])

    return rows.graphs(table(), name, choice)


def _unquoted(cell: str) -> str:
    """Undo the quotes of a plain text. A spreadsheet that saves the file doubles quotes, or drops them."""
    if cell.startswith('"""') and cell.endswith('"'):
        cell = cell[1:-1].replace('""', '"')
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cells.unescaped(cell[1:-1])
    elif tagged := re.fullmatch(r'([^"@]+)(@[a-z]{2}(?:-\w+)?)', cell):
        cell = f'"{tagged[1]}"{tagged[2]}'
    return cell


def _cell(term: Term) -> str:
    """Spell a term as SPARQL's TSV format does, except that a plain or English text has no quotes."""
    if not isinstance(term, Literal):
        return term if is_blank(term) else f"<{term.replace(' ', '%20')}>"
    quoted = '"' + term.text.replace("\\", "\\\\") + '"'
    if term.datatype and not term.datatype.endswith("#string"):
        return f"{quoted}^^<{term.datatype}>"
    return f"{quoted}@{term.language}" if term.is_foreign else term.text

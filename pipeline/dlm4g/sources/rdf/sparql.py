"""The results of a SPARQL query, as JSON or XML, are a table whose cells are RDF's terms."""

import io
import re
from typing import IO

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import decode, whole
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.found import Found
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
        cells = [_cell(parsing.term(bound[key])) if key in bound else "" for key in result.vars]
        table.append(TableRow(f"result {number}", cells))
    return rows.graphs(table, name, choice)


def _cell(term: Term) -> str:
    """Spell a term as SPARQL's TSV format does, except that a plain or English text has no quotes."""
    if not isinstance(term, Literal):
        return term if is_blank(term) else f"<{term.replace(' ', '%20')}>"
    quoted = '"' + term.text.replace("\\", "\\\\") + '"'
    if term.datatype and not term.datatype.endswith("#string"):
        return f"{quoted}^^<{term.datatype}>"
    return f"{quoted}@{term.language}" if term.is_foreign else term.text

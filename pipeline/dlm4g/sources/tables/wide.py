"""Each row of a wide table is a graph: one cell names the subject, and each other cell is a fact about it."""

from collections.abc import Iterable, Sequence
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell, Example, Graph
from dlm4g.sources import qualifying
from dlm4g.sources.choice import QUALIFIERS
from dlm4g.sources.found import Found
from dlm4g.sources.properties import Properties
from dlm4g.sources.tables.table import Layout, TableRow


def graphs(body: Iterable[TableRow], layout: Layout, name: str) -> Found:
    """Yield a graph for each row, even one that holds no fact. Its id is the row's id or, without one, its name."""
    properties = Properties()
    for place, cells in body:
        try:
            fields = _graph(cells, layout, properties)
        except Dlm4gError as error:
            yield place, error
            continue
        yield place, fields if fields["triples"] else Example(Graph((), str(fields["id"])))
    properties.close(name)


def _graph(cells: Sequence[Any], layout: Layout, properties: Properties) -> dict[str, Any]:
    fields = layout.fields(cells)
    parts = [fields["head"], fields.get("surname", "")]
    if not all(isinstance(part, str) for part in parts) or not any(parts):
        raise Dlm4gError(f"the row has no name; its {layout.named([layout.roles['head']])} is {str(parts[0])[:80]!r}")
    head = " ".join(parts).strip()
    said = ((relation, cells[number]) for number, relation in layout.relations.items() if number < len(cells))
    facts = [fact for relation, cell in said for fact in properties.facts(head, relation, cell)]
    if not fields.keys().isdisjoint(QUALIFIERS):
        facts = [qualifying.fact(fact._asdict() | fields | {"head": fact.head}, layout.percentage) for fact in facts]
    kept = {role: fields[role] for role in ("text", "split", "category") if role in fields}
    triples = [(Cell.of(s), relation, Cell.of(o)) for s, relation, o in (fact.triple() for fact in facts)]
    return kept | {"id": fields.get("id") or head, "triples": triples}

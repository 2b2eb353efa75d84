"""RDF spreads some values over several statements. Amounts and dated facts are put together again here."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from dlm4g.sources.rdf import dates, literals
from dlm4g.sources.rdf.terms import Literal, Node, Statement, Term, by_subject, is_blank, spelling
from dlm4g.sources.rdf.vocabulary import expanded, listed, pattern, short, table

_TYPED_BY_SHAPE = (("Duration", r"P[\dT][\dYMWDTHS.]+"), ("DateTime", r"\d{4}-\d\d(?:-\d\dT[\d:.]+(?:Z|[-+][\d:]+)?)?"))

Spans = dict[Statement, list[dict[str, Literal]]]  # for each time that a fact held, its "start" and "end"


def typed(statement: Statement) -> Statement:
    """Give a text of schema.org's the meaning that its shape shows: a duration, a date, or a term such as InStock."""
    value = statement.value
    if isinstance(value, Literal) and short(statement.predicate).startswith("wdt:"):
        return statement._replace(value=value._replace(text=dates.without_filling(value.text)))
    if not (isinstance(value, Literal) and not value.datatype and short(statement.predicate).startswith("schema:")):
        return statement
    if re.fullmatch(r"https?://schema\.org/\w+", value.text):
        return statement._replace(value=value.text)
    for datatype, shape in _TYPED_BY_SHAPE if pattern("times").search(short(statement.predicate)) else ():
        if re.fullmatch(shape, value.text):
            return statement._replace(value=Literal(value.text, expanded("schema", datatype) or ""))
    return statement


def by_stated_position(statements: Sequence[Statement]) -> list[Statement]:
    """Order the items of a list by their `schema:position`, where each of them has one."""
    stated: dict[Term, int] = {}
    for subject, predicate, value, *_ in statements:
        if short(predicate) == "schema:position" and re.fullmatch(r"[0-9]{1,9}", spelling(value)):
            stated[subject] = int(spelling(value))
    unordered = {one[:2] for one in statements if one.position and one.value not in stated}
    return [
        one._replace(position=stated[one.value] + 1) if one.position and one[:2] not in unordered else one
        for one in statements
    ]


def with_units(statements: list[Statement], labels: Mapping[Node, str]) -> list[Statement]:
    """Join each amount to the unit beside it, and replace an unnamed node that holds only a value by that value."""
    amounts = table("common")["amounts"].keys() | listed("values")
    for _ in range(2):  # an amount of money may hold another amount, as a salary does
        if not any(short(statement.predicate) in amounts for statement in statements):
            break
        about = {node: _joined(facts, labels) for node, facts in by_subject(statements).items()}
        reached = Counter(statement.value for statement in statements)
        values = {node: _only_value(facts) for node, facts in about.items() if is_blank(node) and node not in labels}
        values = {node: value for node, value in values.items() if value and reached[node]}
        statements = [_replaced(fact, values) for node, facts in about.items() if node not in values for fact in facts]
    return statements


def _joined(facts: list[Statement], labels: Mapping[Node, str]) -> list[Statement]:
    beside: dict[str, list[Statement]] = {}
    for fact in facts:
        beside.setdefault(short(fact.predicate), []).append(fact)
    joined, used = [], set()
    for fact in facts:
        units = [beside[name] for name in table("common")["amounts"].get(short(fact.predicate), ()) if name in beside]
        if units and len(units[0]) == 1 and isinstance(fact.value, Literal):
            unit = units[0][0].value
            name = unit.text if isinstance(unit, Literal) else labels.get(unit) or literals.unit_of(unit)
            if fact.value.unit:
                name = f"{name} per {literals.unit_name(fact.value.unit, '1')}"
            fact = fact._replace(value=fact.value._replace(unit=name))
            used.add(units[0][0])
        joined.append(fact)
    return [fact for fact in joined if fact not in used]


def _only_value(facts: list[Statement]) -> Term | None:
    """Return a node's value if it has no other fact. A type of the file's own, such as Maximum, is a fact."""
    said = [
        fact
        for fact in facts
        if not (short(fact.predicate) == "rdf:type" and short(fact.value).startswith(("schema:", "qudt:", "crm:")))
    ]
    alone = len(said) == 1 and short(said[0].predicate) in listed("values") and not is_blank(said[0].value)
    return said[0].value if alone else None


def _replaced(fact: Statement, values: Mapping[Node, Term | None]) -> Statement:
    if not (isinstance(fact.value, str) and (value := values.get(fact.value))):
        return fact
    other = table("common")["value predicates"].get(short(fact.predicate))
    return fact._replace(predicate=(other and expanded(*other.split(":"))) or fact.predicate, value=value)


def with_spans(statements: Sequence[Statement], labels: Mapping[Node, str]) -> tuple[list[Statement], Spans]:
    """Replace each node that only dates a fact, as schema.org's Role does, by that fact and its dates.

    Such a node repeats the predicate that leads to it: `:Band :member [ :member :Jo ; schema:startDate "1957" ]`.
    """
    about, fields = by_subject(statements), table("common")["spans"]
    uses = Counter(statement.value for statement in statements)
    spans: Spans = {}
    kept, replaced = [], set()
    for statement in statements:
        node = spelling(statement.value)
        is_unnamed = is_blank(statement.value) and node not in labels and uses[node] == 1
        stated = [fact for fact in about.get(node, ()) if short(fact.predicate) != "rdf:type"] if is_unnamed else []
        inner = [fact.value for fact in stated if fact.predicate == statement.predicate]
        span = {
            fields[short(p)]: value for _, p, value, *_ in stated if short(p) in fields and isinstance(value, Literal)
        }
        is_dated = all(re.search(r"\d", value.text) for value in span.values())
        if span and is_dated and len(inner) == 1 and _is_named(inner[0], labels) and len(stated) == len(span) + 1:
            replaced.add(node)
            statement = statement._replace(value=inner[0])
            spans.setdefault(statement, []).append(span)
        kept.append(statement)
    return [statement for statement in dict.fromkeys(kept) if statement.subject not in replaced], spans


def _is_named(value: Term, labels: Mapping[Node, str]) -> bool:
    return not is_blank(value) or value in labels

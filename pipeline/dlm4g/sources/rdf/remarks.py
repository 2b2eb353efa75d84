"""What a file says of a statement may cancel or date it, so it is said with the statement, as a remark."""

from collections import defaultdict
from collections.abc import Sequence

from dlm4g.sources.facts import LONGEST_REMARK, remark
from dlm4g.sources.rdf.names import Names
from dlm4g.sources.rdf.terms import GRAPH, Node, Statement, Term, by_subject, local, spelling
from dlm4g.sources.rdf.vocabulary import pattern, short, table


def of_graphs(statements: Sequence[Statement]) -> list[Statement]:
    """Keep the name of a statement's graph only where it tells something.

    It does not if the statement also stands outside any graph, or if the file has one graph with a neutral name.
    """
    graphs = {statement.remarks for statement in statements}
    if not any(graphs):
        return list(statements)
    if len(graphs) == 1 and not pattern("telling graphs").search(local(spelling(statements[0].remarks[0][1]))):
        return [statement._replace(remarks=()) for statement in statements]
    asserted = {statement[:3] for statement in statements if not statement.remarks}
    return [statement for statement in statements if not (statement.remarks and statement[:3] in asserted)]


def of_annotations(statements: Sequence[Statement]) -> list[Statement]:
    """Move what is said of a node that stands for a statement, as an `owl:Axiom` does, onto that statement."""
    pointers = table("common")["annotations"]
    nodes = {statement.subject for statement in statements if short(statement.predicate) in pointers}
    if not nodes:
        return list(statements)
    asserted, used = {statement[:3] for statement in statements}, {statement.value for statement in statements}
    remarks, moved = defaultdict[tuple[Term, ...], list[tuple[Node, Term]]](list), set[Node]()
    for node, stated in by_subject(one for one in statements if one.subject in nodes).items():
        parts = {pointers[short(one.predicate)]: one.value for one in stated if short(one.predicate) in pointers}
        meant = tuple(parts.get(part, "") for part in Statement._fields[:3])
        if meant in asserted and node not in used:
            moved.add(node)
            remarks[meant] += [one[1:3] for one in stated if short(one.predicate) not in (*pointers, "rdf:type")]
    kept = (statement for statement in statements if statement.subject not in moved)
    return [one._replace(remarks=(*one.remarks, *remarks.get(one[:3], ()))) for one in kept]


def worded(statement: Statement, names: Names) -> tuple[str, ...]:
    """Return a statement's remarks in words, and count those that cannot be said."""
    said = []
    for predicate, value in statement.remarks:
        text = names.entity(value)
        if predicate == GRAPH:
            said.append(remark("graph", text or "unnamed"))
        elif 0 < len(text) <= LONGEST_REMARK and not pattern("bookkeeping").match(short(predicate)):
            said.append(remark(names.relation(predicate), text))
        else:
            names.tally.passed("annotations of statements", local(predicate))
    return tuple(sorted(said))

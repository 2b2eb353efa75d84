"""The members of a list become values of the relation that leads to it, and each keeps its position."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from dlm4g.sources.rdf.terms import Node, Statement, Term, is_blank, spelling
from dlm4g.sources.rdf.vocabulary import expanded, listed, short

_TYPES = ("rdf:Bag", "rdf:Seq", "rdf:List")


def flattened(statements: Sequence[Statement]) -> list[Statement]:
    """Replace each list, bag or sequence by its members, in order and with their repeats.

    One that has an IRI stays, and its members become values of `rdfs:member`.
    """
    members: dict[Term, list[Term]] = {}
    for statement in sorted((one for one in statements if _rank(one.predicate)), key=lambda one: _rank(one.predicate)):
        members.setdefault(statement.subject, []).append(statement.value)
    positions, found = Counter[tuple[Node, Node]](), []
    heads = [
        Statement(node, expanded("rdfs", "member") or "", node) for node in map(spelling, members) if not is_blank(node)
    ]
    for statement in (*statements, *heads):
        subject, predicate, value = statement[:3]
        if subject in members and (_rank(predicate) or short(value) in _TYPES):
            continue
        if value in members and (is_blank(value) or value == subject):
            for member in _members(value, members):
                positions[subject, predicate] += 1
                found.append(statement._replace(value=member, position=positions[subject, predicate]))
        elif short(value) != "rdf:nil":
            found.append(statement)
    return numbered(found, lambda predicate: short(predicate) in listed("ordered"))


def _rank(predicate: Node) -> int:
    """Return where a predicate's value stands in its list, or 0 if the predicate is no list's."""
    name = short(predicate)
    if name.startswith("rdf:_") and name[5:].isdecimal() and len(name) < 20:
        return int(name[5:])
    return {"rdf:first": 1, "rdf:rest": 2}.get(name, 0)


def _members(head: Term, members: Mapping[Term, list[Term]]) -> Iterator[Term]:
    waiting, seen = members[head][::-1], {head}
    while waiting:
        node = waiting.pop()
        if node not in members or not is_blank(node):
            if short(node) != "rdf:nil":
                yield node
        elif node not in seen:
            seen.add(node)
            waiting += reversed(members[node])


def numbered(statements: Sequence[Statement], is_ordered: Callable[[Node], bool]) -> list[Statement]:
    """Make a list, in the file's order, of a subject's several values for each predicate that `is_ordered`."""
    counts, positions = Counter(statement[:2] for statement in statements), Counter[tuple[Node, Node]]()
    found = []
    for statement in statements:
        if counts[statement[:2]] > 1 and not statement.position and is_ordered(statement.predicate):
            positions[statement[:2]] += 1
            statement = statement._replace(position=positions[statement[:2]])
        found.append(statement)
    return found

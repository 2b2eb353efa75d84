"""The axioms of RDFS and OWL become facts such as "Every ferry is a boat". What cannot be said so is counted."""

from collections.abc import Iterator, Mapping, Sequence

from dlm4g.sources.facts import Fact
from dlm4g.sources.labels.inflection import indefinite, with_s
from dlm4g.sources.rdf import remarks
from dlm4g.sources.rdf.grouping import Linked
from dlm4g.sources.rdf.names import IS_A, Names
from dlm4g.sources.rdf.terms import Literal, Node, Statement, Term, by_subject, is_blank, local, spelling
from dlm4g.sources.rdf.vocabulary import listed, short, table

UNSAID = "axioms that are not said, or not in full"
DEEPEST = 5  # class expressions within one another
MOST_DISJOINT = 30  # classes in one owl:AllDisjointClasses, each of which is said to be none of the others

Parts = Mapping[str, list[Term]]  # a blank node's values, by their predicates' short names


def classes(statements: Sequence[Statement]) -> set[Term]:
    """Return the nodes that are classes, whose names are common nouns."""
    found: set[Term] = set()
    disjoint = {subject for subject, _, value, *_ in statements if short(value) == "owl:AllDisjointClasses"}
    for subject, predicate, value, *_ in statements:
        known = short(predicate)
        if known in listed("join classes", "owl"):
            found |= {subject, value}
        elif known == "rdf:type":
            found |= {subject, value} if short(value) in listed("class types") else {value}
        elif known in listed("lead to classes", "owl") or (known == "owl:members" and subject in disjoint):
            found.add(value)
    return found


class Axioms:
    """This parts a graph's statements into axioms, which it says, and `others`."""

    def __init__(self, statements: Sequence[Statement], names: Names) -> None:
        self.names, self.tally = names, names.tally
        structure = listed("structure", "owl")
        nodes = {s for s, p, o, *_ in statements if is_blank(s) and (short(p) in structure or short(o) in structure)}
        nodes |= {s for s, p, *_ in statements if short(p) in ("owl:sourceIndividual", "owl:annotatedSource")}
        self.parts: dict[Term, dict[str, list[Term]]] = {node: {} for node in nodes}
        self.axioms, self.others = list[Statement](), list[Statement]()
        for statement in statements:
            subject, known, value = statement.subject, short(statement.predicate), statement.value
            if subject in nodes:
                self.parts[subject].setdefault(known, []).append(value)
            elif known in table("owl")["heads"] or known in listed("unsaid", "owl") or value in nodes:
                self.axioms.append(statement)
            else:
                self.others.append(statement)

    def facts(self) -> list[Linked]:
        """Return the axioms as facts. The classes that one excludes are joined by "or", since "and" would say less."""
        facts, excluded = [], dict[Linked, set[str]]()
        for linked in self._each():
            if linked.fact.relation == IS_A and linked.fact.head.startswith(_head("owl:disjointWith")):
                excluded.setdefault(linked._replace(fact=linked.fact._replace(tail="")), set()).add(linked.fact.tail)
            else:
                facts.append(linked)
        for linked, nouns in excluded.items():
            facts.append(linked._replace(fact=linked.fact._replace(tail=_either(sorted(nouns), articles=True))))
        return facts

    def _each(self) -> Iterator[Linked]:
        for subject, stated in by_subject(self.axioms).items():
            for statement in stated:
                said = remarks.worded(statement, self.names)
                yield from (Linked(fact._replace(remarks=said), subject) for fact in self._axiom(statement))
        used = {statement.value for statement in self.axioms}
        used |= {value for parts in self.parts.values() for values in parts.values() for value in values}
        for node, parts in self.parts.items():
            if "owl:sourceIndividual" in parts:
                yield from self._denial(parts)
            elif "owl:AllDisjointClasses" in map(short, parts.get("rdf:type", ())):
                yield from self._disjoint(parts.get("owl:members", []))
            elif "owl:annotatedSource" in parts:
                self.tally.passed("annotations of axioms", "Axiom")
            elif node not in used or "rdfs:subClassOf" in parts:
                self.tally.passed(UNSAID, min((local(spelling(t)) for t in parts.get("rdf:type", ())), default="Class"))

    def _axiom(self, statement: Statement) -> Iterator[Fact]:
        subject, predicate, value = statement[:3]
        known, heads = short(predicate), table("owl")["heads"]
        is_property = known in ("rdfs:domain", "rdfs:range")
        name = self.names.relation(subject) if is_property else self.names.entity(subject)
        head = _head(known, name)
        if short(value) in ("owl:Thing", "rdfs:Resource", "rdfs:Literal") or short(value).startswith("xsd:"):
            self.tally.passed("declarations", local(predicate))
            return
        said: list[Fact | None] = [None]
        if name and known == "owl:disjointWith":
            said = [Fact(head, IS_A, other) if (other := self._noun(value)) else None]
        elif name and known == "owl:intersectionOf":
            said = [*self._membership(_head("rdfs:subClassOf", name), value), None]
        elif name and (known in heads or known == "rdf:type"):
            said = list(self._membership(head, value))
        if known == "owl:equivalentClass":
            other = "" if is_blank(value) else self._noun(value)
            said.append(Fact(_head(known, other), IS_A, name) if other and name else None)
        if None in said:
            self.tally.passed(UNSAID, local(predicate))
        yield from (
            fact
            for fact in said
            if fact and (fact.relation != IS_A or fact.head != _head("rdfs:subClassOf", fact.tail))
        )

    def _membership(self, head: str, expression: Term, depth: int = 0) -> Iterator[Fact | None]:
        """Yield what follows for `head` from being in a class, and None for each part that cannot be said."""
        parts = self.parts.get(expression, {})
        if noun := self._noun(expression):
            yield Fact(head, IS_A, noun)
        elif "owl:intersectionOf" in parts and depth < DEEPEST:
            for member in parts["owl:intersectionOf"]:
                yield from self._membership(head, member, depth + 1)
        elif "owl:complementOf" in parts and not is_blank(other := parts["owl:complementOf"][0]):
            named = head.removeprefix(_head("rdfs:subClassOf"))
            denied = head if named == head else _head("owl:disjointWith", named)
            yield Fact(denied, IS_A, self._noun(other), negated=named == head)
        elif "owl:onProperty" in parts and not is_blank(predicate := parts["owl:onProperty"][0]):
            relation = self.names.relation(spelling(predicate))
            yield from (Fact(head, relation, tail) if tail else None for tail in list(self._restricted(parts)) or [""])
        else:
            yield None

    def _restricted(self, parts: Parts) -> Iterator[str]:
        yield from filter(None, map(self.names.entity, parts.get("owl:hasValue", ())))
        for known, template in table("owl")["restrictions"].items():
            for value in parts.get(known, ()):
                count = value.text if isinstance(value, Literal) else ""
                kind = parts.get("owl:onClass", [value])[0]
                if one := "" if short(kind).startswith("xsd:") else _either(self._nouns(kind)):
                    many = _either(list(map(_plural, self._nouns(kind))))
                    yield template.format(n=count, one=one, many=many, some=one if count == "1" else many)

    def _nouns(self, expression: Term) -> list[str]:
        """Name a class, or the members of a union of named classes. Any other expression has no names."""
        members = self.parts.get(expression, {}).get("owl:unionOf", [expression])
        are_named = not any(is_blank(member) or isinstance(member, Literal) for member in members)
        return sorted(map(self.names.entity, members)) if are_named else []

    def _noun(self, expression: Term) -> str:
        return _either(self._nouns(expression), articles=True)

    def _denial(self, parts: Parts) -> Iterator[Linked]:
        wanted = ("owl:sourceIndividual", "owl:assertionProperty", "owl:targetIndividual", "owl:targetValue")
        terms = [value for known in wanted for value in parts.get(known, ())]
        if len(terms) != 3 or not all(map(self.names.entity, terms)):
            self.tally.passed(UNSAID, "NegativePropertyAssertion")
            return
        subject, predicate, value = spelling(terms[0]), spelling(terms[1]), terms[2]
        fact = Fact(self.names.entity(subject), self.names.relation(predicate), self.names.entity(value), negated=True)
        yield Linked(fact, subject, value if isinstance(value, str) else None)

    def _disjoint(self, members: list[Term]) -> Iterator[Linked]:
        if len(members) > MOST_DISJOINT or any(map(is_blank, members)):
            self.tally.passed(UNSAID, "AllDisjointClasses")
            return
        ordered: list[Node] = sorted(map(spelling, members))
        for number, node in enumerate(ordered):
            head = _head("owl:disjointWith", self.names.entity(node))
            yield from (Linked(Fact(head, IS_A, self.names.entity(other)), node) for other in ordered[number + 1 :])


def _head(predicate: str, name: str = "") -> str:
    return str(table("owl")["heads"].get(predicate, "{}").format(name))


def _either(nouns: list[str], articles: bool = False) -> str:
    """List alternatives, as in "boat, a car or an engine". The model gives the first its article."""
    said = nouns[:1] + [f"{indefinite(noun)} {noun}" if articles else noun for noun in nouns[1:]]
    return " or ".join(filter(None, [", ".join(said[:-1]), *said[-1:]]))


def _plural(noun: str) -> str:
    counted, of, rest = noun.partition(" of ")
    first, space, last = counted.rpartition(" ")
    return f"{first}{space}{last and with_s(last)}{of}{rest}"

"""The statements of an RDF file that are facts become graphs, and all the others are counted."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import whole
from dlm4g.sources.facts import Fact
from dlm4g.sources.found import Found
from dlm4g.sources.rdf import claims, grouping, labelling, lists, owl, remarks, shapes, wikibase_rdf
from dlm4g.sources.rdf.grouping import Linked
from dlm4g.sources.rdf.names import Names, category
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import MAX_BYTES, Literal, Node, Statement, by_subject, is_blank, local, spelling, split
from dlm4g.sources.rdf.vocabulary import listed, pattern, short


def read(syntax: str, file: IO[bytes], name: str) -> Found:
    """Parse an RDF file into graphs. `syntax` is rdflib's name for the file's format."""
    data, tally = whole(file, name, MAX_BYTES), Tally(name)
    from dlm4g.sources.rdf import parsing  # rdflib is slow to import

    return of_statements(*parsing.parse(data, syntax, tally), tally)


def refuse(syntax: str, file: IO[bytes], name: str) -> Found:
    """Refuse an ontology in one of OWL's own syntaxes, which are not RDF."""
    raise Dlm4gError(f"{name} is in {syntax}, which is not read; save it as RDF/XML or Turtle, as Protégé can")


def graphs(graph: Iterable[Any], name: str) -> Found:
    """Turn one of rdflib's graphs, or its triples, into graphs."""
    from dlm4g.sources.rdf import parsing

    return of_statements(*parsing.of_graph(graph), Tally(name))


def of_statements(statements: Sequence[Statement], declared: Collection[str], tally: Tally) -> Found:
    """Turn statements into graphs. `declared` holds the namespaces for which the file has a prefix."""
    if wikibase_rdf.is_export(statements):
        return grouping.graphs(claims.facts(wikibase_rdf.export(statements, tally), tally), tally)
    namespaces = {split(node)[0] for statement in statements for node in statement[:2] if not is_blank(node)}
    namespaces |= {namespace for namespace in declared if namespace.endswith("#")}
    statements = list(dict.fromkeys(lists.flattened(remarks.of_annotations(remarks.of_graphs(statements)))))
    classes = owl.classes(statements)
    labels, facts = labelling.separated(statements, classes, tally)
    names = Names(labels, classes, namespaces, tally)
    axioms = owl.Axioms(_without_bookkeeping(facts, labels, tally), names)
    facts = tally.without(axioms.others, _is_declaration, "declarations")
    facts = tally.without(facts, lambda fact: _is_empty_type(fact, names), "types that say nothing, such as Thing")
    facts = tally.without(facts, lambda fact: not spelling(fact.value).strip(), "empty values")
    facts = shapes.by_stated_position(_in_english(facts, tally))
    facts = shapes.with_units(list(map(shapes.typed, facts)), labels)
    facts, spans = shapes.with_spans(facts, labels)
    names.settle(facts)
    return grouping.graphs([*_worded(facts, spans, names), *axioms.facts()], tally)


def _worded(facts: Sequence[Statement], spans: shapes.Spans, names: Names) -> Iterator[Linked]:
    """Yield the facts in words. One that a blank node's name says is left out, but still connects its nodes."""
    owners: dict[Node, Node] = {}
    for fact in names.implied:
        if not _is_type(fact):
            owners[spelling(fact.value)] = fact.subject

    def owner(node: Node) -> Node:
        while node in owners:
            node = owners[node]
        return node

    for fact in facts:
        if fact in names.implied and not fact.remarks:
            continue
        relation, tail = names.relation(fact.predicate), names.tail(fact)
        if _is_type(fact) and (title := category(fact.value)):
            relation, tail = "category", title
        connects = isinstance(fact.value, str) and not _is_type(fact) and not short(fact.value).startswith("schema:")
        other = owner(spelling(fact.value)) if connects else None
        for span in spans.get(fact, [{}]):
            start, end = (names.entity(span[key]) if key in span else "" for key in ("start", "end"))
            said = Fact(names.entity(fact.subject), relation, tail, start=start, end=end)
            yield Linked(said._replace(remarks=remarks.worded(fact, names)), owner(fact.subject), other, fact.position)


def _is_type(fact: Statement) -> bool:
    return short(fact.predicate) == "rdf:type"


def _is_declaration(fact: Statement) -> bool:
    return _is_type(fact) and short(fact.value) in listed("declarations")


def _is_empty_type(fact: Statement, names: Names) -> bool:
    spellings = (short(fact.value), names.entity(fact.value)) if _is_type(fact) else ()
    return any(map(pattern("empty types").match, spellings))


def _without_bookkeeping(facts: Sequence[Statement], labels: Mapping[Node, str], tally: Tally) -> list[Statement]:
    about = by_subject(facts)

    def leads_out(fact: Statement) -> bool:
        if (
            short(fact.predicate) not in listed("links")
            or (target := spelling(fact.value)) in labels
            or target in about
        ):
            return False
        return "://" in target and split(target)[0] != split(fact.subject)[0]

    kept = tally.without(facts, lambda fact: pattern("bookkeeping").match(short(fact.predicate)), "bookkeeping")
    kept = tally.without(kept, lambda fact: short(fact.predicate) in listed("media"), "media files")
    kept = tally.without(kept, leads_out, "links to other data")
    # A node that only such a statement led to goes with it, as the width of an image does.
    uses, passed = Counter(fact.value for fact in kept), set(facts).difference(kept)
    orphans = [fact.value for fact in passed if is_blank(fact.value) and not uses[fact.value]]
    for orphan in orphans:
        for fact in about.pop(spelling(orphan), ()):
            if fact not in passed:
                tally.passed("bookkeeping", local(fact.predicate))
                uses[fact.value] -= 1
                if is_blank(fact.value) and not uses[fact.value]:
                    orphans.append(fact.value)
    return [fact for fact in kept if fact.subject in about]


def _in_english(facts: Sequence[Statement], tally: Tally) -> list[Statement]:
    """Leave out each foreign literal whose subject and predicate also have an English one."""
    english = {fact[:2] for fact in facts if isinstance(fact.value, Literal) and not fact.value.is_foreign}
    return tally.without(
        facts,
        lambda fact: isinstance(fact.value, Literal) and fact.value.is_foreign and fact[:2] in english,
        claims.TRANSLATIONS,
    )

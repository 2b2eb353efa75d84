"""The nodes of an RDF graph get readable names from their labels, their IRIs or, if blank, their neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from urllib.parse import unquote

from rdflib import DC, DCTERMS, FOAF, RDF, RDFS, SKOS, XSD, BNode, Literal, URIRef
from rdflib.term import Node

from dlm4g.labels.names import name, relation_name
from dlm4g.sources.cells import label

Statement = tuple[Node, Node, Node]

BASE = "file:///input/"  # of relative IRIs
SCHEMA_NAMES = (URIRef("http://schema.org/name"), URIRef("https://schema.org/name"))
LABELS = (RDFS.label, SKOS.prefLabel, *SCHEMA_NAMES, FOAF.name, DCTERMS.title, DC.title)  # the better first


def foreignness(literal: Literal) -> int:
    """Return 0 for a literal in English or in no language, and 1 for any other."""
    return int((literal.language or "en").lower().partition("-")[0] not in ("en", "mul"))


def _split(iri: Node) -> tuple[str, str]:
    """Split an IRI into its namespace and its local name, which in DBpedia may hold a slash."""
    found = re.fullmatch(r"(.*#|.*?/resource/|.*/(?=.)|.*:)(.*?)/?", str(iri), re.DOTALL)
    return (found[1], found[2]) if found and found[2] else ("", str(iri))


def _local(iri: Node) -> str:
    return unquote(_split(iri)[1]).removeprefix("Category:")


def _literal(value: Literal) -> str:
    text, typed = str(value), value.toPython()
    if value.datatype == XSD.gYear:
        return re.sub(r"(?<=\d{4})[-+Z].*", "", text)
    if isinstance(typed, date | float | bool) and value.datatype != XSD.gYearMonth:
        return label(typed) or text
    if value.datatype and str(value.datatype).startswith("http://dbpedia.org/datatype/"):
        return f"{text} ({relation_name(_local(value.datatype))})"
    return text


class Names:
    """This names every node of one RDF graph. `implied` holds the facts that a blank node's name already says."""

    def __init__(self, statements: Sequence[Statement], facts: Sequence[Statement]) -> None:
        given = [(s, p, o) for s, p, o in statements if p in LABELS and isinstance(o, Literal) and o.strip()]
        given.sort(
            key=lambda fact: (foreignness(fact[2]), LABELS.index(fact[1]), fact[2].language != "en", str(fact[2]))
        )
        self.labels: dict[Node, str] = {subject: str(value).strip() for subject, _, value in reversed(given)}
        self.labels |= {
            o: self.labels[s] for s, p, o in statements if str(p).endswith("#directClaim") and s in self.labels
        }
        self.classes = {value for _, predicate, value in statements if predicate == RDF.type}
        self.namespaces = {_split(node)[0] for s, p, _ in statements for node in (s, p) if isinstance(node, URIRef)}
        self.implied: set[Statement] = set()
        self._keep_apart({subject for subject, _, _ in facts if isinstance(subject, URIRef)})
        self._name_blank_nodes(facts)

    def triple(self, fact: Statement) -> tuple[str, str, str]:
        return self.entity(fact[0]), self.relation(fact[1]), self.entity(fact[2])

    def relation(self, node: Node) -> str:
        return "is a" if node == RDF.type else self.labels.get(node) or _local(node)

    def entity(self, node: Node) -> str:
        if isinstance(node, Literal):
            return _literal(node)
        if node in self.labels or isinstance(node, BNode):
            return self.labels.get(node, "")
        if node in self.classes and not re.fullmatch(r"Q\d+", _local(node)):
            return relation_name(re.sub(r"(?<=[a-z])\d{9}$", "", _local(node)))  # YAGO appends WordNet's number
        namespace = _split(node)[0]
        is_thing = namespace in self.namespaces or re.search(r"(?:/resource/|/entity/|#)$", namespace)
        return _local(node) if is_thing else str(node).removeprefix("mailto:")  # the address of a page stays whole

    def _keep_apart(self, subjects: set[Node]) -> None:
        """Add the IRI's end, or all of it, to a name that subjects share, so that their facts stay apart."""
        uses = Counter(map(self.entity, subjects))
        ends = Counter((self.entity(node), _local(node)) for node in subjects)
        for node in subjects:
            if uses[shared := self.entity(node)] > 1:
                self.labels[node] = f"{name(shared)} ({_local(node) if ends[shared, _local(node)] == 1 else node})"

    def _name_blank_nodes(self, facts: Sequence[Statement]) -> None:
        """Name each blank node by the fact that leads to it: "the address of Ada", or "address 2 of Ada".

        One to which no fact leads is "item 1", "item 2" and so on.
        """
        about: dict[Node, list[Statement]] = defaultdict(list)
        for fact in facts:
            about[fact[0]].append(fact)

        def content(node: Node) -> list[tuple[str, str]]:
            return sorted((str(p), "" if isinstance(o, BNode) else str(o)) for _, p, o in about.get(node, ()))

        values = {value for _, _, value in facts}
        named = sorted(filter(self.entity, about), key=self.entity)
        unnamed = sorted((node for node in about if not self.entity(node)), key=lambda n: (n in values, content(n)))
        items = 0
        for root in (*named, *unnamed):
            if not self.entity(root):
                items += 1
                self.labels[root] = f"item {items}"
            reached = [root]
            for node in reached:
                blank = [
                    fact for fact in about.get(node, ()) if isinstance(fact[2], BNode) and not self.entity(fact[2])
                ]
                counts, numbers = Counter(fact[1] for fact in blank), Counter[Node]()
                for fact in sorted(blank, key=lambda fact: (str(fact[1]), content(fact[2]))):
                    if fact[2] not in about:
                        self.labels[fact[2]] = "unspecified"
                    elif not self.entity(fact[2]):
                        numbers[fact[1]] += 1
                        role = relation_name(self.relation(fact[1])).removeprefix("has ")
                        which = f"{role} {numbers[fact[1]]}" if counts[fact[1]] > 1 else f"the {role}"
                        self.labels[fact[2]] = f"{which} of {name(self.entity(node))}"
                        self.implied.add(fact)
                        reached.append(fact[2])

"""The nodes of an RDF graph get readable names from their labels, their IRIs or, if blank, their neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from dlm4g.graph import Cell
from dlm4g.sources.labels.names import full_name, relation_name
from dlm4g.sources.labels.words import FUNCTION_WORDS
from dlm4g.sources.rdf import literals
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import (
    ABOVE_BASE,
    BASE,
    Literal,
    Node,
    Statement,
    Term,
    by_subject,
    is_blank,
    local,
    spelling,
    split,
)
from dlm4g.sources.rdf.vocabulary import listed, pattern, short, table

IS_A = "is a"
LONGEST_OWNER = 200  # characters in the name after "the address of"; past that, a blank node is numbered

_DOCUMENT = re.compile(r"^(?:http|file)[^#]*(?:/|\.(?:html?|php|pdf|jpe?g|png|svg|csv|json|zip))$")
# A folder that holds things, not pages, and the end of an IRI that is a name and no id.
_OF_THINGS = re.compile(
    r"/(?:people|(?:person|agent|author|organi[sz]ation|org|place|building|event|concept|thing|id)s?)/$", re.IGNORECASE
)
_KIND = re.compile(r"(?<!/)/(?!(?:resource|entity|wiki|page|data|ns)/)([A-Za-z]{2,30}?)(?:(?<![isu])s)?/$")  # /books/
_WORDED = re.compile(r"[^\W\d_]{2}[^\d?=]*")


def relation_words(predicate: Node, labels: Mapping[Node, str]) -> str:
    """Return a predicate's label: the vocabulary's plain English, the file's label, or the end of its IRI."""
    known = short(predicate)
    if words := table("common")["relations"].get(known) or labels.get(predicate):
        return str(words)
    if known.startswith(("wdt:", "wd:")):
        entity = predicate.replace("/prop/direct/", "/entity/")
        return str(labels.get(entity) or table("wikidata")["labels"].get(local(predicate), local(predicate)))
    return known.partition(":")[2] if known.startswith("crm:") else local(predicate)


def class_words(node: Node) -> str:
    """Return a class without a label as a common noun: RadioStation is "radio station"."""
    word = short(node).partition(":")[2] if short(node).startswith(("crm:", "yago:")) else local(node)
    return word if re.fullmatch(r"Q\d+|[A-Za-z]+_\d{5,}", word) else relation_name(word)


def thing_words(node: Node) -> str:
    """Return the end of a thing's IRI as a name: `Castle_(novel)` is Castle. An id such as GO_0008150 stays whole."""
    end = local(node)
    if "_" not in end or re.fullmatch(r"[A-Za-z]+_\d{5,}", end):
        return end
    return " ".join(re.sub(r"_\([^()]*\)$", "", end).replace("_", " ").split()) or end


def category(node: Term) -> str:
    """Return the title of a type that is a category, such as "Bridges in Norway", and nothing for any other."""
    if not (isinstance(node, str) and (found := pattern("categories").match(node))):
        return ""
    words = re.split(r"(?<=[a-z,])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])", local(found[1]))
    return " ".join(word.lower() if word.lower() in FUNCTION_WORDS else word for word in words)


def is_page_relation(relation: str) -> bool:
    """Say whether a relation leads to a web page, as `homepage` and `source_url` do."""
    return relation_name(relation).rpartition(" ")[2].lower() in listed("pages")


def address(iri: Node) -> str:
    """Return an IRI as a person would type it."""
    return re.sub(rf"^(?:mailto:|tel:|{BASE})", "", iri).replace(ABOVE_BASE, "../") or "./"


class Names:
    """This names every node of one RDF graph. `implied` holds the facts that a blank node's name already says."""

    def __init__(
        self, labels: Mapping[Node, str], classes: Collection[Term], namespaces: Collection[str], tally: Tally
    ) -> None:
        self.labels, self.classes, self.namespaces, self.tally = dict(labels), classes, namespaces, tally
        self.subjects: Collection[Node] = ()
        self.implied: set[Statement] = set()

    def settle(self, facts: Sequence[Statement]) -> None:
        """Give the nodes of these facts names that tell them apart."""
        self.subjects = about = by_subject(facts)
        self.labels |= {spelling(fact.value): address(spelling(fact.value)) for fact in facts if self._is_page(fact)}
        self._keep_apart(facts, about)
        self._name_by_neighbours(facts, about)

    def relation(self, predicate: Node) -> str:
        return relation_words(predicate, self.labels)

    def tail(self, fact: Statement) -> str:
        said = address(spelling(fact.value)) if self._is_page(fact) else self.entity(fact.value)
        return Cell.of(said, listed=fact.position > 0)

    def entity(self, node: Term) -> Cell:
        """Return a literal as it is to be said, or a node's name, which is empty for a blank node that has none yet."""
        return literals.written(node, self.tally) if isinstance(node, Literal) else Cell.of(self._name(node))

    def _name(self, node: Node) -> str:
        if node in self.labels or is_blank(node):
            label = self.labels.get(node, "")
            is_coded = node in self.classes and re.fullmatch(r"(?:[A-Z][a-z]{2,}){2,}", label)
            return relation_name(label) if is_coded else label
        if node == BASE:  # `<>`
            return "the document"
        if node in self.classes or short(node).startswith("schema:"):
            return class_words(node)
        namespace, end = split(node)
        is_term = namespace.endswith("#") and end[0].isupper() and not _DOCUMENT.search(namespace[:-1])
        is_thing = namespace in self.namespaces or is_term or namespace.endswith(("/resource/", "/entity/"))
        is_thing = is_thing or bool(_OF_THINGS.search(namespace) and _WORDED.fullmatch(end))
        is_document = _DOCUMENT.search(node) and not (short(node) or (node in self.subjects and node.endswith("/")))
        if not is_thing or is_document:
            return address(node)  # the address of a page stays whole
        folder = _KIND.search(namespace) if end.isdecimal() else None  # alone, 12 would pass for a count
        return f"{folder[1]} {end}" if folder else thing_words(node)

    def _is_page(self, fact: Statement) -> bool:
        node = fact.value
        if isinstance(node, Literal) or not node.startswith(("http", ABOVE_BASE)) or node in self.labels:
            return False
        if node in self.subjects and not _DOCUMENT.search(node):
            return False
        return is_page_relation(self.relation(fact.predicate))

    def _keep_apart(self, facts: Sequence[Statement], about: Mapping[Node, list[Statement]]) -> None:
        """Add the IRI's end, all of it, or a number to a name that nodes share, so that their facts stay apart.

        Blank nodes of which the same is said keep one name, and so do classes that are only referred to.
        """
        values = {
            fact.value
            for fact in facts
            if isinstance(fact.value, str) and fact.value not in self.classes and "Category:" not in fact.value
        }
        sharing: dict[str, list[Node]] = defaultdict(list)
        for node in values.union(about):
            sharing[self.entity(node)].append(node)
        for shared, nodes in sharing.items():
            if not shared or len(nodes) == 1:
                continue
            contents = {node: _content(about.get(node, ())) for node in nodes if is_blank(node)}
            numbers = {content: number for number, content in enumerate(sorted(set(contents.values())), 1)}
            ends = Counter(local(node) for node in nodes)
            for node in nodes if len(nodes) - len(contents) + len(numbers) > 1 else ():
                mark = numbers[contents[node]] if node in contents else local(node) if ends[local(node)] == 1 else node
                is_told_apart = node not in self.labels and local(node).endswith(")") and mark == local(node)
                self.labels[node] = full_name(local(node)) if is_told_apart else f"{shared} ({mark})"

    def _name_by_neighbours(self, facts: Sequence[Statement], about: Mapping[Node, list[Statement]]) -> None:
        """Name each blank node by the fact that leads to it: "the address of Ada", or "address 2 of Ada".

        One to which no fact leads is "item 1", "item 2" and so on.
        """
        roles = table("common")["roles"]
        for _, predicate, node, *_ in facts:  # an event's IRI, such as prod3, is no better a name than a blank's
            if (
                short(predicate) in roles
                and node in about
                and node not in self.labels
                and re.search(r"\d|#", str(node))
            ):
                self.labels[str(node)] = ""
        values = {fact.value for fact in facts}
        named = sorted(filter(self.entity, about), key=self.entity)
        unnamed = sorted((n for n in about if not self.entity(n)), key=lambda n: (n in values, _content(about[n])))
        numbered = Counter[str]()
        for root in (*named, *unnamed):
            if not self.entity(root):
                numbered["item"] += 1
                self.labels[root] = f"item {numbered['item']}"
            reached = [root]
            for node in reached:
                reached += self._name_values(about[node], about, numbered)

    def _name_values(
        self, facts: Sequence[Statement], about: Mapping[Node, list[Statement]], numbered: Counter[str]
    ) -> list[Node]:
        """Name the unnamed values of one subject's facts, and return those that have facts themselves."""
        unnamed = [(fact, fact.value) for fact in facts if isinstance(fact.value, str) and not self.entity(fact.value)]
        unnamed.sort(key=lambda pair: (pair[0].predicate, pair[0].position, _content(about.get(pair[1], ()))))
        counts, numbers, reached = Counter(fact.predicate for fact, _ in unnamed), Counter[Node](), []
        for fact, node in unnamed:
            if node not in about:
                self.labels[node] = "unspecified"
            elif not self.entity(node):
                reached.append(node)
                role = table("common")["roles"].get(short(fact.predicate))
                role = role or relation_name(self.relation(fact.predicate)).removeprefix("has ")
                owner = self.entity(fact.subject)
                types = {self.entity(f.value): f for f in about[node] if short(f.predicate) == "rdf:type"}
                if pattern("verbs").search(role) or len(owner) > LONGEST_OWNER:
                    role = min(filter(None, types), default="thing")
                    numbered[role] += 1
                    self.labels[node] = f"unnamed {role} {numbered[role]}".removesuffix(" 1")
                else:
                    numbers[fact.predicate] += 1
                    which = f"{role} {numbers[fact.predicate]}" if counts[fact.predicate] > 1 else f"the {role}"
                    self.labels[node] = f"{which} of {owner}"
                    self.implied.add(fact)
                if role in types and len(about[node]) > 1:
                    self.implied.add(types[role])
        return reached


def _content(facts: Sequence[Statement]) -> tuple[tuple[str, str], ...]:
    """Return what is said of a node, in a form that does not depend on the file's order or its blank nodes' ids."""
    return tuple(sorted((predicate, "" if is_blank(value) else spelling(value)) for _, predicate, value, *_ in facts))

"""RDF is parsed by rdflib, and the statements that are facts become graphs. Reading never touches the network."""

import json
import logging
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

from rdflib import RDF, BNode, Dataset, Literal
from rdflib.term import Node

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_TRIPLES
from dlm4g.runtime.console import note
from dlm4g.runtime.files import decode, whole
from dlm4g.sources.found import Found
from dlm4g.sources.rdf.names import BASE, LABELS, Names, Statement, foreignness

MAX_BYTES = 50_000_000
WIKIBASE = "http://wikiba.se/"
_EMPTY_TYPES = "whose type is Thing or an identifier with no label"


def read(syntax: str, file: IO[bytes], name: str) -> Found:
    """Parse an RDF file into graphs. `syntax` is rdflib's name for the file's format."""
    data = whole(file, name, MAX_BYTES)
    source = data if syntax == "xml" else decode(data, name)
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # a literal that does not fit its type is read as text
    warnings.filterwarnings("ignore", module="rdflib")
    parsed = Dataset()
    try:
        if syntax == "json-ld":
            json.loads(source, object_hook=_refuse_remote_context)
        parsed.parse(data=source, format=syntax, publicID=BASE)
    except Exception as error:  # each of rdflib's parsers has errors of its own
        cause = error if isinstance(error, Dlm4gError) else f"not valid RDF ({' '.join(str(error).split())[:200]})"
        raise Dlm4gError(f"{name}: {cause}") from None
    return graphs((quad[:3] for quad in parsed.quads()), name)


def _refuse_remote_context(fields: dict[str, Any]) -> dict[str, Any]:
    for address in _texts([fields.get("@context"), fields.get("@import")]):
        raise Dlm4gError(f"it names the remote @context {address}, which is never fetched; put the context in the file")
    return fields


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, list):
        yield from (text for item in value for text in _texts(item))
    elif isinstance(value, str):
        yield value


def graphs(statements: Iterable[Statement], name: str) -> Found:
    """Make one graph of the statements that are facts or, if they are too many for one, a graph for each subject."""
    every = list(_without_lists(set(statements)))
    facts = [fact for fact in every if not (fact[1] in LABELS and isinstance(fact[2], Literal))]
    if any(str(part).startswith(WIKIBASE) for fact in facts for part in fact[1:]):
        facts = _passing_over(facts, list(filter(_is_claim, facts)), name, "of Wikibase's, which are no direct claims")
    facts = _passing_over(facts, _in_english(facts), name, "that say in another language what one says in English")
    facts = _passing_over(facts, [fact for fact in facts if str(fact[2]).strip()], name, "whose value is empty")
    names = Names(every, facts)
    facts = _passing_over(facts, [fact for fact in facts if not _is_empty_type(fact, names)], name, _EMPTY_TYPES)
    triples = sorted({names.triple(fact) for fact in facts if fact not in names.implied})
    if opaque := sorted({label for triple in triples for label in triple if re.fullmatch(r"[PQ]\d+", label)}):
        note(f"warning: {name} gives no label for {len(opaque)} identifiers such as {opaque[0]}, which stay as is")
    by_head: dict[str, list[Any]] = defaultdict(list)
    for triple in triples:
        by_head[triple[0] if len(triples) > MAX_TRIPLES else ""].append(triple)
    if len(by_head) > 1:
        note(f"{name} has more than {MAX_TRIPLES:,} facts, so each of its {len(by_head):,} subjects is a graph")
    return ((head or "its graph", {"id": head, "triples": stated}) for head, stated in by_head.items())


def _passing_over(facts: list[Statement], kept: list[Statement], name: str, why: str) -> list[Statement]:
    if len(kept) < len(facts):
        note(f"{name}: passed over {len(facts) - len(kept)} statements {why}")
    return kept


def _is_claim(fact: Statement) -> bool:
    """Say whether a statement of a Wikibase export is an item's direct claim or description.

    The rest of an export repeats each claim with its rank and sources, and describes the properties in use.
    """
    return bool(re.search(r"/Q\d+$", str(fact[0])) and re.search(r"/prop/direct/|/description$", str(fact[1])))


def _is_empty_type(fact: Statement, names: Names) -> bool:
    return fact[1] == RDF.type and bool(re.fullmatch(r"Q\d+|[Tt]hing", names.entity(fact[2])))


def _in_english(facts: list[Statement]) -> list[Statement]:
    """Drop each foreign literal whose subject and predicate also have an English one."""
    english = Counter(fact[:2] for fact in facts if isinstance(fact[2], Literal) and not foreignness(fact[2]))
    return [f for f in facts if not (isinstance(f[2], Literal) and foreignness(f[2]) and english[f[:2]])]


def _without_lists(statements: set[Statement]) -> Iterator[Statement]:
    """Replace each rdf:List by its members, which become values of the relation that led to the list."""
    first: dict[Node, Node] = {s: o for s, p, o in statements if p == RDF.first and isinstance(s, BNode)}
    rest: dict[Node, Node] = {s: o for s, p, o in statements if p == RDF.rest}
    for subject, predicate, value in statements:
        if subject not in first or predicate not in (RDF.first, RDF.rest, RDF.type):
            waiting, seen = [value], set[Node]([RDF.nil])
            while waiting:
                if (node := waiting.pop()) in first and node not in seen:
                    waiting += [first[node], rest.get(node, RDF.nil)]
                elif node not in seen:
                    yield subject, predicate, node
                seen.add(node)

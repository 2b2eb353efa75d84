"""rdflib parses RDF into plain statements. It is given the file's content, and so never touches the network."""

import io
import logging
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast
from xml.sax.xmlreader import Locator

import rdflib
from rdflib.exceptions import ParserError
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID, QuotedGraph
from rdflib.parser import InputSource
from rdflib.plugins.parsers import rdfxml
from rdflib.store import Store

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import decode
from dlm4g.sources.rdf import guards, jsonld, lists
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import BASE, BLANK, GRAPH, MAX_STATEMENTS, Literal, Statement, Term
from dlm4g.sources.rdf.vocabulary import short

_SETTINGS = threading.Lock()
_UNNAMED = (BASE, str(DATASET_DEFAULT_GRAPH_ID))


class Parsed(NamedTuple):
    statements: list[Statement]
    namespaces: frozenset[str] = frozenset()  # those for which the file declares a prefix


class _Collector(Store):
    """This store only lists what it is given, which takes far less time and memory than indexing it."""

    context_aware = formula_aware = graph_aware = True

    def __init__(self) -> None:
        super().__init__()
        self.statements: dict[Statement, None] = {}
        self.declared: set[str] = set()
        self.rules = 0
        self._shared: dict[Term, Term] = {}

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        if quoted or any(isinstance(part, QuotedGraph | rdflib.Variable) for part in triple):
            self.rules += not quoted
            return
        subject, predicate, value = (self._shared.setdefault(part, part) for part in map(term, triple))
        if isinstance(subject, Literal) or isinstance(predicate, Literal):
            raise Dlm4gError(f"not valid RDF (a literal stands as a subject or a predicate: {str(triple[0])[:80]})")
        graph = term(getattr(context, "identifier", context) or BASE)
        self._keep(Statement(subject, predicate, value, remarks=() if graph in _UNNAMED else ((GRAPH, graph),)))
        if len(self.statements) > MAX_STATEMENTS:
            raise Dlm4gError(f"it has too many statements; the limit is {MAX_STATEMENTS:,}")

    def _keep(self, statement: Statement) -> None:
        self.statements[statement] = None

    def bind(self, prefix: str, namespace: Any, override: bool = True) -> None:
        self.declared.add(str(namespace))

    def add_graph(self, graph: Any) -> None:
        """Each statement carries the name of its graph, so no graph is kept."""

    def remove_graph(self, graph: Any) -> None:
        """There is nothing to remove, since no graph is kept."""


class _ArrayCollector(_Collector):
    """This store also keeps a value that one of JSON-LD's arrays repeats, by giving the repeat a position."""

    def __init__(self) -> None:
        super().__init__()
        self._array: set[Statement] = set()  # what is new since the subject or the predicate last changed
        self._last: tuple[Term, ...] = ()

    def _keep(self, statement: Statement) -> None:
        if statement[:2] != self._last:
            self._array, self._last = set(), statement[:2]
        if statement in self._array and isinstance(statement.value, Literal):
            self.statements[statement._replace(position=len(self.statements))] = None
        elif statement not in self.statements:
            self._array.add(statement)
            self.statements[statement] = None


def term(node: Any) -> Term:
    """Turn one of rdflib's terms into a plain one."""
    if isinstance(node, rdflib.Literal):
        return Literal(str(node), str(node.datatype or ""), node.language or "")
    return f"{BLANK}{node!s}" if isinstance(node, rdflib.BNode) else str(node)


def of_graph(graph: Iterable[Any]) -> Parsed:
    """Return the statements of one of rdflib's graphs."""
    collector = _Collector()
    for statement in graph:
        collector.add(statement[:3], statement[3] if statement[3:] else None)
    declared = frozenset(str(namespace) for _, namespace in getattr(graph, "namespaces", tuple)())
    return Parsed(list(collector.statements), declared)


@contextmanager
def verbatim(name: str, kind: str) -> Iterator[None]:
    """Have rdflib keep each literal as it is typed, and name the file in its errors.

    Left to itself, rdflib turns "yes"^^xsd:boolean into false. The setting is global, so it is put back.
    """
    logging.getLogger("rdflib").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", module="rdflib")
    with _SETTINGS:
        before, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        try:
            yield
        except Exception as error:  # each of rdflib's parsers has errors of its own
            cause = f"not valid {kind} ({' '.join(str(error).split())[:200]})"
            raise Dlm4gError(f"{name}: {error if isinstance(error, Dlm4gError) else cause}") from None
        finally:
            rdflib.NORMALIZE_LITERALS = before


def parse(data: bytes, syntax: str, tally: Tally) -> Parsed:
    """Parse a file's content. `syntax` is rdflib's name for its format."""
    text = "" if syntax == "xml" else decode(data, tally.name)
    with verbatim(tally.name, "RDF"):
        if syntax == "xml":
            found = _rdf_xml(data)
        elif syntax == "json-ld":
            return _json_ld(text)
        elif syntax in ("nt", "nquads"):
            source = InputSource(BASE)
            source.setCharacterStream(guards.WholeLines(text, newline=None))
            found = _collected(_Collector(), syntax, source=source)
        else:
            found = _collected(_Collector(), syntax, data=guards.turtle(text))
    for _ in range(found.rules):
        tally.passed("rules and quoted formulas, which assert no fact", "N3")
    return Parsed(list(found.statements), frozenset(found.declared))


def _collected(collector: _Collector, syntax: str, **arguments: Any) -> _Collector:
    rdflib.Graph(collector, BASE, bind_namespaces="none").parse(format=syntax, publicID=BASE, **arguments)
    return collector


def _json_ld(text: str) -> Parsed:
    """Parse JSON-LD. A key outside the context is kept, since it may qualify what the others say.

    An array is a list, except in the expanded form, which has no context and whose order is a program's.
    """
    found = _collected(_ArrayCollector(), "json-ld", data=jsonld.offline(text), context={"@vocab": jsonld.UNMAPPED})
    statements = [statement._replace(position=0) for statement in found.statements]
    if '"@context"' in text:
        statements = lists.numbered(statements, lambda predicate: not short(predicate).startswith("rdf:"))
    return Parsed(statements, frozenset(found.declared))


def _rdf_xml(data: bytes) -> _Collector:
    guards.check_entities(data)
    collector, source = _Collector(), InputSource()
    source.setPublicId(BASE)
    source.setByteStream(io.BytesIO(data))
    parser = rdfxml.create_parser(source, rdflib.Graph(collector, BASE, bind_namespaces="none"))
    parser.setContentHandler(guards.WholeTexts(parser.getContentHandler()))
    try:
        parser.parse(source)
    except ParserError as error:  # its text starts with a place that names no file
        cause = str(error).partition(": ")[2][:200]
        raise Dlm4gError(f"not valid RDF (line {cast(Locator, parser).getLineNumber()}: {cause})") from None
    return collector

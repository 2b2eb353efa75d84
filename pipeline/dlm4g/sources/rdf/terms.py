"""The parts of a statement, as plain Python values, so that only parsing needs rdflib."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

BASE, ABOVE_BASE = "file://relative/input/", "file://relative/"  # of relative IRIs
BLANK = "_:"
GRAPH = "urn:graph"  # the predicate of the remark that gives a statement's named graph
MAX_BYTES = 50_000_000  # of a file of linked data, once it is decompressed
MAX_STATEMENTS = 2_000_000


class Literal(NamedTuple):
    """A value as the file spells it. `unit` is an English name or a symbol, which other statements supplied."""

    text: str
    datatype: str = ""
    language: str = ""
    unit: str = ""

    @property
    def is_foreign(self) -> bool:
        return self.language.lower().partition("-")[0] not in ("", "en", "mul")


Node = str  # an IRI, or a blank node's identifier after BLANK
Term = Node | Literal


class Statement(NamedTuple):
    """A triple of RDF, with what the file says of it besides."""

    subject: Node
    predicate: Node
    value: Term
    position: int = 0  # from 1, if the value is an item of a list
    remarks: tuple[tuple[Node, Term], ...] = ()  # predicates and values that are said of the statement itself


def is_blank(term: Term) -> bool:
    return isinstance(term, str) and term.startswith(BLANK)


def spelling(term: Term) -> str:
    return term.text if isinstance(term, Literal) else term


@lru_cache(maxsize=100_000)
def split(iri: Node) -> tuple[str, str]:
    """Split an IRI into its namespace and its local name, which in DBpedia may hold a slash."""
    found = re.fullmatch(r"(.*#|.*?/resource/|.*/(?=.)|.*:)(.*?)/?", iri, re.DOTALL)
    return (found[1], found[2]) if found and found[2] else ("", iri)


def local(iri: Node) -> str:
    """Return the end of an IRI, percent-decoded."""
    return unquote(split(iri)[1]).removeprefix("Category:")


def by_subject(statements: Iterable[Statement]) -> dict[Node, list[Statement]]:
    about: dict[Node, list[Statement]] = defaultdict(list)
    for statement in statements:
        about[statement.subject].append(statement)
    return dict(about)

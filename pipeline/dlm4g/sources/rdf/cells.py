"""IRIs, prefixed names, paths and typed literals in the cells of a table are read as they are in RDF."""

import re
from functools import lru_cache

from dlm4g.sources.labels.names import relation_name
from dlm4g.sources.rdf.names import IS_A, Names, class_words, is_page_relation, relation_words
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import Literal, Statement, Term, spelling, split
from dlm4g.sources.rdf.vocabulary import expanded, short

_IRI = re.compile(r"<([a-z]+:[^\s<>]+)>|((?:https?://|urn:|mailto:)[^\s<>]+)")
_PREFIXED = re.compile(r"([a-z][a-z\d-]{0,15}|):([^\W\d][^\s:]*)")
_LITERAL = re.compile(r"""(["'])(.*)\1(?:@([a-zA-Z]{2,3}(?:-\w+)*)|\^\^([^\s"']+))|([^"'^]+)\^\^(\S+)""", re.DOTALL)
_CONCEPT = re.compile(r"/c/[a-z]{2,3}/([^/]+)(?:/.*)?")  # ConceptNet's, with a part of speech after the term
_VARIABLE = re.compile(r"\?\w+")  # of SPARQL
_PATH = re.compile(r"(?:/[A-Za-z][\w-]*\.?){2,}")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def unescaped(text: str) -> str:
    """Undo the backslash escapes of a quoted string."""
    return re.sub(
        r"""\\(?:u([\da-fA-F]{4})|([ntr"'|\\]))""",
        lambda found: chr(int(found[1], 16)) if found[1] else _ESCAPES.get(found[2], found[2]),
        text,
    )


def term(cell: str, any_prefix: bool = False) -> Term | None:
    """Return the RDF term that a cell spells, or None. A prefix must be a usual one unless `any_prefix` is set."""
    if found := _IRI.fullmatch(cell):
        return found[1] or found[2]
    if found := _PREFIXED.fullmatch(cell):
        return expanded(found[1], found[2]) or (f"urn:{found[1]}#{found[2]}" if any_prefix else None)
    if not (found := _LITERAL.fullmatch(cell)):
        return None
    if found[3]:
        return Literal(unescaped(found[2]), language=found[3])
    datatype = term(found[4] or found[6], any_prefix=True)
    return Literal(unescaped(found[5] or found[2]), datatype) if isinstance(datatype, str) else None


@lru_cache(maxsize=10_000)
def relation(cell: str, any_prefix: bool = False) -> str:
    """Return a relation or a column's name in words, if it is an IRI, a prefixed name, a path or a variable."""
    if isinstance(predicate := term(cell, any_prefix), str):
        return relation_words(predicate, {})
    if _VARIABLE.fullmatch(cell):
        return cell[1:]
    if cell.startswith("/r/"):  # ConceptNet's
        return relation_name(cell.rpartition("/")[2])
    if _PATH.fullmatch(cell):  # Freebase joins two paths with a stop
        return " ".join(dict.fromkeys(path.rpartition("/")[2] for path in cell.split(".")))
    return cell


def value(cell: str, column: str, tally: Tally) -> str:
    """Return a cell in words if, whatever stands beside it, it can only be one of RDF's terms."""
    if concept := _CONCEPT.fullmatch(cell):
        return concept[1].replace("_", " ")
    if (found := term(cell)) is None:
        return cell
    if isinstance(found, Literal) or not _IRI.fullmatch(cell):
        return Names({}, (), [split(spelling(found))[0]], tally).entity(found)
    is_thing = re.search(r"/(?:resource|entity|ontology)/[A-Z][^/.?]*$", found) or cell.startswith("<") or short(found)
    return Names({}, (), (), tally).entity(found) if is_thing and not is_page_relation(column) else cell.strip("<>")


def triple(head: str, label: str, tail: str, tally: Tally) -> tuple[str, str, str]:
    """Return the cells of a triple in words. Under a relation that is RDF's, any IRI or prefixed name is a thing."""
    subject = term(head, any_prefix=True)
    predicate = term(label, any_prefix=isinstance(subject, str))  # beside a plain name, `name:en` is plain too
    if not isinstance(predicate, str):
        return value(head, "", tally), relation(label), value(tail, label, tally)
    found, label = term(tail, any_prefix=True), relation(label, any_prefix=True)
    things = [subject, predicate, None if _IRI.fullmatch(tail) else found]
    names = Names({}, (), {split(node)[0] for node in things if isinstance(node, str)}, tally)
    if isinstance(found, str) and label == IS_A:
        tail = class_words(found)
    elif found:
        tail = names.tail(Statement("", predicate, found))
    return names.entity(subject) if subject else head, label, tail

"""Wikibase's RDF holds a claim twice: bare, and as a node with its rank, qualifiers, precision and unit."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dlm4g.sources.rdf import dates, literals
from dlm4g.sources.rdf.claims import DESCRIPTION, NO_VALUE, RANKS, SOME_VALUE, Claim, Export, quantity
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import Literal, Node, Statement, Term, by_subject, is_blank, local, spelling
from dlm4g.sources.rdf.vocabulary import listed, short

BOOKKEEPING = "Wikibase's bookkeeping, such as references and site links"
FILLED = "first days and months of dates without a precision, since Wikidata puts them for what is not known"

_ENTITY = re.compile(r".*/entity/([QP]\d+)")
_PROPERTY = re.compile(r".*/prop/((?:[a-z-]+/){0,3})(P\d+)")  # its path tells what kind of value follows

About = Mapping[Node, list[Statement]]


def is_export(statements: Sequence[Statement]) -> bool:
    """Say whether these are a Wikibase's statements, as opposed to other data that borrows some of its terms."""
    predicates = {statement.predicate for statement in statements}
    if not any(map(_PROPERTY.fullmatch, predicates)):
        return any(short(statement.value) == "wikibase:Item" for statement in statements)
    return any(short(predicate).startswith("wikibase:") for predicate in predicates) or all(
        "/entity/" in subject and (_PROPERTY.fullmatch(predicate) or short(predicate))
        for subject, predicate, *_ in statements
    )


def export(statements: Sequence[Statement], tally: Tally) -> Export:
    """Gather the labels and claims of an export, and count the rest."""
    about = by_subject(statements)
    found = Export(is_wikidata=any(short(node).startswith("wd:") for node in about))
    used: set[Node] = set()
    for node, stated in about.items():
        if entity := _ENTITY.fullmatch(node):
            used.add(node)
            _describe(entity[1], stated, found, tally)
            if entity[1].startswith("Q"):
                found.claims += _claims(entity[1], stated, about, used, tally)
    for statement in statements:
        if statement.subject not in used:
            tally.passed(BOOKKEEPING, local(statement.predicate))
    return found


def _describe(id_: str, stated: Sequence[Statement], found: Export, tally: Tally) -> None:
    for _, predicate, value, *_ in stated:
        known = short(predicate)
        if known in listed("labels") and isinstance(value, Literal):
            found.name(id_, value)
        elif known == "schema:description":
            found.claims.append(Claim(id_, DESCRIPTION, value))
        elif known == "wikibase:propertyType":
            found.datatypes[id_] = local(spelling(value))
        elif known == "skos:altLabel":
            tally.passed("aliases", id_)
        elif not (id_.startswith("Q") and (_PROPERTY.fullmatch(predicate) or _PROPERTY.fullmatch(spelling(value)))):
            tally.passed(BOOKKEEPING, local(predicate))


def _claims(id_: str, stated: Sequence[Statement], about: About, used: set[Node], tally: Tally) -> Iterator[Claim]:
    """Yield an item's full claims, and the bare ones that no full claim repeats."""
    paths = _by_path(stated)
    bare, counts = dict(paths.get("direct/", ())), Counter(name for name, _ in paths.get("direct/", ()))
    repeated: set[tuple[str, Term]] = set()
    for property_, node in paths.get("", ()):
        parts = _by_path(about.get(spelling(node), ()))
        values = list(_values(parts, "statement/", about, tally))
        repeated |= {*parts.get("statement/", ()), *parts.get("novalue/", ())}
        for _, full in parts.get("statement/value/", ()):
            used.add(spelling(full))
            repeated |= {(property_, part.value) for part in about.get(spelling(full), ())}
        if values and values[0][1] == SOME_VALUE:
            repeated.add((property_, SOME_VALUE))
        ranks = (local(spelling(part.value)).lower().removesuffix("rank") for part in about.get(spelling(node), ()))
        rank = next((rank for rank in ranks if rank in RANKS), "normal")
        qualifiers = list(_values(parts, "qualifier/", about, tally))
        qualifiers += [pair for pair in parts.get("novalue/", ()) if pair[0] != property_]
        values += [pair for pair in parts.get("novalue/", ()) if pair[0] == property_]
        used.add(spelling(node))
        if qualifiers and not values and counts[property_] == 1:  # they can only be meant for the one bare claim
            repeated.add((property_, bare[property_]))
            values = [(property_, _simple(bare[property_], tally))]
        yield from (Claim(id_, property_, value, qualifiers, rank) for _, value in values)
    for property_, value in (*paths.get("direct/", ()), *paths.get("novalue/", ())):
        if (property_, SOME_VALUE if _is_unknown(value) else value) not in repeated:
            yield Claim(id_, property_, _simple(value, tally))


def _by_path(stated: Sequence[Statement]) -> dict[str, list[tuple[str, Term]]]:
    """Sort properties and their values by the path of the predicate, such as `direct/` or `qualifier/value/`."""
    paths: dict[str, list[tuple[str, Term]]] = {}
    for _, predicate, value, *_ in stated:
        if found := _PROPERTY.fullmatch(predicate):
            paths.setdefault(found[1], []).append((found[2], value))
        elif short(predicate) == "rdf:type" and (found := _PROPERTY.fullmatch(spelling(value))):
            paths.setdefault(found[1], []).append((found[2], NO_VALUE))
    return paths


def _values(
    parts: Mapping[str, list[tuple[str, Term]]], path: str, about: About, tally: Tally
) -> Iterator[tuple[str, Term]]:
    """Yield a statement's value or its qualifiers, in full where the file has them so."""
    full = [
        (name, value)
        for name, node in parts.get(f"{path}value/", ())
        if (value := _full(about.get(spelling(node), ())))
    ]
    yield from full
    yield from ((name, _simple(value, tally)) for name, value in parts.get(path, ()) if name not in dict(full))


def _full(stated: Sequence[Statement]) -> Literal | None:
    fields = {local(predicate): spelling(value) for _, predicate, value, *_ in stated}
    if "timeValue" in fields and fields.get("timePrecision", "").isdecimal():
        return Literal(literals.date(dates.date(fields["timeValue"], int(fields["timePrecision"]), has_year_zero=True)))
    if "quantityAmount" in fields:
        return quantity(fields["quantityAmount"], fields.get("quantityUnit", ""))
    if "geoLatitude" in fields and "geoLongitude" in fields:
        return Literal(literals.coordinates(fields["geoLatitude"], fields["geoLongitude"]))
    return None


def _is_unknown(value: Term) -> bool:
    return is_blank(value) or "/.well-known/genid/" in spelling(value)


def _simple(value: Term, tally: Tally) -> Term:
    if _is_unknown(value):
        return SOME_VALUE
    if isinstance(value, str):
        entity = re.fullmatch(r".*/entity/([QPL]\d+(?:-[FS]\d+)?)", value)
        return entity[1] if entity else Literal(value.removeprefix("mailto:"))
    if short(value.datatype) == "xsd:decimal":
        tally.warn("the file gives some amounts only bare, without any unit that they have", value.text)
    if short(value.datatype) != "xsd:dateTime":
        return Literal(literals.written(value, tally), language=value.language)
    if (known := dates.without_filling(value.text)) != value.text:
        tally.passed(FILLED, value.text.partition("T")[0])
    return Literal(literals.date(dates.date(known, has_year_zero=True)))

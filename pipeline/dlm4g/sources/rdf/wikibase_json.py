"""Wikidata's JSON is read as its API, its entity pages and its dumps give it."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell
from dlm4g.runtime.files import decode, whole
from dlm4g.sources.found import Found
from dlm4g.sources.rdf import claims, dates, grouping, literals
from dlm4g.sources.rdf.claims import DESCRIPTION, NO_VALUE, SOME_VALUE, Claim, Export
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import MAX_BYTES, Literal, Term

_NEXT = re.compile(r"[^\s,]")
# Another site shows in the address of a unit or an entity, or in the title of an item's page.
_OTHER_SITE = re.compile(r'"(?:unit|concepturi)"\s*+:\s*+"https?:[\\/]++(?!www\.wikidata\.org)|"title"\s*+:\s*+"Item:Q')


def read(file: IO[bytes], name: str) -> Found:
    """Read one entity, a list of them, one on each line, or an object that holds them under `entities`."""
    text, export, tally = decode(whole(file, name, MAX_BYTES), name), Export(), Tally(name)
    export.is_wikidata = not _OTHER_SITE.search(text)
    try:
        for entity in _entities(text):
            _add(entity, export, tally)
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise Dlm4gError(f"{name}: not Wikidata's JSON ({type(error).__name__}: {str(error)[:80]})") from None
    return grouping.graphs(claims.facts(export, tally), tally)


def _entities(text: str) -> Iterator[dict[str, Any]]:
    text, decoder = text.strip().removesuffix(","), json.JSONDecoder(parse_float=str)
    at = 0
    while at < len(text):
        value, end = decoder.raw_decode(text, at)
        at = following.start() if (following := _NEXT.search(text, end)) else len(text)
        held = value.get("entities", [value]) if isinstance(value, dict) else value
        yield from held.values() if isinstance(held, dict) else held


def _add(entity: dict[str, Any], export: Export, tally: Tally) -> None:
    id_ = str(entity["id"])
    for label in _texts(entity.get("labels")):
        export.name(id_, label)
    export.claims += [Claim(id_, DESCRIPTION, text) for text in _texts(entity.get("descriptions"))]
    for key, what in (("aliases", "aliases"), ("sitelinks", "site links")):
        for given in (entity.get(key) or {}).values():
            for _ in given if isinstance(given, list) else [given]:
                tally.passed(what, id_)
    if "datatype" in entity:
        export.datatypes[id_] = str(entity["datatype"])
    for property_, statements in (entity.get("claims") or entity.get("statements") or {}).items():
        for statement in statements:
            if entity.get("type") == "property":
                tally.passed("claims about properties", id_)
                continue
            snak = statement["mainsnak"]
            export.datatypes.setdefault(property_, snak.get("datatype", ""))
            given = (statement.get("qualifiers") or {}).items()
            qualifiers = [(key, _value(qualifier)) for key, snaks in given for qualifier in snaks]
            if (rank := statement.get("rank", "normal")) not in claims.RANKS:
                raise ValueError(f"the rank {rank}")
            export.claims.append(Claim(id_, property_, _value(snak), qualifiers, rank))
            for _ in statement.get("references", ()):
                tally.passed("references", id_)


def _texts(by_language: dict[str, Any] | None) -> Iterator[Literal]:
    for language, given in (by_language or {}).items():
        yield Literal(str(given if isinstance(given, str) else given["value"]), language=language)


def _value(snak: dict[str, Any]) -> Term:
    if snak.get("snaktype", "value") != "value":
        return NO_VALUE if snak["snaktype"] == "novalue" else SOME_VALUE
    value = snak["datavalue"]["value"]
    if isinstance(value, str):
        return Literal(Cell.of(value.removeprefix("mailto:"), "text"))
    if "time" in value:
        return Literal(literals.date(dates.date(re.sub(r"^\+0*(?=\d{4})", "", value["time"]), int(value["precision"]))))
    if "amount" in value:
        return claims.quantity(str(value["amount"]), value.get("unit", ""))
    if "latitude" in value:
        return Literal(literals.coordinates(str(value["latitude"]), str(value["longitude"])))
    if "text" in value:
        return Literal(str(value["text"]), language=str(value["language"]))
    return str(value.get("id") or f"{'P' if value.get('entity-type') == 'property' else 'Q'}{value['numeric-id']}")

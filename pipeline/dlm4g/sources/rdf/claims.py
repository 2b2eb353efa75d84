"""Wikidata's claims become facts here, whether they came as RDF, as JSON or as KGTK."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from dlm4g.graph import Cell
from dlm4g.sources.facts import LONGEST_REMARK, Fact, remark
from dlm4g.sources.rdf import literals
from dlm4g.sources.rdf.grouping import Linked
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import Literal, Term
from dlm4g.sources.rdf.vocabulary import pattern, table

NO_VALUE, SOME_VALUE = Literal(Cell.of("none", "text")), Literal(Cell.of("unknown", "text"))
DESCRIPTION = "description"
TRANSLATIONS = "values that say in another language what one says in English"
RANKS = ("deprecated", "normal", "preferred")

_ID = re.compile(r"[QPL]\d+(?:-[FS]\d+)?")


class Claim(NamedTuple):
    """A claim holds ids such as Q42 and P19. A literal's text is ready to be said, and its unit is an id."""

    subject: str
    property: str
    value: Term
    qualifiers: Sequence[tuple[str, Term]] = ()
    rank: str = "normal"


@dataclass
class Export:
    claims: list[Claim] = field(default_factory=list)
    labels: dict[str, Literal] = field(default_factory=dict)
    datatypes: dict[str, str] = field(default_factory=dict)  # of properties
    is_wikidata: bool = True  # in another Wikibase, the same ids stand for other things

    def label(self, id_: str) -> str:
        """Return the label of an item or a property, or nothing for a bare id that has none."""
        if id_ in self.labels:
            return self.labels[id_].text.strip()
        known = table("wikidata")["labels"].get(id_, "") if self.is_wikidata else ""
        return str(known) if _ID.fullmatch(id_) else id_

    def name(self, id_: str, label: Literal) -> None:
        """Offer a label. English is preferred, and otherwise the first in the alphabet is kept."""
        offered = [label, self.labels.get(id_, label)]
        if label.text.strip():
            self.labels[id_] = min(offered, key=lambda one: (one.is_foreign, one.language != "en", one.text))


def quantity(amount: str, unit: str) -> Literal:
    """Return an amount with its unit's id. Wikibase writes "no unit" as 1, or as the item for that number."""
    id_ = unit.rpartition("/")[2]
    return Literal(Cell.of(literals.number(amount), "number"), unit="" if id_ in ("1", "Q199") else id_)


def facts(export: Export, tally: Tally) -> Iterator[Linked]:
    """Yield the facts of each item that has claims. No fact connects two items, so each item is a graph."""
    export.is_wikidata &= not _contradicts_wikidata(export)
    main = {claim.subject for claim in export.claims if claim.property != DESCRIPTION}
    best: dict[tuple[str, str], int] = {}
    for claim in export.claims:
        best[claim[:2]] = max(RANKS.index(claim.rank), best.get(claim[:2], 1))
    english = {c[:2] for c in export.claims if isinstance(c.value, Literal) and not c.value.is_foreign}
    wanted = []
    for claim in export.claims:
        if main and claim.subject not in main:
            why = "descriptions of linked items and properties"
        elif RANKS.index(claim.rank) < best[claim[:2]]:
            why = "claims that are deprecated, or rank below another"
        elif isinstance(claim.value, Literal) and claim.value.is_foreign and claim[:2] in english:
            why = TRANSLATIONS
        elif isinstance(claim.value, Literal) and claim.value.is_foreign and claim.property == DESCRIPTION:
            why = "descriptions in other languages"
        elif not (why := _bookkeeping(claim.property, export)):
            wanted.append(claim)
            continue
        tally.passed(why, export.label(claim.property) or claim.property)
    wanted = _labelled(wanted, export, tally)
    names = _names(wanted, export, tally)
    for claim in wanted:
        if fact := _fact(claim, names, export, tally):
            yield Linked(fact, claim.subject)


def _contradicts_wikidata(export: Export) -> bool:
    """Say whether most of the file's English labels for ids that are known from Wikidata are unlike Wikidata's."""
    known = table("wikidata")["labels"]
    own = {id_: label.text for id_, label in export.labels.items() if id_ in known and not label.is_foreign}
    unlike = [id_ for id_, text in own.items() if set(text.lower().split()).isdisjoint(known[id_].lower().split())]
    return 2 * len(unlike) > len(own)


def _bookkeeping(property_: str, export: Export) -> str:
    """Say what kind of bookkeeping a property is, or nothing."""
    datatype, label = re.sub(r"\W", "", export.datatypes.get(property_, "")).lower(), export.label(property_)
    for what, signs in table("wikidata")["bookkeeping"].items():
        is_named_so = _ID.fullmatch(property_) and re.search(signs["label"], label, re.VERBOSE)
        if datatype in signs["datatypes"] or (is_named_so and datatype != "quantity"):
            return str(what)
    return ""


def _ids(claim: Claim) -> list[str]:
    return list(filter(None, [claim.property, claim.value.unit if isinstance(claim.value, Literal) else claim.value]))


def _labelled(claims: list[Claim], export: Export, tally: Tally) -> list[Claim]:
    """Leave out the claims that would be said with a bare id, unless the file has no others."""
    kept = [claim for claim in claims if all(map(export.label, _ids(claim)))]
    if not kept:
        return claims
    for claim in claims:
        if not all(map(export.label, _ids(claim))):
            what = "claims whose property, value or unit has no label in the file; Wikidata's Turtle export has them"
            tally.passed(what, export.label(claim.property) or claim.property)
    return kept


def _names(claims: list[Claim], export: Export, tally: Tally) -> dict[str, str]:
    """Name the items. Two that share a label in the text of one subject get their ids in brackets."""
    met = {(claim.subject, item) for claim in claims for item in (claim.subject, claim.value) if isinstance(item, str)}
    names = {item: export.label(item) or item for _, item in met}
    for item in names:
        if item in export.labels and export.labels[item].is_foreign:
            tally.warn("some items have no English label, so they go by one in another language", names[item])
    uses = Counter((subject, names[item]) for subject, item in met)
    return names | {item: f"{names[item]} ({item})" for subject, item in met if uses[subject, names[item]] > 1}


def _fact(claim: Claim, names: dict[str, str], export: Export, tally: Tally) -> Fact | None:
    """Return a claim as a fact with its qualifiers, or None if one that cannot be said may reverse it."""
    value, wikidata = claim.value, table("wikidata")
    tail = value.text if isinstance(value, Literal) else names[value]
    unit = literals.unit_name(export.label(value.unit) or value.unit, tail) if isinstance(value, Literal) else ""
    fields: dict[str, Any] = {}
    remarks = []
    for property_, given in claim.qualifiers:
        label = export.label(property_) or property_
        text = given.text if isinstance(given, Literal) else export.label(given)
        role = wikidata["qualifiers"].get(label)
        if role in ("start", "end") and text == NO_VALUE.text:
            continue
        if role and role not in fields and (said := _qualifier(role, given, text, export)) is not None:
            fields[role] = said
        elif text in wikidata["hedges"] and tail[:1].isdigit():
            tail = f"{wikidata['hedges'][text]} {tail}"
        elif _bookkeeping(property_, export):
            tally.passed("qualifiers", label)
        elif role in ("end", "negated") or _may_reverse(label):
            tally.passed("claims with a qualifier that may reverse them, and cannot be said", label)
            return None
        elif (said := _with_unit(given, export)) and len(said) <= LONGEST_REMARK:
            remarks.append(remark(label, said))
        else:
            tally.passed("qualifiers", label)
    head, relation = Cell.of(names[claim.subject]), export.label(claim.property) or claim.property
    return Fact(head, relation, Cell.of(tail), unit=unit, remarks=tuple(sorted(remarks)), **fields)


def _may_reverse(label: str) -> bool:
    """Say whether a qualifier may reverse its claim. One that has only an id may be anything."""
    return bool(_ID.fullmatch(label) or pattern("reversing", "wikidata").search(label.replace("_", " ")))


def _with_unit(value: Term, export: Export) -> str:
    """Return a qualifier's value in words, or nothing if it or its unit has no label."""
    if not isinstance(value, Literal):
        return export.label(value)
    if not value.unit:
        return value.text
    unit = export.label(value.unit)
    return unit and f"{value.text} {literals.unit_name(unit, value.text)}"


def _qualifier(role: str, given: Term, text: str, export: Export) -> str | bool | None:
    """Return the value for a field of a fact, or None if the qualifier's value does not suit the field."""
    if role == "negated":
        return {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}.get(text.lower())
    if not (isinstance(given, Literal) and re.search(r"\d", text)):
        return None
    if role != "share":
        return text
    if not literals.NUMBER.fullmatch(text) or export.label(given.unit) not in ("", "percent"):
        return None
    if given.unit:
        return f"{text}%"
    return f"{(Decimal(text) * 100).normalize():f}%" if Decimal(text) <= 1 else text

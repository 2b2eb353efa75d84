"""A literal becomes a label by its datatype. One that does not fit its datatype stays as it was typed."""

import re
from decimal import Decimal

from dlm4g.graph import Cell
from dlm4g.sources.cells import label
from dlm4g.sources.labels import measures
from dlm4g.sources.labels.inflection import with_s
from dlm4g.sources.labels.names import relation_name
from dlm4g.sources.rdf import dates
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import Literal, local
from dlm4g.sources.rdf.vocabulary import listed, short, table
from dlm4g.sources.values import numbers

NUMBER = re.compile(r"[-+]?(?:\d{1,200}(?:\.\d{0,200})?|\.\d{1,200})(?:[eE][-+]?\d{1,2})?")
ERA_WARNING = "a negative year is read as that year BC; if the file follows XML Schema 1.1, it is one year earlier"

_NUMBERS = re.compile(r"xsd:(?:decimal|double|float|\w*[iI]nteger|(?:unsigned)?(?i:int|long|short|byte))")
_PRECISIONS = {"xsd:gYear": dates.YEAR, "xsd:gYearMonth": dates.MONTH}
_DATES = (
    "xsd:date",
    "xsd:dateTime",
    "xsd:dateTimeStamp",
    "xsd:gMonth",
    "xsd:gMonthDay",
    "schema:Date",
    "schema:DateTime",
)
_DURATIONS = ("xsd:duration", "xsd:dayTimeDuration", "xsd:yearMonthDuration", "schema:Duration")
_TRUTHS = {"true": "true", "1": "true", "false": "false", "0": "false"}


def written(value: Literal, tally: Tally) -> Cell:
    """Return a literal as a label that states its type, with its unit if it has one."""
    text = _by_datatype(value, tally)
    unit = unit_name(value.unit, text)
    return Cell.of(f"{text} {unit}" if unit else text)


def date(text: str) -> Cell:
    """Mark as a date what `dates.date` wrote, if that is a year or in ISO's form."""
    return Cell.of(text, "date" if re.match(r"\d{4}(?:$|-[01]\d-[0-3]\d)", text) else "")


def _by_datatype(value: Literal, tally: Tally) -> str:
    if not value.datatype:
        return value.text
    text, datatype = value.text.strip(), short(value.datatype)
    if datatype == "xsd:boolean":
        return Cell.of(_TRUTHS[text.lower()], "boolean") if text.lower() in _TRUTHS else Cell.of(text, "text")
    if datatype == "xsd:string":
        return Cell.of(value.text, "text")
    if datatype in _DATES or datatype in _PRECISIONS:
        if re.match(r"-\d", text):
            tally.warn(ERA_WARNING, text)
        return date(dates.date(text, _PRECISIONS.get(datatype, dates.DAY)))
    if datatype in _DURATIONS:
        return numbers.duration(text) or text
    if datatype == "geosparql:wktLiteral" and (point := re.fullmatch(r"(?i)point ?\((\S+) (\S+)\)", text)):
        return coordinates(point[2], point[1])
    if datatype.startswith("dbt:"):
        return f"{text} ({relation_name(local(value.datatype))})"
    if not NUMBER.fullmatch(text):
        return Cell.of(value.text, "text" if _NUMBERS.fullmatch(datatype) else "")
    if datatype in ("xsd:double", "xsd:float"):
        return Cell.of(label(float(text)), "number")
    if _NUMBERS.fullmatch(datatype):
        return Cell.of(number(text), "number")
    if datatype and not datatype.startswith(("unit:", "wd:")):
        return text
    unit = unit_of(value.datatype)
    if not unit or unit.split()[-1].lower() in listed("not units", "units"):
        tally.passed("datatypes of numbers that name no unit", unit)
        return Cell.of(text, "text")
    return f"{text} {unit_name(unit, text)}".strip()


def number(text: str) -> str:
    """Write a number without a plus sign or an exponent."""
    return f"{Decimal(text):f}" if NUMBER.fullmatch(text) else text


def coordinates(latitude: str, longitude: str) -> str:
    sides = (("NS", latitude), ("EW", longitude))
    return ", ".join(f"{number(angle).lstrip('-')}° {letters[angle.startswith('-')]}" for letters, angle in sides)


def unit_of(iri: str) -> str:
    """Return the name of the unit that an IRI without a label stands for."""
    name, units = local(iri), table("units")
    if short(iri).startswith("wd:"):
        return str(table("wikidata")["labels"].get(name, name))
    if short(iri).startswith("unit:"):
        return str((units["qudt"] | units["codes"]).get(name, name))
    return name if len(name) <= 3 else measures.written(name) if name[0].islower() else relation_name(name)


def unit_name(unit: str, amount: str) -> str:
    """Return a unit's name as it follows an amount: 1 foot, but 31.5 feet. A symbol such as kg stays as it is."""
    units = table("units")
    counted, per, rest = units["codes"].get(unit, unit).partition(" per ")
    if amount == "1" or not (words := counted.split()):
        return f"{counted}{per}{rest}"
    at = words.index("of") - 1 if "of" in words[1:] else -1  # millimetres of mercury
    if words[0].removesuffix("s") in ("degree", "pound"):  # degrees Celsius, pounds sterling
        at = 0
    if (word := words[at]) in units["plurals"]:
        words[at] = units["plurals"][word]
    elif re.fullmatch(r"[a-z]{3,}[a-rt-z]", word) and word != "feet":
        words[at] = with_s(word)
    return f"{' '.join(words)}{per}{rest}"

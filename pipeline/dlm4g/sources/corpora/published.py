"""The records of WikiOFGraph, DART, GenWiki and TekGen are recognised by their keys and put in dlm4g's form."""

import re
from contextlib import suppress
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.sources.columns import as_triple

Fields = dict[str, Any]

CONTEXT, TITLE = "[TABLECONTEXT]", "[TITLE]"

_NEXT_TRIPLE = re.compile(r"\)\s*,\s*\(\s*<S>")
_TRIPLE = re.compile(r"(?>(.*?)\|\s*<P>)(.*?)\|\s*<O>(.*)", re.DOTALL)
_NO_DAY = re.compile(r"(?:01 January|00) +(?=(?:[A-Z][a-z]+ )?\d{3,4}$)")


def as_native(fields: Fields) -> Fields:
    """Add `triples` and the texts to a published corpus's record. Any other record is returned unchanged."""
    if "triples" in fields:
        return fields | _tekgen(fields) if fields.keys() & {"sentence", "sent"} else fields
    readers = {"triplet": _spo, "tripleset": _dart, "graph": _genwiki}
    return next((fields | read(fields) for key, read in readers.items() if key in fields), fields)


def _field(record: Any, key: str, kind: type) -> Any:
    """Return a record's field, which must be of the type `kind`. An absent field gives that type's empty value."""
    value = None
    if isinstance(record, dict):
        value = {name.strip().lower(): item for name, item in record.items()}.get(key, kind())
    if not isinstance(value, kind):
        raise Dlm4gError(f'"{key}" must be {"a list" if kind is list else "text"}; found {str(record)[:80]}')
    return value


def _spo(fields: Fields) -> Fields:
    """Parse WikiOFGraph's `(<S> s| <P> p| <O> o), ...`. Nothing is escaped, so it is split only at the markers."""
    whole = re.fullmatch(r"\s*\(\s*<S>(.*)\)[\s,]*", _field(fields, "triplet", str), re.DOTALL)
    triples = []
    for part in _NEXT_TRIPLE.split(whole[1]) if whole else [fields["triplet"]]:
        if not (whole and (triple := _TRIPLE.fullmatch(part))) or re.search("<[SPO]>", " ".join(triple.groups())):
            raise Dlm4gError(f'"triplet" must be (<S> head| <P> relation| <O> tail), ...; found {part.strip()[:80]}')
        triples.append(triple.groups())
    return {"triples": triples}


def _dart(fields: Fields) -> Fields:
    texts = [_field(annotation, "text", str) for annotation in _field(fields, "annotations", list)]
    return {"triples": _in_context(fields["tripleset"]), "texts": texts}


def _in_context(triples: Any) -> Any:
    """Put a table's title in the place of DART's `[TABLECONTEXT]`, which stands for what the table is about."""
    if not isinstance(triples, list) or not all(isinstance(triple, list) and len(triple) == 3 for triple in triples):
        return triples
    titles = [triple for triple in triples if triple[:2] == [CONTEXT, TITLE]]
    others = [triple for triple in triples if triple not in titles[:1]]
    is_used = any(CONTEXT in triple for triple in others)
    words = {CONTEXT: titles[0][2] if titles and is_used else "the table", TITLE: "title"}
    kept = others if is_used else triples
    return [[words.get(part, part) if isinstance(part, str) else part for part in triple] for triple in kept]


def _genwiki(fields: Fields) -> Fields:
    """Fill the placeholders of a GenWiki text from `entities`, which is not the list of the graph's nodes."""
    names = {str(number): name for number, name in enumerate(_field(fields, "entities", list))}

    def filled(placeholder: re.Match[str]) -> str:
        if not isinstance(name := names.get(placeholder[1]), str):
            raise Dlm4gError(f'a placeholder has no name in "entities"; found {placeholder[0]}')
        return name

    return {"triples": fields["graph"], "text": re.sub(r"<ENT_(\d+)>", filled, _field(fields, "text", str))}


def _tekgen(fields: Fields) -> Fields:
    """Read TekGen's triples and sentence, and mend their flaws.

    Of a quadruple [subject, object, qualifier, value], the last three are kept as a triple about the object.
    """
    triples = []
    for triple in map(as_triple, _field(fields, "triples", list)):
        if isinstance(triple, list):
            triple = [mended(part) if isinstance(part, str) else part for part in triple[len(triple) == 4 :]]
        triples.append(triple)
    return {"triples": triples, "text": mended(_field(fields, "sentence" if "sentence" in fields else "sent", str))}


def mended(text: str) -> str:
    """Undo TekGen's two flaws: UTF-8 that was read as Latin-1, and a year written `01 January 1945` or `00 1945`."""
    with suppress(UnicodeError):
        text = text.encode("latin-1").decode()
    return text[filler.end() :] if (filler := _NO_DAY.match(text)) else text

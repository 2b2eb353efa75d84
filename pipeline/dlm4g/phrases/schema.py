"""The JSON Schema of a phrases file, for editors. `python -m dlm4g.phrases.schema` writes it beside this module."""

from pathlib import Path
from typing import Any

from dlm4g.phrases import file, styles
from dlm4g.phrases.subject import LISTS, SWITCHES, Subject
from dlm4g.runtime.files import write_json
from dlm4g.sources.values import pins

PATH = Path(__file__).with_name("schema.json")

_ABOUT = {
    "column": "The column that names each row",
    "noun": "What each row is, such as venue",
    "person": "Whether each row is a person. If false, {he} is it.",
    "plural": "Whether each name is a plural, so that {he} is they",
    "surname": "Whether each name ends in a surname, which may stand for it",
    "people": "In a graph, the relations whose subjects are all people",
    "things": "In a graph, the relations whose subjects are never people",
    "article": "Whether the goes before each name",
    "case": "The capitals. name also turns 'Surname, Given' round.",
    "type": "Overrules the type that was inferred",
    "read": "The pattern in which dates are typed, such as %m/%d/%y",
    "decimal": "The decimal mark of the cells",
    "split": "The separator of a list's items",
    "missing": "All the cells that stand for no value",
    "underscores": "In triples, whether underscores stand for spaces",
    "examples": "Two cells, by which the model reads the column",
    "map": "The words for each cell",
    "others": "For a cell that fits no map, format or type: keep, or words around it, such as type {o}",
    "format": "For a number, such as ,.2f or th; for a date, such as %B %Y",
    "century": "The earliest year that a year of two digits may mean",
    "replace": "Pieces of a cell, each with what is written in its place",
    "said_by": "Another column that contains this one, or several that make it up. Where they do, it counts as said.",
}


def _key(name: str) -> dict[str, Any]:
    choices, scalar = pins.CHOICES | styles.CHOICES, ["string", "number"]
    if name in choices:
        kind: dict[str, Any] = {"enum": list(choices[name])}
    elif name in ("map", "replace"):
        kind = {"type": "object", "minProperties": 1, "additionalProperties": {"type": scalar}}
    elif name == "others":
        kind = {"anyOf": [{"const": styles.KEEP}, {"type": "string", "pattern": r"\{o\}"}]}
    elif name == "said_by":
        kind = {"type": ["array", "string"], "items": {"type": "string"}, "minItems": 1}
    elif name == file.EXAMPLES:
        kind = {"type": "array", "items": {"type": "string"}}
    elif name in LISTS:
        kind = {"type": "array", "items": {"type": scalar}}
    elif name == "missing":
        kind = {"type": ["array", *scalar], "items": {"type": scalar}}
    else:
        kind = {"type": "boolean" if name in SWITCHES else "integer" if name == "century" else "string"}
    return {"description": _ABOUT[name], **kind}


def _record(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _by_column(description: str, entry: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "type": ["object", "null"], "additionalProperties": entry}


def schema() -> dict[str, Any]:
    """Return the schema of the current version."""
    phrase = {"type": "string", "maxLength": styles.MAX_WORDS}
    doubt = {"reviewed": {"type": "boolean"}, "why": {"type": "string"}}
    sections = {
        "version": {"const": file.VERSION},
        file.SUBJECT: _record({name: _key(name) for name in Subject._fields}),
        file.TEXT: {
            "description": "Sentences with {s}, {column} and [optional parts]. An empty one starts a paragraph.",
            "type": ["array", "string", "null"],
            "items": {"type": ["string", "null"], "maxLength": file.MAX_ENTRY},
            "maxItems": file.MAX_SENTENCES,
        },
        file.VALUES: _by_column(
            "How each column is read and written",
            _record({name: _key(name) for name in (*pins.Pin._fields, *styles.KEYS, file.EXAMPLES)}),
        ),
        file.RELATIONS: _by_column(
            "How a fact that the text does not say is said, with {s} and {o}; or skip",
            {"anyOf": [phrase, _record(dict.fromkeys((*file.FORMS, "yes", "no"), phrase))]},
        ),
        file.DOUBTS: _by_column(
            "Drafted wordings that fail --strict until they are edited or reviewed", _record(doubt)
        ),
        file.DRAFTED: {"description": "Marks of the entries as they were drafted", "type": "array"},
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A dlm4g phrases file"}
    return head | _record(sections) | {"required": ["version"]}


if __name__ == "__main__":
    write_json(PATH, schema())

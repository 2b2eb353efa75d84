"""WebNLG's XML is read here, with the labelled mentions of its enriched release where they are present."""

import re
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example, Graph, Span, checked_text
from dlm4g.runtime.files import whole
from dlm4g.sources.columns import as_triple


def entries(file: IO[bytes], name: str) -> Iterator[tuple[str, Any]]:
    return ((f"line {entry.get('line')}", entry) for entry in _parse(whole(file, name), name).iter("entry"))


def _parse(data: bytes, name: str) -> Element:
    """Parse XML into a tree whose names are in lower case and without namespaces. Each element keeps its line."""
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def plain(tag: str) -> str:
        return tag.rpartition(":")[2].lower()

    def start(tag: str, attributes: dict[str, str]) -> None:
        values = {plain(key): value.strip() for key, value in attributes.items()}
        builder.start(plain(tag), values | {"line": str(parser.CurrentLineNumber)})

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(plain(tag))
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise Dlm4gError(f"{name}, line {error.lineno}: not valid XML ({expat.ErrorString(error.code)})") from None
    except (LookupError, ValueError) as error:
        raise Dlm4gError(f"{name}, line 1: {error}; save the file as UTF-8") from None
    return builder.close()


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def example(entry: Element) -> Example:
    tripleset = entry.find("modifiedtripleset")
    if tripleset is None:
        raise Dlm4gError("the entry has no <modifiedtripleset>")
    # Any child is a triple: some releases put <otriple> here.
    graph = Graph.of([as_triple(_text(child)) for child in tripleset], entry.get("eid", ""))
    texts, gold = [], []
    for lex in entry.findall("lex"):
        child = lex.find("text")
        text = checked_text(_text(lex if child is None else child))
        if text and lex.get("lang", "en") in ("en", ""):
            texts.append(text)
            gold.append(tuple(_mentions(lex, text)))
    return Example(graph, tuple(texts), category=entry.get("category", ""), gold=tuple(gold) if any(gold) else ())


def _mentions(lex: Element, text: str) -> Iterator[Span]:
    """Locate in the text each labelled mention, which WebNLG gives tokenised, in order and without offsets.

    One that cannot be found gets an empty span.
    """
    position = 0
    for reference in lex.iter("reference"):
        words = re.findall(r"[^\W_]+", _text(reference))
        pattern = re.compile(r"(?<![^\W_])" + r"[\W_]*".join(words) + r"(?![^\W_])", re.IGNORECASE)
        found = (pattern.search(text, position) or pattern.search(text)) if words else None
        start, end = found.span() if found else (0, 0)
        position = max(position, end)
        yield Span(start, end, reference.get("entity", ""), "entity", reference.get("type", "name"))

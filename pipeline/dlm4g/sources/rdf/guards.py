"""These guards stand before rdflib's parsers, where one would lose statements or take quadratic time."""

import io
import re
from typing import Any
from xml.parsers import expat
from xml.sax.saxutils import XMLFilterBase

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_LABEL
from dlm4g.sources.rdf.terms import MAX_BYTES

LONGEST_STRING = 20 * MAX_LABEL  # as typed; even if it is all escapes, its value is too long to say

_STRING = r"Q{3}(?:[^Q\\]++|\\.|Q(?!QQ(?!Q)))*+Q{3}|Q(?:[^Q\\\r\n]++|\\.)*+Q"
_TOKEN = re.compile(  # a string, a lone carriage return, or another token that may hold a quote
    "(" + "|".join(_STRING.replace("Q", quote) for quote in "\"'") + r")|(\r(?!\n))|<[^\s<>]*+>|#[^\r\n]*+|\\.",
    re.DOTALL,
)


def turtle(text: str) -> str:
    """Let a lone carriage return end a line, and put a shorter string in the place of one that is too long to say.

    rdflib would take all that follows such a line's comment as part of it. It also copies a string at each of its
    lines. The shorter string is still too long to say, so it is counted as the other would have been.
    """

    def mended(token: re.Match[str]) -> str:
        if token[1] and len(token[1]) > LONGEST_STRING:
            return "\n" * token[1].count("\n") + f'"{token.start():x<{MAX_LABEL + 1}}"'
        return "\n" if token[2] else token[0]

    return _TOKEN.sub(mended, text)


class WholeLines(io.StringIO):
    """rdflib scans a line of N-Triples again after each block that it reads, so each block is a whole line."""

    def read(self, size: int | None = -1) -> str:
        return self.readline()


class WholeTexts(XMLFilterBase):
    """rdflib copies an XML element's text at each of its lines, so this hands it the text in one piece."""

    def __init__(self, handler: Any) -> None:
        super().__init__()
        self.setContentHandler(handler)
        self._pieces: list[str] = []

    def characters(self, content: str) -> None:
        self._pieces.append(content)

    def startElementNS(self, *arguments: Any) -> None:
        self._flush()
        super().startElementNS(*arguments)

    def endElementNS(self, *arguments: Any) -> None:
        self._flush()
        super().endElementNS(*arguments)

    def _flush(self) -> None:
        if self._pieces:
            super().characters("".join(self._pieces))
            self._pieces.clear()


def check_entities(data: bytes) -> None:
    """Refuse XML whose entities would expand past the limit on a file, or would stand for another file."""
    parser, size = expat.ParserCreate(), 0

    def count(text: str) -> None:
        nonlocal size
        size += len(text)
        if size > min(MAX_BYTES, 10 * len(data) + 10_000):
            raise Dlm4gError("its XML entities expand to more than ten times its size, or past the limit on a file")

    def refuse(context: str, base: str | None, address: str | None, public: str | None) -> int:
        raise Dlm4gError(f"it uses the external entity {address}, which is never fetched")

    parser.CharacterDataHandler, parser.ExternalEntityRefHandler = count, refuse
    parser.Parse(data, True)

"""From tokens to readable text: true case, ordinary spacing, and each slot written out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dlm4g.encoding.vocabulary import PAD, Vocabulary
from dlm4g.graph import Kind, Span
from dlm4g.labels import measures, names
from dlm4g.labels.inflection import indefinite
from dlm4g.labels.words import FUNCTION_WORDS, keys
from dlm4g.lexicon.lexicon import Lexicon

STOPS = frozenset(".!?")
_CLOSING, _OPENING, _JOINING = frozenset(".,;:!?)]%”"), frozenset("([$£€#“"), frozenset("-–/'’")
SUBJECT, LINK = "subject", "link"
_ARTICLES = ("a", "an", "the")
_OPENERS = ("the", "it", "its", "he", "his", "she", "her")


class Piece(NamedTuple):
    """A word or mark of the model's own, or, with an `element`, the text that fills a slot."""

    text: str
    element: str = ""
    kind: Kind = "entity"
    role: str = ""  # in a sentence of phrases: SUBJECT, or LINK for a tail that more is said of
    around: tuple[str, str] = ("", "")  # what a user's phrase has right before and after it


def pieces(tokens: Iterable[int], vocabulary: Vocabulary, lexicon: Lexicon, slots: Mapping[int, Piece]) -> list[Piece]:
    """Whole words in their usual case, and filled slots. What comes out ends as a sentence does."""
    result: list[Piece] = []
    for token in tokens:
        text = vocabulary.tokens[token]
        if token in slots:
            result.append(slots[token])
        elif text.startswith("##") and result and not result[-1].element and result[-1].text.isalnum():
            result[-1] = Piece(result[-1].text + text[2:])
        elif token != PAD and not text.startswith("##"):  # a loose ending belongs to no word
            result.append(Piece(text))
    if vocabulary.slots:  # otherwise the words may spell a name, as in Walla Walla
        result = _without_stutters(result)
    result = [p if p.element else Piece(lexicon.cases.get(p.text, p.text)) for p in _without_second_units(result)]
    while result and not result[-1].element and result[-1].text in ",;:":
        result.pop()
    closed = not result or any(not piece.element and piece.text in STOPS for piece in result[-1:])
    return result if closed else [*result, Piece(".")]


def listed(items: Sequence[Sequence[Piece]]) -> Iterator[Piece]:
    """A, B and C; with semicolons, if an item holds a comma."""
    comma = ";" if len(items) > 1 and any(", " in piece.text for item in items for piece in item) else ","
    for number, item in enumerate(items, 1):
        if number > 1 and (number < len(items) or comma == ";"):
            yield Piece(comma)
        if 1 < number == len(items):
            yield Piece("and")
        yield from item


def _without_stutters(parts: list[Piece]) -> list[Piece]:
    """A text that was given one place too many can hold a word twice running: `also known as as`."""
    pairs = zip([None, *parts], parts, strict=False)
    return [now for last, now in pairs if now != last or now.element or not now.text.isalpha() or len(now.text) == 1]


def _without_second_units(parts: list[Piece]) -> list[Piece]:
    """A quantity brings its own unit. One that the model adds would repeat or contradict it."""
    kept: list[Piece] = []
    for piece in parts:
        after_quantity = kept and kept[-1].kind == "entity" and names.kind(kept[-1].element) == "quantity"
        if piece.element or not (after_quantity and piece.text in measures.WORDS):
            kept.append(piece)
    return kept


def join(parts: list[Piece]) -> tuple[str, list[Span]]:
    """The text, and where its slots stand. A name that was given in lower case stays so, even opening a sentence."""
    parts = [piece for i, piece in enumerate(parts) if not _doubled(parts, i)]
    text, spans, quoted, opens = "", [], False, True
    marks = ["", "", *("" if piece.element else piece.text for piece in parts), ""]
    for i, piece in enumerate(parts):
        word, (_, before, mark, after) = piece.text, (around := marks[i : i + 4])
        if mark.lower() in ("a", "an") and _follows_article(parts[i + 1 : i + 2]):
            word = word[0] + indefinite(parts[i + 1].text)[1:]
        fixed = piece.element and piece.kind == "entity" and not word.startswith("the ")
        if opens and (not fixed or names.name(piece.element)[:1].isupper()):
            word = word[:1].upper() + word[1:]
        text += " " * _spaced(around, i, quoted) + piece.around[0]
        if piece.element:
            spans.append(Span(len(text), len(text) + len(word), piece.element, piece.kind, "slot"))
        if not (mark == "." and text.removesuffix("”")[-1:] in STOPS):  # Washington, D.C. ends its sentence by itself
            text += word + piece.around[1]
        quoted ^= mark == '"'
        more_initials = len(after) == 1 and re.search(r"\b[A-Z]\.$", text[-3:])
        opens = bool(more_initials) or _ends_sentence(before, mark, after) or (opens and mark in ('"', "("))
    return text, spans


def _follows_article(following: list[Piece]) -> bool:
    """Otherwise `a` is a letter, as in "class A and"."""
    return any(piece.element or (piece.text.isalpha() and piece.text not in FUNCTION_WORDS) for piece in following)


def _ends_sentence(before: str, mark: str, after: str) -> bool:
    """The stop after an initial does so only before a word that mostly opens one."""
    return mark in STOPS and (len(before) != 1 or not before.isalpha() or after.lower() in _OPENERS)


def _doubled(parts: list[Piece], i: int) -> bool:
    """The model cannot see names, so it writes `the` before The Hague, and `language` after English language."""
    word = "" if parts[i].element else parts[i].text.lower()
    for j, edge in ((i - 1, -1), (i + 1, 0)):
        if word and 0 <= j < len(parts) and parts[j].element and (name := keys(parts[j].text)):
            # `of Of Mice and Men` and `What It Is is` are right as they stand.
            same = word == name[edge] and (parts[j].kind == "relation" or word not in FUNCTION_WORDS)
            if same or (
                j > i and len(name) > 1 and word in _ARTICLES and parts[j].text.lower().split()[0] in _ARTICLES
            ):
                return True
    return False


def _spaced(around: list[str], i: int, quoted: bool) -> bool:
    earlier, before, mark, after = around
    if i == 0 or mark in _CLOSING or before in _OPENING or (mark == '"' and quoted) or (before == '"' and quoted):
        return False
    if before in ("'", "’"):  # Bean's, O'Neil and the Smiths' house
        return i >= 2 and (not earlier or earlier.endswith("s")) and mark != "s"
    if mark in _JOINING or before in _JOINING:
        return False
    in_number = earlier.isdigit() and mark.isdigit() and (before in (".", ":") or (before == "," and len(mark) == 3))
    in_initials = before == after == "." and len(earlier) == len(mark) == 1 and (earlier + mark).isalpha()
    return not (in_number or in_initials)

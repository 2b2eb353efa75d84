"""The sentences under `text` are parsed into trees. They are data: nothing in them is evaluated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from dlm4g.errors import Dlm4gError
from dlm4g.phrases import styles
from dlm4g.phrases.keys import cell_key, noted_key

SUBJECT = "{s}"  # as the key of a column, the subject's name
DEEPEST = 6  # brackets within brackets
MENTIONS = {"s": "name", "he": "he", "she": "he", "it": "he", "his": "his", "its": "his", "him": "him"}

_TOKEN = re.compile(r"\{\{|\}\}|\[\[|\|\||\{[^{}=]*+=\s*+\{[^{}]*+\}\s*+\}|\{[^{}]*+\}|[][{}|]|[^][{}|]++")
_BREAK = re.compile(r"(?<=[.!?]) (?=[A-Z]|$)")
_ABBREVIATED = re.compile(r"(?:\b(?:[A-Z][a-z]{0,3}|[a-z]|no|vs|approx|est|ca|incl|lat|long|vol)|\.[A-Za-z])\.$")
_EDGE = tuple(" ,;:(")


@dataclass(frozen=True)
class Slot:
    """`{town}`: the value of a column. `{town|title}` also gives the column a case or a format, its `style`."""

    key: str
    name: str = field(compare=False)
    style: str = field(default="", compare=False)


@dataclass(frozen=True)
class Condition:
    """`{fee=0}`, `{fee=}` or `{end={start}}`. It writes nothing, and its part is kept only where it holds."""

    key: str
    name: str = field(compare=False)
    value: str = ""  # as `cell_key` gives it
    other: Slot | None = None
    negated: bool = False  # it holds where the cell has any other value


@dataclass(frozen=True)
class Mention:
    """The subject, by one of the forms in `MENTIONS`."""

    form: str


@dataclass(frozen=True)
class Option:
    """One way to fill a bracket. It has several `items` if it is a list, such as `{a} {and} {b}`."""

    items: tuple[Parts, ...]
    conjunction: str = "and"


@dataclass(frozen=True)
class Bracket:
    """The first option that fits is written. Where none does, one that is `needed` takes its surroundings with it."""

    options: tuple[Option, ...]
    needed: bool


Part = str | Slot | Condition | Mention | Bracket
Parts = tuple[Part, ...]


@dataclass(frozen=True, eq=False)
class Template:
    """A sentence of `text` or, with no parts, the end of a paragraph. `source` is the whole entry that holds it."""

    parts: Parts
    line: int = 0
    source: str = ""


def leaves(parts: Parts) -> Iterator[str | Slot | Condition | Mention]:
    """Yield all that a tree holds, in the order in which it was typed."""
    for part in parts:
        if isinstance(part, Bracket):
            for option in part.options:
                for item in option.items:
                    yield from leaves(item)
        else:
            yield part


def columns(parts: Parts) -> Iterator[Slot | Condition]:
    """Yield each place at which a tree names a column."""
    for leaf in leaves(parts):
        if isinstance(leaf, Slot | Condition) and leaf.key != SUBJECT:
            yield leaf
        if isinstance(leaf, Condition) and leaf.other and leaf.other.key != SUBJECT:
            yield leaf.other


def parsed(source: str, line: int = 0, subject: str = "") -> list[Template]:
    """Parse an entry, which may hold several sentences. `subject` is the key of the column that names the rows."""
    if not source:
        return [Template((), line)]
    tokens = _TOKEN.findall(source)
    try:
        parts = _Parser(tokens, subject).sentence()
    except Dlm4gError:  # a `[[` that cannot be a literal bracket opens two parts
        opened = [half for token in tokens for half in (token if token == "[[" else [token])]
        parts = _Parser(opened, subject).sentence()
    return [Template(sentence, line, source) for sentence in _sentences(parts)]


def _sentences(parts: Parts) -> Iterator[Parts]:
    """Cut at the full stops outside brackets, but not after an abbreviation."""
    sentence: list[Part] = []
    for part in parts:
        if not isinstance(part, str):
            sentence.append(part)
            continue
        start = 0
        for found in _BREAK.finditer(part):
            if not _ABBREVIATED.search(part[: found.start()][-12:]):
                yield (*sentence, part[start : found.start()])
                sentence, start = [], found.end()
        sentence += filter(None, [part[start:]])
    if sentence:
        yield tuple(sentence)


class _Parser:
    def __init__(self, tokens: list[str], subject: str) -> None:
        self.tokens, self.subject = tokens[::-1], subject
        self.literal_brackets = 0  # each `[[` that no `]]` has answered yet

    def sentence(self) -> Parts:
        parts, end = self._run(0)
        if end:
            raise Dlm4gError(f"{end} parts the items of a list, so it goes inside brackets: [{{a}} {end} {{b}}]")
        return parts

    def _run(self, depth: int) -> tuple[Parts, str]:
        """Read parts up to a mark that ends them, and return them with that mark."""
        parts: list[Part] = []
        while self.tokens:
            token = self.tokens.pop()
            if token == "]" and self.tokens[-1:] == ["]"] and (self.literal_brackets or not depth):
                self.tokens.pop()
                self.literal_brackets = max(0, self.literal_brackets - 1)
                part: Part = "]"
            elif self.literal_brackets and (token in ("[", "]", "|") or (token[0] == "{" and "=" in token)):
                raise Dlm4gError("a [[ that holds a part, a choice or a condition is no literal bracket")
            elif token in ("{and}", "{or}") or (depth and token in ("]", "|")):
                return tuple(parts), token
            else:
                part = self._part(token, depth)
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                part = f"{parts.pop()}{part}"
            parts.append(part)
        return tuple(parts), ""

    def _part(self, token: str, depth: int) -> Part:
        if token == "[":
            return self._bracket(depth + 1)
        if token in ("]", "{", "}"):
            raise Dlm4gError(f"a {token} has no partner; write {token}{token} for the sign itself")
        if token in ("{{", "}}", "[[", "||"):
            self.literal_brackets += token == "[["
            return token[0]
        return self._field(token[1:-1].strip()) if token.startswith("{") else token

    def _field(self, inside: str) -> Part:
        name, bar, style = (piece.strip() for piece in inside.rpartition("|"))
        if bar and styles.key_of(style):
            if not isinstance(slot := self._bare_field(name), Slot):
                raise Dlm4gError(f"{{{inside}}} is no column's value; the subject's case goes under `subject`")
            return replace(slot, style=style)
        return self._bare_field(inside)

    def _bare_field(self, inside: str) -> Part:
        name, equals, value = (piece.strip() for piece in inside.partition("="))
        if not name:
            raise Dlm4gError(f"{{{inside}}} names no column")
        column = self._column(name)
        if value.startswith("{"):
            other = self._column(value[1:-1].strip())
            if column.key == other.key == SUBJECT:
                raise Dlm4gError(f"{{{inside}}} compares the subject with itself")
            first, second = (other, column) if column.key == SUBJECT else (column, other)
            return Condition(first.key, first.name, other=second)
        if equals:
            return Condition(column.key, name, cell_key(value.strip("\"'")))
        if column.key == SUBJECT:
            return Mention("name")
        if name != "S" and (form := MENTIONS.get(name[0].lower() + name[1:])):
            return Mention(form)
        return column

    def _column(self, name: str) -> Slot:
        return Slot(SUBJECT if name == "s" or noted_key(name) == self.subject else noted_key(name), name)

    def _bracket(self, depth: int) -> Bracket:
        if depth > DEEPEST:
            raise Dlm4gError(f"brackets are nested more than {DEEPEST} deep")
        options, items, conjunction, end = [], [], "and", ""
        while end != "]":
            parts, end = self._run(depth)
            if not end:
                raise Dlm4gError("a [ has no partner; write [[ for the sign itself")
            items.append(parts)
            if end in ("]", "|"):
                options.append(Option(tuple(items), conjunction))
                items, conjunction = [], "and"
            else:
                conjunction = end[1:-1]
        is_plain = len(options) == 1 and len(options[0].items) == 1
        return Bracket((*options[:-1], _otherwise(options)), not is_plain and _stands_as_a_word(options))


def _stands_as_a_word(options: list[Option]) -> bool:
    """Say whether a bracket brings no space or comma of its own, so that its sentence would have a hole without it."""
    for option in options:
        written = [leaf for item in option.items for leaf in leaves(item) if not isinstance(leaf, Condition)]
        if written:
            first, last = written[0], written[-1]
            opens = isinstance(first, str) and first.startswith(_EDGE)
            return not opens and not (isinstance(last, str) and last.endswith(" "))
    return False


def _otherwise(options: list[Option]) -> Option:
    """Return the last option. In `[{open=yes}is open|is shut]` it stands for other values, not for an empty cell."""
    *earlier, last = options
    if len(last.items) > 1 or not last.items[0]:
        return last
    before = [part for option in earlier for item in option.items for part in item]
    handled = {found.key for found in columns(last.items[0])} | {p.key for p in before if isinstance(p, Slot)}
    tests = [part for part in before if isinstance(part, Condition) and part.value and part.key not in handled]
    return Option(((*(replace(test, negated=True) for test in tests), *last.items[0]),))

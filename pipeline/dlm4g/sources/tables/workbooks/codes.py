"""A number format, such as `#,##0.00;[Red](#,##0.00)`, is parsed into sections, of which a value chooses one."""

import operator
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

MAX_CODE = 255  # characters, as in Excel

# A file names these formats by their numbers alone. The East Asian and Thai ones are given by the parts that they show.
BUILT_IN = {
    **dict.fromkeys((*range(27, 32), 36, 50, 51, 52, 53, 54, 57, 58, 71, 72, 81), "yyyy-mm-dd"),
    **dict.fromkeys((34, 35, 55, 56, 77), "yyyy-mm-dd h:mm"),
    **{32: "h:mm", 33: "h:mm:ss", 44: '"$"#,##0.00;("$"#,##0.00)', 47: "mm:ss.0"},
    **{59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??"},
    **{73: "d-mmm", 74: "mmm-yy", 75: "h:mm", 76: "h:mm:ss", 78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0"},
}
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}

_TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)"? | [\\!](?P<escaped>.) | (?P<padding>[_*].?) | (?P<end>;)
    | \[(?P<elapsed>h+|m+|s+)\] | \[\$(?P<currency>[^-\]\[]*+)[^\]\[]*+\]
    | \[(?P<condition>(?:<>|[<>]=?|=)\ *-?\d+(?:\.\d+)?)\] | \[(?P<colour>[^\]\[]*+)\]
    | (?P<general>general) | (?P<text>@) | (?P<half>am/pm|a/p|上午/下午) | (?P<exponent>e[-+])
    | (?P<digit>[0\#?]) | (?P<point>\.) | (?P<comma>,) | (?P<percent>%) | (?P<slash>/)
    | (?P<date>y+|m+|d+|h+|s+|e+|g+|b{2,}|a{3,}) | (?P<literal>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_CLOCK = ("hour", "minute", "second")
_PARTS = {"y": "year", "e": "year", "b": "year", "g": "era", "m": "month", "d": "day", "h": "hour", "s": "second"}


class Token(NamedTuple):
    """`kind` is "literal", a part of a date, or the name of a group of `_TOKEN`."""

    kind: str
    text: str


@dataclass
class Section:
    """The part of a format between two semicolons."""

    tokens: list[Token] = field(default_factory=list)
    condition: str = ""
    colour: str = ""
    elapsed: str = ""  # the part of a time that does not wrap round, as the hours of `[h]:mm` do not

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(token.kind for token in self.tokens)

    @cached_property
    def has_date(self) -> bool:
        return not self.kinds.isdisjoint(("year", "month", "day", "weekday"))

    @cached_property
    def has_time(self) -> bool:
        return not self.kinds.isdisjoint(_CLOCK)

    @cached_property
    def shows_value(self) -> bool:
        return self.has_date or self.has_time or not self.kinds.isdisjoint(("digit", "general", "text"))

    @cached_property
    def marks(self) -> str:
        """These are its words and symbols, such as a unit, without spaces and signs."""
        return re.sub(r"[-+−–()\s]", "", "".join(text for kind, text in self.tokens if kind == "literal")).lower()

    def holds_for(self, number: float) -> bool:
        bound = self.condition.lstrip("<=>")
        return COMPARISONS[self.condition.removesuffix(bound)](number, float(bound))


class Format(NamedTuple):
    """A format has up to three sections for numbers, and may have one for text."""

    numbers: list[Section]
    text: Section | None

    def section(self, number: float) -> Section:
        """Choose by the sections' conditions. Those that have none are for positive numbers, negative ones and zero."""
        first, *others = self.numbers
        if not others:
            return first
        if first.holds_for(number) if first.condition else number > 0 or (number == 0 and len(others) == 1):
            return first
        if others[0].holds_for(number) if others[0].condition else number < 0 or len(others) == 1:
            return others[0]
        return others[1] if len(others) > 1 else parsed("General").numbers[0]


@lru_cache(maxsize=1024)
def parsed(code: str) -> Format:
    """Split a format into sections of tokens. A character with no meaning in a format stands for itself."""
    sections = [Section()]
    for found in _TOKEN.finditer(code[:MAX_CODE] or "General"):
        kind, section = str(found.lastgroup), sections[-1]
        text = found[kind]
        if kind == "end":
            sections.append(Section())
        elif kind == "condition":
            section.condition = text
        elif kind == "colour":
            section.colour = text.lower()
        elif kind in ("quoted", "escaped", "currency"):
            section.tokens.append(Token("literal", text))
        elif kind == "elapsed":
            section.elapsed = _CLOCK["hms".index(text[0].lower())]
            section.tokens.append(Token(section.elapsed, text))
        elif kind != "padding":
            section.tokens.append(Token(kind, text))
    for section in sections:
        section.tokens = _with_date_parts(section.tokens)
    if len(sections) > 3 or "text" in sections[-1].kinds:
        return Format(sections[:-1][:3] or parsed("General").numbers, sections[-1])
    return Format(sections, None)


def _with_date_parts(tokens: list[Token]) -> list[Token]:
    """Name the part of a date that each letter stands for. Beside a number, as in `0.0 kg`, letters are a unit."""
    is_number = any(
        kind == "general" or (kind == "digit" and not any(t.text[:1] in ("s", "S") for t in tokens[:at]))
        for at, (kind, _) in enumerate(tokens)
    )
    named = list(tokens)
    for at, (kind, text) in enumerate(tokens):
        if kind == "date" and is_number:
            named[at] = Token("literal", text)
        elif kind == "date":
            is_weekday = text.lower().startswith(("ddd", "aaa"))
            named[at] = Token("weekday" if is_weekday else _PARTS[text[0].lower()], text)
    places = [at for at, token in enumerate(named) if token.kind in (*_PARTS.values(), "minute")]
    kinds = ["", *(named[at].kind for at in places), ""]
    for at, before, after in zip(places, kinds, kinds[2:], strict=False):
        if named[at].kind == "month" and len(named[at].text) < 3 and (before == "hour" or after == "second"):
            named[at] = Token("minute", named[at].text)
    return named

"""What a column's label suggests of its cells. The word lists are model-written."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from dlm4g.labels import qualifiers
from dlm4g.sources.values import units

# A `plural` is probably a count. A `time` is a moment or a duration, and never a year.
Role = Literal["handle", "code", "quantity", "plural", "year", "date", "time", "name", "prose", "place", "category", ""]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HANDLES = word_set(
    """username handle login nick screenname gamertag hashtag slug filename file path url uri email password token key
    variable function hostname twitter instagram github"""
)
_CODES = word_set(
    """id identifier uid uuid guid code number no nr num nbr # ref reference serial sku upc ean gtin asin mpn isbn issn
    isrc doi orcid pmid cik cas fips geoid zip postal postcode pin phone telephone tel mobile fax ext extension ssn ein
    vin iban imei plate barcode version ver revision rev firmware model part port ip icd dewey naics sic usb bluetooth
    android ios section clause"""
)
_QUANTITIES = word_set(
    """count cnt total sum amount amt quantity qty population pop price cost fee fare salary wage pay income revenue
    profit loss earnings sales budget gross balance debt tax rent value worth cap funding turnover spend gdp msrp
    freight discount damage weight mass height length width depth distance area volume capacity size elevation elev
    altitude alt diameter radius speed velocity density pressure power horsepower displacement mileage duration runtime
    age score rate ratio share average avg mean median max min maximum minimum stock inventory attendance enrollment
    enrolment circulation headcount staff people children men women employees students residents inhabitants members
    visitors users customers passengers participants followers subscribers views votes reviews points pages words seats
    units calories energy fat sugar sodium protein fiber fibre carb cholesterol deaths killed injured wounded dead
    bed bath bedroom bathroom thousands millions billions temperature temp growth change gain output production"""
)
_YEARS = word_set("year years yr yyyy vintage season")
_DATES = word_set("date dt day month dob birthday birthdate deadline timestamp datetime expiry anniversary")
_EVENTS = word_set(
    """born birth died death founded founding foundation established formed built opened closed open close released
    release published publication launched launch created updated modified added joined hired started ended start end
    since until due expires issued aired completed discovered introduced inception debut premiere elected graduated"""
)
_NAMES = word_set("name title surname firstname lastname forename nickname headline song album film movie book brand")
_PROSE = word_set(
    """description desc summary note comment remark detail text body message review abstract bio biography overview
    synopsis plot quote slogan motto tagline instruction caption reason definition lyrics"""
)
_PLACES = word_set(
    """address addr street location loc place birthplace hometown city town headquarters hq venue site office origin
    destination residence campus coordinates coords"""
)
_CATEGORIES = word_set(
    """sex gender class category type kind group label target level rank ranking rating grade tier status state stage
    round floor position index priority cluster zone region country nationality citizenship language lang locale
    currency symbol initial letter answer response vote default formula aspect axis direction facing hemisphere
    orientation quarter week hour minute step order sign outcome result mode"""
)
# Under these, "No" is a value like any other: Norway's code, or someone's answer.
QUOTED = word_set(
    "answer country nationality citizenship origin language lang locale formula response symbol vote initial letter"
)
# Under these, N and Y are north, an axis or a class.
LETTERED = word_set("aspect axis category class direction facing grade hemisphere orientation size type zone")
_ASKS = word_set("is has have had can was were are does did will should requires needs allows accepts offers includes")
_STATES = word_set(
    """active inactive alive public private online offline free paid sold won lost open valid visible hidden present
    absent eligible complete vegan vegetarian organic smoker pregnant male female adult retired remote premium default
    success successful churn fraud spam current official obsolete mandatory optional instock friendly"""
)
_WHERE = word_set("in inside within on at near under")
_PREPOSITIONS = word_set("of in per by at for to on from with")
_COUNTING = word_set("n num number no nr nb count total")
_NOT_PLURAL = word_set("series species news lens alias canvas gas os ios gps cas sms dns fips plus yes")
_SIGNLESS = word_set("count quantity qty population price age time duration weight height length width")

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[%#]")
_SPACING = re.compile(r"[\s_.()\[\]-]+")


class Hint(NamedTuple):
    """`head` is the label's main word, in the singular: `year` in `year_of_birth`, and `tag` in `Product Tags`."""

    role: Role
    head: str
    words: tuple[str, ...]
    plural: bool

    @property
    def asks(self) -> bool:
        """Say whether the label is a question, such as `has_pool`, `in_stock` or `Active?`."""
        if len(self.words) > 1 and (self.words[0] in _ASKS or self.words[-1] in ("flag", "flg", "yn", "ind", "?")):
            return True
        return len(self.words) > 1 and self.words[0] in _WHERE and not self.plural

    @property
    def is_state(self) -> bool:
        """Say whether the label is a participle or an adjective, such as `survived`, and counts nothing."""
        if self.role in ("quantity", "plural") or any(map(_is_plural, self.words[:-1])):
            return False
        participle = len(self.head) > 4 and self.head.endswith("ed") and not self.head.endswith("eed")
        return participle or self.head in _STATES or (len(self.head) > 6 and self.head.endswith(("able", "ible")))

    @property
    def is_never_negative(self) -> bool:
        return self.head in _SIGNLESS and not {"change", "delta", "diff", "net", "relative"} & set(self.words)


def bare(label: str) -> str:
    """Return a relation without its negation and its note."""
    return qualifiers.split(label)[0].removeprefix(qualifiers.negated(""))


@lru_cache(maxsize=20_000)
def column_key(label: str) -> str:
    """Return what is the same for `birthPlace`, `Birth Place`, `not birth_place` and `birth place [in 2019]`."""
    return _SPACING.sub("", bare(label)).casefold() or str(label)


@lru_cache(maxsize=20_000)
def hint(label: str) -> Hint:
    """Read a relation's label for what it suggests."""
    label = bare(label).replace("(s)", "s")
    words = tuple(word.lower() for word in _WORD.findall(label)) or ("",)
    outside = [word.lower() for word in _WORD.findall(label.partition("(")[0])] or words
    main = [outside[0], *takewhile(lambda word: word not in _PREPOSITIONS, outside[1:])]
    plural = _is_plural(main[-1])
    head = _singular(main[-1]) if plural else main[-1]
    role = _role_of_head(main[-1], head, words) or _role_of_words(words)
    return Hint(role, head, (*words, "?") if label.endswith("?") else words, plural)


def _is_plural(word: str) -> bool:
    return len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is")) and word not in _NOT_PLURAL


def _singular(word: str) -> str:
    return f"{word[:-3]}y" if word.endswith("ies") and word != "movies" else word[:-1]


def _role_of_head(word: str, singular: str, words: tuple[str, ...]) -> Role:
    counts = words[0] in _COUNTING and len(words) > 1 and (words[1] == "of" or _is_plural(words[-1]))
    if counts or "per" in words:
        return "quantity"
    if singular in _HANDLES or words[-2:] in (("user", "name"), ("file", "name"), ("screen", "name")):
        return "handle"
    if word in _CODES or words[0] == "id" or singular.endswith(("code", "number", "version")) or singular == "id":
        return "code"
    if word in _YEARS or word.endswith("year"):
        return "year"
    if word in _DATES or word in ("opendate", "startdate", "enddate") or (len(words) > 1 and words[-1] in ("at", "on")):
        return "date"
    if word in _QUANTITIES or (len(words) > 1 and units.is_in_label(words[-1])):
        return "quantity"
    if word == "time":
        return "time"
    sets: dict[Role, frozenset[str]] = {"name": _NAMES, "prose": _PROSE, "place": _PLACES, "category": _CATEGORIES}
    if word != singular:
        return "plural"
    return next((role for role, known in sets.items() if word in known), "")


def _role_of_words(words: tuple[str, ...]) -> Role:
    sets: dict[Role, frozenset[str]] = {"quantity": _QUANTITIES, "year": _YEARS, "date": _DATES}
    for role, known in sets.items():
        if not known.isdisjoint(words):
            return role
    if _is_plural(words[0]):
        return "plural"
    if not _EVENTS.isdisjoint(words):
        return "date"
    return "code" if words[0] in ("phone", "tel", "fax", "zip", "isbn", "sku", "version") else ""


def holds_one_thing(found: Hint) -> bool:
    """Say whether a comma is likely to be inside a cell's one value: a name, a place or running text."""
    return found.role == "name" or found.head in _PROSE or found.head in _PLACES or found.head == "headquarter"


def is_prose(found: Hint) -> bool:
    return found.head in _PROSE

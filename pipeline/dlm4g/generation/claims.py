"""A text's own words may claim what the table does not hold: a unit, a number, a name or a gender."""

import re
from collections.abc import Iterable, Iterator

from dlm4g.sources.labels.inflection import without_s
from dlm4g.sources.labels.spellings import label_words
from dlm4g.sources.labels.words import key
from dlm4g.sources.values import units
from dlm4g.sources.values.vocabulary import word_set

_TOKEN = re.compile(rf"[^\W\d_]++(?:-[A-Z][a-z]++)?|\d++(?:[.,]\d++)*+|[{units.SIGNS}%°]")
_UNIT = re.compile(rf"(?:(?<=\d)|(?<=\d ))[^\W\d_]++$|[{units.SIGNS}%°]|\b[A-Z]{{3}}\b")
_DOTTED = re.compile(r"\b[A-Z](?:\.[A-Z]){1,5}+")  # U.S.A holds USA
_PER_SECOND = re.compile(r"[A-Za-z³3]/s\b|(?<![a-z])(?:[km]?m_s|mps|fps|[kmg]bps)(?![a-z])", re.IGNORECASE)
_SCALES = word_set("thousand million billion trillion second minute hour day week month year star degree")
_NUMBERS = word_set("two three four five six seven eight nine ten twelve hundred")
_GENDERED = word_set("he she him his her hers")
# Each line holds the spellings of one unit. Any of them in a header or a cell allows them all.
_SAME = [
    word_set(line)
    for line in """$ usd dollar us
        £ gbp pound sterling
        € eur euro
        ¥ jpy yen
        ₹ inr rupee
        % pct percent percentage perc
        kg kilo kilogram
        g gram
        mg milligram
        lb lbs pound
        oz ounce
        t ton tonne
        km kilometre kilometer km2 sqkm kmh kph
        m metre meter m2 m3 sqm
        cm centimetre centimeter
        mm millimetre millimeter
        nm nanometre nanometer
        inch inches
        mi mile mph mpg sqmi
        ft foot feet sqft
        sq square km2 m2 sqm sqft sqkm sqmi
        ha hectare
        l litre liter
        gal gallon mpg
        hp bhp horsepower
        w watt
        kw kilowatt
        mw megawatt
        cal kcal calorie
        ms millisecond
        sec secs second
        min mins minute bpm rpm
        h hr hrs hour mph kph kmh hourly
        mo mos mth mths month monthly
        wk wks week weekly
        yr yrs year age annual
        ° deg degree lat latitude lon lng long longitude celsius fahrenheit
        mn mil mio million
        bn billion""".splitlines()
]


def _stem(word: str) -> str:
    return without_s(word.lower()) if len(word) > 3 else word.lower()


class Held:
    """The words, numbers and signs of a table's header and cells."""

    def __init__(self, labels: Iterable[str], cells: Iterable[str]) -> None:
        labels, cells = list(labels), list(cells)
        spelled = [word for label in labels for word in label_words(label, {})]
        self._header = " ".join(map(key, labels))  # in which `sugarpercent` holds "percent"
        self._numbers = {token for label in labels for token in re.findall(r"\d+", label)}
        self._words = {word.lower() for word in spelled}
        self._words.update(token.lower() for text in (*spelled, *labels) for token in _TOKEN.findall(text))
        if any(word.lower() == "in" for label in labels for word in label_words(label, {})[1:][-1:]):  # `width_in`
            self._words.add("inch")
        self._words.update(unit.lower() for cell in cells for unit in _UNIT.findall(cell))
        if any(map(_PER_SECOND.search, (*labels, *cells))):
            self._words.add("second")
        self._words |= {word.removesuffix("s") for word in self._words}
        self._words.update(*[same for same in _SAME if self._has_any(same)])  # a code such as M allows no metres
        self._words.update(token.lower() for cell in cells for token in _TOKEN.findall(cell))
        self._words.update(word.replace(".", "").lower() for cell in cells for word in _DOTTED.findall(cell))

    def _has_any(self, words: Iterable[str]) -> bool:
        return any(word in self._words or (len(word) > 4 and word in self._header) for word in words)

    def _has(self, word: str) -> bool:
        if word[0].isdigit():  # `incidents_85_99` holds 1985
            return word in self._words or word.replace(",", "") in self._words or word[2:] in self._numbers
        return self._has_any([word.lower(), _stem(word), key(word)]) or (len(word) > 2 and key(word) in self._header)

    def unsupported(self, wording: str, opens: bool = True) -> Iterator[tuple[str, str]]:
        """Yield each word of a wording that the table does not hold, with its sort. `\\0` stands for a value."""
        for found in _TOKEN.finditer(wording):
            word, before, after = found[0], wording[: found.start()], wording[found.end() :]
            is_first = before.rstrip(" \"“'(").endswith((".", "!", "?", "\n")) or (opens and not before.strip(" \"“'("))
            if word.lower() in _GENDERED:
                yield "gender", word
            elif not (sort := _sort(word, before, after, is_first)) or self._has(word):
                continue
            else:
                yield sort, word


def _sort(word: str, before: str, after: str, is_first: bool) -> str:
    """Say what a word would claim. One such as "hours" or "in" is a unit only right after a value."""
    lower, follows_value = word.lower(), bool(re.search(r"[\0\d][ -]?(?:[a-z]++ )?$", before[-20:]))
    if word in (*units.SIGNS, "%", "°") or (len(word) > 3 and lower != "square" and units.is_money(lower)):
        return "unit"
    if follows_value and before[-1:] not in "'’(" and (units.is_in_label(lower) or _stem(word) in _SCALES):
        return "unit"
    if (len(word) > 5 and lower != "square" and units.is_in_label(lower)) or (
        before.endswith(" per ") and lower in _SCALES
    ):
        return "unit"
    if word[0].isdigit() or lower in _NUMBERS:
        return "number"
    return "name" if word[0].isupper() and not is_first else ""

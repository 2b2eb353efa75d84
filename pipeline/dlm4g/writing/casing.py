"""A value's capitals are changed, but not an acronym's."""

import re

from dlm4g.sources.labels.phrase import ARTICLES
from dlm4g.sources.values.vocabulary import word_set

_WORD = re.compile(r"[^\W_]++(?:['’][^\W_]++)*+")
_SMALL = word_set("and as at by de del der di du for from in la of on or the to van von vs with") | set(ARTICLES)
# In a cell that is all capitals, only these and the words without a vowel are taken for acronyms.
_ACRONYMS = word_set(
    """AI API ATM AWD CEO CIA CPU EU FAA FBI FIFA GPU IBM ID II III IRS IV IX LED NASA NATO NBA NE OLED SE SUV UAE UK UN
    US USA USB USD USDA VI VII VIII VIP XI XII"""
)
_SHORTENED = word_set("BLDG BLVD CT CTR DR FT HWY JR LN LTD MR MRS MS MT PKWY PL RD SQ SR ST VS")
_ORDINAL = re.compile(r"\d++(?:ST|ND|RD|TH)")
_SUFFIX = re.compile(r"(?i:jr|sr|ii|iii|iv|inc|ltd|llc|phd|md)\.?")


def cased(text: str, case: str) -> str:
    """Put a text in one of `styles.CASES`. `name` turns "Surname, Given" round, and tames one that is all capitals."""
    if case == "upper":
        return text.upper()
    if case == "name":
        text = _turned(text)
        if not (text.isupper() or text.islower()):
            return text
    shouted = text.isupper()

    def changed(found: re.Match[str]) -> str:
        word = found[0]
        if _is_acronym(word, shouted) or (case != "lower" and text[found.end() :][:1] == "." and len(word) == 1):
            return word
        follows_word = found.start() > 0 and not text[: found.start()].endswith((": ", "("))
        if case == "lower" or (word.lower() in _SMALL and follows_word and found.end() < len(text)):
            return word.lower()
        return _capitalised(word)

    return _WORD.sub(changed, text)


def _is_acronym(word: str, shouted: bool) -> bool:
    if not shouted:
        return any(map(str.isupper, word[1:])) or (len(word) == 1 and word.isupper() and word != "A")
    if word in _SHORTENED or _ORDINAL.fullmatch(word):
        return False
    return word in _ACRONYMS or any(map(str.isdigit, word)) or (word.isascii() and not re.search("[AEIOUY]", word))


def _capitalised(word: str) -> str:
    prefix = re.match(r"(?i:mc|[od]['’])(?=\w\w)", word)
    return prefix[0].capitalize() + word[prefix.end() :].capitalize() if prefix else word.capitalize()


def _turned(name: str) -> str:
    surname, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
    given = [part for part in rest if part not in suffixes]
    if len(given) != 1:
        return name
    first, _, last = given[0].rpartition(" ")
    if first and _SUFFIX.fullmatch(last):
        given, suffixes = [first], [last, *suffixes]
    return " ".join([given[0], surname, *suffixes])

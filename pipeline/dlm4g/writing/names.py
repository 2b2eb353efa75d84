"""A person's name is put in order and shortened, and a record's number gets its noun."""

import re

from dlm4g.sources.labels.people import SURE_ODDS
from dlm4g.sources.labels.tags import Tagger
from dlm4g.sources.labels.words import key, keys
from dlm4g.sources.values.hints import hint
from dlm4g.sources.values.vocabulary import NAMES, word_set

TITLES = word_set("Dr Prof Professor Mr Mrs Ms Judge Justice Mayor Senator Captain Capt Sgt Lt Rev")
PARTICLES = word_set("van von de der del di da das dos du la le al el bin ten ter")
# Before a number, these say what the thing is. "Apollo 15" and "Windows 11" do not.
RECORDS = word_set(
    """account amendment application batch booking building case circuit claim contract course defect door encounter
    engine episode event exhibit flat flight hive incident invoice issue job line listing loan lot machine match matter
    meter mission mould offer order outage parcel payment permit policy project property quote request reservation room
    route sample sensor server shipment site station store task ticket trailer transaction treatment trial trip truck
    unit vehicle ward warehouse"""
)
_FAMILY_FIRST = word_set(
    """Wang Li Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Lin Gao Luo Zheng Liang Xie Tang Han Cao
    Deng Feng Xi Mao Yao Jiang Kim Lee Park Choi Jung Kang Cho Yoon Son Ban Moon Nguyen Tran Le Pham Wong Chan Tan"""
)
_PART = r"[^\W\d_a-z](?:['’][^\W\d_a-z])?[^\W\d_A-Z]+(?:-?[^\W\d_]+)?"
_SURNAME = rf"(?:(?:{'|'.join(sorted(PARTICLES))}) ){{0,2}}{_PART}"
_INVERTED = re.compile(
    rf"({_SURNAME}(?: {_PART})?), ((?![JS]r\b|Inc\b|Ltd\b)({_PART}|[A-Z]\.)(?: {_PART}| ?[A-Z]\.?)*)(?:, ([JS]r\.?))?"
)
_PLAIN = re.compile(rf"({_PART})(?: ({_PART}|[A-Z]\.?))?? ({_SURNAME})(?:,? (?:[JS]r\.?|II|III|IV))?")


def uninverted(name: str) -> tuple[str, str]:
    """Return "Grace Okafor" and "Grace" for "Okafor, Grace". A name of another shape gives two empty strings."""
    if ", " not in name or not (found := _INVERTED.fullmatch(name.title() if name.isupper() else name)):
        return "", ""
    turned = " ".join(filter(None, (found[2], found[1], found[4])))
    return turned.upper() if name.isupper() else turned, found[3]


def surname(name: str, tagger: Tagger) -> str:
    """Return the part of a person's name that can stand for it, or nothing if that is unsure. A title stays."""
    name = name.partition(" (")[0]
    title, _, rest = name.partition(" ")
    if title.removesuffix(".") in TITLES:
        return f"{title} {short}" if (short := surname(rest, tagger)) else ""
    if not (found := _PLAIN.fullmatch(name)):
        return ""
    first, middle, last = found.groups()
    if middle and middle.lower() in PARTICLES:
        middle, last = "", f"{middle} {last}"
    if middle and len(middle) > 2 and not tagger.is_given_name(middle):  # it may be the first of two surnames
        return ""
    if tagger.is_given_name(first):
        return last
    entry = tagger.dictionary.entry(first.lower())
    is_common = entry.verb or entry.adjective or (entry.noun > 2 and tagger.name_tags(name).person < SURE_ODDS)
    return "" if (is_common and tagger.is_word(last)) or first in _FAMILY_FIRST else last


def is_code(name: str) -> bool:
    """Say whether a name is one such as REQ-1184, which is a record's even if the record is of a person."""
    return bool(re.fullmatch(r"[A-Z]{2,5}-\d[\d-]*", name))


def record_noun(name: str) -> str:
    """Return "order" for "Order 10490" or "Leave Request 662", and otherwise nothing."""
    *words, number = name.split() or [""]
    is_record = 0 < len(words) < 3 and words[-1].lower() in RECORDS and any(map(str.isdigit, number))
    return words[-1].lower() if is_record else ""


def is_bare_number(name: str, column: str) -> bool:
    """Say whether a row's name is digits and marks, such as 24-015513, and no title."""
    return bool(column and re.fullmatch(r"\d[\d./-]{4,}", name)) and NAMES.isdisjoint(keys(column))


def numbered(name: str, column: str, noun: str) -> str:
    """Put a row's noun before the number or the code that names it, in place of its column's label."""
    label, _, code = name.rpartition(" ")
    if label:
        is_number = code.isdecimal() and key(label) == key(column)
    elif column:
        is_code = hint(column).role == "code" and hint(column).head != "model" and any(map(str.isdigit, code))
        is_number = is_code or is_bare_number(name, column)
    else:
        is_number = code.isdecimal()
    return f"{noun[0].upper()}{noun[1:]} {code}" if is_number and not key(code).startswith(key(noun)) else name

"""The words of a column's label tell what sort of thing its cells hold."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Sort = Literal["thing", "event", "party", "role", "place", "class", "remark", "measure", "time", ""]

_NOUNS: dict[Sort, str] = {
    # What tables are usually about.
    "thing": """
        airport album animal app article asset athlete battle book breed bridge building camera candidate car
        character course device disease dish drug element employee entity episode event film food fruit game gene
        hospital hotel island item lake listing machine match medicine member mine mission model mountain movie
        museum paper park patient person planet plant player product program programme project race recipe river
        server service show single software song species staff station student task taxon tool tournament track
        variety vehicle vessel wine worker""",
    # What is known by its number.
    "event": """
        accident appointment arrest booking case claim collision complaint contract crash delivery flight incident
        inspection invoice issue loan observation order payment permit policy purchase receipt refund request
        reservation ride sale shipment sighting ticket transaction trip violation visit""",
    # What may be a table's subject, but as often made, owns or hosts it.
    "party": """
        actor address agency airline artist author bank business client club college company customer driver firm
        host institution organisation organization performer restaurant school shop site store supplier team
        university user vendor venue""",
    # What is somebody or something else's, or what the subject `carries`, `crosses` or `serves`.
    "role": """
        carry cross serve
        agent assignee boss brand buyer capital captain carrier ceo coach composer contact creator designer
        developer director editor employer father founder holder instructor leader licensee make maker manager
        manufacturer mentor mfr mother operator opponent owner parent partner producer publisher recipient rep
        representative reviewer seller sender shipper sponsor spouse supervisor teacher winner writer""",
    "place": """
        area birthplace borough city continent country county destination district headquarters hometown location
        municipality nation neighborhood neighbourhood origin place postcode province region state street territory
        town village zip zone""",
    "class": """
        category cause channel class color colour condition conference currency department division factor family
        flavor flavour format gender genre grade group industry job kind language league level material method mode
        nationality occupation option outcome party plan platform position priority rating relationship result role
        sector segment sex shape size source stage status style tag tier type unit""",
    "remark": """
        abstract alias alternative bio body comment description detail email fax file image link message nickname
        note overview password path phone photo reason reference remark summary telephone text url website
        purpose usage use""",
    "measure": """
        age amount budget calorie capacity cost count density depth distance duration elevation fee height latitude
        length longitude percent population price profit quantity rank rate revenue salary score speed stock total
        value volume weight width""",
    "time": """
        birthday born created date datetime day died dob founded month period quarter season time timestamp week
        year""",
}
_SORTS = {noun: sort for sort, nouns in _NOUNS.items() for noun in nouns.split()}
_NAMING = frozenset(("name", "nm", "title", "full"))
_KEYING = frozenset(
    re.findall(
        r"\w+",
        """id ident identifier uuid guid sku isbn code cd key uri iri no nr num number ref handle slug symbol ticker iso
        abbr abbreviation""",
    )
)
_FORMULA = re.compile(r"(?:cd|no)\d+", re.IGNORECASE)  # `NO2` and `cd40` are measured
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")


class Label(NamedTuple):
    """A column's label, taken apart. `stem` holds its words without those that make it a name or a key."""

    stem: tuple[str, ...]
    sort: Sort
    names: bool  # as `product_name` and `Title` do
    keys: bool  # as `orderID` and `Invoice No` do


def words(text: str) -> list[str]:
    """Split a label or a file's name into words, in lower case and in the singular."""
    found = (word.lower() for word in _WORD.findall(text[:200]))
    return [_singular(part) for word in found for part in _unjoined(word)]


def _singular(word: str) -> str:
    if word in _SORTS or len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word[:-1] in _SORTS:
        return word[:-1]
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]


def _unjoined(word: str) -> tuple[str, ...]:
    """Split words that were run together, such as `storenum` and `productname`."""
    if word in _SORTS:
        return (word,)
    for part in ("name", "title", "id", "no", "num", "number", "code", "key"):
        before, after = word.removesuffix(part), word.removeprefix(part)
        if before != word and (before in _SORTS or (part == "name" and len(before) > 3)):
            return before, part
        if after != word and after in _SORTS:
            return part, after
    return (word,)


@lru_cache(maxsize=10_000)
def label(text: str) -> Label:
    """Take a label apart. Its sort is that of its last known noun, and `type_of_film` is a type."""
    found = words(re.sub(r"(?<=[a-z])Label$", "Name", text))
    if found[1:2] == ["of"] and found[0] in ("number", "num", "no", "nr"):
        return Label(tuple(found[2:]), "measure", False, False)
    if "of" in found[1:] and found[0] not in _NAMING:
        found = found[: found.index("of", 1)]
    stem = tuple(word for word in found if word not in _NAMING and word not in _KEYING and word != "of")
    sort: Sort = next((_SORTS[word] for word in reversed(stem) if word in _SORTS), "")
    keys = bool(found) and (found[-1] in _KEYING or found[0] in ("id", "iso") or text.endswith(" #"))
    keys = keys and not _FORMULA.fullmatch(text)
    names = not keys and ("name" in found or not _NAMING.isdisjoint(found[:1] + found[-1:]))
    return Label(stem, "" if names and sort == "time" else sort, names, keys)


def is_known(text: str) -> bool:
    """Say whether a short text ends in a word that labels columns, as `origin` and `Unit price` do."""
    found = words(text.partition("(")[0])
    if "of" in found[1:] or "in" in found[1:]:
        found = found[:1]
    return 0 < len(found) <= 3 and (found[-1] in _SORTS or found[-1] in _NAMING or found[-1] in _KEYING)

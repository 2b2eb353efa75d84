"""In a wide table one column names each row's subject, another may identify it, and the others are its relations."""

import re
from collections.abc import Sequence
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.sources.choice import option
from dlm4g.sources.columns import plain
from dlm4g.sources.qualifying import NO, YES, qualifier_roles
from dlm4g.sources.splits import SPLIT_NAMES
from dlm4g.sources.tables.table import Layout

Sample = Sequence[Sequence[Any]]  # the first filled cells of each column

NAMES = ("name", "fullname", "displayname", "commonname", "preflabel")
FIRST_NAMES, SURNAMES = ("firstname", "givenname", "forename"), ("lastname", "surname", "familyname")
# A column with such a name holds the things that its table is about, if it comes first.
THINGS = frozenset(
    re.findall(
        r"\w+",
        """address airport album artist author book brand building car city company country customer drug element
        employee entity event film game gene host item model movie organisation organization patient person place planet
        player product project region school server service song species state station student team user""",
    )
)
_ID = re.compile(r"(?i:(?:.*[\W_])?(?:id|uuid|guid|sku|isbn|code|key|uri|iri))|.*[a-z](?:Id|ID)")
_MACHINE_ID = re.compile(r"[\da-f-]{24,}|https?://\S+")
_COUNTER = re.compile(r"|#|index|no\.?|row|Unnamed: \d+", re.IGNORECASE)
_VALUE = re.compile(r"[-+(]?[$€£]?\d[\d.,:/ TZ+-]*[%)]?|[-+]?\.\d+")


def is_value(cell: Any) -> bool:
    """Say whether a cell is a number, a date or a boolean, and so no name."""
    text = str(cell)
    return bool(_VALUE.fullmatch(text)) or text.lower() in ("true", "false")


def is_heading(name: str) -> bool:
    """Say whether a word is one that heads the first column of a table."""
    key = plain(name)
    known = key in THINGS or key in (*NAMES, *FIRST_NAMES, *SURNAMES, "title")
    return known or bool(_ID.fullmatch(name) or _COUNTER.fullmatch(name) or re.search(r"(?:[ _]n|[ _a-z]N)ame$", name))


def has_names(header: Sequence[str]) -> bool:
    """Say whether a column is plainly that of the rows' names."""
    return any(plain(name) in (*NAMES, "title") for name in header)


def wide_layout(header: list[str], sample: Sample, chosen: dict[str, int], skipped: set[int]) -> Layout:
    """Lay out a table that has a row for each subject. `chosen` holds the roles that the user gave."""
    keys = list(map(plain, header))
    free = {key: n for n, key in reversed(list(enumerate(keys))) if n not in skipped and n not in chosen.values()}
    # SPARQL puts `cityLabel` beside `city`, which then holds only an address.
    every = {key: number for number, key in enumerate(keys) if number not in skipped}
    labelled = {n: every[f"{key}label"] for key, n in every.items() if key and f"{key}label" in every}
    roles = {} if "head" in chosen else _subject(header, sample, free, labelled)
    roles |= chosen
    identifying = [*(n for n, label in labelled.items() if label == roles["head"]), *_ids(header, sample, free)]
    if identifying and identifying[0] != roles["head"]:
        roles.setdefault("id", identifying[0])
    if "text" in free and free["text"] != roles["head"]:
        roles.setdefault("text", free["text"])
    if "split" in free and all(str(cell).lower() in SPLIT_NAMES for cell in sample[free["split"]]):
        roles.setdefault("split", free["split"])
    _refuse_denial(header, sample, roles, skipped)
    silent = {n for role, n in roles.items() if role != "id" or keys[n] == "id"} | skipped | labelled.keys()
    if "id" in roles and all(_MACHINE_ID.fullmatch(str(cell)) for cell in sample[roles["id"]]):
        silent.add(roles["id"])
    silent |= {n for n, name in enumerate(header) if not name or name.startswith("Unnamed: ")}
    relations = {n: re.sub(r"(?<=[a-z])Label$", "", name) for n, name in enumerate(header) if n not in silent}
    if not relations:
        raise Dlm4gError(f"no column holds a fact about the {header[roles['head']] or 'subject'}")
    return Layout(header, roles, skipped, relations=relations)


def _ids(header: list[str], sample: Sample, free: dict[str, int]) -> list[int]:
    """List the columns that may identify the rows, the likeliest first. A `manager_id` beside others does not."""
    like_ids = [n for n in free.values() if _ID.fullmatch(header[n])]
    only = [n for n in like_ids if plain(header[n]).endswith(("id", "sku", "isbn"))]
    distinct = len(only) == 1 and len(set(map(str, sample[only[0]]))) == max(map(len, sample))
    return [*(n for key, n in free.items() if key == "id"), *(n for n in like_ids if n == 0), *only * distinct]


def _subject(header: list[str], sample: Sample, free: dict[str, int], labelled: dict[int, int]) -> dict[str, int]:
    """Find the column that names the rows, and refuse a table in which none, or more than one, plausibly does."""
    if 0 in labelled:
        return {"head": labelled[0]}
    if named := [free[key] for key in NAMES if key in free]:
        return {"head": named[0]}
    first, last = ([free[key] for key in keys if key in free] for keys in (FIRST_NAMES, SURNAMES))
    if first and last:
        return {"head": first[0], "surname": last[0]}
    worded = [n for n in sorted(free.values()) if n not in labelled and _are_words(sample[n])]
    plausible = [n for n in worded if not _ID.fullmatch(header[n])]
    titled = [n for n in plausible if _is_titled(header[n])]
    leading = next((n for n, name in enumerate(header) if n in plausible or not _is_key(name)), None)
    if leading in plausible and leading not in titled and _stands_for_rows(header, sample, leading):
        titled = [leading, *titled]
    if len(titled) == 1 or (titled[:1] == [leading] and _is_titled(header[titled[0]])):
        return {"head": titled[0]}
    candidates = titled or [*(n for n in [0] if _ID.fullmatch(header[0])), *plausible] or worded or [0]
    options = " or ".join(option({"head": number}, header) for number in list(dict.fromkeys(candidates))[:4])
    raise Dlm4gError(f"it is not clear which column names each row's subject; give {options}")


def _is_titled(name: str) -> bool:
    return plain(name).endswith(("name", "title", "label"))


def _are_words(cells: Sequence[Any]) -> bool:
    words = [isinstance(cell, str) and not is_value(cell) and cell.lower() not in YES | NO for cell in cells]
    return 2 * sum(words) > len(cells)


def _is_key(name: str) -> bool:
    return bool(_ID.fullmatch(name) or _COUNTER.fullmatch(name)) or plain(name) in ("rank", "year", "date")


def _stands_for_rows(header: list[str], sample: Sample, number: int) -> bool:
    """Say whether the first column of words is what the rows are about. A row with an `order_id` is about an order."""
    kind = plain(header[0]).removesuffix("id")
    if number and kind and plain(header[0]).endswith("id") and not plain(header[number]).startswith(kind):
        return False
    return plain(header[number]) in THINGS or len(set(map(str, sample[number]))) == len(sample[number])


def _refuse_denial(header: list[str], sample: Sample, roles: dict[str, int], skipped: set[int]) -> None:
    """Refuse a column such as `negated`, since nothing tells which of a wide row's facts it denies."""
    found = qualifier_roles(header, sample, {*roles.values(), *skipped})
    for role in found.keys() & {"negated"}:
        denied, passed = (option({"head": roles["head"], key: found[role]}, header) for key in (role, "skip"))
        raise Dlm4gError(f"{header[found[role]]} may reverse a fact; give {denied} if it denies all, or else {passed}")

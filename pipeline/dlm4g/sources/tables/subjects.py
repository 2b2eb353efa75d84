"""A wide table's subject is the column that names its rows. Each column is scored by its cells, label and place."""

import re
from collections.abc import Collection, Sequence
from statistics import median

from dlm4g.errors import Dlm4gError
from dlm4g.sources.choice import option
from dlm4g.sources.columns import plain
from dlm4g.sources.qualifying import NO, YES
from dlm4g.sources.tables import nouns
from dlm4g.sources.tables.nouns import Label, Sort
from dlm4g.sources.tables.table import Sample, is_value

NAMES = ("name", "fullname", "displayname", "commonname", "preflabel")
FIRST_NAMES = ("firstname", "givenname", "forename", "personalname", "namefirst", "fname")
SURNAMES = ("lastname", "surname", "familyname", "namelast", "lname")
ROW_NAMES = re.compile(r"|#|index|row(?:[ _.]?names?)?|Unnamed: \d+|\.\.\.1", re.IGNORECASE)

# The points that a column gets. It needs ENOUGH to be the subject.
DISTINCT, ENOUGH = 6.0, 5.0  # in proportion to the rows in which it holds something new
NAME, TITLE, NAMING = 10.0, 6.0, 3.0  # for the labels `name`, `title` and `ship_name`
LEADING, FIRST, EACH_STEP = 2.0, 0.5, -0.05  # for the first column of words, the first of all, and each one further
TOPICAL, OFF_TOPIC = 5.0, -3.0  # for a label that is, or is not, what the file or its key column is named for
KEY, NUMBERED = 1.0, 8.0  # for the table's own key, and for that of things which go by their numbers, as orders do
CODES, PROSE, ADDRESSES = -1.5, -3.0, -6.0  # for cells such as `HJ-38`, whole sentences, and URLs
SORTS: dict[Sort, float] = {
    "thing": 3.0,
    "event": 1.0,
    "party": 1.0,
    "place": -0.5,
    "": 0.0,
    "role": -2.0,
    "time": 0.0,
    "class": -3.0,
    "measure": -4.0,
    "remark": -4.0,
}

_JOB_HOLDERS = frozenset(("employee", "person", "staff", "member", "worker", "candidate", "speaker"))
_PERSONAL = frozenset(("age", "gender", "sex", "salary", "dob", "birthday", "email", "phone"))
_SIDES = frozenset(("home", "away", "a", "b", "first", "second", "visiting", "winning", "losing"))
_CODE = re.compile(r"[A-Z]{1,5}|[^\s\da-z]*+\d[^\sa-z]*")
_ADDRESS = re.compile(r"(?:https?://|www\.|[^\s@]+@)\S+|[\da-f-]{24,}")
_QUANTITY = re.compile(r"[$€£]?\d[\d.,]*+ ?[^\W\d]{1,3}")


def find(header: Sequence[str], sample: Sample, free: Collection[int], titles: str) -> dict[str, int]:
    """Return the column that is the head, among the `free` ones, and that of the surname if the name is split.

    `titles` holds the names of the file and the sheet. A table that no column clearly names is refused.
    """
    table = _Table(header, sample, sorted(free), titles)
    scores = {number: table.score(number) for number in table.free}
    ranked = sorted(scores, key=lambda number: -scores[number])
    if not ranked or scores[ranked[0]] < ENOUGH or table.is_doubtful(ranked[0]):
        options = " or ".join(option({"head": number}, header) for number in ranked[:3] or [0])
        raise Dlm4gError(f"it is not clear which column names each row's subject; give {options}")
    surname = table.surname(ranked[0])
    return {"head": ranked[0]} if surname is None else {"head": ranked[0], "surname": surname}


def are_words(cells: Sequence[object]) -> bool:
    """Say whether most cells are text, and not numbers, quantities, dates, yes or no."""
    texts = [cell for cell in cells if isinstance(cell, str) and cell.lower() not in YES and cell.lower() not in NO]
    return 2 * sum(not is_value(text) and not _QUANTITY.fullmatch(text) for text in texts) > len(cells)


def _mostly(pattern: re.Pattern[str], cells: Sequence[object]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(str(cell)[:200])) for cell in cells) > len(cells)


class _Table:
    """This holds what is known of a table as a whole while its columns are scored."""

    def __init__(self, header: Sequence[str], sample: Sample, free: list[int], titles: str) -> None:
        self.header, self.sample, self.free = header, sample, free
        self.labels = list(map(nouns.label, header))
        self.rows = max(1, *map(len, sample))
        self.worded = [n for n in free if are_words(sample[n]) and not self.labels[n].keys]
        self.worded = [n for n in self.worded if self.labels[n].sort != "time"]
        could_name = (n for n in self.worded if SORTS[self.labels[n].sort] > SORTS["class"] or n == free[0])
        self.leading = next(could_name, None)
        self.titled = set(nouns.words(titles))
        self.key = self._own_key()
        self.keyed = set() if self.key is None else set(self.labels[self.key].stem)
        self.is_dated = any(label.sort == "time" for label in self.labels)

    def _own_key(self) -> int | None:
        """Find the column that numbers the rows' own things: one named as the file is, or one ahead of any name."""
        keys = [n for n in self.free if self.labels[n].keys and self.sample[n]]
        keys = [n for n in keys if self.distinct(n) > 0.9 or self.labels[n].sort == "event"]
        titled = [n for n in keys if self._is_about(self.labels[n], self.titled)]
        ahead = [n for n in keys if self.leading is None or n < self.leading]
        events = [n for n in ahead if self.labels[n].sort == "event"]
        if events and not any(self.labels[n].sort for n in ahead if n < events[0]):
            return [*titled, *events][0]
        return next(iter([*titled, *ahead]), None)

    def distinct(self, number: int) -> float:
        """Return the share of the rows in which a column holds something new."""
        return len(set(map(str, self.sample[number]))) / self.rows

    def surname(self, number: int) -> int | None:
        """Return the column that completes a column of first names, as `staff_surname` does `staff_forename`."""
        key = plain(self.header[number])
        prefix = next((key.removesuffix(first) for first in FIRST_NAMES if key.endswith(first)), None)
        wanted = [f"{prefix}{last}" for last in SURNAMES] if prefix is not None else ["last"] if key == "first" else []
        return next((n for n in self.free if plain(self.header[n]) in wanted), None)

    def score(self, number: int) -> float:
        label, cells = self.labels[number], self.sample[number]
        points = EACH_STEP * min(number, 20) + DISTINCT * self.distinct(number)
        if plain(self.header[number]) in NAMES and not any(isinstance(cell, list | dict) for cell in cells):
            return points + NAME + LEADING if cells or not self.worded else 0
        if number == self.key:
            return self._key_score(label, points)
        if number == self.free[0] and label.stem in (("email",), ("email", "address")):
            return points + KEY
        if number in self.worded or (label.names and not label.stem and cells):
            return points + self._label_score(number) + self._cells_score(number)
        if number == self.free[0] and (label.sort not in ("measure", "") or label.keys):
            return points + FIRST + (KEY if label.keys or label.sort == "thing" else 0)
        return points if label.sort == "time" and len(label.stem) == 1 else points - DISTINCT  # a series of dates

    def _key_score(self, label: Label, points: float) -> float:
        if label.sort == "event":  # an order's number stands on each of its lines
            return max(points, DISTINCT) + KEY + NUMBERED
        return points + KEY + (KEY if self._is_about(label, self.titled) else 0)

    def _label_score(self, number: int) -> float:
        label, name = self.labels[number], self.header[number]
        points = FIRST if number == self.free[0] else 0
        if number == self.leading:
            points += LEADING if number == self.worded[0] else LEADING / 4
        if number == self.leading and self.is_dated and label.sort in ("thing", "party", "place", ""):
            points += DISTINCT / 2 * (1 - self.distinct(number))  # a subject may have a row for each year
        if self.surname(number) is not None and label.sort != "role":
            return points + NAME
        if plain(name) == "title":
            return (
                points if any(_JOB_HOLDERS.intersection(self.labels[n].stem) for n in self.worded) else points + TITLE
            )
        if ROW_NAMES.fullmatch(name) or plain(name) == "label" or plain(name.rpartition(".")[2]) in NAMES:
            points += NAMING if label.sort else TITLE
        elif label.names:  # a `mayor_name` after a `city` is somebody else's
            points += NAMING if label.sort or number == self.leading else NAMING / 2
        elif not label.sort and number == self.free[0]:
            points += FIRST + FIRST
        elif label.stem == ("description",) and self.worded == [number]:  # as in a ledger or a price list
            return points + LEADING
        if self._is_about(label, self.titled | self.keyed):
            return points + max(SORTS[label.sort], 0) + TOPICAL
        if self._is_another(label):
            points += 2 * OFF_TOPIC if label.sort == "role" else OFF_TOPIC
        if label.sort == "thing" and len(label.stem) > 1 and not label.names:  # as in `favourite food`
            return points + SORTS["party"]
        return points + SORTS[label.sort]

    def _is_another(self, label: Label) -> bool:
        """Say whether a label is that of something else than what the table's key is named for."""
        if self.key is None or "iso" in nouns.words(self.header[self.key]):
            return False
        if not self.keyed:  # a bare `id`
            is_of_things = any(nouns.label(word).sort in ("thing", "party") for word in self.titled)
            is_of_people = any(_PERSONAL.issuperset(other.stem) for other in self.labels if other.stem)
            return label.sort == "role" or (label.sort == "place" and (is_of_things or is_of_people))
        if not self.labels[self.key].sort:  # its word may be short for any
            return label.sort == "role" or (label.sort == "place" and not label.names)
        return label.sort not in ("thing", "") or (label.names and bool(label.stem))

    def _cells_score(self, number: int) -> float:
        cells = self.sample[number]
        if _mostly(_ADDRESS, cells):
            return ADDRESSES
        if _mostly(_CODE, cells):
            return CODES
        is_prose = median(len(str(cell).split()) for cell in cells) > 10
        return PROSE if is_prose and not self.labels[number].names else 0

    def _is_about(self, label: Label, topic: set[str]) -> bool:
        """Say whether a label stands for the topic itself: `film` and `film_name` do, and `film_genre` does not."""
        return bool(label.stem) and label.stem[-1] in topic and label.sort not in ("measure", "remark", "time")

    def is_doubtful(self, number: int) -> bool:
        """Say whether the best column is another party or a class, or one side of two such as `home_team`."""
        label = self.labels[number]
        if number not in self.worded or self._is_about(label, self.titled | self.keyed):
            return False
        if label.sort in ("role", "class", "remark") and any(n < number for n in self.worded):
            return True
        if label.sort == "role" and self.distinct(number) < 1:
            return True
        if self.distinct(number) <= 0.5 and not (label.names or self.is_dated or number in self.free[:2]):
            return True
        if not label.sort or _SIDES.isdisjoint(label.stem):
            return False
        others = (self.labels[n].stem for n in self.worded if n != number)
        return any(set(stem) - _SIDES == set(label.stem) - _SIDES for stem in others)

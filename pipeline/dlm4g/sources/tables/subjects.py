"""A wide table's subject is the column that names its rows. Each column is scored by its cells, label and place."""

import re
from collections.abc import Collection, Sequence
from statistics import median

from dlm4g.sources.columns import plain
from dlm4g.sources.qualifying import NO, YES
from dlm4g.sources.tables import nouns, observations
from dlm4g.sources.tables.nouns import Label, Sort
from dlm4g.sources.tables.table import Sample, is_value

NAMES = ("name", "fullname", "displayname", "commonname", "preflabel")
FIRST_NAMES = ("firstname", "givenname", "forename", "personalname", "namefirst", "namegiven", "fname", "vorname")
SURNAMES = ("lastname", "surname", "familyname", "namelast", "namefamily", "lname", "nachname")
ROW_NAMES = re.compile(r"|#|index|row(?:[ _.]?names?)?|Unnamed: \d+|\.\.\.1", re.IGNORECASE)

# The points that a column gets. It needs ENOUGH to be the subject.
DISTINCT, ENOUGH = 6.0, 5.0  # in proportion to the rows in which it holds something new
NAME, TITLE, NAMING = 10.0, 6.0, 3.0  # for the labels `name`, `title` and `ship_name`
LEADING, FIRST, EACH_STEP = 2.0, 0.5, -0.05  # for the first column of words, the first of all, and each one further
TOPICAL, OFF_TOPIC = 5.0, -3.0  # for a label that is, or is not, what the file or its key column is named for
KEY, NUMBERED = 1.0, 8.0  # for the table's own key, and for that of things which go by their numbers, as orders do
CODES, PROSE = -1.5, -3.0  # for cells such as `HJ-38`, and whole sentences
REPEATING, NAMED = 0.5, 0.8  # shares of distinct cells: a category has at most the first, and names at least the second
MANY_KINDS = 20  # rows, all with different words, which no class would have
NAMESAKES = 4  # rows that may repeat a name by chance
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
_GAPS = ("NA", "N/A", "NaN", "nan", "null", "NULL", "?", "-", ".")
_PERSONAL = frozenset(("age", "gender", "sex", "salary", "dob", "birthday", "email", "phone"))
_ROW_WORDS = frozenset(("unique", "row", "record", "entry", "object", "event"))  # as in `unique key`
_MAKERS = frozenset(("artist", "author", "performer", "actor"))
_WORKS = frozenset(("track", "song", "single", "album", "book", "paper", "article", "film", "movie"))
_TYPES = frozenset(("type", "kind"))
_KEYED = ("", "thing", "event", "party")
_SIDES = frozenset(("home", "away", "a", "b", "first", "second", "visiting", "winning", "losing", "from", "to"))
_CODE = re.compile(r"[A-Z]{1,5}|[^\s\da-z]*+\d[^\sa-z]*")
# An address, a path, a file, a hash, a colour, a point, markup or a picture: what a program keeps of a thing.
_MACHINE_MADE = re.compile(
    r"(?:\w++://|www\.|[^\s@]++@|\.{0,2}/|[A-Z]:\\|data:)\S.*|[\da-fA-F-]{24,}|(?:#|0x)[\da-fA-F]{3,8}|[^\w]+"
    r"|.*\.(?i:png|jpe?g|gif|svg|webp|bmp|tiff?|ico|pdf|mp[34]|wav|ogg|html?|csv|json|xml|txt|docx?|xlsx?|zip|gz)"
    r"|(?:rgba?|hsla?|(?:MULTI)?(?:POINT|POLYGON|LINESTRING)) ?\(.*|[(\[]?-?\d++\.\d++[,;] ?-?\d++\.\d++[)\]]?|[<{].*",
    re.DOTALL,
)
_FOREIGN_NAMES = re.compile(
    "nom|nombre|nome|naam|navn|namn|nimi|nama|nazwa|n[aá]zev|név|titel|titre|t[ií]tulo|titolo|bezeichnung|название"
    "|наименование|名称|名前|姓名"
)
_FRACTION = re.compile(r"-?\d*+[.,]0*+[1-9]\d*")
_QUANTITY = re.compile(r"[$€£]?\d[\d.,]*+ ?[^\W\d]{1,3}|\d[\d.,]*+ [a-z]++(?<=s)")  # 12 kg, 40 vehicles


def find(header: Sequence[str], sample: Sample, free: Collection[int], titles: str) -> dict[str, int]:
    """Return the column that is the head, among the `free` ones, and that of the surname if the name is split.

    `titles` holds the names of the file and the sheet. If no column clearly names the rows, the head is their key or
    their date, or else there is none.
    """
    table = _Table(header, sample, sorted(free), titles)
    scores = {number: table.score(number) for number in table.free}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] < ENOUGH or table.is_doubtful(best):
        neutral = table.neutral()
        return {} if neutral is None else {"head": neutral}
    surname = table.surname(best)
    return {"head": best} if surname is None else {"head": best, "surname": surname}


def stand_in(header: Sequence[str], sample: Sample, free: Collection[int], titles: str) -> int | None:
    """Return the column that names a row whose own name is empty: the first, if it holds a name for every row."""
    table = _Table(header, sample, sorted(free), titles)
    if 0 not in table.worded or table.distinct(0) < 1 or table.rows < 5 or table.is_prose(0):
        return None
    label = table.labels[0]
    return 0 if label.sort == "thing" or table.titled.intersection(label.stem) else None


def are_words(cells: Sequence[object]) -> bool:
    """Say whether most cells are text, and not numbers, quantities, dates, yes or no."""
    cells = [cell for cell in cells if cell not in _GAPS] or cells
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
        self.worded = [n for n in self.worded if not _mostly(_MACHINE_MADE, sample[n])]
        self.worded = [n for n in self.worded if not any(isinstance(cell, list) for cell in sample[n])]
        for number in self.worded if self.rows >= MANY_KINDS else ():
            if self.labels[number].sort == "class" and self.distinct(number) == 1 and not self.is_prose(number):
                self.labels[number] = self.labels[number]._replace(sort="")
        could_name = (n for n in self.worded if SORTS[self.labels[n].sort] > SORTS["class"] or n == free[0])
        self.leading = next(could_name, None)
        self.titled = set(nouns.words(titles))
        self.key = self._own_key()
        self.keyed = set() if self.key is None else set(self.labels[self.key].stem)
        self.is_dated = any(label.sort == "time" for label in self.labels)
        self.times = [n for n in free if observations.is_period(self.labels[n])]

    def _own_key(self) -> int | None:
        """Find the column that numbers the rows' own things: one named as the file is, or one ahead of any name."""
        keys = [n for n in self.free if self.labels[n].keys and self.sample[n]]
        keys = [n for n in keys if not _mostly(_FRACTION, self.sample[n])]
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
        if number == self.free[0] and label.keys and are_words(cells) and self.is_panel(number):  # a ticker
            return DISTINCT + KEY
        if number == self.free[0] and (label.keys or self._numbers_things(number)):
            return points + FIRST + KEY
        return points - DISTINCT

    def _numbers_things(self, number: int) -> bool:
        """Say whether a column such as `episode` holds whole numbers, and its label is no plural, which would count."""
        is_thing = self.labels[number].sort in ("thing", "event", "party") and not self.header[number].endswith("s")
        return is_thing and all(str(cell).isdecimal() for cell in self.sample[number])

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
        if _FOREIGN_NAMES.fullmatch(plain(name)):
            return points + TITLE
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
        if self._is_topical(number):
            return points + max(SORTS[label.sort], 0) + TOPICAL
        if self._is_maker(number):
            return points + OFF_TOPIC
        if self._is_another(label):
            points += 2 * OFF_TOPIC if label.sort == "role" else OFF_TOPIC
        if label.sort == "thing" and len(label.stem) > 1 and not label.names:  # as in `favourite food`
            return points + SORTS["party"]
        return points + SORTS[label.sort]

    def _is_topical(self, number: int) -> bool:
        """Say whether a column holds what the table is named for or, as its first, a type of that in each row."""
        words = set(nouns.words(self.header[number]))
        if number == self.free[0] and self.distinct(number) == 1 and words & _TYPES and words & self.titled - _TYPES:
            return True
        return self._is_about(self.labels[number], self.titled | self.keyed)

    def _is_maker(self, number: int) -> bool:
        """Say whether a column holds artists or authors, beside one with a work in each row.

        Names under a vague label, such as `sort_name`, are theirs if they recur, or if another label speaks of them.
        """
        label = self.labels[number]
        works = (n for n in self.worded if len(self.labels[n].stem) == 1 and self.labels[n].stem[0] in _WORKS)
        share = max(map(self.distinct, works), default=0)
        if share < NAMED:
            return False
        if label.names and label.stem and not label.sort:
            return self.distinct(number) < share or any(_MAKERS.intersection(other.stem) for other in self.labels)
        return not _MAKERS.isdisjoint(label.stem[-1:])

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
        if _mostly(_CODE, self.sample[number]):
            return CODES
        return PROSE if self.is_prose(number) and not self.labels[number].names else 0

    def is_prose(self, number: int) -> bool:
        return median(len(str(cell).split()) for cell in self.sample[number]) > 10

    def _is_about(self, label: Label, topic: set[str]) -> bool:
        """Say whether a label stands for the topic itself: `film` and `film_name` do, and `film_genre` does not."""
        return bool(label.stem) and label.stem[-1] in topic and label.sort not in ("measure", "remark", "time")

    def is_panel(self, number: int) -> bool:
        return observations.is_panel(self.sample, number, self.times, self.worded)

    def is_doubtful(self, number: int) -> bool:
        """Say whether the best column is a category, another party, a log's detail, or one side of two."""
        label, share = self.labels[number], self.distinct(number)
        if plain(self.header[number]) in (*NAMES, "title") or self.surname(number) is not None:
            filled, different = len(self.sample[number]), share * self.rows
            recurs = different < NAMED * filled and filled - different > NAMESAKES
            return recurs and self._row_key() is not None and not self.is_panel(number)
        if number not in self.worded:
            return share < NAMED and label.sort != "event" and not self.is_panel(number)
        is_topical = self._is_topical(number)
        is_naming = is_topical or label.sort == "thing" or (label.names and label.sort in ("", "party", "event"))
        if (share <= REPEATING if is_naming else share < NAMED) and not self.is_panel(number):
            return True
        if is_topical:
            return False
        if label.sort in ("role", "class", "remark") and any(n < number for n in self.worded):
            return True
        if self.rows == 1 and len(self.free) > 3 and not (label.sort or self._is_called_name(number)):
            return True  # one row cannot show that a column tells rows apart
        if (label.sort == "role" and share < 1) or (label.sort == "class" and self.rows == 1):
            return True
        return self._is_one_side(number) or (not is_naming and self._is_in_log(number))

    def _is_called_name(self, number: int) -> bool:
        key = plain(self.header[number])
        return (
            self.labels[number].names
            or key == "label"
            or bool(_FOREIGN_NAMES.fullmatch(key) or ROW_NAMES.fullmatch(key))
        )

    def _is_one_side(self, number: int) -> bool:
        """Say whether a column has a counterpart, as `home_team` has `away_team`, and `player1` has `player2`."""
        label = self.labels[number]
        others = [self.labels[n].stem for n in self.worded if n != number]
        if self.header[number].endswith("1") and not label.names and label.stem in others:
            return True
        if not label.sort or _SIDES.isdisjoint(label.stem):
            return False
        return any(set(stem) - _SIDES == set(label.stem) - _SIDES for stem in others)

    def _is_in_log(self, number: int) -> bool:
        """Say whether a column only tells where or with whom something happened, at a time that stands before it."""
        label = self.labels[number]
        if label.stem == ("description",) or (not label.sort and self._is_called_name(number)):
            return False
        earlier = (n for n in self.free if n < number and len(set(map(str, self.sample[n]))) > 1)
        is_timed = any(self.labels[n].stem == ("date",) or observations.are_moments(self.sample[n]) for n in earlier)
        return is_timed and not (self.distinct(number) < NAMED and self.is_panel(number))

    def _row_key(self) -> int | None:
        """Find the id that every row has to itself, wherever it stands. A place's code or a manager's id is none."""
        keys = [n for n in self.free if self.labels[n].keys and self.distinct(n) == 1]
        own = (n for n in keys if self.labels[n].sort == "event" or _ROW_WORDS.issuperset(self.labels[n].stem))
        return self.key if self.key in keys and self.labels[self.key].sort in _KEYED else next(own, None)

    def neutral(self) -> int | None:
        """Return what rows with no name go by: their key or, if they hold little but figures, their date."""
        if (key := self._row_key()) is not None:
            return key
        is_index = 0 in self.free and ROW_NAMES.fullmatch(self.header[0]) and self.distinct(0) == 1
        if is_index and not all(str(cell).isdecimal() for cell in self.sample[0]):  # a frame's dates or files
            return 0
        varying = sum(len(set(map(str, self.sample[n]))) > 1 for n in self.worded)
        if varying > 1 or 4 * varying > len(self.free):
            return None
        return next((n for n in self.times if observations.is_series(self.labels[n], self.sample[n], self.rows)), None)

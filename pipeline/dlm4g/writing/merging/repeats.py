"""Nothing is said twice: a column that only repeats the name or another column is left to that."""

import re
from collections.abc import Iterator, Sequence

from dlm4g.sources.labels.words import key, keys
from dlm4g.sources.values.vocabulary import word_set
from dlm4g.writing.merging.parts import Row, implying
from dlm4g.writing.merging.people import NAMES, is_name_part
from dlm4g.writing.messages import Message

_NAMING = word_set("name title label full display short id number no code")
_UNITS_OF_TIME = (("year",), ("month",))


def said_elsewhere(messages: Sequence[Message], row: Row) -> Iterator[Message]:
    """Let a date answer for its `year`, and one of two columns that would be said alike for the other."""
    first: dict[object, Message] = {}
    repeated: dict[Message, list[Message]] = {}
    dates = [message for message in messages if message.kind == "date" and not message.joined]
    for message in messages:
        other = first.setdefault((message.phrase.words, message.value, message.joined), message)
        if message.label_words in _UNITS_OF_TIME and message.kind in ("year", "period"):
            holding = [date for date in dates if message.value in re.findall(r"\w+", date.value)]
            other = holding[0] if holding and len(holding) == len(dates) else other
        if other is not message:
            repeated.setdefault(other, []).append(message)
    for message, others in repeated.items():
        yield implying(message, others)


def is_in_name(message: Message, row: Row) -> bool:
    """Say whether a head's name says a fact: it is that name again, a part of it, or the year in it."""
    if message.wording.verbatim or message.note or message.is_list or not message.has_value:
        return False
    name, label = row.entities.name(row.head), message.label_words
    if label == ("year",):
        return message.kind == "year" and message.value in name.split()
    if is_name_part(label) and (part := NAMES.read(label, row.noun))[0]:
        return not part[1] and set(keys(message.value)) <= set(keys(name))
    if label[-1] not in _NAMING and label[-1] not in ("event", *row.noun.split()):
        return False
    is_own = set(label) <= _NAMING | {"event", *row.noun.split(), *keys(name)}
    return is_own and key(message.value) in (key(name), key(row.entities.written[row.head]), _number(name))


def _number(name: str) -> str:
    last = name.rpartition(" ")[2]
    return key(last) if len(last) > 2 and any(map(str.isdigit, last)) else key(name)

"""A subject's properties become facts, whether they are a wide row's cells, a record's keys or a node's attributes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_LABEL, Cell
from dlm4g.runtime.console import note
from dlm4g.sources.facts import Fact

NAMESAKES = 20  # earlier objects of its name that an object is compared with


def _cell(value: Any, listed: bool) -> Cell:
    if isinstance(value, bool):
        return Cell.of(str(value).lower(), "boolean", listed)
    stated = "number" if isinstance(value, int | float) else ""
    return Cell.of("" if value is None else str(value), stated, listed).strip()


def _under(key: str, facts: Iterator[Fact]) -> Iterator[Fact]:
    """Record a key that facts lie under, so that skipping it skips them."""
    return (fact._replace(tail=Cell.of(fact.tail).under(key)) for fact in facts)


class Properties:
    """This turns values into facts, and counts the values that are too long to say."""

    def __init__(self) -> None:
        self.too_long: Counter[str] = Counter()
        self.named: dict[str, list[dict[str, Any]]] = {}  # the different nested objects of one graph that have a name

    def facts(self, head: str, relation: str, value: Any, listed: bool = False) -> Iterator[Fact]:
        """Yield no fact for an empty value, one for each member of a list, and several for an object."""
        if isinstance(value, Dlm4gError):
            raise value
        if isinstance(value, dict):
            yield from _under(relation, self._of_object(head, relation, value))
        elif isinstance(value, list):
            for number, member in enumerate(value, 1):
                apart = f"{relation} {number} of {head}" if len(value) > 1 else ""
                if isinstance(member, dict):
                    yield from _under(relation, self._of_object(head, relation, member, apart))
                elif isinstance(member, list) and apart:
                    yield from _under(relation, self.facts(head, f"{relation} {number}", member))
                else:
                    yield from self.facts(head, relation, member, listed=True)
        elif len(text := _cell(value, listed)) > MAX_LABEL:
            self.too_long[relation] += 1
        elif text.strip('_" '):
            yield Fact(Cell.of(head), relation, text)

    def _of_object(self, head: str, relation: str, fields: dict[str, Any], apart: str = "") -> Iterator[Fact]:
        """An object is a quantity, a thing with a name, a thing that is called `apart`, or more relations of `head`."""
        texts = {str(key).lower(): value for key, value in fields.items() if isinstance(value, str) and value.strip()}
        amount, unit = texts.get("value") or texts.get("amount"), texts.get("unit") or texts.get("currency")
        if amount and unit and len(fields) == 2:
            yield Fact(Cell.of(head), relation, Cell.of(amount, listed=bool(apart)), unit=unit)
            return
        naming = next((key for key in ("name", "title", "label") if key in texts and len(texts[key]) <= MAX_LABEL), "")
        if name := texts.get(naming):
            name = self._told_apart(name.strip(), fields, head)
            yield Fact(Cell.of(head), relation, Cell.of(name, listed=bool(apart)))
        for key, value in fields.items():
            if not (name or apart):
                yield from _under(str(key), self.facts(head, f"{relation} {key}", value))
            elif str(key).lower() != naming:
                yield from self.facts(name or apart, str(key), value)

    def _told_apart(self, name: str, fields: dict[str, Any], head: str) -> str:
        """Add a number to the name of an object that disagrees with an earlier one of that name, or has its head's."""
        others = self.named.setdefault(name, [])
        recent = range(max(0, len(others) - NAMESAKES), len(others))
        agreeing = (n for n in recent if all(others[n].get(key, value) == value for key, value in fields.items()))
        if (number := next(agreeing, len(others))) == len(others):
            others.append({})
        others[number] |= fields
        if name == head and len(fields) > 1:
            number += 1
        return f"{name} ({number + 1})" if number else name

    def close(self, name: str) -> None:
        """Note what was passed over."""
        if self.too_long:
            count, where = self.too_long.total(), ", ".join(self.too_long)[:200]
            note(f"{name}: passed over {count:,} values of more than {MAX_LABEL:,} characters, under {where}")

"""The user's `--columns` value, such as `head=drug,relation=2,tail=disease`, says what a table's columns hold."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.sources.columns import plain

QUALIFIERS = ("negated", "affirmed", "unit", "start", "end", "time", "share")
ROLES = ("head", "relation", "tail", "id", "surname", "name", *QUALIFIERS, "text", "split", "category", "skip", "link")

Columns = str | Mapping[str, str | int] | None  # as the command line and the Python API take it


class Choice(NamedTuple):
    """`pairs` holds each role with its column. `link` is no column, but the relation of the rows that have none."""

    pairs: tuple[tuple[str, str], ...] = ()
    link: str = ""
    subject: str = ""  # the column that a phrases file takes for the head, where a table has it and no other is chosen
    rows: int = 0  # of a data frame or records, if each of them is to give a graph

    @classmethod
    def of(cls, columns: "Columns | Choice") -> "Choice":
        """Parse and check a `--columns` value, or a mapping from roles to columns."""
        if isinstance(columns, Choice):
            return columns
        if isinstance(columns, Mapping):
            parts = [f"{role}={column}" for role, column in columns.items()]
        else:
            parts = re.split(r",(?=\s*\w+\s*=)", columns) if columns else []
        pairs = [(role.strip().lower(), column.strip()) for role, _, column in (part.partition("=") for part in parts)]
        given = [role for role, _ in pairs]
        for part, (role, column) in zip(parts, pairs, strict=True):
            if role not in ROLES or not column:
                raise Dlm4gError(f"--columns takes ROLE=COLUMN,..., with the roles {', '.join(ROLES)}; found {part}")
            if role != "skip" and given.count(role) > 1:
                raise Dlm4gError(f"--columns gives the role {role} twice")
        return cls(tuple(pair for pair in pairs if pair[0] != "link"), dict(pairs).get("link", ""))

    @property
    def given(self) -> bool:
        return bool(self.pairs or self.link)

    @property
    def roles(self) -> set[str]:
        return {role for role, _ in self.pairs}

    def located(self, header: Sequence[str]) -> tuple[dict[str, int], set[int]]:
        """Return the index of each role's column, and the indices of the columns to skip."""
        found = []
        for role, column in self.pairs:
            if (number := index(column, header)) is None:
                raise Dlm4gError(f"--columns names {column}, but the columns are {', '.join(header)[:300]}")
            found.append((role, number))
        parts = [number for role, number in found if role in ("head", "relation", "tail")]
        if len(set(parts)) < len(parts):
            raise Dlm4gError("--columns gives one column two of the roles head, relation and tail")
        return {role: n for role, n in found if role != "skip"}, {n for role, n in found if role == "skip"}


NO_CHOICE = Choice()


def index(column: str, header: Sequence[str]) -> int | None:
    """Find a column by its exact name, its number from 1, or its name in another spelling."""
    if column in header:
        return header.index(column)
    if column.isdecimal():
        return int(column) - 1 if 0 < int(column) <= len(header) else None
    return next((number for number, name in enumerate(header) if plain(name) == plain(column) != ""), None)


def option(found: Mapping[str, int], header: Sequence[str], more: str = "") -> str:
    """Write the `--columns` option that gives these roles, ready to paste into a shell."""
    names = {role: header[n] if header[n] and header.index(header[n]) == n else n + 1 for role, n in found.items()}
    parts = [f"{role}={name}" for role, name in names.items()]
    return f"--columns {shlex.quote(','.join(filter(None, [*parts, more])))}"

"""A system's texts are read for scoring: a line for each graph, or records whose ids say which graph each is for."""

import csv
import json
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_text, look
from dlm4g.runtime.console import note
from dlm4g.runtime.files import decode

_parse = json.JSONDecoder(parse_int=str, parse_float=str).decode


def read_texts(path: Path, expected: int, ids: Sequence[str] = ()) -> list[str]:
    """Read exactly `expected` texts from plain lines, or from JSON or CSV records that each have a `text`.

    Records that have ids are put in the order of the graphs' `ids`. An empty plain line is an empty text, unless it
    comes after the last expected one.
    """
    content = decode(path.read_bytes(), path)
    lines = [line.removeprefix("\ufeff").strip() for line in StringIO(content, None)]
    if (records := _records(content, lines, path)) is None:
        while len(lines) > expected and not lines[-1]:
            lines.pop()
    else:
        lines = [record["text"] for record in _matched(records, ids, path)]
    if len(lines) != expected:
        raise Dlm4gError(f"{path} has {len(lines)} texts, but there are {expected} graphs; it needs a line for each")
    return [checked_text(line, f"{path}: text {number}") for number, line in enumerate(lines, 1)]


def _records(content: str, lines: list[str], path: Path) -> list[dict[str, Any]] | None:
    """Return the file's records, or None if it is plain text. What it holds decides, whatever its ending."""
    first = next(filter(None, lines), "")
    with suppress(json.JSONDecodeError):
        if isinstance(value := _parse(content.strip()), dict) or (isinstance(value, list) and first.startswith("[")):
            items = [{"text": v} if isinstance(v, str) else v for v in (value if isinstance(value, list) else [value])]
            return [_checked(item, f"{path}, item {number}") for number, item in enumerate(items, 1)]
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json") or re.match(r'\{\s*"', first):
        return [_record(line, f"{path}, line {number}") for number, line in enumerate(lines, 1) if line]
    if header := re.match(r'"?id"?([,;\t])"?text"?(?:\1|$)', first):
        rows = csv.DictReader(StringIO(content.lstrip(), ""), delimiter=header[1], restval="")
        # A quote before a cell keeps a spreadsheet from running it as a formula.
        return [{key: re.sub(r"^'(?=\s*[-=+@])", "", row[key]) for key in ("id", "text")} for row in rows]
    return None


def _record(line: str, place: str) -> dict[str, Any]:
    try:
        return _checked(_parse(line), place)
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{place}: not valid JSON ({error.msg})") from None


def _checked(record: Any, place: str) -> dict[str, Any]:
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise Dlm4gError(f'{place}: needs an object with a "text"')
    return record


def _matched(records: list[dict[str, Any]], ids: Sequence[str], path: Path) -> list[dict[str, Any]]:
    """Return the record for each id. Records that share an id go to that id's graphs in turn."""
    if not ids or not records or any(record.get("id") in (None, "") for record in records):
        return records
    given, wanted = [look(str(record["id"])) for record in records], list(map(look, ids))
    counting = list(map(str, range(len(ids) + 1)))
    if set(given).isdisjoint(wanted) or (given, wanted) == (counting[:-1], counting[1:]):
        note(f"warning: the ids in {path}, such as {given[0]}, are not the graphs', so its texts are taken in order")
        return records
    waiting: dict[str, deque[dict[str, Any]]] = defaultdict(deque)
    for id_, record in zip(given, records, strict=True):
        waiting[id_].append(record)
    matched = []
    for id_ in wanted:
        if not waiting[id_]:
            raise Dlm4gError(f"{path} has no text for graph {id_}; it has {len(records)} texts for {len(ids)} graphs")
        matched.append(waiting[id_].popleft())
    if doubled := [id_ for id_ in wanted if waiting[id_]]:
        raise Dlm4gError(f"{path} has more texts than there are graphs with the id {doubled[0]}")
    if len(records) > len(matched):
        note(f"{path}: passed over {len(records) - len(matched):,} texts whose ids no graph has")
    return matched

"""A system's texts are read for scoring from a file that has a line for each graph."""

import json
from pathlib import Path

from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_text
from dlm4g.runtime.files import decode


def read_texts(path: Path, expected: int) -> list[str]:
    """Read exactly `expected` texts from plain lines, or from the `text` of each line of a .jsonl file.

    An empty plain line is an empty text, unless it comes after the last expected one.
    """
    data = path.read_bytes()
    decode(data, path)
    lines = [decode(line, path).strip() for line in data.splitlines()]
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        lines = [_text(line, f"{path}, line {number}") for number, line in enumerate(lines, 1) if line]
    else:
        while len(lines) > expected and not lines[-1]:
            lines.pop()
    if len(lines) != expected:
        raise Dlm4gError(f"{path} has {len(lines)} texts, but there are {expected} graphs; it needs a line for each")
    return [checked_text(line, f"{path}: text {number}") for number, line in enumerate(lines, 1)]


def _text(line: str, place: str) -> str:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{place}: not valid JSON ({error.msg})") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise Dlm4gError(f'{place}: needs an object with a "text"')
    return record["text"]

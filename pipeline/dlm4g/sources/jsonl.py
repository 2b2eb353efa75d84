"""The native format: one JSON object, and one graph, a line."""

import json
from collections.abc import Iterator
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.files import decode
from dlm4g.graph import Example, Graph, checked_text
from dlm4g.sources.splits import SPLIT_NAMES


def read(data: bytes, name: str) -> Iterator[Example]:
    # Bytes split at CR and LF alone; text would also split at separators that JSON allows inside a string.
    decode(data, name)
    for number, line in enumerate(data.splitlines(), 1):
        if text := decode(line, name).strip():
            try:
                # Numbers stay as they were typed: 1.10 is not 1.1.
                yield _example(json.loads(text, parse_int=str, parse_float=str, parse_constant=_no_value))
            except json.JSONDecodeError as error:
                cause = f"not valid JSON ({error.msg} at column {error.colno}); each line must hold one whole object"
                raise Dlm4gError(f"{name}, line {number}: {cause}") from None
            except (Dlm4gError, RecursionError) as error:
                raise Dlm4gError(f"{name}, line {number}: {error}") from None


def _no_value(constant: str) -> None:
    raise Dlm4gError(f"{constant} is not a value; put it in quotes if it is meant as text")


def _example(record: Any) -> Example:
    if not isinstance(record, dict):
        raise Dlm4gError('each line must hold one object, such as {"triples": [["Oslo", "country", "Norway"]]}')
    fields = {key.strip().lower(): value for key, value in record.items() if value is not None}
    if not isinstance(fields.get("triples"), list):
        raise Dlm4gError(f'needs "triples", a list of [head, relation, tail]; its keys are {list(record)}')
    for key in ("id", "split", "category"):
        if not isinstance(fields.get(key, ""), str):
            raise Dlm4gError(f'"{key}" must be text or a number')
    texts = []
    for key in ("text", "texts"):
        value = fields.get(key, [])
        texts += value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise Dlm4gError('"text" must be text, and "texts" a list of texts')
    split = fields.get("split", "").strip().lower()
    if split and split not in SPLIT_NAMES:
        raise Dlm4gError(f'"split" is {split!r}; it must be train, dev or test')
    return Example(
        Graph.of(fields["triples"], checked_text(fields.get("id", ""), "the id").strip()),
        tuple(checked_text(text) for text in texts if text.strip()),
        SPLIT_NAMES.get(split, ""),
        checked_text(fields.get("category", ""), "the category").strip(),
    )

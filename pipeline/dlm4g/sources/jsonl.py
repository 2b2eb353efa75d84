"""JSON: an object on each line, or an array of them. An object is a graph in our own form or a published corpus's."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.files import decode
from dlm4g.graph import Example, Graph, checked_text
from dlm4g.sources.published import as_native
from dlm4g.sources.splits import SPLIT_NAMES


def lines(file: IO[bytes], name: str) -> Iterator[tuple[str, Any]]:
    # Bytes split at CR and LF alone; text would also split at separators that JSON allows inside a string.
    for number, line in enumerate(chain.from_iterable(map(bytes.splitlines, file)), 1):
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield f"line {number}", line


def items(file: IO[bytes], name: str) -> Iterator[tuple[str, Any]]:
    """Of a .json file, which holds an array or, as often, lines."""
    start = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    file.seek(0)
    if not start.startswith(b"["):
        return lines(file, name)
    text = decode(file.read(), name)
    try:
        return ((f"item {number}", item) for number, item in enumerate(_parse(text), 1))
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (Dlm4gError, RecursionError) as error:
        raise Dlm4gError(f"{name}: {error}") from None


def example(raw: Any) -> Example:
    """Of a line, or of an array's item."""
    try:
        return _example(_parse(raw.decode("utf-8-sig").strip()) if isinstance(raw, bytes) else raw)
    except UnicodeDecodeError:
        raise Dlm4gError("not UTF-8; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        where = f"{error.msg} at column {error.colno}"
        raise Dlm4gError(f"not valid JSON; each line must hold one whole object ({where})") from None
    except RecursionError as error:
        raise Dlm4gError(str(error)) from None


def _no_value(constant: str) -> None:
    raise Dlm4gError(f"{constant} is not a value; put it in quotes if it is meant as text")


# Numbers stay as they were typed: 1.10 is not 1.1.
_parse = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=_no_value).decode


def _example(record: Any) -> Example:
    if not isinstance(record, dict):
        raise Dlm4gError('each line must hold one object, such as {"triples": [["Oslo", "country", "Norway"]]}')
    fields = as_native({key.strip().lower(): value for key, value in record.items() if value is not None})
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
        raise Dlm4gError(f'"split" must be train, dev or test; found {split!r}')
    return Example(
        Graph.of(fields["triples"], checked_text(fields.get("id", ""), "the id").strip()),
        tuple(checked_text(text) for text in texts if text.strip()),
        SPLIT_NAMES.get(split, ""),
        checked_text(fields.get("category", ""), "the category").strip(),
    )

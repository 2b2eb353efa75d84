"""A JSON file holds a graph on each line, or an array of graphs, in dlm4g's form or a published corpus's."""

import json
from collections.abc import Callable
from itertools import chain, islice
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Cell, Example, Graph, checked_text
from dlm4g.runtime.files import MAX_BYTES, decode, whole
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import is_triple, roles
from dlm4g.sources.corpora.published import as_native
from dlm4g.sources.found import Found
from dlm4g.sources.json import records
from dlm4g.sources.networks import documents
from dlm4g.sources.plain_rows import PlainRow
from dlm4g.sources.splits import SPLIT_NAMES
from dlm4g.sources.tables import rows
from dlm4g.sources.text import NOT_UTF8

FIRST_ITEMS = 30  # that tell what a file holds


class _RepeatedKey(Dlm4gError):
    """An object gives one key two values, of which a parser would keep only the last."""


def lines(file: IO[bytes], name: str) -> Found:
    """Yield each line from the start that is not blank, as bytes, with its place."""
    file.seek(0)
    # Bytes split at CR and LF alone; text would also split at separators that JSON allows inside a string.
    found = chain.from_iterable(map(bytes.splitlines, iter(lambda: file.readline(MAX_BYTES + 1), b"")))
    for number, line in enumerate(found, 1):
        if len(line) > MAX_BYTES:
            raise Dlm4gError(f"{name}, line {number} is too long; the limit is {MAX_BYTES // 10**6} MB")
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield f"line {number}", line


def items(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Cut a file into graphs, whether it holds JSON lines or one array or object over many lines."""
    top = [line.removeprefix(b"\xef\xbb\xbf").strip() for _, line in islice(lines(file, name), 2)]
    if not top:
        return iter(())
    goes_on = top[0].endswith((b",", b"["))
    of_objects = top[0].startswith(b"{") and (top[0].endswith(b"}") or (top[-1].startswith(b"{") and not goes_on))
    if len(top) > 1 and (of_objects or (top[0].endswith(b"]") and top[1].startswith(b"["))):
        return _cut(lambda: lines(file, name), name, choice)
    file.seek(0)
    try:
        value = _parse(decode(whole(file, name), name))
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (_RepeatedKey, RecursionError) as error:
        raise Dlm4gError(f"{name}: {error}") from None
    if (networks := documents.of_document(value, name, choice)) is not None:
        return networks
    if isinstance(value, dict) and not records.is_graph(value):
        value = records.unwrapped(value, name)
    if isinstance(value, list):
        value = records.headed(value, name)
    one = not isinstance(value, list) or is_triple(value) or any(map(_is_listed_triple, value[:1]))
    unit = "line" if one and len(top) == 1 and of_objects else "item"
    return _cut(lambda: ((f"{unit} {n}", item) for n, item in enumerate([value] if one else value, 1)), name, choice)


def _is_listed_triple(item: Any) -> bool:
    return is_triple(item) and not isinstance(item, dict)


def _cut(found: Callable[[], Found], name: str, choice: Choice) -> Found:
    """Tell by the first items whether they are graphs, the elements of a property graph, or the rows of a table."""

    def values() -> Found:
        return ((place, rows.attempted(_decoded, raw)) for place, raw in found())

    top = [value for _, value in islice(values(), FIRST_ITEMS) if not isinstance(value, Dlm4gError)]
    if top and all(map(documents.is_element, top)):
        return documents.of_elements((_element(place, value, name) for place, value in values()), name, choice)
    if top and (is_triple(top[0]) or not any(map(records.is_graph, top))):
        return records.graphs(values, name, choice)
    if choice.given:
        raise Dlm4gError(f"{name} holds whole graphs, so it has no columns for --columns to name")
    records.note_unsaid(top, name)
    return found()


def _element(place: str, value: Any, name: str) -> Any:
    if not documents.is_element(value):
        raise Dlm4gError(f"{name}, {place}: needs a node or a relationship; found {str(value)[:80]}")
    return value


def example(raw: Any) -> Example:
    """Parse an example from a line of JSON, a dict of its fields, or a list of its triples.

    If a reader found an error in place of the graph, that error is raised.
    """
    if isinstance(raw, Dlm4gError):
        raise raw
    if isinstance(raw, Example):
        return raw
    if isinstance(raw, PlainRow):
        return Example(raw.graph())
    record = _decoded(raw)
    return _example({"triples": record} if isinstance(record, list) else record)


def _decoded(raw: Any) -> Any:
    try:
        return _parse(raw.decode("utf-8-sig").strip()) if isinstance(raw, bytes) else raw
    except UnicodeDecodeError:
        raise Dlm4gError(NOT_UTF8) from None
    except json.JSONDecodeError as error:
        where = f"{error.msg} at column {error.colno}"
        raise Dlm4gError(f"not valid JSON; each line must hold one whole object ({where})") from None
    except RecursionError as error:
        raise Dlm4gError(str(error)) from None


def _number(typed: str) -> Cell:
    """Keep a number as it was typed: 1.10 is not 1.1."""
    return Cell.of(typed, "number")


def _no_value(constant: str) -> Cell:
    """JSON has no NaN or Infinity, but Python writes them where a value is missing."""
    return Cell.of("NaN", "number")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        for key, value in pairs:
            if found[key] != value:
                raise _RepeatedKey(
                    f"an object has the key {key[:80]!r} twice; make a list of its values, or rename one"
                )
    return found


_parse = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_number, parse_float=_number, parse_constant=_no_value
).decode


def _example(record: Any) -> Example:
    if not isinstance(record, dict):
        raise Dlm4gError('each line must hold one object, such as {"triples": [["Oslo", "country", "Norway"]]}')
    fields = as_native({key.strip().lower(): value for key, value in record.items() if value is not None})
    if "triples" not in fields and "smiles" in (found := roles(fields)):
        fields = {role: list(fields.values())[number] for role, number in found.items()}
    elif not isinstance(fields.get("triples"), list):
        raise Dlm4gError(f'needs "triples", a list of [head, relation, tail], or "smiles"; its keys are {list(record)}')
    for key in ("id", "split", "category", *["smiles"] * ("triples" not in fields)):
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
        _graph(fields, checked_text(fields.get("id", ""), "the id").strip()),
        tuple(checked_text(text) for text in texts if text.strip()),
        SPLIT_NAMES.get(split, ""),
        checked_text(fields.get("category", ""), "the category").strip(),
    )


def _graph(fields: dict[str, Any], id_: str) -> Graph:
    if "triples" in fields:
        return Graph.of(map(records.qualified, fields["triples"]), id_)
    from dlm4g.sources.molecules import graphs as molecules  # only molecules need RDKit

    return molecules.graph(fields["smiles"].strip(), id_)

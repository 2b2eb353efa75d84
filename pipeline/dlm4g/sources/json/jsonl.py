"""A JSON file holds a graph on each line, or an array of graphs, in dlm4g's form or a published corpus's."""

import json
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example, Graph, checked_text
from dlm4g.runtime.files import MAX_BYTES, decode, whole
from dlm4g.sources.cells import label
from dlm4g.sources.columns import as_triple, is_triple, roles
from dlm4g.sources.corpora.published import as_native
from dlm4g.sources.found import Found
from dlm4g.sources.splits import SPLIT_NAMES
from dlm4g.sources.tables import rows


def lines(file: IO[bytes], name: str) -> Found:
    """Yield each line that is not blank, as bytes, with its place."""
    # Bytes split at CR and LF alone; text would also split at separators that JSON allows inside a string.
    found = chain.from_iterable(map(bytes.splitlines, iter(lambda: file.readline(MAX_BYTES + 1), b"")))
    for number, line in enumerate(found, 1):
        if len(line) > MAX_BYTES:
            raise Dlm4gError(f"{name}, line {number} is too long; the limit is {MAX_BYTES // 10**6} MB")
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield f"line {number}", line


def items(file: IO[bytes], name: str) -> Found:
    """Cut a file into graphs, whether it holds JSON lines or one array or object over many lines."""
    top = list(islice(lines(file, name), 2))
    file.seek(0)
    if not top:
        return iter(())
    first = top[0][1].removeprefix(b"\xef\xbb\xbf").strip()
    if first.startswith(b"{") and (first.endswith(b"}") or top[-1][1].startswith(b"{")):
        return _of_triples(lines(file, name), name) if _is_triple_line(first) else lines(file, name)
    if len(top) > 1 and first.endswith(b"]") and top[1][1].startswith(b"["):
        return lines(file, name)
    text = decode(whole(file, name), name)
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (Dlm4gError, RecursionError) as error:
        raise Dlm4gError(f"{name}: {error}") from None
    one = not isinstance(value, list) or (value and is_triple(value[0]) and not isinstance(value[0], dict))
    found = ((f"item {number}", item) for number, item in enumerate([value] if one else value, 1))
    return _of_triples(found, name) if not one and value and is_triple(value[0]) else found


def _is_triple_line(line: bytes) -> bool:
    with suppress(Dlm4gError):
        return is_triple(_decoded(line))
    return False


def _of_triples(found: Found, name: str) -> Found:
    """Group objects that each hold one triple into graphs, as the rows of a table are grouped."""
    return rows.grouped(((place, _row(raw)) for place, raw in found), name)


def _row(raw: Any) -> dict[str, Any] | Dlm4gError:
    try:
        record = _decoded(raw)
    except Dlm4gError as error:
        return error
    if not (isinstance(record, dict) and is_triple(record)):
        return Dlm4gError(f"needs a head, a relation and a tail, as the first object has; found {str(record)[:80]}")
    values = label(list(record.values()))
    return {role: values[number] for role, number in roles(record).items()}


def example(raw: Any) -> Example:
    """Parse an example from a line of JSON, a dict of its fields, or a list of its triples.

    If a reader found an error in place of the graph, that error is raised.
    """
    if isinstance(raw, Dlm4gError):
        raise raw
    record = _decoded(raw)
    return _example({"triples": record} if isinstance(record, list) else record)


def _decoded(raw: Any) -> Any:
    try:
        return _parse(raw.decode("utf-8-sig").strip()) if isinstance(raw, bytes) else raw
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
        return Graph.of(map(as_triple, fields["triples"]), id_)
    from dlm4g.molecules import graphs as molecules  # only molecules need RDKit

    return molecules.graph(fields["smiles"].strip(), id_)

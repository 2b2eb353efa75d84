"""Arrow's columns become Python values, which are the same whether or not pandas is installed."""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

from dlm4g.errors import Dlm4gError
from dlm4g.sources.cells import label
from dlm4g.sources.tables import stretches

Reader = Callable[[Any], Any]  # of a scalar that is not null

_LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType, pa.ListViewType, pa.LargeListViewType)


def values(column: Any, field: Any) -> list[Any]:
    """Return a column's values. A date that Python cannot hold gives an error in its place."""
    read = _reader(field)
    return [_cell(read, scalar) for scalar in column]


def _cell(read: Reader, scalar: Any) -> Any:
    try:
        return _read(read, scalar)
    except OverflowError:
        return Dlm4gError("a cell holds a date outside the years 1 to 9999")


def _read(read: Reader, scalar: Any) -> Any:
    return read(scalar) if scalar.is_valid else None


def _reader(field: Any) -> Reader:
    """pandas' own types are known to Arrow once pandas is imported. Until then, a field's metadata names them."""
    kind, metadata = field.type, field.metadata or {}
    if isinstance(kind, pa.BaseExtensionType) and kind.extension_name.startswith("pandas."):
        stored = _of_pandas(kind.extension_name, kind.__arrow_ext_serialize__(), kind.storage_type)
        return lambda scalar: _read(stored, scalar.value)
    if (name := metadata.get(b"ARROW:extension:name", b"").decode()).startswith("pandas."):
        return _of_pandas(name, metadata[b"ARROW:extension:metadata"], kind)
    return _of_type(kind)


def _of_pandas(name: str, serialized: bytes, kind: Any) -> Reader:
    settings, read = json.loads(serialized), _of_type(kind)
    if name == "pandas.period":
        return lambda scalar: stretches.period(read(scalar), settings["freq"])
    if name == "pandas.interval":
        return lambda scalar: stretches.interval(**read(scalar), closed=settings["closed"])
    return read


def _of_type(kind: Any) -> Reader:
    if pa.types.is_dictionary(kind):
        decoded = _reader(pa.field("", kind.value_type))
        return lambda scalar: _read(decoded, scalar.value)
    if pa.types.is_map(kind):
        pair = _of_type(pa.struct([kind.key_field, kind.item_field]))
        return lambda scalar: _mapping(list(map(pair, scalar.values)))
    if isinstance(kind, _LISTS):
        item = _reader(kind.value_field)
        return lambda scalar: [_read(item, member) for member in scalar.values]
    if pa.types.is_struct(kind):
        readers = [(field.name, _reader(field)) for field in kind]
        return lambda scalar: {name: _read(read, scalar[at]) for at, (name, read) in enumerate(readers)}
    if pa.types.is_duration(kind):
        return lambda scalar: stretches.duration(scalar.value * stretches.NANOSECONDS[kind.unit])
    if pa.types.is_interval(kind):
        return lambda scalar: _calendar_duration(*scalar.value)
    if getattr(kind, "unit", "") == "ns":  # Python's times have only microseconds
        coarser = pa.timestamp("us", kind.tz) if pa.types.is_timestamp(kind) else pa.time64("us")
        return lambda scalar: pa.scalar(scalar.value // 1000, coarser).as_py()
    if pa.types.is_float32(kind) or pa.types.is_float16(kind):  # or 1.65 would become 1.649999976
        narrow = np.dtype(f"float{kind.bit_width}").type
        return lambda scalar: narrow(scalar.as_py())
    return lambda scalar: scalar.as_py()


def _calendar_duration(months: int, days: int, nanoseconds: int) -> str:
    return stretches.duration(days * 24 * stretches.NANOSECONDS["h"] + nanoseconds, months)


def _mapping(pairs: list[dict[str, Any]]) -> dict[str, Any]:
    """A key that is repeated has a list of its values."""
    gathered = defaultdict(list)
    for key, item in map(dict.values, pairs):
        gathered[str(label(key))].append(item)
    return {key: items if len(items) > 1 else items[0] for key, items in gathered.items()}

"""Examples are read from any input, and checked as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example, Graph
from dlm4g.runtime.console import note
from dlm4g.sources.controls import has_controls, without_controls
from dlm4g.sources.labels import qualifiers
from dlm4g.sources.labels.values import readings
from dlm4g.sources.opening import DEFAULTS, Options, named, records
from dlm4g.sources.plain_rows import PlainRow
from dlm4g.sources.splits import SPLIT_NAMES, Known
from dlm4g.sources.spool import spooled
from dlm4g.sources.values.pins import Pins
from dlm4g.sources.values.table import Table


def read(
    path: Path,
    release: str | None = None,
    split: str | None = None,
    skip_invalid: bool = False,
    options: Options = DEFAULTS,
) -> list[Example]:
    """Return every example under `path`, in order. `release` chooses a WebNLG release; `split` keeps one split."""
    known = Known(set(), set())
    examples = list(scan(path, release, split, skip_invalid, options, known))
    if split is None or not known.relations:
        return examples
    return [replace(e, seen=known.covers(e.category, e.graph)) for e in examples]


def stream(
    path: Path, release: str | None, split: str | None, skip_invalid: bool, options: Options = DEFAULTS
) -> Iterator[Example]:
    """Yield the examples that `read` returns, one at a time, from a temporary file."""
    with spooled(scan(path, release, split, skip_invalid, options)) as (_, examples):
        yield from examples


def scan(
    path: Path,
    release: str | None,
    split: str | None,
    skip_invalid: bool,
    options: Options = DEFAULTS,
    known: Known | None = None,
    pins: Pins | None = None,
) -> Iterator[Example]:
    """Yield each example as soon as it is read. Its graph's columns are filled in when its file ends, so spool it.

    The categories and relations of the training examples are added to `known`. The notes allow for the `pins`.
    """
    return cast(Iterator[Example], _scanned(path, release, split, skip_invalid, options, known, pins, False))


def scan_graphs(
    path: Path, release: str | None, split: str | None, skip_invalid: bool, options: Options, pins: Pins
) -> Iterator[Graph | PlainRow]:
    """Do as `scan` does, for a caller that needs only the graphs, and takes plain rows as they are."""
    found = _scanned(path, release, split, skip_invalid, options, None, pins, split is None)
    return (item.graph if isinstance(item, Example) else item for item in found)


def _scanned(
    path: Path,
    release: str | None,
    split: str | None,
    skip_invalid: bool,
    options: Options,
    known: Known | None,
    pins: Pins | None,
    keeps_rows: bool,
) -> Iterator[Example | PlainRow]:
    kept, skipped, controlled, table = 0, 0, 0, Table(str(named(path)))
    for record in records(path, release, options=options):
        if record.number == 1:  # each file of a folder is a table by itself
            table.close(pins)
            table = Table(_file_name(path, record.place))
        if keeps_rows and isinstance(record.raw, PlainRow) and not record.prefix:
            kept += 1
            yield table.added_row(record.raw)
            continue
        try:
            example = record.example()
        except Dlm4gError as error:
            if not skip_invalid:
                raise Dlm4gError(f"{record.place}: {error}") from None
            note(f"warning: skipped {record.place}: {error}")
            skipped += 1
            continue
        if has_controls(example):
            example, controlled = without_controls(example), controlled + 1
            if controlled == 1:
                note(f"warning: {record.place} holds a control character; each is written as a sign such as ␛")
        if known and example.split == "train":
            known.categories.add(example.category)
            known.relations.update(example.graph.relations)
        if split is None or example.split == SPLIT_NAMES.get(split.lower()):
            kept += 1
            yield replace(example, graph=table.added(example.graph))
    table.close(pins)
    if not kept:
        raise Dlm4gError(f"{named(path)}: no graph found" + (f" in a split named {split}" if split else ""))
    if skipped:
        note(f"warning: skipped {skipped} bad rows, and read {kept} graphs")


def _file_name(path: Path, place: str) -> str:
    """Return the part of a record's place that names its file, which is `path` or lies under it."""
    root = str(named(path))
    return root + place.removeprefix(root).partition(", ")[0] if place.startswith(root) else place.partition(", ")[0]


def unclear_dates(examples: Iterable[Example]) -> list[str]:
    """List the labels, such as 03/04/2020, that are a date both with the day first and with the month first."""
    labels = ((e.graph.id, label) for e in examples for label in (*e.graph.entities, *_qualifying_words(e.graph)))
    return [f"graph {id_}: {label}" for id_, label in labels if len(readings(label)) > 1]


def _qualifying_words(graph: Graph) -> Iterator[str]:
    notes = (qualifiers.split(relation)[1] for relation in graph.relations if relation.endswith("]"))
    return (word for said in notes for word in said.replace(",", " ").split())


def warn_of_dates(path: Path, unclear: Sequence[str]) -> None:
    """Warn of the first unclear date in a corpus, whose labels are each read alone."""
    if unclear:
        total = f"{len(unclear)} such dates in all"
        advice = f"it stays as typed ({total}); write YYYY-MM-DD to have it read as a date"
        note(f"warning: {path}, {unclear[0]} may have the day or the month first, so {advice}")

"""Examples are read from any input, and checked as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example, Graph
from dlm4g.labels import qualifiers
from dlm4g.labels.values import readings
from dlm4g.runtime.console import note
from dlm4g.sources.controls import has_controls, without_controls
from dlm4g.sources.opening import DEFAULTS, Options, named, records
from dlm4g.sources.splits import SPLIT_NAMES, Known


def read(
    path: Path,
    release: str | None = None,
    split: str | None = None,
    skip_invalid: bool = False,
    options: Options = DEFAULTS,
) -> list[Example]:
    """Return every example under `path`, in order. `release` chooses a WebNLG release; `split` keeps one split."""
    known = Known(set(), set())
    examples = list(stream(path, release, split, skip_invalid, options, known))
    if split is None or not known.relations:
        return examples
    return [replace(e, seen=known.covers(e.category, e.graph)) for e in examples]


def stream(
    path: Path,
    release: str | None,
    split: str | None,
    skip_invalid: bool,
    options: Options = DEFAULTS,
    known: Known | None = None,
) -> Iterator[Example]:
    """Yield the examples that `read` returns, one at a time.

    The categories and relations of the training examples are added to `known`.
    """
    kept, skipped, controlled, unclear, first_unclear = 0, 0, 0, 0, list[str]()
    for record in records(path, release, options=options):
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
            dates = unclear_dates([example])
            kept, unclear, first_unclear = kept + 1, unclear + len(dates), first_unclear or dates
            yield example
    if not kept:
        raise Dlm4gError(f"{named(path)}: no graph found" + (f" in a split named {split}" if split else ""))
    if skipped:
        note(f"warning: skipped {skipped} bad rows, and read {kept} graphs")
    warn_of_dates(named(path), first_unclear, unclear)


def unclear_dates(examples: Iterable[Example]) -> list[str]:
    """List the labels, such as 03/04/2020, that are a date both with the day first and with the month first."""
    labels = ((e.graph.id, label) for e in examples for label in (*e.graph.entities, *_qualifying_words(e.graph)))
    return [f"graph {id_}: {label}" for id_, label in labels if len(readings(label)) > 1]


def _qualifying_words(graph: Graph) -> Iterator[str]:
    notes = (qualifiers.split(relation)[1] for relation in graph.relations if relation.endswith("]"))
    return (word for said in notes for word in said.replace(",", " ").split())


def warn_of_dates(path: Path, unclear: Sequence[str], count: int = 0) -> None:
    """Warn of the first unclear date. `count` is their number, if `unclear` does not hold them all."""
    if unclear:
        total = f"{count or len(unclear)} such dates in all"
        advice = f"it stays as typed ({total}); write YYYY-MM-DD to have it read as a date"
        note(f"warning: {path}, {unclear[0]} may have the day or the month first, so {advice}")

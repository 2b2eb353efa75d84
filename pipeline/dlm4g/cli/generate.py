"""The `generate` and `edit` commands write texts with a trained model."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import dlm4g
from dlm4g.cli.options import (
    About,
    Candidates,
    ColumnsOption,
    Device,
    Encoding,
    Format,
    FormatOption,
    Input,
    Locale,
    LocaleOption,
    Model,
    Only,
    Order,
    OrderOption,
    OutputOption,
    Per,
    PerOption,
    PhrasesOption,
    Release,
    Seed,
    Skip,
    SkipInvalid,
    Split,
    Steps,
    Strict,
)
from dlm4g.cli.output import check_writable, chosen_format, emit, formatted
from dlm4g.cli.tally import Tally
from dlm4g.generation.editing import Revision
from dlm4g.graph import paired
from dlm4g.project import workspace
from dlm4g.runtime.console import note, progress
from dlm4g.sources.opening import Options
from dlm4g.sources.read import read, scan_graphs
from dlm4g.sources.spool import spooled
from dlm4g.writing.selection import Content

if TYPE_CHECKING:
    from dlm4g.generation.verbalizer import Verbalizer

MOST_JOBS = 8  # by default, since each takes memory of its own


def generate(
    input: Input,
    model: Model = None,
    format: FormatOption = None,
    output: OutputOption = None,
    steps: Steps = None,
    candidates: Candidates = None,
    seed: Seed = None,
    spellings: Annotated[bool, Option("--spellings", help="Write known entities as the training texts do.")] = False,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
    phrases: PhrasesOption = None,
    only: Only = None,
    skip: Skip = None,
    about: About = None,
    order: OrderOption = Order.planned,
    per: PerOption = Per.graph,
    locale: LocaleOption = Locale.british,
    strict: Strict = False,
    jobs: Annotated[int | None, Option(min=1, help="Processes for a large input. [default: cores, up to 8]")] = None,
) -> None:
    """Write a text for each graph."""
    check_writable(output, input, *filter(None, [phrases]))
    tally = Tally(content := Content.of(phrases, only, skip, about, order, per, locale))
    reading = Options.of(content.choice(columns), encoding)
    found = scan_graphs(input, release, split, skip_invalid, reading, content.phrases.pins)
    with spooled(tally.reading(found)) as (count, graphs):
        content.check_names(tally.relations, whole=True)
        sampling = {"steps": steps, "candidates": candidates, "seed": seed, "spellings": spellings}
        has_text = bool(content.phrases.text)
        verbalizer = load_verbalizer(model, device, lazy=has_text)
        jobs = 1 if has_text and not jobs else _processes(jobs, count)  # to send a row costs as much as to fill it in
        format = chosen_format(format, output)
        outputs = verbalizer.written(graphs, content, jobs, brief=format != Format.jsonl, **sampling)
        texts = count if per == Per.graph else None
        shown = map(tally.counted, progress(outputs, "writing", total=texts, unit="text", leave=False))
        gap = "\n\n" if any(not sentence.parts for sentence in content.phrases.text) else ""  # after paragraphs
        emit(formatted(shown, format, lambda result: result.text + gap), output)
    tally.close(input, strict)


def edit(
    before: Annotated[Path, Argument(metavar="BEFORE", help="Graphs, in any format that generate reads.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="The same graphs, edited.")],
    model: Model = None,
    format: FormatOption = None,
    output: OutputOption = None,
    steps: Steps = None,
    candidates: Candidates = None,
    seed: Seed = None,
    device: Device = "cpu",
    skip_invalid: SkipInvalid = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
    phrases: PhrasesOption = None,
    only: Only = None,
    skip: Skip = None,
    about: About = None,
    order: OrderOption = Order.planned,
    locale: LocaleOption = Locale.british,
    strict: Strict = False,
) -> None:
    """Show what an edit to a graph changes in its text. Sentences about untouched facts stay word for word."""
    check_writable(output, before, after, *filter(None, [phrases]))
    tally = Tally(content := Content.of(phrases, only, skip, about, order, locale=locale))
    reading = Options.of(content.choice(columns), encoding)
    both = (read(path, skip_invalid=skip_invalid, options=reading) for path in (before, after))
    old, new = ([*tally.reading(example.graph for example in examples)] for examples in both)
    content.check_names(tally.relations, whole=True)
    pairs, verbalizer = paired(old, new), load_verbalizer(model, device, lazy=bool(content.phrases.text))
    options = {"steps": steps, "candidates": candidates, "seed": seed, **content.options}
    revisions = [verbalizer.edit(*pair, False, **options) for pair in progress(pairs, "editing", leave=False)]
    for revision in revisions:
        tally.counted(revision.after)
    emit(
        formatted(revisions, chosen_format(format, output), lambda r: "\n" * (r is not revisions[0]) + _shown(r)),
        output,
    )
    tally.close(after, strict)


def _processes(asked: int | None, graphs: int) -> int:
    """Return how many processes are to write so many graphs. None is started that would have nothing to do."""
    from dlm4g.generation.verbalizer import AT_ONCE
    from dlm4g.runtime.parallel import cores

    return 1 if graphs <= AT_ONCE else min(asked or min(cores(), MOST_JOBS), math.ceil(graphs / AT_ONCE))


def _shown(revision: Revision) -> str:
    changes = revision.diff if revision.changes else "none"
    return f"before:  {revision.before.text}\nafter:   {revision.after.text}\nchanges: {changes}"


def load_verbalizer(model: Path | None, device: str, lazy: bool = False) -> Verbalizer:
    """Load the named model, or else the workspace's or the shipped one, and say which, unless it may go unused."""
    if model is None and not lazy:
        model = workspace.model()
        note(f"Using the workspace's model, {model}." if model else "Using the shipped model.")
    return dlm4g.load(model, device, lazy=lazy)

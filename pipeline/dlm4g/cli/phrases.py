"""The `phrases` command lists how the model says each relation of an input, for its user to correct."""

from pathlib import Path
from typing import Annotated

from typer import Option

from dlm4g.cli.generate import load_verbalizer
from dlm4g.cli.options import (
    ColumnsOption,
    Device,
    Encoding,
    Input,
    Model,
    Only,
    Release,
    Seed,
    Skip,
    SkipInvalid,
    Split,
)
from dlm4g.cli.output import check_writable, emit, is_stream
from dlm4g.errors import Dlm4gError
from dlm4g.phrases.file import Phrases
from dlm4g.runtime.console import progress
from dlm4g.sources.opening import Options
from dlm4g.sources.read import scan
from dlm4g.sources.spool import spooled


def phrases(
    input: Input,
    phrases: Annotated[Path | None, Option("--phrases", help="A phrases file whose entries are to be kept.")] = None,
    output: Annotated[Path | None, Option(help="Write here. If the file exists, its entries are kept.")] = None,
    model: Model = None,
    only: Only = None,
    skip: Skip = None,
    seed: Seed = None,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
) -> None:
    """Write a phrases file for the input's relations as the model says them, the doubted first."""
    check_writable(output, input)
    if output and output.exists() and not is_stream(output):
        if phrases and phrases.resolve() != output.resolve():
            raise Dlm4gError(f"{output} exists and is not {phrases}, so its entries would be lost; choose another name")
        phrases = output
    pins = Phrases.of(phrases).pins  # a faulty file is refused before any work is done
    examples = scan(input, release, split, skip_invalid, Options.of(columns, encoding), pins=pins)
    with spooled(example.graph for example in examples) as (count, graphs):
        shown = progress(graphs, "reading", total=count, unit="graph", leave=False)
        written = load_verbalizer(model, device).phrases(shown, phrases, only=only, skip=skip, seed=seed)
    emit(written.removesuffix("\n").split("\n"), output)

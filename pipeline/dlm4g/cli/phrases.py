"""The `phrases` command drafts a phrases file for an input, prompts for one, or checks one."""

from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

import dlm4g
from dlm4g.cli.generate import load_verbalizer
from dlm4g.cli.options import (
    ColumnsOption,
    Device,
    Encoding,
    Input,
    Locale,
    LocaleOption,
    Model,
    Only,
    Per,
    PerOption,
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
from dlm4g.runtime.files import decode
from dlm4g.sources.opening import Options
from dlm4g.sources.read import scan
from dlm4g.sources.spool import spooled
from dlm4g.writing.selection import Content


def phrases(
    input: Input,
    phrases: Annotated[Path | None, Option("--phrases", help="A phrases file whose entries are to be kept.")] = None,
    output: Annotated[Path | None, Option(help="Write here. If the file exists, its entries are kept.")] = None,
    prompt: Annotated[bool, Option("--prompt", help="Print what to paste into a chat model for a file.")] = False,
    check: Annotated[
        Path | None, Option(metavar="FILE", help="List this file's faults, and show telling rows.")
    ] = None,
    rows: Annotated[int, Option(min=1, help="The most rows that --check shows. --prompt shows up to 5.")] = 10,
    strict: Annotated[bool, Option("--strict", help="With --check, exit with status 1 on a warning too.")] = False,
    model: Model = None,
    only: Only = None,
    skip: Skip = None,
    per: PerOption = Per.graph,
    locale: LocaleOption = Locale.british,
    seed: Seed = None,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
) -> None:
    """Draft a phrases file with the input's text as the model writes it, or prompt for one, or check one."""
    check_writable(output, input)
    if check and (prompt or phrases):
        raise Dlm4gError("--check takes the phrases file itself, and goes with neither --prompt nor --phrases")
    if prompt or check:
        check_writable(output, *filter(None, [phrases, check]))
        if output and output.suffix.lower() in (".yaml", ".yml"):
            raise Dlm4gError(f"{'--check' if check else '--prompt'} writes no phrases file, so {output} cannot take it")
        options: dict[str, Any] = {"only": only, "skip": skip, "per": per, "locale": locale, "rows": rows}
        options |= {"columns": columns, "encoding": encoding, "skip_invalid": skip_invalid}
        options |= {"release": release, "split": split, "model": load_verbalizer(model, device, lazy=True)}
        if check:
            _check(input, check, options, output, strict)
        else:
            emit(dlm4g.workbench(input, phrases=phrases, **options).prompt().splitlines(), output)
        return
    if output and output.exists() and not is_stream(output):
        if phrases and phrases.resolve() != output.resolve():
            raise Dlm4gError(f"{output} exists and is not {phrases}, so its entries would be lost; choose another name")
        phrases = output
    content = Content.of(phrases)  # a faulty file is refused before any work is done
    reading = Options.of(content.choice(columns), encoding)
    examples = scan(input, release, split, skip_invalid, reading, pins=content.phrases.pins)
    with spooled(example.graph for example in examples) as (count, graphs):
        verbalizer = load_verbalizer(model, device)
        shown = progress(graphs, "reading", total=count, unit="graph", leave=False)
        written = verbalizer.phrases(shown, content.phrases, only=only, skip=skip, seed=seed, locale=locale)
    emit(written.removesuffix("\n").split("\n"), output)


def _check(input: Path, file: Path, options: dict[str, Any], output: Path | None, strict: bool) -> None:
    """Print a file's faults and the telling rows, and end with status 1 if it has an error."""
    phrases = Phrases.parse(decode(file.read_bytes(), file), file)
    report = dlm4g.workbench(input, subject=phrases.subject.column, **options).check(phrases, every_row=True)
    emit(str(report).splitlines(), output)
    if report.errors or (strict and report.faults):
        raise Exit(1)

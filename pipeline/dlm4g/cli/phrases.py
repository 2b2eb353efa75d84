"""The `phrases` command drafts a phrases file for an input, prompts or asks a chat model for one, or checks one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from uuid import uuid4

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
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.files import decode
from dlm4g.sources.opening import Options
from dlm4g.sources.read import scan
from dlm4g.sources.spool import spooled
from dlm4g.writing.selection import Content

if TYPE_CHECKING:
    from dlm4g.generation.workbench import Workbench


def phrases(
    input: Input,
    phrases: Annotated[Path | None, Option("--phrases", help="A phrases file whose entries are to be kept.")] = None,
    output: Annotated[Path | None, Option(help="Write here. If the file exists, its entries are kept.")] = None,
    prompt: Annotated[bool, Option("--prompt", help="Print what to paste into a chat model for a file.")] = False,
    ask: Annotated[
        str | None,
        Option(metavar="URL", help="Have this OpenAI-compatible server write the file. A key goes in DLM4G_API_KEY."),
    ] = None,
    ask_model: Annotated[str | None, Option(metavar="NAME", help="The chat model that --ask is to use.")] = None,
    ask_revisions: Annotated[int | None, Option(min=0, help="The most revisions to ask for; 2 by default.")] = None,
    ask_timeout: Annotated[float | None, Option(help="Seconds to wait for an answer; 600 by default.")] = None,
    ask_tokens: Annotated[int | None, Option(min=1, help="The most tokens of an answer, if not the server's.")] = None,
    check: Annotated[
        Path | None, Option(metavar="FILE", help="List this file's faults, and show telling rows.")
    ] = None,
    rows: Annotated[int, Option(min=1, help="The most rows that a check shows. A prompt has up to 5.")] = 10,
    strict: Annotated[bool, Option("--strict", help="Let a check's warning give status 1, as an error does.")] = False,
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
    """Draft a phrases file with the input's text as the model writes it, or get one from a chat model, or check one."""
    check_writable(output, input)
    if check and (prompt or phrases):
        raise Dlm4gError("--check takes the phrases file itself, and goes with neither --prompt nor --phrases")
    asking = {"model": ask_model, "revisions": ask_revisions, "timeout": ask_timeout, "max_tokens": ask_tokens}
    asking = {name: value for name, value in asking.items() if value is not None}
    if ask is not None or asking:
        if not (ask and ask_model) or prompt or check:
            raise Dlm4gError("--ask URL and --ask-model NAME go together, and with neither --prompt nor --check")
        if _is_taken(output):
            advice = "choose another name, and give the old file as --phrases to keep what it skips"
            raise Dlm4gError(f"{output} exists, and --ask replaces no file; {advice}")
    if prompt or check or ask:
        check_writable(output, *filter(None, [phrases, check]))
        if not ask and output and output.suffix.lower() in (".yaml", ".yml"):
            raise Dlm4gError(f"{'--check' if check else '--prompt'} writes no phrases file, so {output} cannot take it")
        options: dict[str, Any] = {"only": only, "skip": skip, "per": per, "locale": locale, "rows": rows}
        options |= {"columns": columns, "encoding": encoding, "skip_invalid": skip_invalid}
        options |= {"release": release, "split": split, "model": load_verbalizer(model, device, lazy=True)}
        if check:
            _check(input, check, options, output, strict)
        elif ask:
            _ask(dlm4g.workbench(input, phrases=phrases, **options), ask, asking, output, strict)
        else:
            emit(dlm4g.workbench(input, phrases=phrases, **options).prompt().splitlines(), output)
        return
    if per != Per.graph:
        raise Dlm4gError(
            "--per goes with --prompt, --ask or --check; a draft is the same for any, so give it to generate"
        )
    if output and _is_taken(output):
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


def _is_taken(output: Path | None) -> bool:
    return bool(output and output.exists() and not is_stream(output))


def _ask(bench: "Workbench", url: str, options: dict[str, Any], output: Path | None, strict: bool) -> None:
    """Write a chat model's file and show its check. One with an error is only set aside, and the status is 1."""
    from dlm4g.generation.asking import Unsound

    try:
        text, report = bench.ask(url, **options)
    except Unsound as error:
        note(f"\n{error.answer.report}\n\nerror: {error}")
        _set_aside(error.answer.text, output)
        raise Exit(1) from None
    note(f"\n{report}")
    if _is_taken(output):
        _set_aside(text, output)
        raise Dlm4gError(f"{output} was made while the model wrote, and is left as it is")
    emit(text.removesuffix("\n").split("\n"), output)
    if strict and report.faults:
        raise Exit(1)


def _set_aside(text: str, output: Path | None) -> None:
    """Keep an answer that cannot be the output: in a new file beside it, or else on standard error."""
    if output and not is_stream(output):
        spare = output.with_stem(f"{output.stem}.rejected-{uuid4().hex[:6]}")
        emit(text.removesuffix("\n").split("\n"), spare)
        note(f"The answer is set aside in {spare}.")
    else:
        note(f"The answer was:\n{text}")


def _check(input: Path, file: Path, options: dict[str, Any], output: Path | None, strict: bool) -> None:
    """Print a file's faults and the telling rows, and end with status 1 if it has an error."""
    phrases = Phrases.parse(decode(file.read_bytes(), file), file)
    report = dlm4g.workbench(input, subject=phrases.subject.column, **options).check(phrases, every_row=True)
    emit(str(report).splitlines(), output)
    if report.errors or (strict and report.faults):
        raise Exit(1)

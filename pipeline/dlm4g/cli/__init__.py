"""The `dlm4g` command. Each command imports what it needs, so that the others start quickly."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from typer import Argument, Option

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Output, paired
from dlm4g.project import workspace
from dlm4g.runtime.console import guarded, note, progress
from dlm4g.runtime.files import write_lines
from dlm4g.sources.read import read, stream
from dlm4g.sources.spool import spooled

if TYPE_CHECKING:
    from dlm4g.align.detect import Detector
    from dlm4g.generation.editing import Revision
    from dlm4g.generation.verbalizer import Verbalizer

app = typer.Typer(
    help="Graphs to faithful English with a diffusion language model.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"


FORMATS = "CSV, TSV, xlsx, Parquet, JSON, JSONL, RDF, WebNLG XML, `head | relation | tail` lines, SMILES or SDF"

Input = Annotated[Path, Argument(metavar="INPUT", help=f"{FORMATS}: a file, folder or zip, or - for standard input.")]
Model = Annotated[Path | None, Option(help="A bundle folder, or shipped. [default: the workspace's, else shipped]")]
Steps = Annotated[int | None, Option(help="Denoising steps. [default: the bundle's]")]
Candidates = Annotated[int | None, Option(help="Texts to choose among. [default: the bundle's]")]
Seed = Annotated[int | None, Option(help="The same seed gives the same text. [default: the bundle's]")]
SkipInvalid = Annotated[bool, Option("--skip-invalid", help="Report bad rows and go on.")]
FormatOption = Annotated[Format, Option("--format", help="jsonl adds the spans and the missing entities.")]
OutputOption = Annotated[Path | None, Option(help="Write here, once all has gone well, instead of to standard output.")]
Release = Annotated[str | None, Option(help="The WebNLG release to read, where INPUT holds several.")]
Split = Annotated[str | None, Option(help="Keep one split: train, dev or test.")]
DetectorOption = Annotated[
    str | None, Option(help="A GLiNER by folder or hub name, or none. [default: the workspace's]")
]
Device = Annotated[str, Option(help="cpu, cuda or auto.")]


@app.command()
def use(
    preset: Annotated[str | None, Argument(help="Without one, the present values stay.")] = None,
    settings: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="May be repeated.")] = None,
    params: Annotated[Path, Option(help="The file to rewrite.")] = Path("params.yaml"),
) -> None:
    """Rewrite params.yaml with a preset, keeping its comments."""
    from dlm4g.params import presets

    if not preset and not settings:
        raise Dlm4gError(f"name a preset ({', '.join(presets.names())}), or give --set KEY=VALUE")
    presets.use(params, preset, settings or [])
    note(f"Wrote {params}. `dvc repro` builds what has changed.")


@app.command()
def generate(
    input: Input,
    model: Model = None,
    format: FormatOption = Format.text,
    output: OutputOption = None,
    steps: Steps = None,
    candidates: Candidates = None,
    seed: Seed = None,
    spellings: Annotated[bool, Option("--spellings", help="Write known entities as the training texts do.")] = False,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
) -> None:
    """Write a text for each graph."""
    _check_writable(output, input)
    with spooled(example.graph for example in stream(input, release, split, skip_invalid)) as (count, graphs):
        verbalizer = _verbalizer(model, device)
        outputs = verbalizer.stream(graphs, steps=steps, candidates=candidates, seed=seed, spellings=spellings)
        shown = map(partial(_checked, verbalizer), progress(outputs, "writing", total=count, unit="graph", leave=False))
        _emit((_json(result) if format == Format.jsonl else result.text for result in shown), output)


@app.command()
def edit(
    before: Annotated[Path, Argument(metavar="BEFORE", help="Graphs, in any format that generate reads.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="The same graphs, edited.")],
    model: Model = None,
    format: FormatOption = Format.text,
    output: OutputOption = None,
    steps: Steps = None,
    candidates: Candidates = None,
    seed: Seed = None,
    device: Device = "cpu",
    skip_invalid: SkipInvalid = False,
) -> None:
    """Show what an edit to a graph changes in its text. Sentences about untouched facts stay word for word."""
    _check_writable(output, before, after)
    old, new = ([example.graph for example in read(path, skip_invalid=skip_invalid)] for path in (before, after))
    pairs, verbalizer = paired(old, new), _verbalizer(model, device)
    lines: list[str] = []
    for first, second in progress(pairs, "editing", leave=False):
        revision = verbalizer.edit(first, second, steps=steps, candidates=candidates, seed=seed)
        texts = [_checked(verbalizer, result).text for result in (revision.before, revision.after)]
        shown = [
            f"before:  {texts[0]}",
            f"after:   {texts[1]}",
            f"changes: {revision.diff if revision.changes else 'none'}",
        ]
        lines += [_json(revision)] if format == Format.jsonl else [*[""] * bool(lines), *shown]
    _emit(lines, output)


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make a DVC workspace, for training on your own pairs."""
    workspace.create(folder)
    note(f"Made {folder}. There, `dvc repro` runs the starter preset. To train on your own pairs, first run")
    note("  dlm4g use fine-tune --set data.path=FILE")


@app.command()
def align(
    input: Input,
    format: FormatOption = Format.text,
    output: OutputOption = None,
    aliases: Annotated[int, Option(min=1, help="Surface forms for each graph element.")] = 5,
    detector: DetectorOption = None,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
) -> None:
    """Link each text to the entities and relations of its graph."""
    from dlm4g.align.aliases import alias_table
    from dlm4g.align.link import link
    from dlm4g.evaluation.report.summary import link_list

    _check_writable(output, input)
    examples = read(input, release, split, skip_invalid)
    if bare := [example.graph.id for example in examples if not example.texts]:
        raise Dlm4gError(f"{input}: graph {bare[0]} has no text to align ({len(bare)} in all)")
    pairs = [(example.graph, text) for example in examples for text in example.texts]
    model = _detector(detector, device)
    mentions = model.detect([text for _, text in pairs]) if model else [[]] * len(pairs)
    outputs = (
        Output.of(graph, text, link(graph, text, found, alias_table([graph], aliases)).links)
        for (graph, text), found in zip(progress(pairs, "linking", leave=False), mentions, strict=True)
    )
    _emit((_json(result) if format == Format.jsonl else link_list(result) for result in outputs), output)


@app.command()
def score(
    input: Input,
    outputs: Annotated[Path, Option(help="A line for each graph, or the .jsonl that generate writes.")],
    metrics: Annotated[
        str, Option(help="With commas between; also meteor, bertscore, mauve and entailment; or all.")
    ] = "bleu,chrf,recall,fgt,esr",
    as_json: Annotated[bool, Option("--json", help="Print one flat object.")] = False,
    against: Annotated[Path | None, Option(help="Another system's outputs, for a paired test.")] = None,
    edited: Annotated[Path | None, Option(help="For ESR: the graphs of INPUT, each after an edit.")] = None,
    edited_outputs: Annotated[Path | None, Option(help="For ESR: the texts for the edited graphs.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A parameter under semantic, entailment or intervals."),
    ] = None,
    detector: DetectorOption = None,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
) -> None:
    """Score any system's texts."""
    from dlm4g.evaluation.metrics import request
    from dlm4g.evaluation.report.summary import BY_CONSTRUCTION, paired_table, score_table

    wanted, p = request.chosen(metrics, settings or [], device)
    if (edited is None) != (edited_outputs is None):
        raise Dlm4gError("--edited and --edited-outputs go together")
    cases, systems = request.given(read(input, release, split), outputs, against, edited, edited_outputs)
    result = request.score(cases, systems, wanted, p, lambda: _detector(detector, device))
    if wanted & {"recall", "fgt", "esr"} and not cases.graphs[0].smiles:
        note(BY_CONSTRUCTION)
    for name, reason in result.absent.items():
        note(f"{name} is absent: {reason}.")
    if as_json:
        print(json.dumps(result.values | result.paired | {"signatures": result.signatures}))
    else:
        tested = [f"{outputs} less {against}", *paired_table(result.paired), ""] if against else []
        _emit([*score_table(result.values), "", *tested, *(f"{k}: {text}" for k, text in result.signatures.items())])


@app.command()
def ablate(
    studies: Annotated[
        list[str] | None, Argument(help="Any of steps, schedules, mappings, blend and aliases. [default: all]")
    ] = None,
    seeds: Annotated[int, Option(min=1, help="Training seeds for the schedules; the others have one.")] = 3,
    jobs: Annotated[int, Option(min=1, help="Experiments at a time; steps, which is timed, has one.")] = 1,
) -> None:
    """Run the paper's ablations on params.yaml as DVC experiments, and print their tables."""
    from dlm4g.project import ablations
    from dlm4g.project.experiments import Experiments

    experiments = Experiments()
    every = ablations.studies(experiments.base, seeds)
    if unknown := set(studies or ()).difference(every):
        raise Dlm4gError(f"unknown study {min(unknown)}; choose from {', '.join(every)}")
    chosen = {name: study for name, study in every.items() if name in (studies or every)}
    runs = {name: [run for row in study.rows for run in row.runs] for name, study in chosen.items()}
    experiments.check(chain(*runs.values()))
    experiments.run(runs.pop("steps", []))
    experiments.run(chain(*runs.values()), jobs)
    if experiments.base.encode.target == "slots":
        note("With slots, entity recall is near 1 by construction.")
    _emit(line for study in chosen.values() for line in (*ablations.table(study, experiments.metrics), ""))


def _detector(name: str | None, device: str) -> Detector | None:
    from dlm4g.align import detect

    if name is None:
        name = str(workspace.find(workspace.DETECTOR) or "none")
        note(
            "Using no detector: none is built or named."
            if name == "none"
            else f"Using the workspace's detector, {name}."
        )
    return detect.load(name, device=device)


def _verbalizer(model: Path | None, device: str) -> Verbalizer:
    if model is None:
        model = workspace.find(workspace.BUNDLE)
        note(f"Using the workspace's model, {model}." if model else "Using the shipped model.")
    verbalizer = dlm4g.load(model, device)
    if verbalizer.bundle.params.encode.domain == "molecule":
        note("A caption's claims about roles, origins and names are unverified.")
    return verbalizer


def _checked(verbalizer: Verbalizer, result: Output) -> Output:
    """A caption need not name every group."""
    if result.missing and verbalizer.bundle.params.encode.domain != "molecule":
        note(f"warning: the text of graph {result.id} does not name {', '.join(result.missing)}")
    if result.invented:
        note(f"warning: the caption of molecule {result.id} names what it lacks: {', '.join(result.invented)}")
    return result


def _check_writable(output: Path | None, *inputs: Path) -> None:
    if output and output.resolve() in (path.resolve() for path in inputs):
        raise Dlm4gError(f"{output} is the input, so it cannot take the output")
    if output and output.exists() and not output.is_file():
        raise Dlm4gError(f"{output} is not a regular file, so it cannot be replaced")


def _json(result: Output | Revision) -> str:
    return json.dumps(result.to_json(), ensure_ascii=False)


def _emit(lines: Iterable[str], output: Path | None = None) -> None:
    if output:
        write_lines(output.resolve(), lines)
    else:
        for line in lines:
            print(line)


def main() -> None:
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    guarded(app)

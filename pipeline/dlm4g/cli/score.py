"""The `score` command measures any system's texts against their graphs and references."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from dlm4g.cli.align import load_detector
from dlm4g.cli.options import ColumnsOption, DetectorOption, Device, Encoding, Input, Release, Split
from dlm4g.cli.output import emit
from dlm4g.errors import Dlm4gError
from dlm4g.molecule import Molecule
from dlm4g.runtime.console import note
from dlm4g.sources.opening import Options
from dlm4g.sources.read import read


def score(
    input: Input,
    outputs: Annotated[Path, Option(help="A line for each graph, or JSONL or CSV with ids, as generate writes.")],
    metrics: Annotated[
        str, Option(help="With commas between; also meteor, bertscore, mauve, entailment and truth; or all.")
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
    skip_invalid: Annotated[
        bool, Option("--skip-invalid", help="Leave out bad rows, and graphs without a reference.")
    ] = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
) -> None:
    """Score any system's texts."""
    from dlm4g.evaluation.metrics import request
    from dlm4g.evaluation.report.summary import BY_CONSTRUCTION, paired_table, score_table

    wanted, parameters = request.chosen(metrics, settings or [], device)
    if (edited is None) != (edited_outputs is None):
        raise Dlm4gError("--edited and --edited-outputs go together")
    options = Options.of(columns, encoding)
    examples = read(input, release, split, skip_invalid, options)
    edits = [example.graph for example in read(edited, None, None, skip_invalid, options)] if edited else []
    cases, systems = request.given(examples, outputs, against, edits, edited_outputs)
    cases, systems = request.with_references(cases, systems, skip_invalid)
    result = request.score(cases, systems, wanted, parameters, lambda: load_detector(detector, device))
    if wanted & {"recall", "fgt", "esr"} and not isinstance(cases.graphs[0], Molecule):
        note(BY_CONSTRUCTION)
    for name, reason in result.absent.items():
        note(f"{name} is absent: {reason}.")
    if as_json:
        print(json.dumps(result.values | result.paired | {"signatures": result.signatures}))
    else:
        tested = [f"{outputs} less {against}", *paired_table(result.paired), ""] if against else []
        emit([*score_table(result.values), "", *tested, *(f"{k}: {text}" for k, text in result.signatures.items())])

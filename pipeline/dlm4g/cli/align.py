"""The `align` command links the words of a text to its graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from dlm4g.cli.options import (
    ColumnsOption,
    DetectorOption,
    Device,
    Encoding,
    FormatOption,
    Input,
    OutputOption,
    Release,
    SkipInvalid,
    Split,
)
from dlm4g.cli.output import check_writable, chosen_format, emit, formatted
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Output
from dlm4g.project import workspace
from dlm4g.runtime.console import note, progress
from dlm4g.sources.opening import Options
from dlm4g.sources.read import read

if TYPE_CHECKING:
    from dlm4g.align.detect import Detector


def align(
    input: Input,
    format: FormatOption = None,
    output: OutputOption = None,
    aliases: Annotated[int, Option(min=1, help="Surface forms for each graph element.")] = 5,
    detector: DetectorOption = None,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
) -> None:
    """Link each text to the entities and relations of its graph."""
    from dlm4g.align.aliases import alias_table
    from dlm4g.align.link import link
    from dlm4g.evaluation.report.summary import link_list

    check_writable(output, input)
    examples = [e for e in read(input, release, split, skip_invalid, Options.of(columns, encoding)) if e.graph.triples]
    if textless := [example.graph.id for example in examples if not example.texts]:
        raise Dlm4gError(f"{input}: graph {textless[0]} has no text to align ({len(textless)} in all)")
    pairs = [(example.graph, text) for example in examples for text in example.texts]
    model = load_detector(detector, device)
    mentions = model.detect([text for _, text in pairs]) if model else [[]] * len(pairs)
    outputs = (
        Output.of(graph, text, link(graph, text, found, alias_table([graph], aliases)).links)
        for (graph, text), found in zip(progress(pairs, "linking", leave=False), mentions, strict=True)
    )
    emit(formatted(outputs, chosen_format(format, output), link_list), output)


def load_detector(name: str | None, device: str) -> Detector | None:
    """Load the named entity detector, or else the workspace's if it has one, and say which."""
    from dlm4g.align import detect

    if name is None:
        name = str(workspace.find(workspace.DETECTOR) or "none")
        note(
            "Using no detector: none is built or named."
            if name == "none"
            else f"Using the workspace's detector, {name}."
        )
    return detect.load(name, device=device)

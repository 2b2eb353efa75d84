"""These are the arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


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

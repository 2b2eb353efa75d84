"""These are the arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"
    csv = "csv"


class Order(StrEnum):
    planned = "planned"
    input = "input"


class Per(StrEnum):
    graph = "graph"
    entity = "entity"


class Locale(StrEnum):
    british = "en-GB"
    american = "en-US"


FORMATS = "CSV, TSV, xlsx, Parquet, JSON, JSONL, RDF, GraphML, WebNLG XML, lines of triples, SMILES or SDF"

Input = Annotated[Path, Argument(metavar="INPUT", help=f"{FORMATS}: a file, folder or zip, or - for standard input.")]
Model = Annotated[Path | None, Option(help="A bundle folder, or shipped. [default: your own, else shipped]")]
Steps = Annotated[int | None, Option(help="Denoising steps. [default: the bundle's]")]
Candidates = Annotated[int | None, Option(help="Texts to choose among. [default: the bundle's]")]
Seed = Annotated[int | None, Option(help="The same seed gives the same text. [default: the bundle's]")]
SkipInvalid = Annotated[bool, Option("--skip-invalid", help="Report bad rows and go on.")]
ColumnsOption = Annotated[
    str | None,
    Option(
        "--columns",
        metavar="ROLE=COL,...",
        help="What a table's columns hold: head=COL,relation=COL,tail=COL, or head=COL alone for a row per subject. "
        "COL is a name, or a number from 1.",
    ),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The input's encoding, such as cp1252. [default: UTF-8]")]
FormatOption = Annotated[
    Format | None,
    Option(
        "--format", help="jsonl adds spans and each sentence's facts; csv, the doubts. [default: by --output's ending]"
    ),
]
OutputOption = Annotated[Path | None, Option(help="Write here, once all has gone well, instead of to standard output.")]
Release = Annotated[str | None, Option(help="The WebNLG release to read, where INPUT holds several.")]
Split = Annotated[str | None, Option(help="Keep one split: train, dev or test.")]
DetectorOption = Annotated[
    str | None, Option(help="A GLiNER by folder or hub name, or none. [default: the workspace's]")
]
Device = Annotated[str, Option(help="cpu, cuda or auto.")]
PhrasesOption = Annotated[
    Path | None, Option("--phrases", help="A YAML file with your own text, or wording of relations.")
]
Only = Annotated[str | None, Option(metavar="REL,...", help="Say only these relations.")]
Skip = Annotated[str | None, Option(metavar="REL,...", help="Leave out these relations.")]
About = Annotated[str | None, Option(metavar="NAME", help="Say only the facts whose head or tail this is.")]
OrderOption = Annotated[Order, Option("--order", help="input says the facts in the order that they come in.")]
PerOption = Annotated[Per, Option("--per", help="entity writes a text for each subject of a graph.")]
LocaleOption = Annotated[Locale, Option("--locale", case_sensitive=False, help="How dates are written.")]
Strict = Annotated[
    bool, Option("--strict", help="Exit with status 1 on a doubt, an unsaid fact, or a value not provided for.")
]

"""The `review` command opens a local page on which a phrases file is edited."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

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
    Skip,
    SkipInvalid,
    Split,
)


def review(
    input: Input,
    phrases: Annotated[
        Path, Option("--phrases", metavar="FILE", help="The file to edit. A new one starts as a draft.")
    ] = Path("phrases.yaml"),
    port: Annotated[int, Option(metavar="N", show_default=False, help="The port. [default: any that is free]")] = 0,
    browser: Annotated[bool, Option(help="Open the page in your browser, besides printing its address.")] = True,
    rows: Annotated[int, Option(min=1, help="The most rows to show.")] = 10,
    model: Model = None,
    only: Only = None,
    skip: Skip = None,
    per: PerOption = Per.graph,
    locale: LocaleOption = Locale.british,
    device: Device = "cpu",
    release: Release = None,
    split: Split = None,
    skip_invalid: SkipInvalid = False,
    columns: ColumnsOption = None,
    encoding: Encoding = None,
) -> None:
    """Edit a phrases file on a local page, which rewrites the rows that differ most as you type."""
    options: dict[str, Any] = {"only": only, "skip": skip, "per": per, "locale": locale, "rows": rows}
    options |= {"columns": columns, "encoding": encoding, "skip_invalid": skip_invalid}
    options |= {"release": release, "split": split, "model": load_verbalizer(model, device, lazy=True)}
    dlm4g.review(input, phrases, port=port, browser=browser, **options)

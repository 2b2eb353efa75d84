"""This is the `dlm4g` command. Each subcommand imports its heavy modules as it runs, so that `--help` is quick."""

import gc
import sys
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from dlm4g.cli import align, generate, phrases, project, review, score, tables
from dlm4g.runtime.console import guarded

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(generate.generate)
app.command()(generate.edit)
app.command()(phrases.phrases)
app.command()(review.review)
app.command()(align.align)
app.command()(score.score)
app.command()(project.init)
app.command()(project.use)
app.command()(project.ablate)
app.command()(tables.tables)


def _print_version(wanted: bool) -> None:
    """Print the installed version and exit, if `--version` was given."""
    if wanted:
        from importlib.metadata import distributions

        installed = next(found for name in ("dlm4g", "dlm4g-slim") for found in distributions(name=name))
        print(installed.name, installed.version)
        raise typer.Exit


@app.callback(help="Graphs to faithful English with a diffusion language model.")
def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Declare the options that come before a subcommand."""


def main() -> None:
    """Run the command line, writing UTF-8 in any locale."""
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    gc.set_threshold(200_000)  # importing and writing make many small objects, and hardly a cycle
    try:
        guarded(app)
    finally:
        gc.freeze()  # or Python would search them all for cycles as it exits

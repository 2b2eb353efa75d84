"""The `tables` command prints the paper's tables from the runs that have finished."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from dlm4g.cli.output import emit
from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note


class TableFormat(StrEnum):
    """Each of these names the function that writes tables so."""

    markdown = "markdown"
    latex = "latex"
    csv = "csv"


def tables(
    names: Annotated[
        list[str] | None,
        Argument(
            help="Any of main, grounding, schedules, mappings, aliases, steps, molecules and corpora. [default: all]"
        ),
    ] = None,
    format: Annotated[
        TableFormat, Option(help="latex is a whole document; with csv, the notes go to standard error.")
    ] = TableFormat.markdown,
) -> None:
    """Print the paper's tables from finished runs, beside its published figures."""
    from dlm4g.project import experiments
    from dlm4g.project.tables import formats, paper, runs

    if unknown := set(names or ()).difference(paper.TITLES):
        raise Dlm4gError(f"unknown table {min(unknown)}; choose from {', '.join(paper.TITLES)}")
    present = experiments.present()
    recorded = runs.recorded(experiments.cache())
    built = [paper.table(name, recorded, present) for name in dict.fromkeys(names or paper.TITLES)]
    emit(getattr(formats, format)(built))
    for table in built if format == TableFormat.csv else ():
        note("\n  ".join([f"{table.name}: {table.caption}", *map(": ".join, table.notes)]))

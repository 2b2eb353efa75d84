"""What every stage shares."""

import atexit
import gc
from collections.abc import Callable
from pathlib import Path

import typer

from dlm4g import params
from dlm4g.runtime.console import guarded

PARAMS = Path("params.yaml")
RESUME = Path("out/resume")  # no stage declares it, so DVC leaves it alone


def read_params() -> params.Params:
    """All of them, so that the first stage to run refuses what a later one could not do."""
    return params.load(PARAMS)


def run(command: Callable[..., None]) -> None:
    atexit.register(gc.freeze)  # or Python spends nearly a second on collecting PyTorch's objects as it ends
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(command)
    guarded(app)

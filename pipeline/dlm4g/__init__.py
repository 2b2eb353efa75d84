"""Graphs to faithful English with a diffusion language model."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlm4g.errors import Dlm4gError, Doubted
from dlm4g.graph import Graph, Output, Said, Span, Triple
from dlm4g.runtime.optional import explained

if TYPE_CHECKING:
    from dlm4g.generation.verbalizer import Verbalizer
    from dlm4g.generation.workbench import Workbench
    from dlm4g.phrases.review.server import Server
    from dlm4g.sources.choice import Columns

__all__ = ["Dlm4gError", "Doubted", "Graph", "Output", "Said", "Span", "Triple", "load", "read", "review", "workbench"]

# ONNX Runtime and the hub's client report to their makers unless these are set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


@explained()
def load(path: str | Path | None = None, device: str = "cpu", *, lazy: bool = False) -> Verbalizer:
    """Restore the model in a bundle folder.

    Without a path it is that of the workspace around the current folder, unless that is only the demonstration on the
    synthetic corpus, and otherwise the shipped one. If `lazy`, it is read only when a fact needs it, and so never
    where the text of a phrases file says them all.
    """
    from dlm4g.generation.verbalizer import Verbalizer
    from dlm4g.project import workspace
    from dlm4g.runtime.models import SHIPPED, located

    return Verbalizer(located(path or workspace.model() or SHIPPED), device, lazy=lazy)


@explained()
def read(
    path: str | Path, skip_invalid: bool = False, *, columns: Columns = None, encoding: str | None = None
) -> list[Graph]:
    """Return the graphs in a file, folder or zip, in any format that the command line reads.

    `columns` is the value of `--columns`, or a mapping such as `{"head": "name"}`. `encoding` defaults to UTF-8.
    """
    from dlm4g.sources.opening import Options
    from dlm4g.sources.read import read as examples

    return [example.graph for example in examples(Path(path), None, None, skip_invalid, Options.of(columns, encoding))]


@explained()
def workbench(source: Any, model: Verbalizer | None = None, **options: Any) -> Workbench:
    """Profile an input once, to draft a phrases file for it, prompt for one, and check one against it.

    `source` is a path, or anything that `generate` takes. The options are `phrases`, `only`, `skip`, `per`, `locale`,
    `columns`, `encoding`, `skip_invalid`, `release` and `split`, as on the command line, and `rows`, the most telling
    rows to show. The `model` is by default that of `load`, and is read only if it is needed.
    """
    from dlm4g.generation.workbench import Workbench

    return Workbench(source, model or load(lazy=True), **options)


@explained()
def review(
    source: Any,
    phrases: str | Path = "phrases.yaml",
    *,
    port: int = 0,
    browser: bool = True,
    wait: bool = True,
    **options: Any,
) -> Server:
    """Serve a local page on which the file `phrases` is edited, beside the texts that it gives for `source`.

    A `port` of 0 is any that is free. It serves until Ctrl+C or, if it is not to `wait`, returns the running server,
    which has a `url` and `close()`. The other options are those of `workbench`.
    """
    from dlm4g.phrases.review.opening import opened

    server = opened(source, Path(phrases), port, browser, lambda subject: workbench(source, subject=subject, **options))
    if wait:
        server.wait()
    return server

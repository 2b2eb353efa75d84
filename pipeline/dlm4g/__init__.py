"""Graphs to faithful English with a diffusion language model."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph, Output, Span, Triple

if TYPE_CHECKING:
    from dlm4g.generation.verbalizer import Verbalizer

__all__ = ["Dlm4gError", "Graph", "Output", "Span", "Triple", "load"]


def load(path: str | Path | None = None, device: str = "cpu") -> Verbalizer:
    """Restore the model in a bundle folder; without a path, that of the workspace around the current folder."""
    from dlm4g.bundle import Bundle
    from dlm4g.generation.verbalizer import Verbalizer
    from dlm4g.workspace import default_bundle

    return Verbalizer(Bundle.load(default_bundle() if path is None else Path(path)), device)

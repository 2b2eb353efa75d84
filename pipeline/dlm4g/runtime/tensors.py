"""Tensors are stored as safetensors files with a JSON record inside, stamped with their kind and format version."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from safetensors import SafetensorError, safe_open

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.files import atomic, check_version, no_room

if TYPE_CHECKING:
    from numpy import ndarray
    from torch import Tensor

VERSION = 1


def save(path: Path, kind: str, tensors: Mapping[str, Tensor | ndarray], record: dict[str, Any] | None = None) -> None:
    from safetensors.torch import save_file
    from torch import as_tensor

    # One key, because safetensors writes several in no fixed order, and DVC would see a changed file.
    stamp = {"dlm4g": json.dumps({"kind": kind, "version": VERSION, "record": record or {}})}
    with atomic(path) as partial:
        partial.touch()
        usual = partial.stat().st_mode
        try:
            save_file({name: as_tensor(t).detach().cpu().contiguous() for name, t in tensors.items()}, partial, stamp)
        except SafetensorError as error:
            raise no_room(path, first_line(error)) from None
        partial.chmod(usual)  # safetensors leaves a file that only its owner can read
        with partial.open("r+b") as file:
            os.fsync(file)  # or a power cut could leave it cut off under its final name


def load(path: Path, kind: str) -> tuple[dict[str, Tensor], dict[str, Any]]:
    return _load(path, kind, "pt")


def load_arrays(path: Path, kind: str) -> tuple[dict[str, ndarray], dict[str, Any]]:
    """Do as `load` does, without PyTorch."""
    return _load(path, kind, "np")


def _load(path: Path, kind: str, framework: str) -> tuple[dict[str, Any], dict[str, Any]]:
    if not path.is_file():
        raise Dlm4gError(f"{path}: no such file")
    try:
        with safe_open(path, framework) as file:
            stamp = json.loads((file.metadata() or {}).get("dlm4g", "{}"))
            if stamp.get("kind") != kind:
                raise Dlm4gError(f"{path}: not a dlm4g {kind} file")
            check_version(stamp.get("version"), VERSION, path)
            return {name: file.get_tensor(name) for name in file.keys()}, stamp["record"]  # noqa: SIM118
    except SafetensorError as error:
        raise Dlm4gError(f"{path}: damaged {kind} file ({first_line(error)})") from None


def prefixed(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}.{name}": tensor for name, tensor in tensors.items()}


def under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Return the tensors whose names have the prefix, without it. This undoes `prefixed`."""
    return {name.removeprefix(f"{prefix}."): t for name, t in tensors.items() if name.startswith(f"{prefix}.")}

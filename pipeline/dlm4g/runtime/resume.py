"""Unfinished work is kept on disk, so that a killed run goes on where it stopped."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from dlm4g.runtime.console import progress
from dlm4g.runtime.files import read_json, remove, write_json

T = TypeVar("T")


def fingerprint(settings: object, inputs: Iterable[Path]) -> str:
    """Hash the settings together with the names and contents of the input files."""
    digest = hashlib.sha256(repr(settings).encode())
    for path in inputs:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(os.fsencode(file.relative_to(path)))
                with file.open("rb") as opened:
                    digest.update(hashlib.file_digest(opened, "sha256").digest())
    return digest.hexdigest()[:16]


@contextmanager
def scratch(folder: Path, settings: object, inputs: Iterable[Path], tidy: bool = True) -> Iterator[Path]:
    """Yield a folder that outlives a failure, and that only a run of the same code, settings and inputs sees again.

    Of several processes that share it, one is to `tidy` up.
    """
    current = folder / fingerprint(settings, [*inputs, Path(__file__).parents[1]])
    current.mkdir(parents=True, exist_ok=True)
    for stale in set(folder.iterdir()) - {current} if tidy else ():
        remove(stale)
    yield current
    if tidy:
        remove(folder)


def in_chunks(
    items: Iterable[T], total: int, size: int, work: Callable[[list[T]], list[Any]], kept: Path | None, name: str = ""
) -> Iterator[Any]:
    """Run `work` on chunks of `size` items, and yield its results one by one.

    With `kept`, each chunk's results are stored there as JSON and read back, and a chunk that an earlier run left is
    not redone.
    """
    remaining = iter(items)
    for first in progress(range(0, total, size), name or f"chunks of {size}"):
        chunk = list(islice(remaining, size))
        if kept is None:
            yield from work(chunk)
            continue
        if not (path := kept / f"{first}.json").exists():
            write_json(path, work(chunk))
        yield from read_json(path)

"""Files are written atomically, so a failure leaves the old one whole, and are stamped with a format version."""

import errno
import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from uuid import uuid4

from dlm4g.errors import Dlm4gError

MAX_BYTES = 200_000_000  # of what is read at once: a line of JSON, or a whole file in another format


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def no_room(path: Path, cause: object) -> Dlm4gError:
    return Dlm4gError(f"could not write {path} ({cause}); earlier files are whole, so make room and run again")


@contextmanager
def needing_room(path: Path) -> Iterator[None]:
    """Turn a full disk into advice."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise no_room(path, error.strerror) from None
        raise


@contextmanager
def atomic(path: Path, contested: bool = False) -> Iterator[Path]:
    """Yield a place to write a file or folder, which takes the place of `path` if the block succeeds.

    The place is always the same, so the next run clears what a killed one left. If other runs may write `path` at the
    same time, it is `contested`, and each gets a place of its own.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex if contested else path.name}.partial")
    remove(partial)
    try:
        with needing_room(path):
            yield partial
            if partial.is_dir():
                remove(path)
            partial.replace(path)
    finally:
        remove(partial)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield a new, empty folder, which takes the place of `path` if the block succeeds."""
    with atomic(path) as partial:
        partial.mkdir()
        yield partial


def write_lines(path: Path, lines: Iterable[str], contested: bool = False) -> None:
    """Write a text file. One that is replaced keeps its mode, which the new file has before it holds anything."""
    with atomic(path, contested) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        if path.is_file():
            shutil.copymode(path, partial)
        file.writelines(f"{line}\n" for line in lines)


def write_json(path: Path, value: Any) -> None:
    write_lines(path, [json.dumps(value, ensure_ascii=False, indent=1)])


def whole(file: IO[bytes], name: object, limit: int = MAX_BYTES) -> bytes:
    """Read all of a file, and refuse one of more than `limit` bytes."""
    data = file.read(limit + 1)
    if len(data) > limit:
        raise Dlm4gError(f"{name} is too large; the limit for its format is {limit // 10**6} MB, and JSONL has none")
    return data


def decode(data: bytes, name: object) -> str:
    """Decode UTF-8, with or without a byte-order mark. An error names the line of the first bad byte."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Dlm4gError(f"{name}, line {line}: not UTF-8; save the file as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(decode(path.read_bytes(), path))
    except json.JSONDecodeError as error:
        raise Dlm4gError(f"{path}, line {error.lineno}: damaged JSON ({error.msg})") from None


def check_version(found: object, known: int, name: object) -> None:
    """Accept the `known` version of a format, and every earlier one."""
    if str(found) not in map(str, range(1, known + 1)):
        raise Dlm4gError(f"{name} has format version {found}, and this dlm4g reads version {known}; upgrade dlm4g")


def write_stamped(path: Path, version: int, record: dict[str, Any]) -> None:
    write_json(path, {"version": version} | record)


def read_stamped(path: Path, version: int) -> dict[str, Any]:
    """Read a record that `write_stamped` wrote, and refuse one of another format version."""
    record = read_json(path)
    if not isinstance(record, dict):
        raise Dlm4gError(f"{path}: expected a JSON object")
    check_version(record.pop("version", None), version, path)
    return record

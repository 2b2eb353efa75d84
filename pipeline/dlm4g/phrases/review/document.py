"""The phrases file on disk. It is saved as the text that was typed, and only over the version that was opened."""

import codecs
import os
import shutil
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import checked_text
from dlm4g.runtime.files import atomic, decode

MAX_CHARACTERS = 1_000_000


class Changed(Dlm4gError):
    """The file is no longer the version that the page has."""


class Stored(NamedTuple):
    """A file's text, with plain line ends, and a mark of its bytes. An empty or absent file has neither."""

    text: str
    version: str


def read(path: Path) -> Stored:
    data = _bytes(path)
    text = decode(data, path).replace("\r\n", "\n").replace("\r", "\n")
    return Stored(checked(text), _version(data))


def save(path: Path, text: str, version: str) -> str:
    """Replace this `version` of the file, and return the new one. Its mode, line ends and byte-order mark stay."""
    target = path.resolve()  # so that a link stays a link
    old = _bytes(target)
    data = checked(text).encode()
    if b"\r\n" in old:
        data = data.replace(b"\n", b"\r\n")
    if old.startswith(codecs.BOM_UTF8):
        data = codecs.BOM_UTF8 + data
    with atomic(target, contested=True) as partial:
        with partial.open("wb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if _version(_bytes(target)) not in (version, ""):  # as late as can be; a file that is gone has nothing to lose
            raise Changed(f"{path} has changed on disk")
    return _version(data)


def checked(text: str) -> str:
    return checked_text(text, "the phrases file", MAX_CHARACTERS)


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _version(data: bytes) -> str:
    return sha256(data).hexdigest() if data else ""

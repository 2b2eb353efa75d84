"""Compressed files are unpacked as they are read, and one that grows out of all proportion is refused."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable
from io import BufferedReader, RawIOBase
from pathlib import PurePath
from typing import IO, Any

from dlm4g.errors import Dlm4gError

OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError)
MAX_RATIO = 300  # of the unpacked size to the packed one; text seldom passes 30
ANY_RATIO_BELOW = 2_000_000  # bytes


def check_growth(unpacked: int, packed: int, name: object) -> None:
    """Refuse a file that unpacks to far more bytes than real data does."""
    if unpacked > max(ANY_RATIO_BELOW, MAX_RATIO * packed):
        raise Dlm4gError(f"{name} unpacks to over {MAX_RATIO} times its size, which is the limit; unpack it first")


def member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """Open a file in a zip archive. The library never unpacks more than the size that the archive states."""
    stated = archive.getinfo(name)
    check_growth(stated.file_size, stated.compress_size, f"{archive.filename}/{name}")
    return archive.open(name)


class _Unpacking(RawIOBase):
    def __init__(self, file: IO[bytes], path: PurePath) -> None:
        self.packed, self.unpacked, self.path = file, OPENERS[path.suffix.lower()](file), path

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        while whence == 2 and self.read(1 << 20):  # the way to the end is checked too
            pass
        return int(self.unpacked.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        try:
            count = int(self.unpacked.readinto(memoryview(buffer)[: 1 << 20]))
        except OSError as error:  # bz2 has no error of its own
            raise EOFError(error) from None
        check_growth(self.unpacked.tell(), self.packed.tell(), self.path)
        return count


def unpacked(file: IO[bytes], path: PurePath) -> IO[bytes]:
    """Return a file's content, unpacked if its ending says that it is compressed."""
    return BufferedReader(_Unpacking(file, path), 1 << 16) if path.suffix.lower() in OPENERS else file

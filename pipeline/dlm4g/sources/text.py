"""A file's bytes become text in the encoding that the user names, which is UTF-8 by default and never guessed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from tempfile import TemporaryFile
from typing import IO

from dlm4g.errors import Dlm4gError

MAX_LINE = 1_000_000  # characters
ADVICE = "name its encoding with --encoding, such as cp1252 or utf-16"
NOT_UTF8 = f"not UTF-8; save the file as UTF-8, or {ADVICE}"

_UNDECODED = re.compile("[\0\udc80-\udcff]")  # UTF-16 has NUL bytes, and a bad byte is read as a surrogate
_DECLARED = re.compile(r"""\A(\ufeff?<\?xml[^>]*?)\s+encoding=["'][^"']*["']""")


def check_encoding(encoding: str) -> None:
    """Refuse a name that Python's decoder does not know."""
    try:
        TextIOWrapper(BytesIO(), encoding)
    except LookupError:
        raise Dlm4gError(f"--encoding is {encoding}, which is no text encoding; try cp1252 or utf-16") from None


@contextmanager
def as_utf8(file: IO[bytes], name: object, encoding: str | None) -> Iterator[IO[bytes]]:
    """Yield a text file as UTF-8, so that no reader need know of encodings. Workbooks and Parquet are left alone."""
    binary = file.read(4) in (b"PK\x03\x04", b"PAR1")
    file.seek(0)
    if binary or not encoding:
        yield file
        return
    with TemporaryFile() as copy, TextIOWrapper(file, encoding, newline="") as text:
        try:
            copy.write(_DECLARED.sub(r"\1", text.read(MAX_LINE)).encode())  # XML's declaration is no longer true
            copy.writelines(chunk.encode() for chunk in iter(lambda: text.read(MAX_LINE), ""))
        except UnicodeError as error:
            raise Dlm4gError(f"{name}: not {encoding} ({getattr(error, 'reason', error)}); see --encoding") from None
        copy.seek(0)
        yield copy


class _Borrowed(TextIOWrapper):
    """This wrapper leaves its file open, for the next pass over it."""

    def close(self) -> None:
        pass


def lines(file: IO[bytes], name: str) -> Iterator[str]:
    """Yield a UTF-8 file's lines from its start, with their ends. Joined files may have a byte-order mark on any."""
    file.seek(0)
    text = _Borrowed(file, "utf-8", "surrogateescape", newline="")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if _UNDECODED.search(line):
            raise Dlm4gError(f"{name}, line {number}: {NOT_UTF8}")
        if len(line) > MAX_LINE:
            raise Dlm4gError(f"{name}, line {number} is too long; the limit is {MAX_LINE:,} characters")
        yield line.removeprefix("\ufeff")

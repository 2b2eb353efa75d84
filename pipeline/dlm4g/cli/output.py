"""A command's results go to standard output, to a pipe or device, or to a file that is replaced only on success."""

import csv
import io
import json
import os
import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar

from dlm4g.cli.options import Format
from dlm4g.errors import Dlm4gError
from dlm4g.generation.editing import Revision
from dlm4g.graph import Output
from dlm4g.runtime.console import note
from dlm4g.runtime.files import needing_room, write_lines
from dlm4g.writing.stencils import Brief

Result = TypeVar("Result", bound=Output | Brief | Revision)

_ENDINGS = {".txt": Format.text, ".jsonl": Format.jsonl, ".ndjson": Format.jsonl, ".csv": Format.csv}
_OTHER_ENDINGS = (".json", ".tsv", ".xlsx", ".parquet")  # of formats that are read but not written
_DESCRIPTOR = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")
_FORMULA = re.compile(r"(?![-+]?\d+(?:\.\d+)?$)\s*[-+=@]|[\t\r]")  # a plain number is none


def check_writable(output: Path | None, *inputs: Path) -> None:
    """Refuse, before any work is done, an output that is one of the inputs or is a folder."""
    if output and output.is_file() and any(path.exists() and output.samefile(path) for path in inputs):
        raise Dlm4gError(f"{output} is the input, so it cannot take the output")
    if output and output.is_dir():
        raise Dlm4gError(f"{output} is a folder, so it cannot take the output")


def chosen_format(given: Format | None, output: Path | None) -> Format:
    """Return the format that was asked for or, failing that, the one that the output's ending names."""
    ending = output.suffix.lower() if output else ""
    chosen = given or _ENDINGS.get(ending, Format.text)
    if _ENDINGS.get(ending, chosen) != chosen or ending in _OTHER_ENDINGS:
        note(f"warning: {output} ends in {ending}, but is written as {chosen}; --format chooses text, jsonl or csv")
    return chosen


def formatted(results: Iterable[Result], format: Format, as_text: Callable[[Result], str]) -> Iterator[str]:
    """Yield a line for each result. CSV has a header first and, of a revision, the text after the edit."""
    if format == Format.csv:
        yield "id,text,doubt"
    for result in results:
        if format == Format.csv:
            yield _csv_row(result.after if isinstance(result, Revision) else result)
        elif format == Format.jsonl:
            assert not isinstance(result, Brief)
            yield json.dumps(result.to_json(), ensure_ascii=False)
        else:
            yield as_text(result)


def _csv_row(result: Output | Brief) -> str:
    """An apostrophe goes before a cell that a spreadsheet would run as a formula."""
    cells, row = (result.id, result.text, "" if isinstance(result, Brief) else "; ".join(result.doubts)), io.StringIO()
    csv.writer(row).writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return row.getvalue().removesuffix("\r\n")


def is_stream(output: Path) -> bool:
    """Say whether a path is a pipe, a device, or an open file's alias such as /dev/stdout. None is replaced."""
    if not output.exists():
        return False
    return not output.is_file() or bool(_DESCRIPTOR.fullmatch(str(output.absolute()))) or _is_standard_output(output)


def _is_standard_output(output: Path) -> bool:
    return any(os.path.samestat(output.stat(), os.fstat(descriptor)) for descriptor in (1, 2))


def emit(lines: Iterable[str], output: Path | None = None) -> None:
    """Write the lines to `output`, or print them if there is none."""
    if output and is_stream(output):
        with output.open("a", encoding="utf-8") as stream:
            stream.writelines(f"{line}\n" for line in lines)
    elif output:
        _replace(output.resolve(), lines)
    else:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()  # so that a full disk or a closed pipe is met here, not as Python exits


def _replace(output: Path, lines: Iterable[str]) -> None:
    """Gather the lines in a file with no name, which no kind of kill leaves behind, and only then copy them."""
    output.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(output.parent, os.W_OK):
        raise Dlm4gError(f"{output.parent} cannot be written to, so {output.name} cannot take the output")
    with needing_room(output), TemporaryFile("w+", encoding="utf-8", newline="\n", dir=output.parent) as gathered:
        gathered.writelines(f"{line}\n" for line in lines)
        gathered.seek(0)
        with _tidying_if_ended():
            write_lines(output, (line.removesuffix("\n") for line in gathered), contested=True)


@contextmanager
def _tidying_if_ended() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the block as Ctrl-C does. One that is ignored, as under nohup, stays so."""
    ending = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]  # Windows has only one
    heeded = [number for number in ending if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)

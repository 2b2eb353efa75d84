"""A command's results go to standard output, or to a file that is replaced only on success."""

import json
from collections.abc import Iterable
from pathlib import Path

from dlm4g.errors import Dlm4gError
from dlm4g.generation.editing import Revision
from dlm4g.graph import Output
from dlm4g.runtime.files import write_lines


def check_writable(output: Path | None, *inputs: Path) -> None:
    """Refuse, before any work is done, an output that is one of the inputs or is not a regular file."""
    if output and output.resolve() in (path.resolve() for path in inputs):
        raise Dlm4gError(f"{output} is the input, so it cannot take the output")
    if output and output.exists() and not output.is_file():
        raise Dlm4gError(f"{output} is not a regular file, so it cannot be replaced")


def json_line(result: Output | Revision) -> str:
    """Return a result as one line of JSONL."""
    return json.dumps(result.to_json(), ensure_ascii=False)


def emit(lines: Iterable[str], output: Path | None = None) -> None:
    """Write the lines to `output`, or print them if there is none."""
    if output:
        write_lines(output.resolve(), lines)
    else:
        for line in lines:
            print(line)

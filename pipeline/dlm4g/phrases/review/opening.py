"""A review is started: its arguments are checked, the input is profiled, and the page is served and opened."""

from __future__ import annotations

import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from dlm4g.errors import Dlm4gError
from dlm4g.phrases.file import Phrases
from dlm4g.phrases.review import document
from dlm4g.runtime.console import note

if TYPE_CHECKING:
    from dlm4g.generation.workbench import Workbench
    from dlm4g.phrases.review.server import Server


def opened(source: object, path: Path, port: int, browser: bool, profiled: Callable[[str], Workbench]) -> Server:
    """Return the running server. `profiled` gives the workbench of the `source`, with its rows named by a column."""
    try:
        from dlm4g.phrases.review.app import application
        from dlm4g.phrases.review.server import Server
    except ModuleNotFoundError as error:
        advice = "`pip install flask`, or install dlm4g with its extra, as in `pip install './slim[review]'`"
        raise Dlm4gError(f"the review page needs {error.name}, which is not installed; {advice}") from None
    if not 0 <= port < 2**16:
        raise Dlm4gError(f"port is {port}; choose one from 1 to 65535")
    if path.exists() and not path.is_file():
        raise Dlm4gError(f"{path} is no plain file, so it cannot hold the phrases")
    if isinstance(source, str | Path) and path.resolve() == Path(source).resolve():
        raise Dlm4gError(f"{path} is the input, so it cannot hold the phrases")
    subject = Phrases.parse(document.read(path).text).subject.column
    server = Server(application(profiled(subject), path), port)
    note(f"Editing {path} at {server.url}")
    if browser:
        webbrowser.open(server.url)
    return server

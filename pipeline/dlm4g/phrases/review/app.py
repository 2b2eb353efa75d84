"""The page's web application. It answers only its own page, and only under a loopback name."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from flask import Flask, Response, abort, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException

from dlm4g.errors import Dlm4gError
from dlm4g.phrases.review import document
from dlm4g.phrases.review.view import view
from dlm4g.runtime.optional import explained

if TYPE_CHECKING:
    from dlm4g.generation.workbench import Workbench

HOSTS = ("127.0.0.1", "localhost")  # with any port, since a tunnel may change it
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows may have others in its registry


class Edit(BaseModel):
    """What the page sends: the editor's text, and the version of the file from which it began."""

    text: str
    version: str = ""
    every_row: bool = False


def application(bench: Workbench, path: Path) -> Flask:
    """Return the application that edits the phrases file at `path`. Where there is none yet, it starts from a draft."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 8 * document.MAX_CHARACTERS  # JSON takes up to six bytes for a character
    app.before_request(_refuse_others)
    app.after_request(_with_headers)
    for kind in (HTTPException, ValidationError, Dlm4gError, OSError):
        app.register_error_handler(kind, _failure)
    working, saving, draft = Lock(), Lock(), cache(bench.draft)

    @contextmanager
    def using_bench() -> Iterator[None]:
        with working, explained():
            yield

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/file")
    def file() -> dict[str, Any]:
        text, version = document.read(path)
        if not version:
            with using_bench():
                text = draft()
        return {"input": bench.name, "path": str(path), "text": text, "version": version}

    @app.put("/file")
    def save() -> dict[str, Any]:
        edit = Edit.model_validate(request.json)
        with saving:
            return {"version": document.save(path, edit.text, edit.version)}

    @app.post("/check")
    def check() -> dict[str, Any]:
        edit = Edit.model_validate(request.json)
        with using_bench():
            return view(bench, document.checked(edit.text), edit.every_row)

    file()  # so that a file that cannot be read or drafted is refused before a page opens
    return app


def _refuse_others() -> None:
    """Refuse another site's page, whether it asks this address or has pointed a name of its own at it."""
    host = request.headers.get("Host", "")
    if host.partition(":")[0] not in HOSTS:
        abort(403, f"this page is served only as {' or '.join(HOSTS)}")
    is_own_origin = request.headers.get("Origin") in (None, f"http://{host}")
    is_own_site = request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
    if not (is_own_origin and (is_own_site or request.endpoint == "page")):  # a link may lead to the empty page
        abort(403, "this server answers only its own page")


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if response.status_code == 200 and (known := TYPES.get(Path(request.path).suffix)):
        response.mimetype = known
    return response


def _failure(error: Exception) -> tuple[dict[str, Any], int]:
    """Answer with a message that the page can show."""
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 500
    return {"error": str(error)}, 409 if isinstance(error, document.Changed) else 400

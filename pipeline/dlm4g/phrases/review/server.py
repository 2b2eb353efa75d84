"""The page is served on the loopback address, from a thread of its own."""

import os
import socket
from contextlib import suppress
from threading import Thread
from typing import Self

from flask import Flask
from werkzeug.serving import WSGIRequestHandler, make_server

from dlm4g.errors import Dlm4gError

LOOPBACK = "127.0.0.1"


class _Unlogged(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Log nothing, or each key that is typed would print a line."""


class Server:
    """A page that is served at `url` until `close` is called, or a `with` block ends."""

    def __init__(self, app: Flask, port: int) -> None:
        """A `port` of 0 is any that is free."""
        try:  # Werkzeug would end the program if it could not have the port
            listening = socket.create_server((LOOPBACK, port))
        except OSError as error:
            raise Dlm4gError(f"port {port} cannot be used ({os.strerror(error.errno or 0)}); choose another") from None
        with listening:
            self._server = make_server(
                LOOPBACK, port, app, threaded=True, request_handler=_Unlogged, fd=listening.fileno()
            )
        self.url = f"http://{LOOPBACK}:{self._server.port}/"
        self._thread = Thread(target=self._server.serve_forever, args=(0.1,), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Serve until Ctrl+C is pressed."""
        with self, suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(1)  # on Windows, Ctrl+C does not end a wait that has no limit

    def close(self) -> None:
        self._server.shutdown()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

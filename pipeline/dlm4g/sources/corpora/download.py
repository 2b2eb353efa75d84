"""A data set's file is downloaded whole and checked, and a broken download goes on where it stopped.

urllib does the transfer, and the range is asked for here. pooch cannot resume. The hub client can, but only in a
function that it does not export, and that refuses every address when HF_HUB_OFFLINE is set.
"""

import hashlib
import shutil
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen
from zipfile import is_zipfile

from tqdm import tqdm

from dlm4g.errors import Dlm4gError


def fetched(entry: dict[str, Any], catalogue: Path, workspace: Path) -> Path:
    """Download the missing files of a catalogue's entry, and return its folder.

    A queued experiment runs in a copy that has no downloads, so it reads those of the `workspace` that it came from.
    """
    own = catalogue.parent / entry["folder"]
    folder = next(filter(contents, (own, workspace / own)), own)
    for name, file in entry.get("files", {}).items():
        download(file["url"], folder / name, file.get("sha256"))
    return folder


def contents(folder: Path) -> list[Path]:
    """List what a folder holds, less what is hidden, such as an unfinished download."""
    return list(folder.glob("[!.]*"))


def download(url: str, path: Path, sha256: str | None = None) -> None:
    """Download `url` to `path` and check its SHA-256, if one is given. A file that is already there is kept."""
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    begun = path.with_name(f".{path.name}.download")
    try:
        _fetch(url, begun)
        if fault := _fault(begun, path.suffix == ".zip", sha256):
            begun.unlink()
            raise OSError(fault)
    except (OSError, HTTPException) as error:
        advice = f"run again, or fetch it yourself and save it as {path}, or name your copy in data.path"
        raise Dlm4gError(f"could not download {url} ({error}); {advice}") from None
    begun.replace(path)


def _fetch(url: str, begun: Path) -> None:
    start = max(0, begun.stat().st_size - 1) if begun.exists() else 0  # a range past the end would be refused
    with urlopen(Request(url, headers={"Range": f"bytes={start}-"} if start else {}), timeout=60) as response:
        if response.status != HTTPStatus.PARTIAL_CONTENT:  # the server ignores ranges, and sends the whole file
            start = 0
        with (
            begun.open("ab") as file,
            tqdm.wrapattr(file, "write", response.length, desc=url[-40:], delay=2) as counted,
        ):
            file.truncate(start)
            shutil.copyfileobj(response, counted)
        if response.length:
            raise OSError(f"the connection closed {response.length:,} bytes early")


def _fault(path: Path, zipped: bool, sha256: str | None) -> str:
    if zipped and not is_zipfile(path):
        return "what arrived is not a whole zip archive"
    if not sha256:
        return ""
    with path.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    return "" if found == sha256 else f"its SHA-256 is {found}, not {sha256}"

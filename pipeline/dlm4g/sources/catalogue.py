"""Named data sets: a YAML catalogue says how each is drawn or where it is downloaded from."""

import shutil
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen
from zipfile import is_zipfile

from tqdm import tqdm

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.files import atomic
from dlm4g.graph import Example
from dlm4g.sources import splits, starter
from dlm4g.sources.read import read


def corpus(data: params.Data, catalogue: Path) -> list[Example]:
    """The corpus that the parameters choose, with splits. `data.path` overrides unless it is the catalogue itself."""
    entries = params.read_yaml(catalogue)
    entry = entries.get(data.name, {})
    if Path(data.path) != catalogue:
        examples = read(Path(data.path), entry.get("release"))
    elif "phrasebook" in entry:
        examples = starter.draw(catalogue.parent / entry["phrasebook"], data.graphs, data.seed)
    elif "url" in entry:
        examples = read(download(entry["url"], catalogue.parent / entry["file"]), entry.get("release"))
    else:
        raise Dlm4gError(f"data.name is {data.name}; choose from {', '.join(entries)}, or name a file in data.path")
    return splits.assign(examples, data.seed)


def download(url: str, path: Path) -> Path:
    """Fetch a zip archive, unless it is already there."""
    if not path.exists():
        try:
            with atomic(path) as partial, urlopen(url, timeout=60) as response:
                with partial.open("wb") as file, tqdm.wrapattr(file, "write", desc=path.name, delay=2) as counted:
                    shutil.copyfileobj(response, counted)
                if not is_zipfile(partial):
                    raise OSError("what arrived is not a whole zip archive")
        except (OSError, HTTPException) as error:
            advice = f"fetch it yourself and save it as {path}, or name your copy in data.path"
            raise Dlm4gError(f"could not download {url} ({error}); {advice}") from None
    return path

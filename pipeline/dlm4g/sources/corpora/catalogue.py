"""A YAML catalogue names the data sets, and says how each is drawn or where it comes from."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.phrases.file import Phrases
from dlm4g.sources.corpora import starter
from dlm4g.sources.corpora.download import contents, fetched
from dlm4g.sources.corpora.phrased import examples
from dlm4g.sources.opening import Options, Record, records


class Source(NamedTuple):
    """A source is a corpus's unparsed records, with the options for parsing them."""

    path: Path
    records: Iterator[Record]
    skip_invalid: bool = False
    mend: bool = False  # it has TekGen's flaws, in whatever format it comes


def source(data: params.Data, catalogue: Path, workspace: Path = Path()) -> Source:
    """Open the data set that `data.name` names, or the file in `data.path` if that is not the catalogue itself."""
    entries = params.read_yaml(catalogue)
    entry = entries.get(data.name, {})
    if Path(data.path) != catalogue:
        path = Path(data.path)
        if path.suffix.lower() in (".yaml", ".yml"):
            return Source(path, (Record(copy, example) for example in examples(Phrases.of(path))))
    elif "phrasebook" in entry:
        path = catalogue.parent / entry["phrasebook"]
        return Source(path, (Record(copy, example) for example in starter.draw(path, data.graphs, data.seed)))
    elif "folder" in entry:
        path = _readable(entry, fetched(entry, catalogue, workspace))
    else:
        known = ", ".join(entries)
        raise Dlm4gError(f"no data set is called {data.name}; choose from {known}, or name a file in data.path")
    encoding = data.encoding or _encoding(entry.get("encoding", "utf-8"), path)
    rows = records(path, entry.get("release"), entry.get("exclude", ()), Options.of(data.columns, encoding))
    return Source(path, rows, data.skip_invalid or entry.get("skip_invalid", False), entry.get("mend", False))


def _encoding(stated: str, path: Path) -> str | None:
    """Return the encoding that the catalogue states, or None for UTF-8, which the readers take as it is.

    A corpus in Latin-1 may also have parts in UTF-8, as M3-20M does, and those would be garbled without an error.
    """
    if stated == "utf-8":
        return None
    try:
        for name in filter(Path.is_file, [path, *path.rglob("[!.]*")]):
            with name.open(encoding="utf-8") as file:
                while file.read(2**20):
                    pass
    except UnicodeDecodeError:
        return stated
    return None


def _readable(entry: dict[str, Any], folder: Path) -> Path:
    """Return a data set's folder or, if that holds one zip archive, the archive."""
    if not (found := contents(folder)):
        raise Dlm4gError(f"{folder} holds no data. {entry.get('manual', '')} Or name your copy in data.path.")
    archives = [path for path in found if path.suffix == ".zip"]
    return archives[0] if len(archives) == 1 else folder

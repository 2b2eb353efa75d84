"""A YAML catalogue names the data sets, and says how each is drawn or where it comes from."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note
from dlm4g.sources.corpora import starter
from dlm4g.sources.corpora.download import download
from dlm4g.sources.corpora.phrased import examples
from dlm4g.sources.phrases import Phrases
from dlm4g.sources.read import Options, Record, records


class Source(NamedTuple):
    """A source is a corpus's unparsed records, with the options for parsing them."""

    path: Path
    records: Iterator[Record]
    skip_invalid: bool = False
    mend: bool = False  # it has TekGen's flaws, in whatever format it comes


def source(data: params.Data, catalogue: Path) -> Source:
    """Open the data set that `data.name` names, or the file in `data.path` if that is not the catalogue itself."""
    entries = params.read_yaml(catalogue)
    entry = entries.get(data.name, {})
    if Path(data.path) != catalogue:
        path = Path(data.path)
        if path.suffix.lower() in (".yaml", ".yml"):
            return Source(path, (Record(copy, example) for example in examples(Phrases.of(path))))
    elif "otherwise" in entry and not any((catalogue.parent / entry["folder"]).glob("[!.]*")):
        note(f"{entry['folder']} holds no data, so the corpus is {entry['otherwise']} instead. {entry['manual']}")
        return source(data.model_copy(update={"name": entry["otherwise"]}), catalogue)
    elif "phrasebook" in entry:
        path = catalogue.parent / entry["phrasebook"]
        return Source(path, (Record(copy, example) for example in starter.draw(path, data.graphs, data.seed)))
    elif "folder" in entry:
        path = _fetched(entry, catalogue.parent / entry["folder"])
    else:
        raise Dlm4gError(f"data.name is {data.name}; choose from {', '.join(entries)}, or name a file in data.path")
    rows = records(path, entry.get("release"), entry.get("exclude", ()), Options.of(data.columns, data.encoding))
    return Source(path, rows, data.skip_invalid or entry.get("skip_invalid", False), entry.get("mend", False))


def _fetched(entry: dict[str, Any], folder: Path) -> Path:
    """Download a data set's missing files, and return its folder or, if that holds one zip archive, the archive."""
    for name, file in entry.get("files", {}).items():
        download(file["url"], folder / name, file.get("sha256"))
    if not (found := list(folder.glob("[!.]*"))):
        raise Dlm4gError(f"{folder} holds no data. {entry.get('manual', '')} Or name your copy in data.path.")
    archives = [path for path in found if path.suffix == ".zip"]
    return archives[0] if len(archives) == 1 else folder

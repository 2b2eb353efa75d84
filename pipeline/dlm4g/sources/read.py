"""Examples from a file, a folder or a zip archive."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, NamedTuple, cast

from dlm4g.console import note
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.sources import jsonl, webnlg
from dlm4g.sources.splits import SPLIT_NAMES, Known, named_split
from dlm4g.text.values import readings

# For each ending, how a file is cut into rows, and how a row becomes an example.
READERS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".tsv"), (jsonl.lines, jsonl.example)),  # TekGen's .tsv holds JSON lines
    ".json": (jsonl.items, jsonl.example),
    ".xml": (webnlg.entries, webnlg.example),
}
RELEASE = re.compile(r"webnlg_challenge_2017|release_v[\d.]+\w*")
# A WebNLG test folder holds the whole test set, and copies of it or of parts of it.
TEST_COPIES = {
    "testdata_with_lex.xml": ("testdata_no_lex.xml", "testdata_unseen_with_lex.xml"),
    "rdf-to-text-generation-test-data-with-refs-en.xml": (
        "rdf-to-text-generation-test-data-without-refs-en.xml",
        "semantic-parsing-test-data-with-refs-en.xml",
    ),
}


class Record(NamedTuple):
    """A row that has been found but not yet parsed, which any process can do."""

    parse: Callable[[Any], Example]
    raw: Any
    place: str = ""
    number: int = 0  # its id, unless it has one
    prefix: str = ""
    split: str = ""

    def example(self) -> Example:
        found = self.parse(self.raw)
        graph = replace(found.graph, id=self.prefix + (found.graph.id or str(self.number)))
        return replace(found, graph=graph, split=found.split or self.split)


def read(path: Path, release: str | None = None, split: str | None = None) -> list[Example]:
    """Every graph under `path`, in order. `release` chooses among WebNLG releases; `split` keeps one split."""
    examples = []
    for record in records(path, release):
        try:
            examples.append(record.example())
        except Dlm4gError as error:
            raise Dlm4gError(f"{record.place}: {error}") from None
    if split is not None:
        if training := [example for example in examples if example.split == "train"]:
            known = Known({e.category for e in training}, {r for e in training for r in e.graph.relations})
            examples = [replace(e, seen=known.covers(e.category, e.graph)) for e in examples]
        examples = [example for example in examples if example.split == SPLIT_NAMES.get(split.lower())]
    if not examples:
        raise Dlm4gError(f"{path}: no graph found" + (f" in a split named {split}" if split else ""))
    warn_of_dates(path, unclear_dates(examples))
    return examples


def unclear_dates(examples: Iterable[Example]) -> list[str]:
    return [f"graph {e.graph.id}: {label}" for e in examples for label in e.graph.entities if len(readings(label)) > 1]


def warn_of_dates(path: Path, unclear: Sequence[str]) -> None:
    if unclear:
        advice = f"it stays as typed ({len(unclear)} such dates in all); write YYYY-MM-DD to have it read as a date"
        note(f"warning: {path}, {unclear[0]} may have the day or the month first, so {advice}")


def records(path: Path, release: str | None = None, exclude: Sequence[str] = ()) -> Iterator[Record]:
    """The rows under `path`, as they are read. `exclude` holds patterns of files to leave out."""
    if not path.exists():
        raise Dlm4gError(f"{path}: no such file or folder")
    try:
        if path.is_dir():
            names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
            yield from _members(path, _chosen(path, names, release, exclude), lambda name: (path / name).open("rb"))
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from _members(path, _chosen(path, archive.namelist(), release, exclude), archive.open)
        elif _ending(path) in READERS:
            yield from _rows(path.open("rb"), path)
        else:
            raise Dlm4gError(f"{path}: unknown format; expected .jsonl, .json, WebNLG .xml, or a folder or zip of them")
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise Dlm4gError(f"{path}: damaged archive ({error})") from None


def _ending(path: PurePath) -> str:
    return PurePath(path.name.lower().removesuffix(".gz")).suffix


def _rows(file: IO[bytes], path: Path, prefix: str = "", split: str = "") -> Iterator[Record]:
    cut, parse = READERS[_ending(path)]
    with file:
        plain = cast(IO[bytes], gzip.open(file)) if path.suffix.lower() == ".gz" else file  # noqa: SIM115
        for number, (place, raw) in enumerate(cut(plain, str(path)), 1):
            yield Record(parse, raw, f"{path}, {place}", number, prefix, split)


def _members(root: Path, files: list[PurePosixPath], opened: Callable[[str], IO[bytes]]) -> Iterator[Record]:
    for file in files:
        # WebNLG's ids start again in every file.
        prefix = f"{'/'.join(file.with_suffix('').parts[-2:])}/" if _ending(file) == ".xml" else ""
        yield from _rows(opened(str(file)), root / file, prefix, named_split(file))


def _chosen(root: Path, names: list[str], release: str | None, exclude: Sequence[str]) -> list[PurePosixPath]:
    wanted = [n for n in sorted(names) if not n.endswith("/") and not any(fnmatch(n, other) for other in exclude)]
    files = [f for f in map(PurePosixPath, wanted) if not any(part.startswith((".", "__MACOSX")) for part in f.parts)]
    files = _one_release(root, files, release)
    copies = {file.with_name(copy) for file in files for copy in TEST_COPIES.get(file.name, ())}
    if others := [file for file in files if _ending(file) not in READERS]:
        note(f"{root}: passed over {len(others)} files that are neither JSON nor XML, such as {others[0]}")
    return [file for file in files if _ending(file) in READERS and file not in copies]


def _one_release(root: Path, files: list[PurePosixPath], release: str | None) -> list[PurePosixPath]:
    """Releases overlap, and a later one's training set holds an earlier one's test graphs, so they never mix.

    Some hold their data again as JSON, or in Russian.
    """
    releases = sorted({part for file in files for part in file.parts[:-1] if RELEASE.fullmatch(part)})
    if release in releases:
        return [file for file in files if release in file.parts and not {"ru", "json"}.intersection(file.parts)]
    if len(releases) > 1 or (releases and release):
        raise Dlm4gError(
            f"{root} holds the WebNLG releases {', '.join(releases)}; choose one of them with data.name or --release"
        )
    return files

"""Examples are read from a file, a folder, a zip archive or standard input."""

import gzip
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple, cast

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.labels.values import readings
from dlm4g.runtime.console import note
from dlm4g.sources.formats import READERS, ending, reader
from dlm4g.sources.splits import SPLIT_NAMES, Known, named_split

STANDARD_INPUT = Path("-")
NOT_DATA = re.compile(r"readme|licen[cs]e|~\$", re.IGNORECASE)  # Excel locks a workbook with a ~$ file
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
    """A record is a graph that has been found in a file but not yet parsed, so any process can parse it."""

    parse: Callable[[Any], Example]
    raw: Any
    place: str = ""
    number: int = 0  # its id, unless it has one
    prefix: str = ""
    split: str = ""

    def example(self) -> Example:
        """Parse the record. Where it has no id or split, its position and its file supply them."""
        found = self.parse(self.raw)
        graph = replace(found.graph, id=self.prefix + (found.graph.id or str(self.number)))
        return replace(found, graph=graph, split=found.split or self.split)


def read(path: Path, release: str | None = None, split: str | None = None, skip_invalid: bool = False) -> list[Example]:
    """Return every example under `path`, in order. `release` chooses a WebNLG release; `split` keeps one split."""
    known = Known(set(), set())
    examples = list(stream(path, release, split, skip_invalid, known))
    if split is None or not known.relations:
        return examples
    return [replace(e, seen=known.covers(e.category, e.graph)) for e in examples]


def stream(
    path: Path, release: str | None, split: str | None, skip_invalid: bool, known: Known | None = None
) -> Iterator[Example]:
    """Yield the examples that `read` returns, one at a time.

    The categories and relations of the training examples are added to `known`.
    """
    kept, skipped, unclear = 0, 0, []
    for record in records(path, release):
        try:
            example = record.example()
        except Dlm4gError as error:
            if not skip_invalid:
                raise Dlm4gError(f"{record.place}: {error}") from None
            note(f"warning: skipped {record.place}: {error}")
            skipped += 1
            continue
        if known and example.split == "train":
            known.categories.add(example.category)
            known.relations.update(example.graph.relations)
        if split is None or example.split == SPLIT_NAMES.get(split.lower()):
            kept += 1
            unclear += unclear_dates([example])
            yield example
    if not kept:
        raise Dlm4gError(f"{_named(path)}: no graph found" + (f" in a split named {split}" if split else ""))
    if skipped:
        note(f"warning: skipped {skipped} bad rows, and read {kept} graphs")
    warn_of_dates(_named(path), unclear)


def _named(path: Path) -> Path:
    return Path("standard input") if path == STANDARD_INPUT else path


def unclear_dates(examples: Iterable[Example]) -> list[str]:
    """List the labels, such as 03/04/2020, that are a date both with the day first and with the month first."""
    return [f"graph {e.graph.id}: {label}" for e in examples for label in e.graph.entities if len(readings(label)) > 1]


def warn_of_dates(path: Path, unclear: Sequence[str]) -> None:
    if unclear:
        advice = f"it stays as typed ({len(unclear)} such dates in all); write YYYY-MM-DD to have it read as a date"
        note(f"warning: {path}, {unclear[0]} may have the day or the month first, so {advice}")


def records(path: Path, release: str | None = None, exclude: Sequence[str] = ()) -> Iterator[Record]:
    """Yield the unparsed graphs under `path`. `exclude` holds patterns of files to leave out."""
    if path != STANDARD_INPUT and not path.exists():
        raise Dlm4gError(f"{path}: no such file or folder")
    try:
        if path == STANDARD_INPUT or path.is_fifo():
            with TemporaryFile() as copy:  # a reader must be able to go back
                copyfileobj(sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb"), copy)
                copy.seek(0)
                yield from _rows(copy, _named(path))
        elif path.is_dir():
            names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
            yield from _members(path, _chosen(path, names, release, exclude), lambda name: (path / name).open("rb"))
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from _members(path, _chosen(path, archive.namelist(), release, exclude), archive.open)
        elif ending(path) in (*READERS, ""):
            yield from _rows(path.open("rb"), path)
        else:
            raise Dlm4gError(f"{path}: unknown format; expected {', '.join(READERS)}, or a folder or zip of them")
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise Dlm4gError(f"{path}: damaged archive ({error})") from None


def _rows(file: IO[bytes], path: Path, prefix: str = "", split: str = "") -> Iterator[Record]:
    with file:
        plain = cast(IO[bytes], gzip.open(file)) if path.suffix.lower() == ".gz" else file  # noqa: SIM115
        cut, parse = reader(path, plain)
        for number, (place, raw) in enumerate(cut(plain, str(path)), 1):
            yield Record(parse, raw, f"{path}, {place}", number, prefix, split)


def _members(root: Path, files: list[PurePosixPath], opened: Callable[[str], IO[bytes]]) -> Iterator[Record]:
    for file in files:
        # WebNLG's ids start again in every file.
        prefix = f"{'/'.join(file.with_suffix('').parts[-2:])}/" if ending(file) == ".xml" else ""
        yield from _rows(opened(str(file)), root / file, prefix, named_split(file))


def _chosen(root: Path, names: list[str], release: str | None, exclude: Sequence[str]) -> list[PurePosixPath]:
    wanted = [n for n in sorted(names) if not n.endswith("/") and not any(fnmatch(n, other) for other in exclude)]
    files = [f for f in map(PurePosixPath, wanted) if not any(part.startswith((".", "__MACOSX")) for part in f.parts)]
    files = _one_release(root, files, release)
    copies = {file.with_name(copy) for file in files for copy in TEST_COPIES.get(file.name, ())}
    others = {file for file in files if ending(file) not in READERS or NOT_DATA.match(file.name)}
    if others:
        note(f"{root}: passed over {len(others)} files that hold no graphs, by their names, such as {min(others)}")
    return [file for file in files if file not in others and file not in copies]


def _one_release(root: Path, files: list[PurePosixPath], release: str | None) -> list[PurePosixPath]:
    """Keep the files of one WebNLG release, without the copies that it may hold as JSON or in Russian.

    Releases must never mix: a later one's training set holds an earlier one's test graphs.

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

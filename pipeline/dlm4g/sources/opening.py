"""A file, a folder, a zip archive or standard input is opened, and cut into unparsed graphs."""

import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.runtime.console import note
from dlm4g.sources import packed, partitions, text
from dlm4g.sources.choice import NO_CHOICE, Choice, Columns
from dlm4g.sources.formats import DELIMITED, GML, PARQUET, READERS, Reader, ending, reader
from dlm4g.sources.members import chosen_files
from dlm4g.sources.networks import exports, neo4j
from dlm4g.sources.splits import named_split
from dlm4g.sources.tables import delimited
from dlm4g.sources.tables.table import TableRow

STANDARD_INPUT = Path("-")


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


class Options(NamedTuple):
    """These are the user's `--columns` and `--encoding`."""

    choice: Choice = NO_CHOICE
    encoding: str | None = None

    @classmethod
    def of(cls, columns: Columns | Choice = None, encoding: str | None = None) -> "Options":
        """Check both options."""
        if encoding:
            text.check_encoding(encoding)
        return cls(Choice.of(columns), encoding)


DEFAULTS = Options()


def named(path: Path) -> Path:
    return Path("standard input") if path == STANDARD_INPUT else path


def records(
    path: Path, release: str | None = None, exclude: Sequence[str] = (), options: Options = DEFAULTS
) -> Iterator[Record]:
    """Yield the unparsed graphs under `path`. `exclude` holds patterns of files to leave out."""
    if path != STANDARD_INPUT and not path.exists():
        raise Dlm4gError(f"{path}: no such file or folder")
    try:
        if path == STANDARD_INPUT or path.is_fifo():
            with TemporaryFile() as copy:  # a reader must be able to go back
                copyfileobj(sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb"), copy)
                copy.seek(0)
                yield from _rows(copy, named(path), options)
        elif path.is_dir():
            names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
            files = chosen_files(path, names, release, exclude)
            yield from _members(path, files, lambda name: (path / name).open("rb"), options)
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                files = chosen_files(path, archive.namelist(), release, exclude)
                yield from _members(path, files, partial(packed.member, archive), options)
        elif ending(path) in (*READERS, GML, ""):
            yield from _rows(path.open("rb"), path, options)
        else:
            raise Dlm4gError(f"{path}: unknown format; expected {', '.join(READERS)}, or a folder or zip of them")
    except packed.DAMAGE as error:
        raise Dlm4gError(f"{path}: damaged archive ({error})") from None
    except RecursionError:
        raise Dlm4gError(f"{path}: its values are nested too deeply") from None


@contextmanager
def _content(file: IO[bytes], path: Path, options: Options) -> Iterator[IO[bytes]]:
    """Yield a file unpacked and, if it is text, in UTF-8. An error in decoding it gets the advice that mends it."""
    try:
        with file, text.as_utf8(packed.unpacked(file, path), path, options.encoding) as content:
            yield content
    except Dlm4gError as error:
        if isinstance(error.__context__, UnicodeDecodeError) and not options.encoding:
            raise Dlm4gError(f"{error}, or {text.ADVICE}") from None
        raise


def _rows(file: IO[bytes], path: Path, options: Options, prefix: str = "", split: str = "") -> Iterator[Record]:
    with _content(file, path, options) as content:
        yield from _records(reader(path, content), content, path, options, prefix, split)


def _records(
    chosen: Reader, content: IO[bytes], path: Path, options: Options, prefix: str = "", split: str = ""
) -> Iterator[Record]:
    cut, parse, has_columns = chosen
    if options.choice.given and not has_columns:
        note(f"warning: {path} is not a table, so --columns does not apply to it")
    found = cut(content, str(path), options.choice) if has_columns else cut(content, str(path))
    for number, (place, raw) in enumerate(found, 1):
        yield Record(parse, raw, f"{path}, {place}", number, prefix, split)


def _members(
    root: Path, files: list[PurePosixPath], opened: Callable[[str], IO[bytes]], options: Options
) -> Iterator[Record]:
    """Read each file by itself, but for the tables of one property graph and the parts of one Parquet table."""

    def first_rows(name: str) -> list[TableRow]:
        with _content(opened(name), root / name, options) as content:
            is_table = reader(root / name, content) is DELIMITED
            return delimited.first_rows(content, str(root / name)) if is_table else []

    def rows(name: str) -> Iterator[TableRow]:
        with _content(opened(name), root / name, options) as content:
            yield from (TableRow(f"{name}, {at}", cells) for at, cells in delimited.table(content, str(root / name)))

    tables = [str(file) for file in files if READERS[ending(file)] is DELIMITED]
    tops = {name: first_rows(name) for name in tables} if tables[1:] else {}
    headers = neo4j.header_files({name: [row.cells for row in top] for name, top in tops.items()}, str(root))
    above = {name: tops[headers[name]][-1:] if name in headers else [] for name in tops if name not in headers.values()}
    network = exports.nodes_and_edges({name: header or tops[name] for name, header in above.items()})
    network = network or dict.fromkeys(sorted(headers), exports.NODES)
    if network:
        whole = ((kind, chain(above[name], rows(name))) for name, kind in network.items())
        found = exports.of_tables(whole, str(root), options.choice)
        yield from (Record(DELIMITED.parse, raw, f"{root}, {place}", n) for n, (place, raw) in enumerate(found, 1))
    done = {*network, *headers.values()}
    for folder, parts in partitions.tables(files).items():
        done.update(map(str, parts))
        with TemporaryFile() as joined:
            partitions.join(parts, opened, joined, str(root))
            yield from _records(PARQUET, joined, root / folder, options, split=named_split(folder))
    for file in files:
        if str(file) not in done:
            # WebNLG's ids start again in every file.
            prefix = f"{'/'.join(file.with_suffix('').parts[-2:])}/" if ending(file) == ".xml" else ""
            yield from _rows(opened(str(file)), root / file, options, prefix, named_split(file))

"""Examples from a file, a folder or a zip archive."""

import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from dlm4g.console import note
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.sources import jsonl, webnlg
from dlm4g.sources.splits import SPLIT_NAMES, mark_seen
from dlm4g.text.values import readings

READERS = {".jsonl": jsonl.read, ".ndjson": jsonl.read, ".xml": webnlg.read}
RELEASE = re.compile(r"webnlg_challenge_2017|release_v[\d.]+\w*")
# The 2017 test folder holds the whole test set and two copies of parts of it.
WHOLE_TEST, TEST_COPIES = "testdata_with_lex.xml", ("testdata_no_lex.xml", "testdata_unseen_with_lex.xml")


def read(path: Path, release: str | None = None, split: str | None = None) -> list[Example]:
    """Every graph under `path`, in order. `release` chooses among WebNLG releases; `split` keeps one split."""
    if not path.exists():
        raise Dlm4gError(f"{path}: no such file or folder")
    if path.is_dir():
        names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
        examples = list(_members(path, names, lambda name: (path / name).read_bytes(), release))
    elif path.suffix.lower() == ".zip":
        try:
            with zipfile.ZipFile(path) as archive:
                examples = list(_members(path, archive.namelist(), archive.read, release))
        except zipfile.BadZipFile as error:
            raise Dlm4gError(f"{path}: damaged zip archive ({error})") from None
    elif path.suffix.lower() in READERS:
        examples = list(_numbered(READERS[path.suffix.lower()](path.read_bytes(), str(path)), ""))
    else:
        raise Dlm4gError(f"{path}: unknown format; expected .jsonl, WebNLG .xml, or a folder or .zip of them")
    if split is not None:
        if any(example.split == "train" for example in examples):
            examples = mark_seen(examples)
        examples = [example for example in examples if example.split == SPLIT_NAMES.get(split.lower())]
    if not examples:
        raise Dlm4gError(f"{path}: no graph found" + (f" in a split named {split}" if split else ""))
    if unclear := [(e.graph.id, label) for e in examples for label in e.graph.entities if len(readings(label)) > 1]:
        advice = f"it stays as typed ({len(unclear)} such dates in all); write YYYY-MM-DD to have it read as a date"
        note(
            f"warning: {path}, graph {unclear[0][0]}: {unclear[0][1]} may have the day or the month first, so {advice}"
        )
    return examples


def _numbered(examples: Iterator[Example], prefix: str) -> Iterator[Example]:
    for number, example in enumerate(examples, 1):
        yield replace(example, graph=replace(example.graph, id=prefix + (example.graph.id or str(number))))


def _members(root: Path, names: list[str], load: Callable[[str], bytes], release: str | None) -> Iterator[Example]:
    files = [PurePosixPath(name) for name in sorted(names) if not name.endswith("/")]
    files = [file for file in files if not any(part.startswith((".", "__MACOSX")) for part in file.parts)]
    files = _one_release(root, files, release)
    copies = {file.with_name(copy) for file in files if file.name == WHOLE_TEST for copy in TEST_COPIES}
    if others := [file for file in files if file.suffix.lower() not in READERS]:
        note(f"{root}: passed over {len(others)} files that are neither JSONL nor XML, such as {others[0]}")
    for file in files:
        if file.suffix.lower() in READERS and file not in copies:
            parts = [part.lower() for part in (*file.parts[:-1], file.stem)]
            split = next((SPLIT_NAMES[part] for part in reversed(parts) if part in SPLIT_NAMES), "")
            # WebNLG's ids start again in every file.
            prefix = f"{'/'.join(file.with_suffix('').parts[-2:])}/" if file.suffix.lower() == ".xml" else ""
            for example in _numbered(READERS[file.suffix.lower()](load(str(file)), str(root / file)), prefix):
                yield replace(example, split=example.split or split)


def _one_release(root: Path, files: list[PurePosixPath], release: str | None) -> list[PurePosixPath]:
    """Releases overlap, and a later one's training set holds an earlier one's test graphs, so they never mix."""
    releases = sorted({part for file in files for part in file.parts[:-1] if RELEASE.fullmatch(part)})
    if release in releases:
        return [file for file in files if release in file.parts and "ru" not in file.parts]
    if len(releases) > 1 or (releases and release):
        raise Dlm4gError(
            f"{root} holds the WebNLG releases {', '.join(releases)}; choose one of them with data.name or --release"
        )
    return files

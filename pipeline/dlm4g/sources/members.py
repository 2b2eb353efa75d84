"""Of the files in a folder or a zip archive, those that hold graphs are chosen by their names."""

import re
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note
from dlm4g.sources.formats import READERS, ending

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


def chosen_files(root: Path, names: list[str], release: str | None, exclude: Sequence[str]) -> list[PurePosixPath]:
    """Return the files to read, in order. `exclude` holds patterns of files to leave out."""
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
    """
    releases = sorted({part for file in files for part in file.parts[:-1] if RELEASE.fullmatch(part)})
    if release in releases:
        return [file for file in files if release in file.parts and not {"ru", "json"}.intersection(file.parts)]
    if len(releases) > 1 or (releases and release):
        raise Dlm4gError(
            f"{root} holds the WebNLG releases {', '.join(releases)}; choose one of them with data.name or --release"
        )
    return files

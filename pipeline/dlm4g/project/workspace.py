"""This module makes a DVC workspace and finds its outputs. Nothing else in the library knows a workspace path."""

import shutil
import subprocess
from pathlib import Path

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder
from dlm4g.runtime.optional import COMPLETE

BUNDLE = Path("out/bundle")
DETECTOR = Path("out/detector")
PACKAGE = Path(__file__).parents[1]
TEMPLATE = (
    "dvc.yaml",
    "params.yaml",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
    "stages",
    "data",
    "phrasebook",
)
IDENTITY = {"user.name": "dlm4g", "user.email": "dlm4g@localhost"}


def find(output: Path) -> Path | None:
    """Return an output of the workspace that holds the current folder, if it has been built."""
    for folder in (Path(), *Path.cwd().parents):
        if (folder / "dvc.yaml").is_file():
            return folder / output if (folder / output).exists() else None
    return None


def model() -> Path | None:
    """Return the workspace's bundle, unless it is a mere demonstration, which writes far worse than the shipped one."""
    if (found := find(BUNDLE)) is None:
        return None
    from dlm4g.bundle import is_demonstration

    return None if is_demonstration(found) else found


def create(folder: Path) -> None:
    """Copy the pipeline into a folder and commit it there, since `dvc exp run` needs a commit to start from.

    The workspace gets a copy of the library, on which its stages depend, so an upgrade never changes its results.
    """
    source = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parents[1]  # a wheel, or a checkout
    if not (source / "stages").is_dir():
        raise Dlm4gError(f"dlm4g-slim holds no pipeline. Install {COMPLETE}")
    if taken := [name for name in (*TEMPLATE, "pipeline") if name != "data" and (folder / name).exists()]:
        raise Dlm4gError(f"{folder} already holds {taken[0]}; name a folder that is no workspace yet")
    if not shutil.which("git"):
        raise Dlm4gError("a workspace needs git, for DVC; install it first")
    added = ["pipeline"]

    def add(original: str | Path, copy: str | Path) -> None:
        if not Path(copy).exists():  # a user's file in `data` is neither replaced nor committed
            shutil.copyfile(original, copy)
            added.append(str(Path(copy).relative_to(folder)))

    ignored = shutil.ignore_patterns("__pycache__", "downloads", "template")
    with atomic_folder(folder / "pipeline") as pipeline:
        shutil.copytree(PACKAGE, pipeline / "dlm4g", ignore=ignored)
    for name in reversed(TEMPLATE):  # dvc.yaml comes last: it marks a workspace
        (folder / name).parent.mkdir(exist_ok=True)
        if (source / name).is_dir():
            shutil.copytree(source / name, folder / name, ignore=ignored, copy_function=add, dirs_exist_ok=True)
        else:
            add(source / name, folder / name)
    _commit(folder, added)


def _commit(folder: Path, paths: list[str]) -> None:
    """Commit these paths alone, making the repository if there is none. Whatever else is staged stays staged."""
    _git(folder, "init", "--quiet")
    for key, placeholder in IDENTITY.items():  # DVC commits each experiment, so the identity has to be stored
        if not _git(folder, "config", "--default=", "--get", key):
            _git(folder, "config", "--local", key, placeholder)
            note(f"git has no {key}, which DVC needs, so it is {placeholder} in this repository.")
    _git(folder, "add", "--force", "--", *paths)  # an experiment would not see a file that the user's rules ignore
    _git(folder, "commit", "--quiet", "--message=Make a dlm4g workspace", "--only", "--", *paths)


def _git(folder: Path, *arguments: str) -> str:
    """Run git in a new workspace and return what it prints."""
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = " ".join(done.stderr.split()) or f"status {done.returncode}"
        raise Dlm4gError(f"the files are in {folder}, but `git {arguments[0]}` failed ({cause}); commit them yourself")
    return done.stdout.strip()

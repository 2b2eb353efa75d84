"""A DVC workspace: making one, and finding its outputs. Nothing else in the library knows a workspace path."""

import shutil
import subprocess
from pathlib import Path

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import atomic_folder

BUNDLE = Path("out/bundle")
DETECTOR = Path("out/detector")
PACKAGE = Path(__file__).parents[1]
TEMPLATE = ("dvc.yaml", "params.yaml", ".gitignore", ".dvcignore", ".dvc/config", ".dvc/.gitignore", "stages", "data")


def find(output: Path) -> Path | None:
    """An output of the workspace that holds the current folder, if it has been built."""
    for folder in (Path(), *Path.cwd().parents):
        if (folder / "dvc.yaml").is_file():
            return folder / output if (folder / output).exists() else None
    return None


def create(folder: Path) -> None:
    """It gets its own copy of the library, on which its stages depend, so an upgrade never changes its results."""
    source = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parents[1]  # a wheel, or a checkout
    if taken := [name for name in (*TEMPLATE, "pipeline") if name != "data" and (folder / name).exists()]:
        raise Dlm4gError(f"{folder} already holds {taken[0]}; name a folder that is no workspace yet")
    if not shutil.which("git"):
        raise Dlm4gError("a workspace needs git, for DVC; install it first")
    ignored = shutil.ignore_patterns("__pycache__", "downloads", "template")
    with atomic_folder(folder / "pipeline") as pipeline:
        shutil.copytree(PACKAGE, pipeline / "dlm4g", ignore=ignored)
    for name in reversed(TEMPLATE):  # dvc.yaml comes last: it marks a workspace
        (folder / name).parent.mkdir(exist_ok=True)
        if (source / name).is_dir():
            shutil.copytree(source / name, folder / name, ignore=ignored, copy_function=_add, dirs_exist_ok=True)
        else:
            _add(source / name, folder / name)
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)


def _add(source: str | Path, target: str | Path) -> None:
    """A user's own file in `data` is never replaced."""
    if not Path(target).exists():
        shutil.copyfile(source, target)

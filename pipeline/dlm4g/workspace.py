"""Where commands look for a model when none is named. Nothing else in the library knows a workspace path."""

from pathlib import Path

from dlm4g.errors import Dlm4gError

BUNDLE = Path("out/bundle")
DETECTOR = Path("out/detector")


def find(output: Path) -> Path | None:
    """An output of the workspace that holds the current folder, if it has been built."""
    for folder in (Path(), *Path.cwd().parents):
        if (folder / "dvc.yaml").is_file():
            return folder / output if (folder / output).exists() else None
    return None


def default_bundle() -> Path:
    found = find(BUNDLE)
    if found is None:
        raise Dlm4gError(f"no model: {BUNDLE} has not been built; run `make run`, or name a bundle with --model")
    return found

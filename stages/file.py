from pathlib import Path

from dlm4g.evaluation.systems import System
from dlm4g.runtime import tables
from dlm4g.sources.outputs import read_texts
from stages.common import read_params, run


def file(name: str, cases: Path, out: Path) -> None:
    """Take anyone's outputs as the baseline NAME."""
    path = Path(read_params().baselines.files[name])
    System(read_texts(path, tables.size(cases / "graphs", "corpus")), facts={"kind": "file", "file": path.name}).save(
        out
    )


if __name__ == "__main__":
    run(file)

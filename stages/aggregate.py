from pathlib import Path

from dlm4g.files import read_json, write_json
from dlm4g.metrics.scores import Scores
from stages.common import read_params, run


def aggregate(training: Path, alignment: Path, scores: list[Path], out: Path, signatures: Path) -> None:
    """One flat file of numbers for `dvc exp show`, and beside it how each was measured or why it is absent."""
    read_params()
    merged = Scores()
    for path in scores:
        merged |= Scores(**read_json(path))
    links = {f"link_f1_{name}": part["f1"] for name, part in read_json(alignment).items() if "f1" in part}
    write_json(out, {name: round(value, 4) for name, value in (merged.values | links | read_json(training)).items()})
    write_json(signatures, {"signatures": merged.signatures, "absent": merged.absent})


if __name__ == "__main__":
    run(aggregate)

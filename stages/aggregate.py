from pathlib import Path

from dlm4g.files import read_json, write_json
from dlm4g.metrics.scores import Scores
from stages.common import read_params, run

F1_NAMES = {"without_detector": "link_f1_no_detector", "with_detector": "link_f1", "detector_alone": "detector_f1"}


def aggregate(training: Path, alignment: Path, scores: list[Path], out: Path, signatures: Path) -> None:
    """One flat file of numbers for `dvc exp show`, and beside it how each was measured or why it is absent."""
    read_params()
    merged = Scores()
    for path in scores:
        merged |= Scores(**read_json(path))
    links = {F1_NAMES[name]: part["f1"] for name, part in read_json(alignment).items() if name in F1_NAMES}
    write_json(out, {name: round(value, 4) for name, value in (merged.values | links | read_json(training)).items()})
    write_json(signatures, {"signatures": merged.signatures, "absent": merged.absent})


if __name__ == "__main__":
    run(aggregate)

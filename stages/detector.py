from pathlib import Path

from dlm4g.align import detect
from dlm4g.runtime import tables
from stages.common import read_params, run


def detector(pairs: Path, out: Path) -> None:
    """Fetch a GLiNER, or train a small one on the training texts' alias matches."""
    p = read_params()
    if p.detector.model == "bootstrap":
        from dlm4g.align.bootstrap import bootstrap

        training = ((tables.graph(row), row["text"]) for row in tables.sample(pairs, "pairs", "train"))
        detect.save(bootstrap(training, p.detector, p.device), out)
    else:
        detect.save(detect.load(p.detector.model, p.detector.labels), out)


if __name__ == "__main__":
    run(detector)

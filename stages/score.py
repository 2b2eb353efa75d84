from dataclasses import asdict
from pathlib import Path
from typing import Literal

from dlm4g import tables
from dlm4g.align import detect
from dlm4g.files import write_json
from dlm4g.metrics.grounding import Edit, grounding
from dlm4g.metrics.overlap import overlap
from stages.common import read_params, run


def score(
    family: Literal["overlap", "grounding"], cases: Path, sample: Path, out: Path, detector: str = "none"
) -> None:
    """One family of metrics."""
    device = read_params().device
    examples, texts = list(tables.read_examples(cases / "graphs")), tables.read_texts(sample / "outputs")
    if family == "overlap":
        scores = overlap(examples, texts)
    else:
        rows = zip(tables.read(cases / "edits", "edits"), tables.read_texts(sample / "edited"), strict=True)
        edits = [Edit(row["case"], tables.graph(row), text) for row, text in rows]
        scores = grounding(examples, texts, detect.load(detector, device=device), edits)
    write_json(out, asdict(scores))


if __name__ == "__main__":
    run(score)

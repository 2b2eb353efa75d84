from pathlib import Path

from dlm4g import tables
from dlm4g.files import read_json, write_lines
from dlm4g.report.summary import BY_CONSTRUCTION, samples, score_table
from stages.common import read_params, run


def report(cases: Path, sample: Path, metrics: Path, signatures: Path, out: Path) -> None:
    """A few graphs with their texts, and the scores."""
    p = read_params()
    examples = list(tables.read_examples(cases / "graphs"))
    lines = [
        *samples(examples, tables.read_texts(sample / "outputs")),
        f"Scores on {len(examples)} {p.cases.split} graphs",
    ]
    lines += [*score_table(read_json(metrics)), ""]
    lines += [f"{name} is absent: {reason}." for name, reason in read_json(signatures)["absent"].items()]
    if p.encode.target == "slots":
        lines.append(BY_CONSTRUCTION)
    if any(example.graph.id.startswith("synthetic-") for example in examples):
        lines.append("The starter corpus is synthetic: these scores show that the pipeline works, and no more.")
    write_lines(out, lines)


if __name__ == "__main__":
    run(report)

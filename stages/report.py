from pathlib import Path

from dlm4g import params
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import results, scores
from dlm4g.evaluation.report import html, summary
from dlm4g.evaluation.systems import System
from dlm4g.runtime.files import read_json, write_lines
from stages.common import read_params, run


def report(
    cases: Path, sample: Path, baselines: Path, measured: Path, figures: Path, alignment: Path, curves: Path, out: Path
) -> None:
    """OUT.html shows the whole run. OUT.txt has a few graphs with their texts, and the scores."""
    p, given, found = read_params(), Cases.load(cases), results.load(figures)
    systems = {name: System.load(sample if name == params.OURS else baselines / name) for name in found}
    title = f"{len(given.examples)} {p.cases.split} graphs"
    caveats = [summary.BY_CONSTRUCTION] if p.encode.target == "slots" else []
    if p.encode.domain == "molecule":
        caveats.append("Only the groups in a caption are checked. Its roles, origins and names are unverified.")
    if any(graph.id.startswith("synthetic-") for graph in given.graphs):
        caveats.append("The starter corpus is synthetic: these scores show that the pipeline works, and no more.")
    page = html.Run(
        title,
        caveats,
        given,
        systems,
        scores.load(sorted(measured.glob("*.json"))),
        found,
        read_json(alignment),
        {path.stem: read_json(path) for path in curves.glob("*.json")},
        read_json(sample / "steps.json"),
    )
    write_lines(out.with_suffix(".html"), [html.render(page)])
    lines = [*summary.samples(given.examples, systems[params.OURS].texts), f"Scores on {title}"]
    lines += [*summary.score_table(found[params.OURS].values), "", *summary.system_table(found), ""]
    lines += [f"{name} is absent: {reason}." for name, reason in found[params.OURS].absent.items()]
    write_lines(out.with_suffix(".txt"), [*lines, *caveats, f"The whole report is {out.with_suffix('.html')}."])


if __name__ == "__main__":
    run(report)

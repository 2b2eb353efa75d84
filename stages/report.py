from pathlib import Path

from dlm4g import methods, params
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import pieces, results, scores
from dlm4g.evaluation.report import html, origin, summary
from dlm4g.evaluation.report.figures import trivial
from dlm4g.evaluation.systems import System
from dlm4g.runtime.files import read_json, write_lines
from stages.common import read_params, run

CODE = ("dvc.yaml", "phrasebook", "pipeline", "stages")  # changes to params.yaml are told against the preset


def report(
    cases: Path, sample: Path, baselines: Path, measured: Path, figures: Path, alignment: Path, curves: Path, out: Path
) -> None:
    """OUT.html shows the whole run. OUT.txt has a few graphs with their texts, and the scores."""
    p, given, found = read_params(), Cases.load(cases), results.load(figures)
    systems = {name: System.load(sample if name == params.OURS else baselines / name) for name in found}
    given, systems = pieces.alike(given, systems)
    ours, title = found[params.OURS], f"{len(given.examples):,} {p.cases.split} graphs of {origin.corpus(p)}"
    about = {
        "Data": origin.data(p, given),
        "Preset": origin.preset(p),
        "Seeds": origin.seeds(p),
        "Commit": origin.commit(Path(), CODE),
    }
    folded = trivial(p, ours.values)
    caveats = [summary.BY_CONSTRUCTION] if methods.of(p).copies_names else []
    if methods.of(p).reads_molecules:
        caveats.append("Only the groups in a caption are checked. Its roles, origins and names are unverified.")
        caveats.append("A molecule's entities are its groups. No caption names them all: compare with the references.")
    if given.in_pieces:
        caveats.append("The model writes bare word pieces, so every text is shown and scored without case and accents.")
    if origin.is_synthetic(given):
        caveats.append("The starter corpus is synthetic: these scores show that the pipeline works, and no more.")
    shown = list(zip(given.examples, systems[params.OURS].texts, strict=True))
    if origin.is_synthetic(given) and not methods.of(p).copies_names:
        caveats.append("A model this small cannot spell a relation that it never saw, so read the seen graphs first.")
        shown = [(example, text) for example, text in shown if example.seen] or shown
    page = html.Run(
        title,
        about,
        caveats,
        folded,
        given,
        systems,
        scores.load(sorted(measured.glob("*.json"))),
        found,
        read_json(alignment),
        {path.stem: read_json(path) for path in curves.glob("*.json")},
        read_json(sample / "steps.json"),
    )
    write_lines(out.with_suffix(".html"), [html.render(page)])
    lines = [*summary.headed(about), "", *summary.samples(*zip(*shown, strict=True))]
    lines += [f"Scores on {title}", *summary.score_table(ours.values, folded), ""]
    lines += [*summary.system_table(found, folded), "", *summary.explanations(ours, folded), ""]
    lines += [f"{name} is absent: {reason}." for name, reason in ours.absent.items()]
    write_lines(out.with_suffix(".txt"), [*lines, *caveats, f"The whole report is {out.with_suffix('.html')}."])


if __name__ == "__main__":
    run(report)

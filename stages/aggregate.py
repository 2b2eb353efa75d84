from pathlib import Path

from dlm4g import params
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import estimates, results, scores
from dlm4g.evaluation.systems import System
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.files import read_json, write_json
from stages.common import read_params, run

HEADLINE = {"bleu_lc": 1, "chrf_lc": 1, "fgt_05": 3, "esr": 3}  # with their decimals
F1_NAMES = {"without_detector": "link_f1_no_detector", "detector_alone": "detector_f1"}


def aggregate(
    cases: Path,
    sample: Path,
    baselines: Path,
    measured: Path,
    training: Path,
    alignment: Path,
    out: Path,
    every: Path,
    headline: Path,
) -> None:
    """OUT has our figures, flat, and HEADLINE a few for `dvc exp show`. EVERY has each system's, with intervals."""
    p, examples, trained = read_params(), Cases.load(cases).examples, read_json(training)
    systems = scores.load(sorted(measured.glob("*.json")))
    facts = {params.OURS: System.load(sample).facts | trained}
    facts |= {name: System.load(baselines / name).facts for name in (*p.baselines.names, params.REFERENCES)}
    ours = systems[params.OURS]
    found = {
        name: results.Result.of(systems[name], None if name == params.OURS else ours, examples, p.intervals, known)
        for name, known in progress(facts.items(), "intervals")
    }
    results.save(every, found)
    human = estimates.values(systems[params.REFERENCES], examples)
    flat = estimates.values(ours, examples) | results.of_references(human) | trained
    aligned = read_json(alignment)
    flat |= {F1_NAMES[name]: part["f1"] for name, part in aligned.items() if name in F1_NAMES}
    if links := aligned.get("with_detector", aligned.get("without_detector")):
        flat |= {f"link_{name}": links[name] for name in ("precision", "recall", "f1")}
    flat |= {name: aligned["coverage"][name] for name in ("links_per_pair", "tokens_aligned", "elements_aligned")}
    flat["graphs_per_second"] = facts[params.OURS]["graphs_per_second"]
    write_json(out, {name: round(value, 4) for name, value in flat.items()})
    write_json(headline, {name: round(flat[name], digits) for name, digits in HEADLINE.items() if name in flat})
    for name in p.baselines.finetuned:
        if facts[name]["train_seconds"] < trained["train_seconds"]:
            note(f"warning: {name} trained for less time than our model; raise finetune.seconds to be fair to it")


if __name__ == "__main__":
    run(aggregate)

"""The options and files of `dlm4g score` are turned into one result here."""

from collections.abc import Callable, Sequence, Set
from pathlib import Path

from dlm4g import params
from dlm4g.align.detect import Detector
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import estimates
from dlm4g.evaluation.metrics.evaluate import FAMILIES, METRICS, evaluate
from dlm4g.evaluation.metrics.results import Result, of_references
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example
from dlm4g.params import presets
from dlm4g.sources.outputs import read_texts
from dlm4g.sources.read import read

SECTIONS = ("semantic.", "entailment.", "intervals.")
TRIPLES = 1000
GRAPHS = 500


def chosen(metrics: str, settings: Sequence[str], device: str) -> tuple[set[str], params.Params]:
    """Parse `--metrics` and `--set` into the names of the wanted metrics and the parameters."""
    wanted = set(metrics.lower().replace(",", " ").split())
    wanted = set(METRICS) if wanted == {"all"} else wanted | {f"{name}_lc" for name in wanted & {"bleu", "chrf"}}
    if not wanted or not wanted.issubset(METRICS):
        raise Dlm4gError(f"--metrics is {metrics!r}; choose from {', '.join(METRICS)}, or all")
    if other := [s for s in settings if not s.startswith(SECTIONS) or s.startswith("semantic.metrics")]:
        raise Dlm4gError(f"--set {other[0]}: score takes the models and seeds under semantic, entailment and intervals")
    semantic = [name for name in FAMILIES["semantic"] if name in wanted]
    base = {"device": device, "semantic": {"metrics": semantic}, "entailment": {"triples": TRIPLES, "graphs": GRAPHS}}
    return wanted, presets.resolve(base, settings, "options")


def given(
    examples: list[Example], outputs: Path, against: Path | None, edited: Path | None, edited_outputs: Path | None
) -> tuple[Cases, dict[str, System]]:
    """Read the files into cases and systems, so that a wrong count is found before any model is loaded."""
    cases, systems = Cases(examples, []), {"outputs": System(read_texts(outputs, len(examples)))}
    if against:
        systems["against"] = System(read_texts(against, len(examples)))
    if edited and edited_outputs:
        cases.edits.extend(enumerate(example.graph for example in read(edited)))
        if len(cases.edits) != len(examples):
            raise Dlm4gError(f"{edited} has {len(cases.edits)} graphs, but the input has {len(examples)}")
        systems["outputs"].edited = read_texts(edited_outputs, len(examples))
    return cases, systems


def score(
    cases: Cases,
    systems: dict[str, System],
    wanted: Set[str],
    p: params.Params,
    detector: Callable[[], Detector | None],
) -> Result:
    """Score the system `outputs` by the wanted metrics, and compare it with `against` if that is given."""
    found: dict[str, Scores] = {}
    for family, metrics in FAMILIES.items():
        if family == "entailment" and all(example.texts for example in cases.examples):
            systems = systems | {params.REFERENCES: System([example.texts[0] for example in cases.examples])}
        if wanted & set(metrics):
            for name, scores in evaluate(family, cases, systems, p, detector, wanted).items():
                found[name] = found.get(name, Scores()) | scores
    result = Result.of(found["outputs"], None, cases.examples, p.intervals, {})
    result.values |= of_references(
        estimates.values(found.get(params.REFERENCES, Scores()), cases.examples, p.intervals)
    )
    if "against" in found:
        result.paired = estimates.compare(found["outputs"], found["against"], cases.examples, p.intervals)
    if unasked := [name for name in METRICS if name not in wanted]:
        result.absent[f"each of {', '.join(unasked)}" if unasked[1:] else unasked[0]] = "it is not in --metrics"
    return result

"""The options and files of `dlm4g score` are turned into one result here."""

from collections.abc import Callable, Sequence, Set
from pathlib import Path

from dlm4g import params
from dlm4g.align.detect import Detector
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import estimates, pieces
from dlm4g.evaluation.metrics.evaluate import FAMILIES, METRICS, evaluate
from dlm4g.evaluation.metrics.results import Result, of_references
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example, Graph, paired
from dlm4g.params import presets
from dlm4g.runtime.console import note
from dlm4g.sources.outputs import read_texts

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
    examples: list[Example], outputs: Path, against: Path | None, edits: list[Graph], edited_outputs: Path | None
) -> tuple[Cases, dict[str, System]]:
    """Read the files into cases and systems, so that a wrong count is found before any model is loaded."""
    graphs = [example.graph for example in examples]
    ids = [graph.id for graph in graphs]
    cases, systems = Cases(examples, []), {"outputs": System(read_texts(outputs, len(ids), ids))}
    if against:
        systems["against"] = System(read_texts(against, len(ids), ids))
    if edited_outputs:
        if len(edits) != len(examples):
            raise Dlm4gError(f"--edited has {len(edits)} graphs, but the input has {len(examples)}")
        texts = read_texts(edited_outputs, len(edits), [graph.id for graph in edits])
        text_of = dict(zip(map(id, edits), texts, strict=True))
        cases.edits.extend(enumerate(after for _, after in paired(graphs, edits)))
        systems["outputs"].edited = [text_of[id(after)] for _, after in cases.edits]
    return cases, systems


def with_references(cases: Cases, systems: dict[str, System], skip_invalid: bool) -> tuple[Cases, dict[str, System]]:
    """Where only some graphs have a reference, keep those if `skip_invalid`, and otherwise say that it would.

    A row with no fact has nothing to score.
    """
    cases, systems = _only([n for n, graph in enumerate(cases.graphs) if graph.triples], cases, systems)
    kept = [number for number, example in enumerate(cases.examples) if example.texts]
    if len(kept) in (0, len(cases.examples)):
        return cases, systems
    lacking = f"{len(cases.examples) - len(kept):,} of {len(cases.examples):,} graphs have no reference"
    if not skip_invalid:
        note(f"warning: {lacking}; with --skip-invalid the others are scored against theirs")
        return cases, systems
    note(f"warning: {lacking}, and are not scored")
    return _only(kept, cases, systems)


def _only(kept: list[int], cases: Cases, systems: dict[str, System]) -> tuple[Cases, dict[str, System]]:
    for system in systems.values():
        system.texts = [system.texts[number] for number in kept]
        system.edited = system.edited and [system.edited[number] for number in kept]
    edits = [cases.edits[number][1] for number in kept] if cases.edits else []
    return Cases([cases.examples[number] for number in kept], list(enumerate(edits))), systems


def score(
    cases: Cases,
    systems: dict[str, System],
    wanted: Set[str],
    p: params.Params,
    detector: Callable[[], Detector | None],
) -> Result:
    """Score the system `outputs` by the wanted metrics, and compare it with `against` if that is given."""
    if any(pieces.are_pieces(system.texts) for system in systems.values()):
        note("These outputs are bare word pieces, so every text is scored without its case, accents and spacing.")
        cases = cases._replace(in_pieces=True)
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

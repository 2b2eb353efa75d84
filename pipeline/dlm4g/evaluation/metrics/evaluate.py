"""Several systems are scored together by one family of metrics, for the stages and for `dlm4g score` alike."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal

from dlm4g import params
from dlm4g.align.detect import Detector
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import grounding, overlap, pieces, semantic
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example
from dlm4g.molecule import Molecule

Family = Literal["overlap", "semantic", "grounding", "entailment"]

FAMILIES: dict[Family, tuple[str, ...]] = {
    "overlap": overlap.METRICS,
    "semantic": semantic.METRICS,
    "grounding": grounding.METRICS,
    "entailment": ("entailment", "truth"),
}
METRICS = tuple(metric for family in FAMILIES.values() for metric in family)


def evaluate(
    family: Family,
    cases: Cases,
    systems: Mapping[str, System],
    p: params.Params,
    detector: Callable[[], Detector | None],
    wanted: Collection[str] = METRICS,
    kept: Path | None = None,
) -> dict[str, Scores]:
    """Return each system's scores for the `wanted` metrics of one family.

    `detector` is called only if it is needed. A killed run resumes from the work in `kept`.
    """
    cases, systems = pieces.alike(cases, systems)
    examples, found = cases.examples, {}
    if family in ("overlap", "semantic") and params.REFERENCES in systems:
        found[params.REFERENCES] = Scores(absent=dict.fromkeys(FAMILIES[family], "it would be compared with itself"))
    scored = {name: system for name, system in systems.items() if name not in found}
    texts = [system.texts for system in scored.values()]
    if not scored:
        results = []
    elif family == "overlap":
        results = [overlap.overlap(examples, written, wanted) for written in texts]
    elif family == "semantic":
        others = [name for name in FAMILIES[family] if name in wanted and name not in p.semantic.metrics]
        unchosen = Scores(absent=dict.fromkeys(others, "it is not in semantic.metrics"))
        results = [scores | unchosen for scores in semantic.semantic(examples, texts, p.semantic, p.device, kept)]
    elif family == "grounding":
        model = detector()
        results = [grounding.grounding(examples, s.texts, model, _edits(cases, s), wanted) for s in scored.values()]
    else:
        results = _inferred(examples, texts, p, wanted, kept)
    for scores in results if cases.in_pieces else ():
        scores.sign(pieces.SIGNATURE)
    return dict(zip(scored, results, strict=True)) | found


def _inferred(
    examples: Sequence[Example],
    texts: Sequence[Sequence[str]],
    p: params.Params,
    wanted: Collection[str],
    kept: Path | None,
) -> list[Scores]:
    """Score each system by the wanted metrics that ask an NLI model."""
    results = [Scores() for _ in texts]
    for name, size in (("entailment", "triples"), ("truth", "graphs")):
        if name not in wanted:
            continue
        if isinstance(examples[0].graph, Molecule):
            found = [Scores(absent={name: "a molecule's triples are no statements"}) for _ in texts]
        elif not getattr(p.entailment, size):
            found = [Scores(absent={name: f"entailment.{size} is 0"}) for _ in texts]
        elif name == "entailment":
            from dlm4g.evaluation.metrics.entailment import entailment

            found = entailment(examples, texts, p.entailment, p.device, kept)
        else:
            from dlm4g.evaluation.metrics.truth import truth

            found = truth(examples, texts, p.entailment, p.device, kept and kept / "truth")
        results = [so_far | scores for so_far, scores in zip(results, found, strict=True)]
    return results


def _edits(cases: Cases, system: System) -> list[grounding.Edit]:
    pairs = zip(cases.edits, system.edited, strict=True) if system.edited else ()
    return [grounding.Edit(case, graph, text) for (case, graph), text in pairs]

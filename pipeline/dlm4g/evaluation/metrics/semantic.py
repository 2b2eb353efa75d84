"""METEOR, BERTScore and MAUVE compare a text with its references by meaning."""

from collections.abc import Sequence
from pathlib import Path

from dlm4g import params
from dlm4g.evaluation.metrics.references import NO_REFERENCES, have_references
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.graph import Example

METRICS = ("meteor", "bertscore", "mauve")


def semantic(
    examples: Sequence[Example],
    systems: Sequence[Sequence[str]],
    settings: params.Semantic,
    device: str = "cpu",
    kept: Path | None = None,
) -> list[Scores]:
    """Score each system's texts by `settings.metrics`. A metric's libraries are imported only if it is chosen."""
    if settings.metrics and not have_references(examples):
        return [Scores(absent=dict.fromkeys(settings.metrics, NO_REFERENCES)) for _ in systems]
    found = []
    if "mauve" in settings.metrics:
        from dlm4g.evaluation.metrics.mauve import check_installed, mauve

        check_installed()
        found.append(mauve(examples, systems, settings, device, kept and kept / "mauve"))
    if "bertscore" in settings.metrics:
        from dlm4g.evaluation.metrics.bertscore import bertscore

        found.append(bertscore(examples, systems, settings, device, kept and kept / "bertscore"))
    if "meteor" in settings.metrics:
        from dlm4g.evaluation.metrics.meteor import meteor

        found.append([meteor(examples, texts) for texts in systems])
    merged = [Scores() for _ in systems]
    for metric in reversed(found):
        merged = [so_far | scores for so_far, scores in zip(merged, metric, strict=True)]
    return merged

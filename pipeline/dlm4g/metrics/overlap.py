"""BLEU and chrF++, by sacrebleu, from 0 to 100."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import zip_longest
from unicodedata import normalize

from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.metrics.base import Metric

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.metrics.scores import Scores, by_part

METRICS = ("bleu", "bleu_lc", "chrf")


def overlap(examples: Sequence[Example], texts: Sequence[str], wanted: Collection[str] = METRICS) -> Scores:
    metrics = {"bleu": BLEU(force=True), "bleu_lc": BLEU(lowercase=True, force=True), "chrf": CHRF(word_order=2)}
    metrics = {name: metric for name, metric in metrics.items() if name in wanted}
    bare = [example.graph.id for example in examples if not example.texts]
    if len(bare) == len(examples):
        return Scores(absent=dict.fromkeys(metrics, "the graphs have no reference texts"))
    if bare and metrics:
        raise Dlm4gError(f"graph {bare[0]} has no reference text ({len(bare)} in all), but others have")
    scores = Scores()
    pairs, seen = list(zip(examples, texts, strict=True)), [example.seen for example in examples]
    for name, metric in metrics.items():
        scores.values |= by_part(partial(_measure, name, metric, scores.signatures), pairs, seen)
    return scores


def _measure(
    name: str, metric: Metric, signatures: dict[str, str], pairs: Sequence[tuple[Example, str]]
) -> dict[str, float]:
    # A missing reference must be None: an empty string would count as a reference of length 0.
    references = list(zip_longest(*([normalize("NFC", text) for text in example.texts] for example, _ in pairs)))
    score = metric.corpus_score([normalize("NFC", text) for _, text in pairs], references).score
    signatures.setdefault(name, str(metric.get_signature()))
    return {name: score}

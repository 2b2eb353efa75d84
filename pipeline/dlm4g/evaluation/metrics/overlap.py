"""BLEU and chrF++ are computed by sacrebleu, from 0 to 100."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from sacrebleu.metrics import BLEU, CHRF

from dlm4g.evaluation.metrics.references import NO_REFERENCES, have_references, prepared
from dlm4g.evaluation.metrics.scores import Measure, Scores
from dlm4g.graph import Example
from dlm4g.molecule import Molecule

METRICS = ("bleu", "bleu_lc", "chrf", "chrf_lc")


def overlap(examples: Sequence[Example], texts: Sequence[str], wanted: Collection[str] = METRICS) -> Scores:
    chosen = [name for name in METRICS if name in wanted]
    if chosen and not have_references(examples):
        return Scores(absent=dict.fromkeys(chosen, NO_REFERENCES))
    # A missing reference must be None: an empty string would count as a reference of length 0.
    references = list(zip_longest(*([prepared(text) for text in example.texts] for example in examples)))
    written = [prepared(text) for _, text in zip(examples, texts, strict=True)]
    scores = Scores()
    for name in chosen:
        is_bleu, lowercase = name.startswith("bleu"), name.endswith("_lc")
        metric = BLEU(lowercase=lowercase, force=True) if is_bleu else CHRF(word_order=2, lowercase=lowercase)
        rows = metric._extract_corpus_statistics(written, references)
        scores.measures[name] = Measure("bleu" if is_bleu else "chrf", rows, str(metric.get_signature()))
    if "bleu" in chosen and len(examples) > 1 and isinstance(examples[0].graph, Molecule):
        # Each text depends on its molecule alone, so this is the score of a system that is given the wrong ones.
        metric, half = BLEU(force=True), len(written) // 2
        rows = metric._extract_corpus_statistics(written[half:] + written[:half], references)
        scores.measures["bleu_wrong_molecules"] = Measure("bleu", rows, str(metric.get_signature()))
    return scores

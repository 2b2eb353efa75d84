"""Each score has a label for people to read, and a way to write its figure."""

import re
from collections.abc import Iterable, Mapping

LABELS = {
    "bleu": "BLEU",
    "bleu_lc": "BLEU, lower-cased",
    "bleu_wrong_molecules": "BLEU, given the wrong molecules",
    "chrf": "chrF++",
    "chrf_lc": "chrF++, lower-cased",
    "meteor": "METEOR",
    "bertscore": "BERTScore-F1",
    "mauve": "MAUVE",
    "entailment": "Triples entailed",
    "entailment_references": "Triples entailed by the references",
    "truth": "Truth",
    "truth_stated": "Truth: every fact is stated",
    "truth_supported": "Truth: every sentence is supported",
    "truth_references": "Truth of the references",
    "entity_recall": "Entity recall",
    "groups_present": "Named groups that the molecule has",
    "fgt_0": "FGT@0",
    "fgt_05": "FGT@0.5",
    "fgt_1": "FGT@1",
    "invented_entities": "Invented entities a text",
    "esr": "ESR, all edits",
    "esr_substitute": "ESR, substituting",
    "esr_add": "ESR, adding",
    "esr_delete": "ESR, deleting",
    "locality": "Locality, all edits",
    "locality_substitute": "Locality, substituting",
    "locality_add": "Locality, adding",
    "locality_delete": "Locality, deleting",
}
COSTS = {"parameters": "Parameters", "train_seconds": "Training, seconds", "graphs_per_second": "Graphs a second"}
SIGNIFICANT = 0.05


def figure(name: str, value: float) -> str:
    if name == "parameters" and value:
        return f"{value / 1e6:.3g}M"
    if name in COSTS:
        return f"{value:,.{1 if 0 < value < 100 else 0}f}"
    return f"{value:.{2 if name.startswith(('bleu', 'chrf')) else 4}f}"


def interval(name: str, values: Mapping[str, float]) -> str:
    return " to ".join(figure(name, values[key]) for key in (f"{name}_low", f"{name}_high") if key in values)


def endings(keys: Iterable[str]) -> list[str]:
    """Return the endings of the subsets that the scores are given for: all, then seen and unseen, then sizes."""
    found = {match[0] for key in keys if (match := re.search(r"_(seen|unseen|size_\d+(_up)?)$", key))}
    return ["", *sorted(found, key=lambda ending: ("size" in ending, ending))]


def verdict(name: str, paired: Mapping[str, float]) -> str:
    """Say whether the paired test finds a system `better` or `worse` than ours. Otherwise return the empty string."""
    if paired.get(f"{name}_p", 1) >= SIGNIFICANT:
        return ""
    return "better" if (paired[f"{name}_difference"] < 0) != name.startswith("invented") else "worse"

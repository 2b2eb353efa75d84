"""Triple entailment is the share of triples that a natural-language inference (NLI) model finds in their text.

Unlike FGT it sees a wrong relation and swapped roles. The model errs too, so read it beside the references' score.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import torch

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.metrics.references import prepared
from dlm4g.evaluation.metrics.scores import Measure, Scores
from dlm4g.graph import Example, Triple
from dlm4g.runtime import pretrained, resume
from dlm4g.runtime.device import autocast, has_bf16
from dlm4g.sources.labels.names import name, relation_name

CHUNK = 50


def hypothesis(triple: Triple) -> str:
    """State a triple as the sentence that the NLI model is asked about."""
    return f"the {relation_name(triple.relation)} of {name(triple.head)} is {name(triple.tail)}."


def sampled(examples: Sequence[Example], settings: params.Entailment) -> list[tuple[int, Triple]]:
    """Draw the triples to be judged, each with the index of its graph. Every system gets the same ones."""
    every = [(number, triple) for number, example in enumerate(examples) for triple in example.graph.triples]
    return sorted(random.Random(settings.seed).sample(every, min(settings.triples, len(every))))


@torch.no_grad()
def entailment(
    examples: Sequence[Example],
    systems: Sequence[Sequence[str]],
    settings: params.Entailment,
    device: str = "cpu",
    kept: Path | None = None,
) -> list[Scores]:
    """Score each system's texts. A triple counts if entailment is the likeliest label; an empty text entails none."""
    labels = pretrained.load("AutoConfig", settings.model).id2label
    entails = [number for number, label in labels.items() if label.lower().startswith("entail")]
    if not entails:
        raise Dlm4gError(f"{settings.model} is no NLI model: it has no label `entailment`")
    tokenizer = pretrained.load_tokenizer(settings.model)
    model = pretrained.load_model("AutoModelForSequenceClassification", settings.model, device)

    def work(chunk: list[tuple[int, Triple]]) -> list[list[bool]]:
        # Lower-cased on both sides, so that a system gains nothing from its case.
        asked = [
            [(prepared(system[n]).lower(), prepared(hypothesis(t)).lower()) for system in systems] for n, t in chunk
        ]
        pairs = list(dict.fromkeys(pair for row in asked for pair in row if pair[0]))
        encoded = [tokenizer(*pair) for pair in pairs]
        rows = [pair["input_ids"] for pair in encoded]
        pretrained.check_length(rows, tokenizer, settings.model)
        found = set()
        for batch in pretrained.by_length(rows, model.device):
            inputs = tokenizer.pad([encoded[i] for i in batch], return_tensors="pt").to(model.device)
            with autocast(model.device):
                logits = model(**inputs).logits
            found |= {pairs[i] for i, label in zip(batch, logits.argmax(-1).tolist(), strict=True) if label in entails}
        return [[pair in found for pair in row] for row in asked]

    triples = sampled(examples, settings)
    verdicts = list(resume.in_chunks(triples, len(triples), CHUNK, work, kept, "entailment"))
    signature = f"model:{settings.model}|triples:{len(triples)}|seed:{settings.seed}|case:lc"
    signature += f"|precision:{'bf16' if has_bf16(model.device) else 'fp32'}"
    numbers = [number for number, _ in triples]
    return [
        Scores({"entailment": Measure.mean(zip(numbers, entailed, strict=True), len(examples), signature)})
        for entailed in zip(*verdicts, strict=True)
    ]

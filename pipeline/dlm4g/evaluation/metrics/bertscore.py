"""BERTScore-F1 (Zhang et al. 2020) is taken against each graph's best reference, without idf weights or rescaling."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.metrics.references import prepared
from dlm4g.evaluation.metrics.scores import Measure, Scores
from dlm4g.graph import Example
from dlm4g.runtime import pretrained, resume

CHUNK = 128
# The layer that the metric's authors chose for each model.
LAYERS = {"roberta-large": 17, "roberta-base": 10, "bert-base-uncased": 9, "distilbert-base-uncased": 5}


def f1(text: Tensor, reference: Tensor) -> float:
    """Return the F1 of greedily matching the tokens of two texts, each given as unit vectors [tokens, D].

    The first and last tokens, which the tokenizer adds, may be matched but are not scored.
    """
    if min(len(text), len(reference)) <= 2:
        return 0.0
    similarity = text @ reference.T
    precision, recall = similarity[1:-1].amax(1).mean(), similarity[:, 1:-1].amax(0).mean()
    return float(2 * precision * recall / (precision + recall))


@torch.no_grad()
def bertscore(
    examples: Sequence[Example],
    systems: Sequence[Sequence[str]],
    settings: params.Semantic,
    device: str = "cpu",
    kept: Path | None = None,
) -> list[Scores]:
    """Score each system's texts. Systems that are scored together share the work on the references."""
    name = settings.bertscore
    depth = pretrained.load("AutoConfig", name).num_hidden_layers
    layer = settings.bertscore_layer or LAYERS.get(name.rpartition("/")[2], 0)
    if not 0 < layer <= depth:
        raise Dlm4gError(f"BERTScore needs to be told which of the {depth} layers of {name} to read")
    # Without the prefix space, RoBERTa reads the first word as the end of another, and every score is off.
    tokenizer = pretrained.load_tokenizer(name, add_prefix_space=True)
    model = pretrained.load_model("AutoModel", name, device, num_hidden_layers=layer)

    def work(numbers: list[int]) -> list[list[float]]:
        texts = list(
            dict.fromkeys(t for n in numbers for t in (*examples[n].texts, *(system[n] for system in systems)))
        )
        rows = tokenizer([prepared(text, settings.lowercase) for text in texts])["input_ids"]
        pretrained.check_length(rows, tokenizer, name)
        vectors: dict[str, Tensor] = {}
        for batch in pretrained.by_length(rows, model.device):
            states = model(**pretrained.inputs([rows[i] for i in batch], tokenizer.pad_token_id, model.device))[0]
            unit = torch.nn.functional.normalize(states, dim=-1)
            vectors |= {texts[i]: embedded[: len(rows[i])] for i, embedded in zip(batch, unit, strict=True)}
        return [
            [max(f1(vectors[system[n]], vectors[r]) for r in examples[n].texts) for system in systems] for n in numbers
        ]

    found = list(resume.in_chunks(range(len(examples)), len(examples), CHUNK, work, kept, "BERTScore"))
    signature = f"model:{name}|layer:{layer}|idf:no|rescaled:no|case:{'lc' if settings.lowercase else 'mixed'}"
    return [
        Scores({"bertscore": Measure.mean(enumerate(values), len(examples), signature)})
        for values in zip(*found, strict=True)
    ]

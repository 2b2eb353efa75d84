"""MAUVE (Pillutla et al. 2021) says, from 0 to 1, how alike a system's texts and the first references are as sets."""

from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.metrics.references import prepared
from dlm4g.evaluation.metrics.scores import Scores, Whole, parts
from dlm4g.graph import Example
from dlm4g.runtime import pretrained, resume
from dlm4g.runtime.console import note, progress

FEWEST, ENOUGH = 10, 1000


def check_installed() -> None:
    if not find_spec("mauve"):
        raise Dlm4gError("MAUVE needs the GPL-licensed mauve-text; install it with `pip install '.[mauve]'`")


def mauve(
    examples: Sequence[Example],
    systems: Sequence[Sequence[str]],
    settings: params.Semantic,
    device: str = "cpu",
    kept: Path | None = None,
) -> list[Scores]:
    """Score each system's texts. Systems that are scored together share the work on the references."""
    if len(examples) < FEWEST:
        return [Scores(absent={"mauve": f"it needs {FEWEST} graphs or more"}) for _ in systems]
    if small := len(examples) < ENOUGH:
        note(f"warning: MAUVE on a small sample, {len(examples)} texts, runs high and is noisy; use {ENOUGH} or more")
    from mauve import compute_mauve

    tokenizer = pretrained.load_tokenizer(settings.mauve)
    model = pretrained.load_model("AutoModel", settings.mauve, device)
    human = _features([example.texts[0] for example in examples], tokenizer, model, settings)
    subsets = {ending: numbers for ending, numbers in parts(examples).items() if len(numbers) >= FEWEST}

    def work(chunk: list[Sequence[str]]) -> list[dict[str, float]]:
        system = _features(chunk[0], tokenizer, model, settings)
        return [
            {end: float(compute_mauve(human[n], system[n], seed=settings.seed).mauve) for end, n in subsets.items()}
        ]

    signature = (
        f"model:{settings.mauve}|texts:{len(examples)}{'(small sample)' * small}|seed:{settings.seed}"
        f"|case:{'lc' if settings.lowercase else 'mixed'}|mauve-text:{version('mauve-text')}"
    )
    found = resume.in_chunks(systems, len(systems), 1, work, kept, "MAUVE")
    return [Scores(wholes={"mauve": Whole(values, signature)}) for values in found]


@torch.no_grad()
def _features(texts: Sequence[str], tokenizer: Any, model: Any, settings: params.Semantic) -> np.ndarray:
    """Return the model's state at the last token of each text.

    An empty text, which mauve-text would drop, is read as the end-of-text token.
    """
    encoded = tokenizer([prepared(text, settings.lowercase) for text in texts])["input_ids"]
    rows = [row or [tokenizer.eos_token_id] for row in encoded]
    pretrained.check_length(rows, tokenizer, settings.mauve)
    features = np.zeros((len(rows), model.config.hidden_size), np.float32)
    for batch in progress(list(pretrained.by_length(rows, model.device)), "features", leave=False):
        states = model(**pretrained.inputs([rows[i] for i in batch], 0, model.device))[0]
        features[batch] = states[range(len(batch)), [len(rows[i]) - 1 for i in batch]].cpu().numpy()
    return features

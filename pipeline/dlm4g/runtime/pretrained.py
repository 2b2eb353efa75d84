"""The metrics and the baselines load pretrained language models here, by hub name or folder."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.console import quiet_libraries
from dlm4g.runtime.device import device as checked_device

TOKENS_AT_ONCE = 1024  # on a CPU; a GPU takes 16 times that


def load(auto_class: str, name: str, **options: Any) -> Any:
    """`load("AutoModel", name)` is transformers' `AutoModel.from_pretrained(name)`, failing with one message."""
    import transformers

    quiet_libraries()
    try:
        return getattr(transformers, auto_class).from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise Dlm4gError(f"could not load the model {name} ({first_line(error)})") from None


def load_model(auto_class: str, name: str, device: str, **options: Any) -> Any:
    """Load a model for inference in fp32, so that no score depends on the hardware or the stored precision."""
    on = checked_device(device)
    return load(auto_class, name, dtype=torch.float32, **options).to(on).eval()


def load_tokenizer(name: str, **options: Any) -> Any:
    """Load a tokenizer that reads a `</s>` in someone's text as text, not as a control token."""
    return load("AutoTokenizer", name, split_special_tokens=True, **options)


def check_length(rows: Sequence[Sequence[int]], tokenizer: Any, name: str) -> None:
    longest = max(rows, key=len, default=[])
    if len(longest) > tokenizer.model_max_length:
        raise Dlm4gError(
            f"{name} reads at most {tokenizer.model_max_length} tokens, and this has {len(longest)}: "
            f"{tokenizer.decode(longest[:16], skip_special_tokens=True)}..."
        )


def padded(rows: Sequence[Sequence[int]], value: int, on: torch.device, side: str = "right") -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], True, value, side).to(on)


def inputs(rows: Sequence[Sequence[int]], pad: int, on: torch.device, side: str = "right") -> dict[str, Tensor]:
    """Return the padded `input_ids` and the `attention_mask` for rows of tokens."""
    mask = padded([[1] * len(row) for row in rows], 0, on, side)
    return {"input_ids": padded(rows, pad, on, side), "attention_mask": mask}


def by_length(rows: Sequence[Sequence[int]], on: torch.device) -> Iterator[list[int]]:
    """Yield the indices of the rows in batches of similar length, the longest first."""
    order = sorted(range(len(rows)), key=lambda number: -len(rows[number]))
    while order:
        size = max(1, TOKENS_AT_ONCE * (16 if on.type == "cuda" else 1) // len(rows[order[0]]))
        yield order[:size]
        del order[:size]

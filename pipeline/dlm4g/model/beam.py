"""Beam search with the teacher."""

from typing import NamedTuple

import torch
from torch import Tensor

from dlm4g.model.teacher import Teacher


class Ended(NamedTuple):
    likelihood: float  # the mean log-probability of its tokens and its end
    tokens: tuple[int, ...]


@torch.no_grad()
def search(teacher: Teacher, source: Tensor, banned: Tensor, width: int) -> list[list[Ended]]:
    """About `width` texts for each source, the likeliest first. `banned` [B, V] is added to the logits."""
    found: list[list[Ended]] = [[] for _ in source]
    alive = torch.arange(len(source), device=source.device)
    state = teacher.read(source).rows(alive.repeat_interleave(width))
    tokens = source.new_zeros(len(source) * width, 1)
    totals = banned.new_full((len(source), width), -torch.inf)
    totals[:, 0] = 0
    for length in range(1, len(teacher.positions.weight) + 1):
        logits, state = teacher(tokens[:, -1:], state)
        scores = totals[..., None] + (logits.view(len(alive), width, -1) + banned[alive, None]).log_softmax(-1)
        ends, scores[..., 0] = scores[..., 0].clone(), -torch.inf
        totals, chosen = scores.flatten(1).topk(width)
        numbers = alive.tolist()
        for row, beam in (ends > totals[:, -1:]).nonzero().tolist():
            text = tuple(tokens[row * width + beam, 1:].tolist())
            found[numbers[row]].append(Ended(ends[row, beam].item() / length, text))
        going = alive.new_tensor([len(found[number]) < width for number in numbers]).bool()
        if not going.any():
            break
        beams = chosen // scores.size(-1) + width * torch.arange(len(alive), device=source.device)[:, None]
        rows, following = beams[going].flatten(), chosen[going].view(-1, 1) % scores.size(-1)
        tokens, state = torch.cat([tokens[rows], following], 1), state.rows(rows)
        totals, alive = totals[going], alive[going]
    return [sorted(ended, reverse=True) for ended in found]

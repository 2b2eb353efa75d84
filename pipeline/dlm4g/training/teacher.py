"""A small left-to-right model over the denoiser's sources. It only rewrites training targets, and is never bundled."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from dlm4g import params
from dlm4g.diffusion.layers import Attention, EncoderLayer, feed_forward


class State(NamedTuple):
    """What has been read and written, as each layer's keys and values, [B, S or L, 2 W]."""

    mask: Tensor  # [B, S]
    read: list[Tensor]
    written: list[Tensor]

    def rows(self, index: Tensor) -> "State":
        return State(self.mask[index], [layer[index] for layer in self.read], [layer[index] for layer in self.written])


class CausalLayer(nn.Module):
    def __init__(self, settings: params.Model) -> None:
        super().__init__()
        self.self_norm, self.self_attention = nn.LayerNorm(settings.width), Attention(settings)
        self.cross_norm, self.cross_attention = nn.LayerNorm(settings.width), Attention(settings)
        self.feed_forward, self.dropout = feed_forward(settings), nn.Dropout(settings.dropout)

    def forward(self, x: Tensor, written: Tensor, read: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        normed = self.self_norm(x)
        written = torch.cat([written, self.self_attention.key_value(normed)], 1)
        earlier = mask.new_ones(1, x.size(1), written.size(1)).tril(written.size(1) - x.size(1))
        x = x + self.dropout(self.self_attention(normed, written, earlier))
        x = x + self.dropout(self.cross_attention(self.cross_norm(x), read, mask[:, None]))
        return x + self.dropout(self.feed_forward(x)), written


class Teacher(nn.Module):
    """Token 0 both opens and ends a text."""

    def __init__(self, settings: params.Model, longest: int, tokens: int, features: int) -> None:
        super().__init__()
        width = settings.width
        self.tokens, self.positions = nn.Embedding(tokens, width), nn.Embedding(longest + 1, width)
        nn.init.normal_(self.positions.weight, std=0.5)
        self.features = nn.Embedding(features, width, padding_idx=0)
        self.encoder = nn.ModuleList(EncoderLayer(settings, settings.copying) for _ in range(settings.encoder_layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.decoder = nn.ModuleList(CausalLayer(settings) for _ in range(settings.decoder_layers))
        self.head = nn.Linear(width, tokens)

    def read(self, source: Tensor) -> State:
        mask, x = source[..., 0] != 0, self.tokens(source[..., 0])
        features = source[..., 1:].flatten(0, 1)
        x = x + F.embedding_bag(features, self.features.weight, mode="sum", padding_idx=0).view_as(x)
        for layer in self.encoder:
            x = layer(x, mask)
        x = self.encoder_norm(x)
        read = [layer.cross_attention.key_value(x) for layer in cast(list[CausalLayer], self.decoder)]
        return State(mask, read, [layer[:, :0] for layer in read])

    def forward(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        """The logits [B, L, V] of what follows each of `tokens` [B, L], and the state after them."""
        done, written = state.written[0].size(1), []
        x = self.tokens(tokens) + self.positions.weight[done : done + tokens.size(1)]
        for layer, before, read in zip(self.decoder, state.written, state.read, strict=True):
            x, after = layer(x, before, read, state.mask)
            written.append(after)
        return self.head(self.decoder_norm(x)).float(), state._replace(written=written)


class Ended(NamedTuple):
    likelihood: float  # the mean log-probability of its tokens and its end
    tokens: tuple[int, ...]


@torch.no_grad()
def search(teacher: Teacher, source: Tensor, banned: Tensor, width: int) -> list[list[Ended]]:
    """Find about `width` texts for each source by beam search, the likeliest first. `banned` [B, V] is a bias."""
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

"""A small left-to-right model over the denoiser's sources. It only rewrites training targets, and is never bundled."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from dlm4g import params
from dlm4g.model.layers import Attention, EncoderLayer, feed_forward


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
        self.encoder = nn.ModuleList(EncoderLayer(settings) for _ in range(settings.encoder_layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.decoder = nn.ModuleList(CausalLayer(settings) for _ in range(settings.decoder_layers))
        self.head = nn.Linear(width, tokens)

    def read(self, source: Tensor) -> State:
        mask, x = source[..., 0] != 0, self.tokens(source[..., 0])
        x = x + F.embedding_bag(source[..., 1:].flatten(0, 1), self.features.weight, mode="sum", padding_idx=0).view_as(
            x
        )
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

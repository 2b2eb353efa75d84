"""A noise schedule gives abar, the share of signal that a token keeps at time t. Time 0 is clean, and T is noise."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from dlm4g.runtime import tensors

S = 1e-4
MARGIN = 1e-5  # keeps abar inside (0, 1) from t = 1 on; as the paper writes it, abar_T is negative


def sqrt_levels(timesteps: int) -> Tensor:
    """Return the baseline schedule abar_t = 1 - sqrt(t / T + s), [T + 1]."""
    levels = (1 - (torch.arange(timesteps + 1, dtype=torch.float64) / timesteps + S).sqrt()).clamp(MARGIN, 1 - MARGIN)
    levels[0] = 1
    return levels.float()


@dataclass(frozen=True)
class Schedule:
    """A schedule holds the baseline levels [T + 1] and learned levels for each target position [L, T + 1].

    `kind` says which tokens follow the learned ones: none (`sqrt`), `all`, or the `aligned`. Training draws its times
    by the `chances` [T + 1], or uniformly if there are none.
    """

    kind: str
    base: Tensor
    learned: Tensor
    chances: Tensor | None = None

    @classmethod
    def baseline(cls, timesteps: int, positions: int) -> Schedule:
        base = sqrt_levels(timesteps)
        return cls("sqrt", base, base.repeat(positions, 1))

    @classmethod
    def load(cls, path: Path) -> tuple[Schedule, dict[str, Any]]:
        """Return a stored schedule, and what was measured to make it."""
        levels, record = tensors.load(path, "schedule")
        return cls(record["kind"], levels["base"], levels["learned"], levels.get("chances")), record["measured"]

    def save(self, path: Path, measured: dict[str, Any] | None = None) -> None:
        levels = {"base": self.base, "learned": self.learned}
        if self.chances is not None:
            levels["chances"] = self.chances
        tensors.save(path, "schedule", levels, {"kind": self.kind, "measured": measured or {}})

    @property
    def timesteps(self) -> int:
        return len(self.base) - 1

    @property
    def anchor(self) -> Tensor:
        """Return the mean of the learned levels over all positions, [T + 1]."""
        return self.learned.mean(0)

    def to(self, device: torch.device) -> Schedule:
        chances = None if self.chances is None else self.chances.to(device)
        return Schedule(self.kind, self.base.to(device), self.learned.to(device), chances)

    def weight(self, t: Tensor) -> Tensor | float:
        """Return 1 / (T p_t), by which a loss at times `t` keeps the mean that it has under uniform times."""
        return 1.0 if self.chances is None else 1 / (self.timesteps * self.chances[t])

    def level(self, t: Tensor, aligned: Tensor | None = None) -> Tensor:
        """Return abar for tokens at times `t` [B, L]. Without `aligned`, no token is aligned."""
        learned = self.learned[torch.arange(t.size(-1), device=t.device), t]
        if self.kind == "all":
            return learned
        if self.kind == "aligned" and aligned is not None:
            return torch.where(aligned, learned, self.base[t])
        return self.base[t]

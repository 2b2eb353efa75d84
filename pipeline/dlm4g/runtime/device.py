"""These functions choose where a model runs, and at what precision."""

from typing import Any

import torch

from dlm4g.errors import Dlm4gError


def device(name: str) -> torch.device:
    """Return the device named `cpu`, `cuda` or `auto`, which is CUDA wherever there is a GPU."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    if name not in ("cpu", "cuda"):
        raise Dlm4gError(f"the device is {name}; it must be cpu, cuda or auto")
    if name == "cuda" and not torch.cuda.is_available():
        raise Dlm4gError("the device is cuda, but PyTorch finds no CUDA device here; use cpu")
    return torch.device(name)


def has_bf16(on: torch.device) -> bool:
    """Say whether bf16 is fast on a device. Emulated, or on an Intel processor without AMX, fp32 is faster."""
    if on.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    has: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()  # an older PyTorch cannot tell
    return bool(has.get("amx_bf16") or (has.get("avx512_bf16") and "Intel" not in has["cpu_name"]))


def autocast(on: torch.device, precision: str = "auto", cache: bool = True) -> torch.autocast:
    """Return a context that computes in bf16 if `precision` is `bf16`, or is `auto` and bf16 is fast there."""
    enabled = precision == "bf16" or (precision == "auto" and has_bf16(on))
    return torch.autocast(on.type, torch.bfloat16, enabled, cache)

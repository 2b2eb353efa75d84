"""The processes that torchrun starts, one for each device, cooperate here. Without torchrun there is one, of rank 0."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from importlib import import_module
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch import distributed as dist

from dlm4g.errors import Dlm4gError, first_line

PATIENCE = timedelta(hours=12)  # each process samples its whole share before they meet

T = TypeVar("T")


def launched() -> bool:
    """Say whether torchrun started this process."""
    return "TORCHELASTIC_RUN_ID" in os.environ


@contextmanager
def joined(on: torch.device) -> Iterator[None]:
    """Join torchrun's process group for the length of the block.

    After success the group is destroyed, because its threads can abort Python's shutdown. After a failure it is left,
    so that this process waits for no other.
    """
    if on.type == "cuda":
        if (wanted := int(os.environ["LOCAL_WORLD_SIZE"])) > torch.cuda.device_count():
            raise Dlm4gError(f"hardware.processes is {wanted}, but this machine has {torch.cuda.device_count()} GPUs")
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    import_module("torch.distributed.nn")  # imported later, as an optimizer does, its defaults would keep the group
    dist.init_process_group("cpu:gloo,cuda:nccl" if on.type == "cuda" else "gloo", timeout=PATIENCE)
    try:
        yield
    except SystemExit as end:  # a command that succeeds ends this way too
        if end.code:
            raise
    dist.destroy_process_group()


def rank() -> int:
    return dist.get_rank() if dist.is_initialized() else 0


def size() -> int:
    return dist.get_world_size() if dist.is_initialized() else 1


def leads() -> bool:
    """Say whether this is the process of rank 0, which alone writes results."""
    return rank() == 0


def _together(exchange: Callable[..., object], *arguments: object) -> None:
    try:
        exchange(*arguments)
    except RuntimeError as error:  # as a rule another process has stopped, and has said why
        raise Dlm4gError(f"process {rank()} lost contact with the others ({first_line(error)[:120]})") from None


def add_up(tensors: Sequence[Tensor]) -> None:
    """Replace each tensor by its sum over the processes, in one message."""
    if size() > 1:
        flat = torch.cat([tensor.flatten() for tensor in tensors])
        _together(dist.all_reduce, flat)
        totals = flat.split([tensor.numel() for tensor in tensors])
        torch._foreach_copy_(list(tensors), [total.view_as(t) for total, t in zip(totals, tensors, strict=True)])


def gather(value: T) -> list[T]:
    """Return every process's value, in the order of their ranks."""
    values: list[Any] = [value] * size()
    if size() > 1:
        _together(dist.all_gather_object, values, value)
    return values


def share(items: Sequence[T]) -> Sequence[T]:
    """Return the items that fall to this process. `whole` puts the processes' results together again."""
    return items[rank() :: size()]


def whole(results: Sequence[T]) -> list[T]:
    """Gather every process's results for its `share`, and return them in the order of the original items."""
    shares = gather(results)
    return [shares[number % size()][number // size()] for number in range(sum(map(len, shares)))]

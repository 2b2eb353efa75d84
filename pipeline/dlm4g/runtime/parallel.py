"""Work is spread over all cores by the standard library's pool of processes, which is fed as results are read.

joblib's `Parallel` would be shorter, but its workers each load the model anew, so two of them take 2.6 s of CPU time
to write their first texts where two forks take 0.5 s. It also runs ahead of a slow reader, so memory would grow.
"""

import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from multiprocessing import get_context
from typing import Any, TypeVar

from dlm4g.errors import Dlm4gError

T = TypeVar("T")
R = TypeVar("R")

_work: Callable[[Any], Any]  # of a worker process


def cores() -> int:
    """Return the number of cores that this process may use, within a container's limit and LOKY_MAX_CPU_COUNT."""
    from joblib import cpu_count

    return cpu_count()


def mapped(work: Callable[[T], R], items: Iterable[T], jobs: int = 0, forking: bool = False) -> Iterator[R]:
    """Yield `work(item)` for each item, in order, from `jobs` processes, or else from one on each core.

    `work` is sent to each process once, and items are taken only as they are needed. With `forking`, which
    is safe only for work that uses none of this process's threads, workers on Linux share its memory and start at once.
    """
    remaining, jobs = iter(items), jobs or cores()
    first = list(islice(remaining, min(jobs, 2)))
    if len(first) < 2:
        yield from map(work, chain(first, remaining))
        return
    pending: deque[Future[R]] = deque()
    context = get_context("fork" if forking and sys.platform == "linux" else "spawn")
    if not forking:
        os.environ["POLARS_MAX_THREADS"] = "1"  # for the workers, which may import polars before `_start` runs
    pool = ProcessPoolExecutor(jobs, context, _start, (work,))
    try:
        for item in chain(first, remaining):
            pending.append(pool.submit(_call, item))
            if len(pending) >= 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise Dlm4gError("a worker process was killed; if memory ran out, set LOKY_MAX_CPU_COUNT lower") from None
    finally:
        pool.shutdown(cancel_futures=True)


def end_with_parent() -> None:
    """Make this process end when its parent does.

    Otherwise the workers of a killed run would live on, and write into the next run's files.
    """
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    os.environ["OMP_NUM_THREADS"] = "1"  # the other cores have workers of their own
    gc.freeze()  # or collecting would touch, and so copy, the pages that a fork shares
    gc.set_threshold(200_000)  # the work makes many small objects and no cycles; collecting took a quarter of its time
    end_with_parent()


def _call(item: Any) -> Any:
    return _work(item)

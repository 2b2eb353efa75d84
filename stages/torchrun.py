"""torchrun, ending with one message where a process fails. It is no stage: devices.py starts it."""

import os
import sys

from joblib import cpu_count
from torch.distributed import run
from torch.distributed.elastic.multiprocessing.errors import ChildFailedError

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import guarded
from dlm4g.runtime.parallel import end_with_parent


def main() -> None:
    end_with_parent()
    arguments = run.parse_args(sys.argv[1:])
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, cpu_count() // int(arguments.nproc_per_node))))
    try:
        run.run(arguments)
    except ChildFailedError as error:
        rank, failure = error.get_first_failure()
        raise Dlm4gError(f"process {rank} ended with status {failure.exitcode}") from None


if __name__ == "__main__":
    guarded(main)

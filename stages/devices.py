"""Running a stage on every device that params.yaml names."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from dlm4g.runtime import cluster
from dlm4g.runtime.console import guarded
from dlm4g.runtime.device import device
from dlm4g.runtime.parallel import end_with_parent
from stages.common import read_params, run


def run_on_every_device(command: Callable[..., None]) -> None:
    """With several, the stage starts itself again under torchrun, once for each."""
    guarded(lambda: _run(command))


def _run(command: Callable[..., None]) -> None:
    p = read_params()
    hardware = p.hardware
    if cluster.launched():
        end_with_parent()
        with cluster.joined(device(p.device)):
            run(command)
    elif hardware.processes * hardware.machines == 1:
        run(command)
    else:
        meeting = ["--standalone", "--local-addr=127.0.0.1"]
        if hardware.machines > 1:
            meeting = [f"--nnodes={hardware.machines}", "--rdzv-backend=c10d", f"--rdzv-endpoint={hardware.address}"]
        torchrun = [sys.executable, "-m", "stages.torchrun", f"--nproc-per-node={hardware.processes}", *meeting]
        stage = ["--module", f"stages.{Path(sys.argv[0]).stem}", *sys.argv[1:]]
        sys.exit(subprocess.call([*shlex.split(hardware.launcher), *torchrun, *stage]))

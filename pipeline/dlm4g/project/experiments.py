"""Running changes to the workspace's parameters as queued DVC experiments. Only the command line uses it."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from joblib import cpu_count

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.params import presets
from dlm4g.project.ablations import Changes, Metrics
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.resume import fingerprint

PARAMS, METRICS = "params.yaml", "out/metrics.json"
CODE = [Path("dvc.yaml"), Path("stages"), Path("pipeline/dlm4g")]


class Experiments:
    """An experiment is named after its parameters and the code, so one that has already run is not run again."""

    def __init__(self) -> None:
        if not Path("dvc.yaml").is_file():
            raise Dlm4gError("there is no dvc.yaml here; run this in the workspace's top folder")
        self.values, self.code = params.read_yaml(Path(PARAMS)), fingerprint(None, CODE)
        self.base = params.parse(self.values, PARAMS)
        self.known: dict[str, Metrics] = {}

    def name(self, changes: Changes) -> str:
        return f"ablation-{fingerprint((self.code, presets.resolve(self.values, _settings(changes))), [])[:10]}"

    def check(self, runs: Iterable[Changes]) -> None:
        """Refuse a combination that cannot work before anything runs."""
        for changes in runs:
            self.name(changes)

    def metrics(self, changes: Changes) -> Metrics:
        return self.known[self.name(changes)]

    def run(self, runs: Iterable[Changes], jobs: int = 1) -> None:
        _fail_abandoned()
        self.known = _known()
        todo = {name: changes for changes in runs if not self.known.get(name := self.name(changes))}
        if not todo:
            return
        if unfinished := todo.keys() & self.known:
            _dvc("exp", "remove", *unfinished)
        _dvc("repro", "ingest")  # an experiment sees no download, but finds the corpus in the cache
        for name, changes in progress(todo.items(), "queueing"):
            options = [word for setting in _settings(changes) for word in ("--set-param", setting)]
            _dvc("exp", "run", "--queue", "--name", name, *options, "aggregate")
        note(f"Running {len(todo)} experiments. `dvc queue status` shows how far they are.")
        threads = {"OMP_NUM_THREADS": str(max(1, cpu_count() // jobs))} if jobs > 1 else {}
        _dvc("exp", "run", "--run-all", f"--jobs={jobs}", environment=threads, shown=True)
        self.known = _known()
        if failed := [name for name in todo if not self.known.get(name)]:
            raise Dlm4gError(f"{len(failed)} experiments failed; `dvc queue logs {failed[0]}` says why")


def _settings(changes: Changes) -> list[str]:
    return [f"{key}={str(value).lower()}" for key, value in changes.items()]


def _fail_abandoned() -> None:
    """Experiments whose worker was killed stay "Running", and DVC would wait for them for ever."""
    status = _dvc("queue", "status")
    if "status: 0 active" in status and (abandoned := re.findall(r"(?m)^(\w+) .* Running *$", status)):
        _dvc("queue", "kill", *abandoned)


def _known() -> dict[str, Metrics]:
    """This commit's experiments, with no metrics for those that are queued or have failed."""
    known = {}
    for commit in json.loads(_dvc("exp", "show", "--json")):
        for own in commit.get("experiments") or ():
            ended = (own["executor"] or {}).get("state", "success") == "success"
            known[own["name"]] = own["revs"][0]["data"]["metrics"].get(METRICS, {}).get("data", {}) if ended else {}
    return known


def _dvc(*arguments: str, environment: dict[str, str] | None = None, shown: bool = False) -> str:
    """Its errors go to standard error, as all of its output does if that is `shown`."""
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}  # stages call `python`
    command, output = [sys.executable, "-m", "dvc", *arguments], sys.stderr if shown else subprocess.PIPE
    done = subprocess.run(command, env=os.environ | path | (environment or {}), stdout=output, text=True, check=False)
    if done.returncode and not shown:
        raise Dlm4gError(f"`dvc {' '.join(arguments)}` failed")
    return done.stdout

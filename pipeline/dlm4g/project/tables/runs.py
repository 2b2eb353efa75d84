"""Finished runs are read from each version of dvc.lock, and their figures from DVC's cache.

The lock says what a run really used, where params.yaml may have been edited since.
"""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.project.experiments import METRICS, PARAMS, cached
from dlm4g.project.tables.settings import Settings, settings_of
from dlm4g.runtime import tables
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.files import read_json
from dlm4g.runtime.resume import fingerprint

LOCK, RESULTS, CORPUS, CASES = "dvc.lock", "out/results.json", "out/corpus", "out/cases"
_EXPERIMENT = re.compile(r"(?m)^(\w+) refs/exps/[0-9a-f]{2}/[0-9a-f]+/(.+)$")

Stages = dict[str, dict[str, Any]]


class Run(NamedTuple):
    """A run is one pass through the pipeline, as far as `aggregate`."""

    name: str  # of the experiment or the commit, or "workspace"
    p: params.Params
    inputs: str  # a fingerprint of the corpus and the code
    systems: dict[str, dict[str, Any]]  # the figures and facts of ours and of each baseline

    @property
    def settings(self) -> Settings:
        return settings_of(self.p)


def recorded(cache: Path) -> list[Run]:
    """Return the runs of the workspace, of every experiment and of every commit, in that order, the newest first."""
    runs, refused = [], defaultdict(list)
    for name, lock in progress(list(_locks()), "reading runs", leave=False):
        try:
            stages = params.parse_yaml(lock, LOCK)["stages"]
            if "aggregate" in stages:
                runs.append(_run(name, stages, cache))
        except Dlm4gError as error:
            refused[str(error)].append(name)
        except KeyError as error:
            refused[f"{LOCK} or its results have no {error}"].append(name)
    for cause, names in refused.items():
        note(f"Left out {', '.join(names)}: {cause}.")
    return runs


def _locks() -> Iterator[tuple[str, str]]:
    if Path(LOCK).is_file():
        yield "workspace", Path(LOCK).read_text(encoding="utf-8")
    references = _git("for-each-ref", "--sort=-committerdate", "--format=%(objectname) %(refname)", "refs/exps")
    commits = _git("log", "--exclude=refs/exps/*", "--exclude=refs/stash", "--all", "--format=%h", "--", LOCK).split()
    for commit, name in [*_EXPERIMENT.findall(references), *((commit, commit) for commit in commits)]:
        if _git("ls-tree", commit, LOCK):
            yield name, _git("show", f"{commit}:./{LOCK}")


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise Dlm4gError(f"`git {arguments[0]}` failed ({' '.join(done.stderr.split())})")
    return done.stdout


def _run(name: str, stages: Stages, cache: Path) -> Run:
    """Make a run of the stages of one lock, or raise if they are not all of the same run."""
    stages = _current(stages)
    outs = {out["path"]: out.get("md5") for stage in stages.values() for out in stage.get("outs", ())}
    deps = {(dep["path"], dep.get("md5")) for stage in stages.values() for dep in stage.get("deps", ())}
    values = {(key, repr(value)): value for stage in stages.values() for key, value in _params(stage).items()}
    if any(outs.get(path, md5) != md5 for path, md5 in deps) or len(values) > len({key for key, _ in values}):
        raise Dlm4gError("only some of the stages have run since a change; `dvc repro` runs the others")
    nested: dict[str, Any] = {}
    for (key, _), value in values.items():
        *sections, field = key.split(".")
        place = nested
        for section in sections:
            place = place.setdefault(section, {})
        place[field] = value
    p = params.parse(nested, LOCK)
    if (p.data.name, p.data.path) == ("rel2text", params.Data().path) and _is_synthetic(cache, outs[CASES]):
        raise Dlm4gError("rel2text was missing, and the synthetic corpus was scored in its place")
    results, metrics = (read_json(cached(cache, outs[path])) for path in (RESULTS, METRICS))
    systems = {system: result["values"] | result["facts"] for system, result in results["systems"].items()}
    systems[params.OURS] = metrics | systems[params.OURS]
    given = sorted(dep for dep in deps if not dep[0].startswith("out/"))
    return Run(name, p, fingerprint((outs[CORPUS], given), []), systems)


def _params(stage: dict[str, Any]) -> dict[str, Any]:
    return params.flatten(stage.get("params", {}).get(PARAMS, {}))


def _current(stages: Stages) -> Stages:
    """Leave out the report, and the rounds and baselines of earlier runs, which stay in the lock."""
    rounds = _params(stages["curves"])["train.rounds"]
    baselines = stages["aggregate"]["params"][PARAMS]["baselines"]
    keys = dict.fromkeys(("train", "schedule"), params.chain(rounds)) | baselines
    keys |= {"finetune": baselines["finetuned"], "file": baselines["files"]}
    named = ((name, *name.partition("@")) for name in stages if name != "report")
    return {name: stages[name] for name, kind, _, key in named if kind not in keys or key in keys[kind]}


def _is_synthetic(cache: Path, cases: str) -> bool:
    """Say whether a run was scored on the starter corpus, which earlier releases put in place of a missing one."""
    first = next(file for file in read_json(cached(cache, cases)) if file["relpath"].startswith("graphs/part-"))
    return tables.load(cached(cache, first["md5"]), "corpus", ["id"])["id"][0].as_py().startswith("synthetic-")

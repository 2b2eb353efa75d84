"""Copies of the project, for running real DVC on a tiny corpus."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from helpers import ROOT, TINY

from dlm4g.params import presets

SETTINGS = [
    *TINY,
    *("data.graphs=40", "detector.steps=2", "detect.threshold=1", "train.steps=8", "train.dev_every=4"),
    *("schedule.grid=5", "schedule.pairs=16", "cases.edits=3", "sample.steps=2", "sample.candidates=2"),
    *("semantic.metrics=[]", "intervals.resamples=100"),
]
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def run(folder, *command, check=True):
    done = subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert (done.returncode == 0) == check, done.stdout
    return done.stdout


def stages_run(folder, *targets):
    return set(re.findall(r"Running stage '(.+?)'", run(folder, "dvc", "repro", *targets)))


def built_workspace(folder, *settings, targets=(), preset="starter"):
    for name in ("pipeline", "stages", "data", "phrasebook", ".dvc"):
        ignored = shutil.ignore_patterns("__pycache__", "downloads", "cache", "tmp", "config.local")
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in ("dvc.yaml", "params.yaml", ".gitignore", ".dvcignore"):
        shutil.copy(ROOT / name, folder)
    presets.use(folder / "params.yaml", preset, [*SETTINGS, *settings])
    run(folder, "git", "init")
    run(folder, "git", "config", "user.name", "test")
    run(folder, "git", "config", "user.email", "test@example.org")
    run(folder, "dvc", "repro", *targets)
    run(folder, "git", "add", ".")
    run(folder, "git", "commit", "-m", "Baseline")
    return folder

"""Copies of the project, for running real DVC on a tiny corpus."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from helpers import ROOT, TINY, saved

from dlm4g.params import presets

SETTINGS = [
    *TINY,
    *("data.graphs=40", "detector.steps=2", "detect.threshold=1", "train.steps=8", "train.dev_every=4"),
    *("schedule.grid=5", "schedule.pairs=16", "cases.edits=3", "sample.steps=2", "sample.candidates=2"),
    *("semantic.metrics=[]", "intervals.resamples=100"),
]
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
ENVIRONMENT = os.environ | {"PATH": PATH}


@contextmanager
def warm_python():
    """Yield a folder for the PATH, whose `python`, `dvc` and `dlm4g` start with the heavy packages imported."""
    with tempfile.TemporaryDirectory() as name:  # short, as a socket's path must be
        python, scripts = Path(name) / "python", ROOT / "tests/warm"
        saved(python, f"#!{sys.executable}\n{(scripts / 'client.py').read_text()}").chmod(0o755)
        for program in ("dvc", "dlm4g"):
            script = Path(sys.executable).with_name(program)
            saved(python.with_name(program), f'#!/bin/sh\nexec "{python}" "{script}" "$@"\n').chmod(0o755)
        command = [sys.executable, scripts / "server.py", f"{python}.socket"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout.readline() == "ready\n"
                yield python.parent
            finally:
                server.kill()


def run(folder, *command, check=True):
    done = subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert (done.returncode == 0) == check, done.stdout
    return done.stdout


def stages_run(folder, *targets):
    return set(re.findall(r"Running stage '(.+?)'", run(folder, "dvc", "repro", *targets)))


def built_workspace(folder, *settings, targets=(), preset="starter", params=ROOT / "params.yaml"):
    for name in ("pipeline", "stages", "data", "phrasebook", ".dvc"):
        ignored = shutil.ignore_patterns("__pycache__", "downloads", "cache", "tmp", "config.local")
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for file in (params, ROOT / "dvc.yaml", ROOT / ".gitignore", ROOT / ".dvcignore"):
        shutil.copy(file, folder)
    presets.use(folder / "params.yaml", preset, [*SETTINGS, *settings])
    run(folder, "git", "init")
    run(folder, "git", "config", "user.name", "test")
    run(folder, "git", "config", "user.email", "test@example.org")
    run(folder, "dvc", "repro", *targets)
    run(folder, "git", "add", ".")
    run(folder, "git", "commit", "-m", "Baseline")
    return folder

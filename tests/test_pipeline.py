"""The whole DAG through real DVC, on a tiny corpus. The tests share one workspace, and each puts it back."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, TINY

import dlm4g
from dlm4g import bundle, presets

SETTINGS = [
    *TINY,
    *("data.graphs=40", "detector.steps=2", "detect.threshold=1", "train.steps=8", "train.dev_every=4"),
    *("schedule.grid=5", "schedule.pairs=16", "cases.edits=2", "sample.steps=2", "sample.candidates=2"),
]


def run(folder, *command, check=True):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert (done.returncode == 0) == check, done.stdout
    return done.stdout


def stages_run(folder, *targets):
    return set(re.findall(r"Running stage '(.+?)'", run(folder, "dvc", "repro", *targets)))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    for name in ("pipeline", "stages", "data", ".dvc"):
        ignored = shutil.ignore_patterns("__pycache__", "downloads", "cache", "tmp", "config.local")
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in ("dvc.yaml", "params.yaml", ".gitignore", ".dvcignore"):
        shutil.copy(ROOT / name, folder)
    presets.use(folder / "params.yaml", "starter", SETTINGS)
    run(folder, "git", "init")
    run(folder, "git", "config", "user.name", "test")
    run(folder, "git", "config", "user.email", "test@example.org")
    run(folder, "dvc", "repro")
    run(folder, "git", "add", ".")
    run(folder, "git", "commit", "-m", "Baseline")
    return folder


@pytest.fixture
def workspace(built):
    yield built
    if run(built, "git", "status", "--porcelain"):
        run(built, "git", "reset", "--hard")
        run(built, "dvc", "checkout", "--force")


def test_the_dag_ends_in_a_model_scores_and_curves(workspace):
    metrics = json.loads((workspace / "out/metrics.json").read_text())
    assert {"bleu", "bleu_lc", "chrf", "entity_recall", "fgt_0", "fgt_05", "fgt_1", "esr"} < metrics.keys()
    assert metrics["link_f1"] > 0.95
    assert "synthetic" in (workspace / "out/report.txt").read_text()
    exported = dlm4g.load(workspace / "out/bundle").bundle.schedule
    assert exported.kind == "aligned"
    assert exported.learned.equal(bundle.load_schedule(workspace / "out/schedule/1.safetensors")[0].learned)
    assert not exported.learned[0].equal(exported.base)
    plots = json.loads(run(workspace, "dvc", "plots", "show", "--json", "--split"))["data"]
    assert [
        point["step"] for point in plots["out/curves/dev_bleu.json"][0]["anchor_definitions"]["<DVC_METRIC_DATA>"]
    ] == [4, 8]


def test_a_second_repro_runs_nothing(workspace):
    assert stages_run(workspace) == set()


def test_a_new_alias_budget_reruns_the_alignment_alone(workspace):
    run(workspace, "dlm4g", "use", "--set", "aliases.k=1")
    assert stages_run(workspace, "link") == {"aliases", "link"}


def test_new_sampling_steps_retrain_nothing(workspace):
    run(workspace, "dlm4g", "use", "--set", "sample.steps=3")
    ran = stages_run(workspace)
    assert "sample" in ran
    assert ran <= {"export", "sample", "score@overlap", "score@grounding", "aggregate", "report"}


def test_two_experiments_stand_side_by_side(workspace):
    run(workspace, "dvc", "exp", "run", "--queue", "--name", "queued", "-S", "sample.candidates=1")
    # The queued experiment must run its own snapshot, whatever happens to the workspace's code meanwhile.
    (workspace / "pipeline/dlm4g/generation/sampling.py").write_text("raise SystemExit('the live code ran')")
    run(workspace, "dvc", "exp", "run", "--run-all")
    run(workspace, "git", "checkout", "pipeline")
    run(workspace, "dvc", "exp", "run", "--name", "direct", "-S", "sample.seed=1")
    [_, baseline] = json.loads(run(workspace, "dvc", "exp", "show", "--json"))
    shown = {experiment["name"]: experiment["revs"][0]["data"] for experiment in baseline["experiments"]}
    sampling = {name: data["params"]["params.yaml"]["data"]["sample"] for name, data in shown.items()}
    assert {name: (s["candidates"], s["seed"]) for name, s in sampling.items()} == {"queued": (1, 0), "direct": (2, 1)}
    assert len({data["metrics"]["out/metrics.json"]["data"]["chrf"] for data in shown.values()}) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("  k: 5", "  k: 5\n  kk: 3", "unknown parameter aliases.kk"),
        ("noise: per_token", "noise: shared", "needs diffusion.noise=per_token"),
    ],
)
def test_bad_parameters_stop_the_first_stage_with_one_message(workspace, old, new, cause):
    file = workspace / "params.yaml"
    file.write_text(file.read_text().replace(old, new))
    output = run(workspace, "dvc", "repro", check=False)
    assert (output.count("Running stage"), output.count(cause), output.count("Traceback")) == (1, 1, 0)
    assert list(workspace.glob("out/**/*.partial")) == []

"""The whole DAG through real DVC, on a tiny corpus. The tests share one workspace, and each puts it back."""

import json
import re
import shutil

import pytest
import torch
from helpers import FIXTURES, saved
from workspaces import built_workspace, run, stages_run

import dlm4g
from dlm4g import bundle, params
from dlm4g.diffusion.schedule import Schedule
from dlm4g.evaluation.metrics import results
from dlm4g.params import presets
from dlm4g.runtime import tables
from dlm4g.training.checkpoint import snapshots
from dlm4g.training.dataset import Dataset

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built(tmp_path_factory, warm):
    teacher = ("distil.steps=150", "distil.batch_size=8", "distil.graphs=50")
    return built_workspace(tmp_path_factory.mktemp("workspace"), *teacher)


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
    assert {f"{name}_{kind}" for name in ("esr", "locality") for kind in ("substitute", "add", "delete")} < set(metrics)
    assert "mauve" not in metrics
    assert "mauve is absent: it is not in semantic.metrics" in (workspace / "out/report.txt").read_text()
    assert "synthetic" in (workspace / "out/report.txt").read_text()
    assert bundle.is_demonstration(workspace / "out/bundle")
    exported = dlm4g.load(workspace / "out/bundle").bundle.schedule
    assert exported.kind == "aligned"
    assert exported.learned.equal(Schedule.load(workspace / "out/schedule/1.safetensors")[0].learned)
    assert not exported.learned[0].equal(exported.base)
    plots = json.loads(run(workspace, "dvc", "plots", "show", "--json", "--split"))["data"]
    assert [
        point["step"] for point in plots["out/curves/dev_bleu.json"][0]["anchor_definitions"]["<DVC_METRIC_DATA>"]
    ] == [4, 8]


def test_the_denoiser_trains_on_the_teachers_texts_and_its_time_counts(workspace):
    out = workspace / "out"
    human, units = (Dataset.load(out / name / "units.safetensors") for name in ("encoded", "units"))
    report, training = (json.loads((out / name).read_text()) for name in ("units/report.json", "training.json"))
    assert len(units) > len(human) + report["written"] > len(human)
    assert training["train_seconds"] >= report["seconds"] > 0


def test_a_second_repro_runs_nothing(workspace):
    assert stages_run(workspace) == set()


def test_replacing_the_chosen_download_reruns_ingest_and_another_download_does_not(workspace):
    def put(name, text):
        rows = (json.dumps({"triples": [[f"E{n}", "is", "it"]], "text": text}) for n in range(3))
        saved(workspace / f"data/downloads/{name}/rows.jsonl", "\n".join(rows))

    uncached = (workspace / "out/fetch.json").read_bytes()  # which a checkout does not put back
    presets.use(workspace / "params.yaml", None, ["data.name=wikiofgraph"])
    put("wikiofgraph", "Old.")
    stages_run(workspace, "ingest")
    put("wikiofgraph", "New.")
    assert stages_run(workspace, "ingest") == {"fetch", "ingest"}
    assert next(tables.read_examples(workspace / "out/corpus")).texts == ("New.",)
    put("rel2text", "Unrelated.")
    shown = run(workspace, "dvc", "exp", "run", "--temp", "--name", "copy", "ingest")  # a copy without the downloads
    assert ("Running stage 'fetch'" in shown, "Running stage 'ingest'" in shown) == (True, False)
    run(workspace, "dvc", "exp", "remove", "copy")
    shutil.rmtree(workspace / "data/downloads")
    saved(workspace / "out/fetch.json", uncached)


def test_the_best_checkpoint_is_exported_with_the_schedule_of_its_round(workspace):
    presets.use(workspace / "params.yaml", None, ["sample.checkpoint=best"])
    curve = [{"step": 4, "bleu_lc": 2.0}, {"step": 8, "bleu_lc": 1.0}]
    saved(workspace / "out/curves/dev_bleu.json", json.dumps(curve))
    run(workspace, "dvc", "repro", "--single-item", "export")
    best, [(_, weights)] = bundle.Bundle.load(workspace / "out/bundle"), snapshots(workspace / "out/train/1/snapshots")
    torch.testing.assert_close(best.model.state_dict(), weights, rtol=0, atol=0)
    assert best.schedule.kind == "sqrt"  # the last round's is aligned


def test_a_new_alias_budget_reruns_the_alignment_alone(workspace):
    run(workspace, "dlm4g", "use", "--set", "aliases.k=1")
    assert stages_run(workspace, "link") == {"aliases", "link"}


def test_the_first_stage_brings_a_released_params_file_up_to_date(workspace):
    shutil.copy(FIXTURES / "v1/release/params.yaml", workspace)
    meant = params.load(workspace / "params.yaml")
    assert "params.yaml is now in version 2" in run(workspace, "dvc", "repro", "linearize")
    assert (params.read_yaml(workspace / "params.yaml")["method"], params.load(workspace / "params.yaml")) == (
        "slots",
        meant,
    )


def test_mending_the_grammar_or_a_reader_outdates_no_training_stage(workspace):
    for module, expected in (("writing/planning.py", {"sample", "curves"}), ("sources/rdf/facts.py", {"ingest"})):
        with (workspace / "pipeline/dlm4g" / module).open("a") as file:
            file.write("# mended\n")
        outdated = {stage.partition("@")[0] for stage in json.loads(run(workspace, "dvc", "status", "--json"))}
        assert expected <= outdated
        assert outdated.isdisjoint({"compose", "encode", "planner", "distil", "init", "train", "schedule"})


def test_baselines_are_added_by_name_and_scored_beside_ours(workspace, tmp_path):
    shutil.copy(workspace / "out/sample/outputs.txt", tmp_path / "copy.txt")
    settings = [
        *("baselines.finetuned.t5=google-t5/t5-small", "finetune.seconds=1", "finetune.learning_rates=[0.001]"),
        *("baselines.zero_shot.flan=google/flan-t5-small", f"baselines.files.copy={tmp_path / 'copy.txt'}"),
        *("baselines.templates={}", "decoding.max_tokens=4"),
    ]
    presets.use(workspace / "params.yaml", None, settings)
    ran = {stage.partition("@")[0] for stage in stages_run(workspace)}
    assert ran == {"finetune", "finetuned", "zero_shot", "file", "score_baselines", "aggregate", "report"}
    found = results.load(workspace / "out/results.json")
    assert list(found) == ["dlm4g", "t5", "flan", "copy", "references"]
    assert (found["copy"].values["chrf"], found["copy"].paired["chrf_p"]) == (found["dlm4g"].values["chrf"], 1)
    assert ("esr" in found["copy"].absent, "esr_add" in found["t5"].values) == (True, True)
    assert found["t5"].facts["parameters"] == 60_506_624
    assert "<th>flan</th>" in (workspace / "out/report.html").read_text()


def test_an_experiment_on_sampling_retrains_nothing_and_stands_beside_its_baseline(workspace):
    before = (workspace / "out/sample/outputs.txt").read_text()
    shown = run(workspace, "dvc", "exp", "run", "-n", "direct", "-S", "sample.steps=3")
    assert set(re.findall(r"Running stage '(\w+)", shown)) == {"export", "sample", "score", "aggregate", "report"}
    assert (workspace / "out/sample/outputs.txt").read_text() != before
    [_, baseline] = json.loads(run(workspace, "dvc", "exp", "show", "--json"))
    both = [baseline["data"], baseline["experiments"][0]["revs"][0]["data"]]
    assert [data["params"]["params.yaml"]["data"]["sample"]["steps"] for data in both] == [2, 3]
    headlines = [data["metrics"]["out/headline.json"]["data"] for data in both]
    assert headlines[0] != headlines[1]
    assert list(headlines[1]) == ["bleu_lc", "chrf_lc", "fgt_05", "esr"]


def test_a_queued_experiment_runs_its_own_snapshot_of_the_code(workspace):
    run(workspace, "dvc", "exp", "run", "--queue", "--name", "queued", "-S", "aliases.k=2", "aliases")
    (workspace / "pipeline/dlm4g/align/aliases.py").write_text("raise SystemExit('the live code ran')")
    assert "Running stage 'aliases'" in run(workspace, "dvc", "exp", "run", "--run-all")
    assert re.search(r"queued .* Success", run(workspace, "dvc", "queue", "status"))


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

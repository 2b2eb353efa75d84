"""The paper's tables, from recorded runs and without DVC."""

import csv
import json
import re
import shlex
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from helpers import FIXTURES, ROOT, saved

from dlm4g import params
from dlm4g.graph import Example, Graph
from dlm4g.params import presets
from dlm4g.project import experiments
from dlm4g.project.tables import formats, paper
from dlm4g.project.tables.runs import Run, recorded
from dlm4g.runtime import tables

RECORDED = FIXTURES / "experiment"
WORDS = "webnlg-words"
ODD = r"=R&D_100% {a|b} <#1> ~^\x $é 東京"


@cache
def chosen(preset=WORDS, *settings):
    return presets.resolve(presets.read(preset), settings)


def run(*settings, preset=WORDS, name="mine", inputs="same", baselines=(), **figures):
    return Run(name, chosen(preset, *settings), inputs, {params.OURS: {"parameters": 5e5} | figures, **dict(baselines)})


def ours(table):
    return [row for row in table.shown().to_dict("records") if row["Source"] != formats.PUBLISHED]


def filled(table, *columns):
    return [tuple(row[column] for column in columns) for row in ours(table) if row["BLEU"]]


def to_fill(table):
    return [command for words, command in table.notes if words.startswith("To fill")]


def schedule_runs(kind, gain, seeds=(0, 1, 2)):
    return [
        run(f"schedule.kind={kind}", f"train.seed={n}", bleu_lc=50 + 10 * n + gain * (1 + n), esr=0.5 - gain * n / 100)
        for n in seeds
    ]


def test_schedules_are_compared_seed_by_seed_on_each_metric():
    runs = [*schedule_runs("sqrt", 0), *schedule_runs("aligned", 1, (2, 0, 1)), *schedule_runs("all", 2, (1, 7))]
    # With 2 degrees of freedom t is 4.303, so a deviation of 1 gives 4.303 / sqrt(3).
    assert filled(paper.table("schedules", runs, chosen()), "Variant", "Seeds", "BLEU", "ESR") == [
        ("sqrt, settling", "3", "60.00 ± 24.84", "0.500 ± 0.000"),
        ("all, settling", "2", "100.00 ± 457.42", "0.420 ± 0.762"),
        ("aligned, settling", "3", "62.00 ± 27.33", "0.490 ± 0.025"),
        ("all, settling less sqrt", "1", "+4.00", "-0.020"),
        ("aligned, settling less sqrt", "3", "+2.00 ± 2.48", "-0.010 ± 0.025"),
    ]


@pytest.mark.parametrize(
    ("settings", "inputs"),
    [(["data.name=dart"], "same"), (["cases.split=test"], "same"), (["train.steps=9"], "same"), ([], "new")],
)
def test_runs_of_another_corpus_setting_or_code_share_no_row(settings, inputs):
    runs = [run(f"aliases.k={k}", bleu_lc=k) for k in (2, 3)]
    runs += [run(f"aliases.k={k}", "train.seed=1", *settings, inputs=inputs, bleu_lc=10 * k) for k in (2, 3)]
    rows = filled(paper.table("aliases", runs, chosen()), "Source", "Variant", "BLEU")
    assert rows == [
        ("ours [1]", "2", "2.00"),
        ("ours [1]", "3", "3.00"),
        ("ours [2]", "2", "20.00"),
        ("ours [2]", "3", "30.00"),
    ]
    assert sorted(filled(paper.table("main", runs, chosen()), "BLEU")) == [("2.00",), ("20.00",), ("3.00",), ("30.00",)]


def test_a_run_that_is_recorded_twice_counts_once_and_with_most_figures():
    runs = [run(bleu_lc=30), run("semantic.metrics=[meteor]", bleu_lc=30, meteor=0.6), run(bleu_lc=30)]
    assert filled(paper.table("main", runs, chosen()), "Seeds", "BLEU", "METEOR") == [("1", "30.00", "0.600")]


def test_ours_are_labelled_and_the_variants_of_ablations_stay_in_their_own_tables():
    templates = {"templates": {"bleu_lc": 20}}
    runs = [run(f"aliases.k={k}", name=f"{experiments.PREFIX}{k}", bleu_lc=k) for k in (4, 5)]
    runs += [run("train.steps=9", "cases.graphs=50", preset="webnlg", baselines=templates, bleu_lc=40)]
    runs += [run(preset="chebi20", baselines={"random": {}, "nearest": {"bleu_lc": 33}}, bleu_lc=30)]
    main, molecules = (paper.table(name, runs, chosen()) for name in ("main", "molecules"))
    assert filled(main, "Corpus", "Model", "BLEU") == [
        ("webnlg, dev, up to 3 triples", "webnlg-words, 0.5M", "5.00"),
        ("webnlg, test, up to 50 graphs", "webnlg (changed), 0.5M, slots", "40.00"),
        ("webnlg, test, up to 50 graphs", "templates, baseline", "20.00"),
    ]
    assert filled(molecules, "Model", "BLEU") == [("chebi20, 0.5M", "30.00"), ("nearest, baseline", "33.00")]
    assert ["published", "WikiOFGraph", "DLM4G-2 (63M)", "1", "65.4", ""] in main.shown().to_numpy()[:, :6].tolist()
    assert "by construction" in paper.table("grounding", runs, chosen()).caption
    assert "by construction" not in paper.table("grounding", runs[:2], chosen()).caption


def test_published_figures_are_shown_as_the_paper_prints_them():
    def cells(name, *labels):
        rows = paper.table(name, [], chosen()).shown().to_numpy().tolist()
        return next(row[1 + len(labels) :] for row in rows if row[: 1 + len(labels)] == [formats.PUBLISHED, *labels])

    assert cells("main", "TekGen", "ReGen-SCST", "1") == ["21.9", "", "38.5", "0.223", "0.698", "0.719"]
    gpt2 = cells("grounding", "WikiOFGraph, 100 graphs", "GPT-2 (355M), fine-tuned", "1")
    assert gpt2[:6] == ["0.60", "2.95", "0.65", "0.59", "0.53", "0.46"]
    assert cells("corpora", "WikiOFGraph") == ["5,850,000", "140,733", "8,200,000", "1", "173", "3.62"]


@pytest.mark.parametrize("name", paper.TITLES)
def test_every_published_figure_has_a_column(name):
    table = paper.table(name, [], chosen())
    assert {key for row in table.rows for key in row} <= {*formats.LABELS, *table.columns}


def test_the_printed_command_gives_the_settings_that_fill_the_cells(cli):
    settings = ["detector.model=none", "cases.edits=0", "data.path=/my data/it's.jsonl", "baselines.files.a=b c.txt"]
    runs = [run(*settings, f"schedule.mapping={name}", bleu_lc=30) for name in ("linear", "cosine")]
    table = paper.table("mappings", runs, chosen(WORDS, *settings, "hardware.processes=2"))
    assert [(row["BLEU"], row["FGT@0.5"]) for row in ours(table)] == [("30.00", ""), ("", ""), ("", ""), ("30.00", "")]
    assert to_fill(paper.table("mappings", [], chosen(WORDS, *settings, "hardware.processes=2"))) == to_fill(table)
    [(use, then)] = [command.split(" && ") for command in to_fill(table)]
    shutil.copy(ROOT / "params.yaml", ".")
    assert (cli(*shlex.split(use)[1:]).status, then) == (0, "dlm4g ablate mappings")
    assert params.load(Path("params.yaml")) == chosen(
        WORDS, settings[0], *settings[2:], "cases.edits=1000", "hardware.processes=2"
    )


def test_no_command_is_printed_for_what_has_run():
    figures = dict.fromkeys(formats.HEADERS, 0.5)
    runs = [run(f"sample.steps={count}", **figures) for count in (48, 24, 8, 4, 1)]
    table = paper.table("steps", runs, chosen("starter"))
    assert filled(table, "Variant") == [("1",), ("4",), ("8",), ("24",), ("48",)]
    assert to_fill(table) == ["dlm4g use starter && dlm4g ablate steps"]
    lacking = set(to_fill(paper.table("main", [], chosen())))
    done = [run("data.name=tekgen", preset="paper-50m", **figures)]
    assert lacking - set(to_fill(paper.table("main", done, chosen()))) == {
        "dlm4g use paper-50m --set data.name=tekgen && dvc exp run"
    }


def odd_tables():
    runs = [run(f"data.name={ODD}", f"data.path={ODD}\n\\end", f"train.seed={n}", bleu_lc=30 + n) for n in (0, 1)]
    return [paper.table(name, runs, chosen()) for name in paper.TITLES]


def test_names_stay_text_in_csv_and_markdown():
    odd = odd_tables()
    rows = list(csv.DictReader("\n".join(formats.csv(odd)).splitlines()))
    assert len(rows) == sum(len(table.rows) for table in odd)
    [row] = [row for row in rows if row["bleu_lc"] == "30.5" and row["table"] == "main"]
    assert (row["corpus"].startswith(f"'{ODD} ("), float(row["bleu_lc_interval"])) == (True, pytest.approx(6.3531))
    lines = "\n".join(formats.markdown(odd[:1])).splitlines()
    assert len({len(re.findall(r"(?<!\\)\|", line)) for line in lines if line.startswith("|")}) == 1


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on the PATH")
def test_the_latex_compiles_whatever_the_names(tmp_path):
    text = "\n".join(formats.latex(odd_tables()))
    assert r"=R\&D\_100\% \{a\textbar{}b\} \textless{}\#1" in text
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", saved(tmp_path / "tables.tex", text).name]
    done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    assert (done.returncode, "Output written" in done.stdout) == (0, True), done.stdout


def git(*arguments):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def lock(cli, monkeypatch):
    """Make a repository whose cache has the figures of a real experiment, and return that experiment's lock."""
    for name in ("dvc.yaml", "params.yaml"):
        shutil.copy(ROOT / name, name)
    git("init")
    text = (RECORDED / "lock.yaml").read_text()
    outs = params.parse_yaml(text, "lock")["stages"]["aggregate"]["outs"]
    for out in outs:
        saved(Path("cache/files/md5", out["md5"][:2], out["md5"][2:]), (RECORDED / Path(out["path"]).name).read_bytes())
    monkeypatch.setattr(experiments, "cache", lambda: Path("cache"))
    return text


def commit(text):
    saved(Path("dvc.lock"), text)
    git("add", "dvc.lock")
    git("commit", "-m", "A run")
    return git("rev-parse", "HEAD")


def test_runs_are_found_in_the_workspace_in_commits_and_in_experiments_on_any_commit(lock, cli):
    first = commit(lock.replace(" k: 5", " k: 2"))
    git("update-ref", f"refs/exps/{first[:2]}/{first[2:]}/tried", commit(lock.replace(" k: 5", " k: 3")))
    git("reset", "--hard", first)
    git("commit", "--allow-empty", "-m", "Later")
    saved(Path("dvc.lock"), lock)
    runs = recorded(Path("cache"))
    assert [(run.name[:7], run.p.aliases.k) for run in runs] == [("workspa", 5), ("tried", 3), (first[:7], 2)]
    rows = csv.DictReader(cli("tables", "aliases", "--format", "csv").out.splitlines())
    f1 = json.loads((RECORDED / "metrics.json").read_text())["link_f1"]
    shown = {row["variant"]: row["link_f1"] and float(row["link_f1"]) for row in rows if row["source"] == "ours [1]"}
    assert shown == {"2": f1, "3": f1, "4": "", "5": f1}


def test_a_run_that_is_half_done_or_not_in_the_cache_is_left_out_aloud(lock, capsys):
    sample = params.parse_yaml(lock, "lock")["stages"]["sample"]["outs"][0]["md5"]
    for half_done in (lock.replace(" k: 5", " k: 2", 1), lock.replace(sample, "other.dir", 1)):
        saved(Path("dvc.lock"), half_done)
        assert recorded(Path("cache")) == []
        assert "Left out workspace: only some of the stages have run" in capsys.readouterr().err
    saved(Path("dvc.lock"), lock)
    assert recorded(Path("elsewhere")) == []
    assert "not in DVC's cache" in capsys.readouterr().err


@pytest.mark.parametrize(("first_id", "kept"), [("synthetic-7", 0), ("dev-7", 1)])
def test_a_run_that_scored_the_synthetic_corpus_under_another_name_is_left_out(lock, capsys, first_id, kept):
    cases = params.parse_yaml(lock, "lock")["stages"]["cases"]["outs"]
    [md5] = [out["md5"] for out in cases if out["path"] == "out/cases"]
    tables.write(Path("graphs"), "corpus", [tables.example_row(Example(Graph.of([("a", "is", "b")], first_id)))])
    [shard] = tables.shards(Path("graphs"), "corpus")
    saved(Path("cache/files/md5/ab/cd"), shard.read_bytes())
    saved(Path("cache/files/md5", md5[:2], md5[2:]), json.dumps([{"md5": "abcd", "relpath": str(shard)}]))
    saved(Path("dvc.lock"), re.sub(r"name: (starter|webnlg)", "name: rel2text", lock))
    assert len(recorded(Path("cache"))) == kept
    assert ("synthetic corpus was scored in its place" in capsys.readouterr().err) == (not kept)


def test_a_stage_that_lingers_in_the_lock_changes_nothing(lock):
    saved(Path("dvc.lock"), lock + "  train@3:\n    params: {params.yaml: {train: {rounds: 3}}}\n")
    assert [run.p.train.rounds for run in recorded(Path("cache"))] == [2]


def test_tables_refuses_an_unknown_name_and_a_folder_that_is_no_workspace(cli):
    assert "unknown table mian; choose from main, grounding" in cli("tables", "mian").err
    assert "there is no dvc.yaml here" in cli("tables").err

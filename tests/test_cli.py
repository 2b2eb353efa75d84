import json
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import groupby, permutations
from operator import itemgetter
from pathlib import Path

import pytest
from helpers import BUNDLE, ROOT

import dlm4g
from dlm4g import params
from dlm4g.params import presets

EXAMPLE, WORKED = ROOT / "data/example.jsonl", ROOT / "data/worked-example.jsonl"


def refused(result, cause):
    return (result.status, result.out, result.err.count("error: ")) == (2, "", 1) and re.search(cause, result.err)


def test_generate_writes_a_line_for_each_graph_in_order(cli):
    lines = cli("generate", EXAMPLE, "--model", BUNDLE).out.splitlines()
    assert cli("generate", EXAMPLE, "--model", BUNDLE, "--format", "jsonl", "--output", "new/out.jsonl").out == ""
    records = [json.loads(line) for line in Path("new/out.jsonl").read_text().splitlines()]
    assert [(r["id"], r["text"]) for r in records] == list(zip(["lovelace", "zurich", "dune"], lines, strict=True))
    named = {span["element"]: records[0]["text"][span["start"] : span["end"]] for span in records[0]["spans"]}
    assert named["1815-12-10"] == "10 December 1815"


def test_generate_finds_the_workspaces_model_and_says_so(cli):
    assert "Using the shipped model" in cli("generate", EXAMPLE).err
    Path("dvc.yaml").touch()
    shutil.copytree(BUNDLE, "out/bundle")
    assert "the workspace's model, out/bundle" in cli("generate", EXAMPLE).err


def test_the_demonstration_model_is_used_only_when_it_is_named(cli):
    Path("dvc.yaml").touch()
    manifest = shutil.copytree(BUNDLE, Path("out/bundle")) / "bundle.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"demonstration": True}))
    unasked, shipped, named = (cli("generate", EXAMPLE, *m) for m in ([], ["--model=shipped"], ["--model=out/bundle"]))
    assert "Using the shipped model" in unasked.err
    assert unasked.out == shipped.out != named.out
    assert dlm4g.load().model.params.method == "labels"


def test_edit_pairs_the_graphs_and_marks_what_changed(cli):
    Path("a.csv").write_text("s,p,o\nOslo,country,Norway\nLima,country,Peru")
    Path("b.csv").write_text("s,p,o\nCusco,country,Peru\nOslo,country,Norway")
    assert re.search(
        r"changes: none\n\nbefore: .*\nafter: .*\n.*\[-Lima-]{\+Cusco\+}", cli("edit", "a.csv", "b.csv").out
    )
    records = map(json.loads, cli("edit", "a.csv", "b.csv", "--format", "jsonl").out.splitlines())
    assert [record["changes"] for record in records] == [[], [{"before": "Lima", "after": "Cusco"}]]
    assert refused(cli("edit", "a.csv", EXAMPLE), "2 graphs before the edit and 3 after")


def test_generate_skips_bad_rows_when_asked_and_never_replaces_its_input(cli):
    Path("a.txt").write_text("Oslo | country | Norway\n\nLima | country\n")
    assert refused(cli("generate", "a.txt"), "a.txt, line 3")
    assert refused(cli("generate", "a.txt", "--output", "a.txt"), "is the input")
    result = cli("generate", "a.txt", "--skip-invalid")
    assert (result.status, result.out.count("\n"), "skipped a.txt, line 3" in result.err) == (0, 1, True)


def test_align_has_the_fields_of_generate(cli):
    aligned = json.loads(cli("align", WORKED, "--format", "jsonl").out)
    generated = json.loads(cli("generate", WORKED, "--model", BUNDLE, "--format", "jsonl").out)
    assert [*aligned, "sentences"] == list(generated) == ["id", "text", "spans", "missing", "sentences"]
    assert aligned["spans"][0] == {"start": 4, "end": 17, "element": "USA", "kind": "entity"}
    assert "missing: USA" in cli("align", WORKED, "--aliases", 1).out


def test_score_prints_one_flat_object(cli):
    Path("same.txt").write_text(json.loads(WORKED.read_text())["text"] + "\r\n\r\n")
    result = cli("score", WORKED, "--outputs", "same.txt", "--json")
    scores = json.loads(result.out)
    assert set(scores.pop("signatures")) == {*scores, "intervals"}
    perfect = {"bleu": 100, "bleu_lc": 100, "chrf": 100, "chrf_lc": 100, "entity_recall": 1, "invented_entities": 0}
    perfect |= {f"fgt_{weight}{ending}": 1 for weight in ("0", "05", "1") for ending in ("", "_micro")}
    assert scores == pytest.approx(perfect)
    assert "mauve, entailment, truth is absent: it is not in --metrics" in result.err


@pytest.mark.slow
def test_score_tests_two_systems_and_breaks_scores_down(cli, corpus):
    examples = corpus[:40]
    Path("in.jsonl").write_text(
        "".join(f"{json.dumps({'triples': e.graph.triples, 'texts': e.texts})}\n" for e in examples)
    )
    Path("a.txt").write_text("".join(f"{e.texts[0]}\n" for e in examples))
    Path("b.txt").write_text("".join(f"{e.texts[0][:25]}\n" for e in examples))
    command = ("score", "in.jsonl", "--outputs", "b.txt", "--against", "a.txt", "--metrics", "bleu,meteor")
    scores = json.loads(cli(*command, "--json", "--set", "intervals.resamples=199").out)
    assert scores["bleu_low"] < scores["bleu"] < scores["bleu_high"]
    assert scores["meteor_size_1"] > scores["meteor_size_3"]
    assert (scores["bleu_difference"], scores["bleu_p"]) == pytest.approx((scores["bleu"] - 100, 1 / 200))
    assert re.search(r"b.txt less a.txt\n.*\nbleu +-\d+.* 0.0010\n", cli(*command).out)


def test_score_takes_what_generate_writes_and_edits(cli):
    Path("edited.jsonl").write_text(WORKED.read_text().replace("Hristo_Stoichkov", "Oleg_Salenko"))
    for source, texts in ((WORKED, "a.jsonl"), ("edited.jsonl", "b.jsonl")):
        cli("generate", source, "--model", BUNDLE, "--format", "jsonl", "--output", texts)
    options = ("--outputs", "a.jsonl", "--edited", "edited.jsonl", "--edited-outputs", "b.jsonl", "--metrics", "esr")
    assert re.search(r"esr +1\.0000", cli("score", WORKED, *options).out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "broken.jsonl", "--model", BUNDLE], "broken.jsonl, line 2: a triple needs three fields"),
        (["generate", "absent.jsonl", "--model", BUNDLE], "absent.jsonl: no such file"),
        (["generate", EXAMPLE, "--model", "absent"], "no model at absent"),
        (["generate", EXAMPLE, "--model", BUNDLE, "--steps", 0], "sample.steps is 0"),
        (["generate", EXAMPLE, "--model", BUNDLE, "--device", "tpu"], "must be cpu, cuda or auto"),
        (["align", EXAMPLE], "graph lovelace has no text"),
        (["align", WORKED, "--detector", "./absent"], "no detector at"),
    ],
)
def test_bad_input_gives_one_message_and_keeps_the_old_output(cli, arguments, cause):
    Path("broken.jsonl").write_text(WORKED.read_text() + '{"triples": [["a", "b"]]}\n')
    Path("kept.txt").write_text("old")
    assert refused(cli(*arguments, "--output", "kept.txt"), cause)
    assert Path("kept.txt").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["broken.jsonl", "kept.txt"]


def test_score_refuses_a_wrong_count_or_metric(cli):
    Path("two.txt").write_text("one\ntwo\n")
    assert refused(cli("score", EXAMPLE, "--outputs", "two.txt"), "has 2 texts, but there are 3 graphs")
    assert refused(cli("score", EXAMPLE, "--outputs", "two.txt", "--metrics", "rouge"), "choose from bleu")
    assert refused(cli("score", EXAMPLE, "--outputs", "absent.txt"), "absent.txt: No such file")
    Path("three.txt").write_text("\n\n\n")
    assert refused(cli("score", EXAMPLE, "--outputs", "three.txt", "--against", "two.txt"), "two.txt has 2 texts")
    assert refused(cli("score", EXAMPLE, "--outputs", "three.txt", "--set", "train.steps=1"), "--set train.steps=1")


@pytest.mark.parametrize("preset", presets.names())
def test_use_rewrites_the_values_and_keeps_the_comments(cli, preset):
    shutil.copy(ROOT / "params.yaml", ".")
    comments = re.findall("#.*", Path("params.yaml").read_text())
    assert cli("use", preset, "--set", "train.rounds=3", "--set", "train.learning_rate=1e-4").status == 0
    written = params.load(Path("params.yaml"))
    assert written == presets.resolve(presets.read(preset), ["train.rounds=3", "train.learning_rate=0.0001"])
    assert list(written.rounds) == ["1", "2", "3"]
    assert re.findall("#.*", Path("params.yaml").read_text()) == comments


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["webnlq"], "unknown preset webnlq"),
        (["starter", "--set", "train.step=5"], "unknown parameter train.step; did you mean train.steps"),
        (["starter", "--set", "aliases.k=many"], "aliases.k is 'many'"),
        (["starter", "--set", "diffusion.noise=shared"], "settling .* needs diffusion.noise=per_token"),
        (["starter", "--set", "method=words", "--set", "distil.steps=5"], "needs method=slots"),
        (["starter", "--set", "train.rounds=1"], "needs train.rounds of 2 or more"),
        (["starter", "--set", "baselines.files.templates=a.txt"], "needs a name of its own"),
        (["starter", "--set", "baselines.files.a/b=a.txt"], "baselines.files.a/b"),
        (["starter", "--set", "baselines.templates.short={head} {tail}"], "needs .head., .relation. and .tail."),
    ],
)
def test_use_refuses_what_cannot_work_and_leaves_the_file(cli, arguments, cause):
    shutil.copy(ROOT / "params.yaml", ".")
    assert refused(cli("use", *arguments), cause)
    assert Path("params.yaml").read_bytes() == (ROOT / "params.yaml").read_bytes()


def switches():
    """Yield pairs of presets that between them make each change that any pair makes, taking all numbers as alike."""
    values = {name: params.flatten(presets.resolve(presets.read(name)).model_dump()) for name in presets.names()}
    made = set()
    for first, second in permutations(values, 2):
        changes = set()
        for key in values[first] | values[second]:
            old, new = values[first].get(key), values[second].get(key)
            if old != new:
                changes.add((key, re.sub(r"\d+", "0", repr((old, new)))))
        if not changes <= made:
            made |= changes
            yield first, second


@pytest.mark.slow
def test_any_preset_can_follow_any_other(tmp_path):
    comments = re.findall("#.*", (ROOT / "params.yaml").read_text())
    for first, pairs in groupby(switches(), key=itemgetter(0)):
        file = Path(shutil.copy(ROOT / "params.yaml", tmp_path))
        presets.use(file, first)
        after_first = file.read_bytes()
        for _, second in pairs:
            file.write_bytes(after_first)
            presets.use(file, second)
            assert params.load(file) == presets.resolve(presets.read(second)), (first, second)
            assert re.findall("#.*", file.read_text()) == comments, (first, second)


def test_use_empties_lists_and_mappings_that_span_lines_and_keeps_the_comments_around_them(cli):
    Path("params.yaml").write_text(
        "semantic:\n  metrics:  # beside\n  - meteor\n\n# between\nbaselines:\n  files:\n    a: a.txt\n  # after\n"
    )
    assert cli("use", "--set", "semantic.metrics=[]", "--set", "baselines.files={}").status == 0
    assert params.load(Path("params.yaml")) == presets.resolve({"semantic": {"metrics": []}})
    assert re.findall("#.*", Path("params.yaml").read_text()) == ["# beside", "# between", "# after"]


@pytest.mark.parametrize("written", ["entailment: triples: 0", "aliases: {k: 4}"])
def test_use_keeps_the_old_file_if_the_new_one_reads_back_wrong(cli, monkeypatch, written):
    shutil.copy(ROOT / "params.yaml", ".")
    monkeypatch.setattr(presets.YAML, "dump", lambda _, __, path: path.write_text(written))
    assert refused(cli("use", "starter"), "params.yaml is unchanged")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        "params.yaml": (ROOT / "params.yaml").read_bytes()
    }


def test_use_writes_through_a_link_and_keeps_the_permissions(cli):
    target = Path(shutil.copy(ROOT / "params.yaml", "mine.yaml"))
    target.chmod(0o600)
    Path("params.yaml").symlink_to(target)
    cli("use", "--set", "aliases.k=2")
    assert (params.load(target).aliases.k, target.stat().st_mode & 0o777) == (2, 0o600)


def test_use_adds_and_clears_baselines(cli):
    shutil.copy(ROOT / "params.yaml", ".")
    cli("use", "--set", "baselines.files.mine=my outputs.txt", "--set", "baselines.templates={}")
    assert params.load(Path("params.yaml")).baselines == params.Baselines(files={"mine": "my outputs.txt"})


def test_version_is_that_of_the_project(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert cli("--version") == (0, f"dlm4g {version}\n", "")


def test_help_imports_no_heavy_package():
    code = "import sys, dlm4g.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"torch", "transformers", "dvc", "pyarrow", "rdflib", "rdkit"}.isdisjoint(loaded)


def test_the_installed_command_writes_utf8_in_any_locale(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"triples": [["Zo\\u00eb", "is", "here"]], "text": "Zo\\u00eb"}')
    command = [Path(sys.executable).with_name("dlm4g"), "align", "a.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True)
    assert done.stdout.decode().startswith("1: Zoë")


def test_the_installed_command_exits_with_status_2():
    command = [Path(sys.executable).with_name("dlm4g"), "align", "absent.jsonl"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: absent.jsonl: no such file or folder\n")

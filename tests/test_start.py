"""A workspace of one's own, and going on from a trained model."""

import subprocess
import sys
import zipfile

import pytest
import torch
from helpers import FIXTURES, ROOT, graph, ingested, pair, saved
from workspaces import ENVIRONMENT, run

import dlm4g
from dlm4g import methods, params
from dlm4g.bundle import Bundle
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.methods.labels.phrasebook import harvest
from dlm4g.methods.start import starting_bundle, transplanted
from dlm4g.params import presets


@pytest.mark.slow
def test_new_words_leave_what_the_model_knew_in_place():
    p = presets.resolve(presets.read("fine-tune"), ["encode.rare_relation=1"])
    start = starting_bundle(p)
    pairs = [pair("Pump A gurgles beside Tank B.", "Pump A | neighbour | Tank B")]
    encoder = methods.of(p).learn(pairs, start.encoder, {}).encoder
    added = encoder.vocabulary.tokens[len(start.encoder.vocabulary) :]
    assert "gurgles" in added
    model = Denoiser(p, encoder.shape).eval()
    model.load_state_dict(transplanted(start, encoder, model.state_dict()))
    with torch.no_grad():
        model.head.bias[-len(added) :] = -1e9
    grown = Bundle(p, model, start.schedule, encoder, start.planner)
    sources = []
    for bundle in (start, grown):
        bundle.model.encoder_norm.register_forward_hook(lambda _, __, states: sources.append(states))
        Verbalizer(bundle).generate(graph("Oslo | country | Norway", "Oslo | servicedBy | Jo"), steps=1)
    torch.testing.assert_close(sources[0], sources[len(sources) // 2])


def test_a_start_of_another_size_is_refused():
    with pytest.raises(dlm4g.Dlm4gError, match=r"needs model\.width=160; it is 64"):
        starting_bundle(presets.resolve(presets.read("fine-tune"), ["model.width=64"]))


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def forget_git_identity(monkeypatch, home):
    """Give the commands that follow an empty home folder, and no other source of git's settings."""
    home.mkdir()
    for name in [name for name in ENVIRONMENT if name.startswith(("GIT_", "XDG_CONFIG_HOME", "EMAIL"))]:
        monkeypatch.delitem(ENVIRONMENT, name)
    for name, value in {"HOME": str(home), "GIT_CONFIG_NOSYSTEM": "1"}.items():
        monkeypatch.setitem(ENVIRONMENT, name, value)


@pytest.mark.slow
def test_a_wheel_makes_a_workspace_that_fine_tunes_the_shipped_model(tmp_path, warm):
    run(tmp_path, sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert sum(file.file_size for file in wheel.filelist if "/shipped/" in file.filename) < 30e6
        wheel.extractall(tmp_path / "site")
    folder = tmp_path / "mine"
    run(tmp_path / "site", sys.executable, "-c", "from dlm4g.cli import main; main()", "init", folder)
    assert "already holds dvc.yaml" in run(tmp_path, "dlm4g", "init", "mine", check=False)
    assert files_under(folder / "phrasebook") == files_under(ROOT / "phrasebook") != set()
    rows = (f"Pump {n},feeds,Tank {n}00,Pump {n} gurgles into Tank {n}00.\n" for n in range(1, 60))
    flags = (f"Tap {n},dry,no,Tap {n} is still wet.\n" for n in range(5))
    saved(folder / "pairs.csv", "head,relation,tail,text\n" + "".join([*rows, *flags]))
    short = ["train.steps=10", "encode.composed=200", "schedule.grid=5", "schedule.pairs=16"]
    presets.use(folder / "params.yaml", "fine-tune", ["data.path=pairs.csv", *short])
    run(folder, "dvc", "repro", "export")
    facts = [("Valve X", "feeds", "Boiler"), ("Valve X", "dry", "false"), ("Valve X", "acquired", "Boiler")]
    texts = [output.text for output in dlm4g.load(folder / "out/bundle").generate([[fact] for fact in facts])]
    assert texts == ["Valve X gurgles into Boiler.", "Valve X is still wet.", "Valve X acquired Boiler."]


def test_a_phrases_file_is_a_corpus_that_teaches_its_phrases(tmp_path):
    content = 'office: "{s} is based in {o}"\nsso: {"true": "{s} has SSO", "false": "{s} lacks SSO"}\nkey: skip\n'
    examples, _ = ingested(tmp_path / "corpus", path=saved(tmp_path / "phrases.yaml", content))
    lines = harvest.lines(example for example in examples if example.split == "train")
    taught = harvest.idioms(lines, dlm4g.load("shipped").writer.glossary)
    assert {key: predicate for key, (predicate, _) in taught.items() if key.startswith("sso | thing")} == {
        "sso | thing | true": "has SSO",
        "sso | thing | false": "lacks SSO",
    }
    assert taught["office | person | words"][0] == "is based in {o}"
    assert not any(key.startswith("key") for key in taught)


def test_the_releases_fine_tuning_parameters_go_on_from_todays_shipped_model(tmp_path):
    released = (FIXTURES / "v1/release/params.yaml").read_text().replace("start: none", "start: shipped")
    p = params.load(saved(tmp_path / "params.yaml", released))
    assert (starting_bundle(p).params.model, p.train.steps) == (p.model, 1600)
    assert presets.use(tmp_path / "params.yaml", None) == p


@pytest.mark.slow
def test_an_experiment_runs_straight_after_init_with_no_git_identity(tmp_path, monkeypatch, cold):
    folder, home = tmp_path / "mine", tmp_path / "home"
    forget_git_identity(monkeypatch, home)
    saved(folder / "notes.txt", "mine")
    run(folder, "dlm4g", "init", ".")
    run(folder, "dvc", "exp", "run", "--name", "first", "--set-param", "data.graphs=20", "ingest")
    assert run(folder, "git", "log", "-1", "--format=%an", "--glob=refs/exps/*/first") == "dlm4g\n"
    assert run(folder, "git", "log", "--all", "--", "notes.txt") == ""
    assert not (home / ".gitconfig").exists()


def test_init_commits_only_what_it_added_and_as_the_user(cli, tmp_path):
    run(tmp_path, "git", "init")
    run(tmp_path, "git", "config", "user.name", "Ada")
    run(tmp_path, "git", "config", "user.email", "ada@example.org")
    for name in ("staged.txt", "data/facts.csv", "data/private.csv"):
        saved(tmp_path / name, "mine")
    run(tmp_path, "git", "add", "staged.txt")
    assert cli("init", ".").status == 0
    assert run(tmp_path, "git", "status", "--porcelain") == "A  staged.txt\n?? data/facts.csv\n?? data/private.csv\n"
    assert run(tmp_path, "git", "log", "--format=%an %ae") == "Ada ada@example.org\n"
    assert (tmp_path / "data/facts.csv").read_text() == "mine"
    assert files_under(tmp_path / "phrasebook") == files_under(ROOT / "phrasebook") != set()


def test_init_says_what_is_left_to_do_when_git_refuses_the_commit(cli, tmp_path):
    run(tmp_path, "git", "init")
    run(tmp_path, "git", "config", "core.hooksPath", "hooks")
    saved(tmp_path / "hooks/pre-commit", "#!/bin/sh\necho not today; exit 1").chmod(0o755)
    result = cli("init", ".")
    assert (result.status, "failed (not today); commit them yourself" in result.err) == (2, True)


@pytest.mark.slow
def test_generating_imports_no_training_or_metric_package():
    code = "import sys, dlm4g; dlm4g.load('shipped').generate([('a', 'country', 'b')]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    heavy = {"dvc", "gliner", "transformers", "sacrebleu", "nltk", "sklearn", "scipy", "pyarrow", "pandas", "rdflib"}
    assert {*heavy, "dlm4g.training", "dlm4g.evaluation"}.isdisjoint(loaded)

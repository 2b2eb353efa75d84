"""What a report says of its run, and what the citation says of the software."""

import re
import subprocess
import tomllib

from helpers import ROOT, graph, saved

from dlm4g import params
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.report import origin
from dlm4g.graph import Example
from dlm4g.params import presets

LIMA = graph("Lima | country | Peru")


def preset(name, *settings):
    return presets.resolve(presets.read(name), settings)


def test_the_data_is_named_as_it_was_read():
    assert origin.corpus(preset("shipped")) == "rel2text"
    own = preset("webnlg", "data.path=mine.jsonl", "cases.graphs=2", "cases.split=dev")
    assert origin.data(own, Cases([Example(LIMA)] * 2, [])).startswith(
        "mine.jsonl; a seeded sample of the dev split: 2 graphs"
    )


def test_a_preset_is_told_from_the_one_that_it_extends_and_by_its_baselines():
    assert origin.preset(preset("paper-63m", "hardware.processes=8")) == "paper-63m, unchanged"
    found = presets.nearest(preset("starter", "baselines.templates={}", "baselines.files.mine=a.txt"))
    frame = preset("starter").baselines.templates["templates"]
    assert found == (
        "starter",
        {"baselines.files.mine": ("a.txt", None), "baselines.templates.templates": (None, frame)},
    )


def test_the_report_is_written_again_for_any_parameter_that_it_tells():
    listed = params.read_yaml(ROOT / "dvc.yaml")["stages"]["report"]["params"]
    assert set(listed) == params.Params.model_fields.keys() - set(presets.UNCOMPARED)


def test_the_commit_is_named_with_the_code_that_differs_from_it(tmp_path, monkeypatch):
    def git(*arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    saved(tmp_path / "stages/a.py", "")
    git("init")
    assert origin.commit(tmp_path, ["stages"]).startswith("unknown")
    git("add", ".")
    git("commit", "-m", "Begin")
    head = git("rev-parse", "HEAD")[:12]
    saved(tmp_path / "inner/stages/a.py", "")
    assert origin.commit(tmp_path, ["stages"]) == head
    assert origin.commit(tmp_path / "inner", ["stages"]).startswith("unknown")
    for name in "abcdefg":
        saved(tmp_path / f"stages/{name}.py", "changed")
    told = rf"{head}, with uncommitted changes to stages/a.py, .*stages/e.py and 2 more"
    assert re.fullmatch(told, origin.commit(tmp_path, ["stages"]))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert origin.commit(tmp_path, ["stages"]) == "unknown: git is not installed"


def test_the_citation_names_this_version_and_its_licence():
    cited, project = params.read_yaml(ROOT / "CITATION.cff"), tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert [cited[key] for key in ("version", "license")] == [project["project"][key] for key in ("version", "license")]

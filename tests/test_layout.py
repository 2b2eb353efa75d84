import ast
import subprocess
import sys

import pytest
from helpers import ROOT

from dlm4g import params

STAGES = params.read_yaml(ROOT / "dvc.yaml")["stages"]
PLUMBING = {"params", "errors", "files", "console", "resume", "parallel", "cluster", "common", "__init__"}


def imported(file, found):
    found.update([file, *file.parent.glob(f"{file.stem}.yaml")])  # a module's table lies beside it
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom):
            for module in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                other = ROOT / "pipeline" / f"{module.replace('.', '/')}.py"
                if other.is_file() and other not in found:
                    imported(other, found)
    return found


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_depends_on_exactly_the_code_that_it_imports(name):
    stage = STAGES[name].get("do", STAGES[name])
    paths = [ROOT / dep for dep in stage["deps"] if dep.startswith(("stages", "pipeline"))]
    declared = {file for path in paths for file in (path.glob("*.py") if path.is_dir() else [path])}
    needed = imported(ROOT / f"{stage['cmd'].split()[2].replace('.', '/')}.py", set())
    assert {f for f in declared if f.stem not in PLUMBING} == {f for f in needed if f.stem not in PLUMBING}


def test_training_and_sampling_import_no_pipeline_or_metric_package():
    code = "import sys, stages.train, stages.schedule, stages.sample; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {"torch", "dvc", "gliner", "transformers", "polars", "sacrebleu", "rdkit"}.intersection(loaded.split()) == {
        "torch"
    }


def test_params_yaml_lists_every_parameter():
    listed = params.flatten(params.read_yaml(ROOT / "params.yaml"))
    assert listed.keys() == params.flatten(params.load(ROOT / "params.yaml").model_dump()).keys()

import ast
import subprocess
import sys

import pytest
from helpers import ROOT

from dlm4g import params

STAGES = params.read_yaml(ROOT / "dvc.yaml")["stages"]
PLUMBING = {"params", "errors", "files", "console", "resume", "parallel", "cluster", "common", "__init__"}

# Each module or package of the library may import only those before it. docs/architecture.md explains the layers.
LAYERS = """
    errors files console parallel resume cluster tensors
    graph params presets model diffusion pretrained
    tables text align sources cases systems
    bundle metrics
    generation training baselines report
    ablations experiments workspace __init__ cli
"""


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


def test_imports_point_one_way():
    library, order, upward = ROOT / "pipeline/dlm4g", LAYERS.split(), []
    for file in library.rglob("*.py"):
        own = order.index(file.relative_to(library).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    top, name, *_ = f"{getattr(node, 'module', '')}.{alias.name}.__init__".strip(".").split(".")
                    if top == "stages" or (top == "dlm4g" and name not in order[: own + 1]):
                        upward.append(f"{file.relative_to(library)} imports {top}.{name}")
    assert upward == []


def test_training_and_sampling_import_no_pipeline_or_metric_package():
    code = "import sys, stages.distil, stages.train, stages.schedule, stages.sample; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {"torch", "dvc", "gliner", "transformers", "polars", "sacrebleu", "rdkit"}.intersection(loaded.split()) == {
        "torch"
    }


def test_params_yaml_lists_every_parameter():
    listed = params.flatten(params.read_yaml(ROOT / "params.yaml"))
    assert listed.keys() == params.flatten(params.load(ROOT / "params.yaml").model_dump()).keys()

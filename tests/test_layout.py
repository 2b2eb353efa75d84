"""The layers of the library, and what each stage depends on."""

import ast
import subprocess
import sys

import pytest
from helpers import ROOT

from dlm4g import params

LIBRARY = ROOT / "pipeline/dlm4g"
STAGES = {name: stage.get("do", stage) for name, stage in params.read_yaml(ROOT / "dvc.yaml")["stages"].items()}
TRAINING = ("compose", "encode", "planner", "distil", "init", "train", "schedule")
PLUMBING = ("runtime", "params", "errors.py", "graph.py", "__init__.py")  # it shapes no result, so no stage lists it
DIVIDED = ("evaluation", "molecules")  # a stage lists their folders and files one by one

# Each module or package of the library may import only those before it. docs/architecture.md explains the layers.
LAYERS = """
    errors graph runtime params
    model diffusion labels lexicon planning encoding molecules align sources
    bundle decoding phrasing realize training phrasebook generation evaluation
    project __init__ cli
"""


def imported(file, found):
    found.add(file)
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom):
            for module in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                other = ROOT / "pipeline" / f"{module.replace('.', '/')}.py"
                if other.is_file() and other not in found:
                    imported(other, found)
    return found


def needed_code(script):
    """The folders and loose files of the library that a stage's script imports, however indirectly."""
    files = [
        file.relative_to(LIBRARY).parts
        for file in imported(ROOT / f"stages/{script}.py", set())
        if LIBRARY in file.parents
    ]
    needed = {parts[: 1 + (parts[0] in DIVIDED)] for parts in files if parts[0] not in PLUMBING}
    if ("molecules", "groups.py") in needed:  # its table lies beside it, so the whole folder is listed
        needed = {parts for parts in needed if parts[0] != "molecules"} | {("molecules",)}
    return {"/".join(["pipeline/dlm4g", *parts]) for parts in needed}


def declared_code(name):
    return {dep for dep in STAGES[name]["deps"] if dep.startswith("pipeline/")}


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_depends_on_exactly_the_folders_that_it_imports(name):
    script = STAGES[name]["cmd"].split()[2].removeprefix("stages.")
    assert declared_code(name) == needed_code(script)
    assert f"stages/{script}.py" in STAGES[name]["deps"]


@pytest.mark.parametrize("name", TRAINING)
def test_training_depends_on_neither_readers_nor_rendering(name):
    assert {"sources", "realize", "generation", "molecules"}.isdisjoint(
        dep.split("/")[-1] for dep in declared_code(name)
    )


def test_the_root_and_the_pipeline_stay_small():
    assert len(list(LIBRARY.glob("*.py"))) <= 8
    assert (ROOT / "dvc.yaml").read_text().count("pipeline/dlm4g") <= 180


def test_imports_point_one_way():
    order, upward = LAYERS.split(), []
    for file in LIBRARY.rglob("*.py"):
        layer = order.index(file.relative_to(LIBRARY).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    top, name, *_ = f"{getattr(node, 'module', '')}.{alias.name}.__init__".strip(".").split(".")
                    if top == "stages" or (top == "dlm4g" and name not in order[: layer + 1]):
                        upward.append(f"{file.relative_to(LIBRARY)} imports {top}.{name}")
    assert upward == []


@pytest.mark.slow
def test_training_and_sampling_import_no_pipeline_or_metric_package():
    code = "import sys, stages.distil, stages.train, stages.schedule, stages.sample; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {"torch", "dvc", "gliner", "transformers", "polars", "sacrebleu", "rdkit"}.intersection(loaded.split()) == {
        "torch"
    }


def test_params_yaml_lists_every_parameter():
    listed = params.flatten(params.read_yaml(ROOT / "params.yaml"))
    assert listed.keys() == params.flatten(params.load(ROOT / "params.yaml").model_dump()).keys()

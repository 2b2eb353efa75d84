"""These tests hold two promises: programs written against release 0.1.0 keep working, and what it stored opens.

`fixtures/v1/release` records what the release offered and wrote. A failure here is mended in the code, never there.
"""

import inspect
import json
import pkgutil
import re

import pandas as pd
import pytest
import rdflib
import typer
from helpers import BUNDLE, FIXTURES, ROOT, saved

import dlm4g
from dlm4g import params
from dlm4g.cli import app
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.params import presets
from dlm4g.project import ablations

RELEASE = FIXTURES / "v1/release"
SURFACE = params.read_yaml(RELEASE / "surface.yaml")
TEXTS = [json.loads(line) for line in (RELEASE / "texts.jsonl").read_text(encoding="utf-8").splitlines()]
OSLO = [("Oslo", "country", "Norway")]
RENAMED = {"version", "encode.domain", "encode.target"}  # `method` says what the last two did
PINNED = {"version": 2, "values": {"works at": {"underscores": "spaces"}}}  # the changelog's step for mixed spellings


@pytest.fixture(scope="module")
def model():
    return dlm4g.load(BUNDLE)


def changed(p):
    """Return the names in the release's params.yaml whose values these parameters do not have."""
    released, today = params.flatten(params.read_yaml(RELEASE / "params.yaml")), params.flatten(p.model_dump())
    return {name for name, value in released.items() if today.get(name) != value}


def lookup(values, dotted):
    for name in dotted.split("."):
        assert name in values, f"dvc.yaml needs {dotted}, which the release's params.yaml lacks"
        values = values[name]
    return values


def resolved(template, values):
    """Replace each ${...} in a part of dvc.yaml with its value, as DVC does."""
    if isinstance(template, dict):
        return {resolved(key, values): resolved(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [resolved(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if whole := re.fullmatch(r"\$\{([^}]+)}", template):
        return lookup(values, whole[1])
    return re.sub(r"\$\{([^}]+)}", lambda match: str(lookup(values, match[1])), template)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Return the release's params.yaml as the first stage leaves it, with a baseline of each kind."""
    path = saved(tmp_path_factory.mktemp("release") / "params.yaml", (RELEASE / "params.yaml").read_text())
    presets.use(path, None)
    values = params.read_yaml(path)
    return values | {"baselines": {kind: {"mine": "anything"} for kind in values["baselines"]}}


@pytest.fixture(scope="module")
def stages(stored):
    """Return today's stages by DVC's names for them, resolved against the release's params.yaml."""
    found = {}
    for name, stage in params.read_yaml(ROOT / "dvc.yaml")["stages"].items():
        if "foreach" in stage:
            for key, item in resolved(stage["foreach"], stored).items():
                found[f"{name}@{key}"] = resolved(stage["do"], stored | {"key": key, "item": item})
        else:
            found[name] = resolved(stage, stored)
    return found


# Programs written against the release keep working.


@pytest.mark.parametrize("line", SURFACE["commands"])
def test_a_command_takes_the_released_arguments_and_options(line):
    name, *arguments = line.split()
    typer.main.get_command(app).commands[name].make_context(name, arguments)  # this raises on a usage error


def test_the_released_presets_and_studies_remain():
    for name in SURFACE["presets"]:
        presets.resolve(presets.read(name))
    assert set(SURFACE["studies"]) <= ablations.studies(params.Params(), seeds=1).keys()


def test_every_released_parameter_can_be_set_by_name():
    released = params.flatten(params.read_yaml(RELEASE / "params.yaml"))
    settings = [
        f"{name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in released.items()
        if not name.startswith(("rounds.", "version"))  # the rounds follow from train.rounds
    ]
    chosen = presets.resolve({}, settings)
    assert (chosen.method, changed(chosen)) == ("slots", RENAMED)


def test_the_released_exports_remain():
    assert set(SURFACE["exports"]) <= set(dlm4g.__all__) & set(dir(dlm4g))


@pytest.mark.parametrize(("name", "arguments"), SURFACE["signatures"].items(), ids=list(SURFACE["signatures"]))
def test_a_function_takes_the_released_arguments(name, arguments):
    signature = inspect.signature(pkgutil.resolve_name(name))
    positional = arguments[: arguments.index("*")] if "*" in arguments else arguments
    assert signature.bind(*positional).arguments == {argument: argument for argument in positional}
    signature.bind(**{argument: None for argument in arguments if argument != "*"})


def test_the_documented_example_runs_on_the_shipped_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = dlm4g.load()
    [output] = model.generate([("Oslo", "country", "Norway")])
    assert (type(model), type(output), output.missing) == (Verbalizer, dlm4g.Output, ())
    entities = {span.element: output.text[span.start : span.end] for span in output.spans if span.kind == "entity"}
    assert entities == {"Oslo": "Oslo", "Norway": "Norway"}


def test_generate_and_stream_take_every_documented_kind_of_graph(model, tmp_path):
    options = {"steps": 2, "candidates": 2, "seed": 1, "spellings": False}
    [expected] = model.generate(OSLO, **options)
    for graphs in (
        [OSLO],
        dlm4g.Graph.of(OSLO),
        [dlm4g.Graph((dlm4g.Triple(*OSLO[0]),))],
        pd.DataFrame(OSLO, columns=["head", "relation", "tail"]),
        rdflib.Graph().parse(data="@prefix : <http://example.org/> . :Oslo :country :Norway ."),
        dlm4g.read(str(saved(tmp_path / "a.txt", "Oslo | country | Norway\n\nLima | country\n")), skip_invalid=True),
    ):
        assert [output.text for output in model.generate(graphs, **options)] == [expected.text]
        assert next(model.stream(graphs, **options)).text == expected.text
    assert model.edit(OSLO, OSLO, **options).after.text == expected.text


def test_bad_input_raises_the_documented_error(model):
    with pytest.raises(ValueError, match="three fields") as raised:
        model.generate([[("Oslo", "country")]])
    assert raised.type is dlm4g.Dlm4gError


def test_the_released_stage_names_remain(stages):
    assert set(SURFACE["stages"]) <= stages.keys()


# What users stored opens. `test_formats.py` holds the same promise for tables, checkpoints and scores.


def test_the_released_params_file_keeps_its_values():
    p = params.load(RELEASE / "params.yaml")
    assert (p.method, changed(p)) == ("slots", RENAMED)


def test_the_pipeline_finds_each_of_its_parameters_in_the_released_file(stages, stored):
    for stage in stages.values():
        for name in stage.get("params", ()):
            lookup(stored, name)


@pytest.mark.parametrize("case", TEXTS, ids=lambda case: case["triples"][0][0])
def test_a_released_bundle_writes_the_texts_that_it_did(model, case):
    [output] = model.generate(case["triples"], phrases=PINNED, **case["options"])
    assert (output.text, list(output.missing)) == (case["text"], case["missing"])


def test_a_released_bundle_revises_a_text_as_it_did(model):
    case = json.loads((RELEASE / "edit.json").read_text(encoding="utf-8"))
    revision = model.edit(case["before"], case["after"])
    assert [revision.before.text, revision.after.text] == case["texts"]
    assert (revision.diff, [list(change) for change in revision.changes]) == (case["diff"], case["changes"])

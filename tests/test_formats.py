"""What a release stored must open whole in every later one."""

import json
import math
import shutil

import pytest
import torch
from helpers import BUNDLE, FIXTURES, graph

import dlm4g
from dlm4g import params
from dlm4g.align import detect
from dlm4g.bundle import Bundle
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.metrics import results, scores
from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example
from dlm4g.methods.corpus.plans import Group, Outline
from dlm4g.methods.labels import attested, wording
from dlm4g.runtime import tables
from dlm4g.sources.molecules import graphs as molecules
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset

V1 = FIXTURES / "v1"


def prediction(bundle):
    group = Group((Outline(graph("Ann | birthDate | 1990-01-02", "Ann | almaMater | Yale").triples),))
    model, tokens = bundle.model, torch.tensor([[7, 21, 8]])
    memory = model.encode(torch.tensor([bundle.encoder.encode(group, {}, typicality=2)]))
    return model.logits(model.decode(memory, model.embed(tokens), torch.tensor([[0, 50, 100]]), tokens > 0))[0, :, 20]


def test_a_version_1_bundle_predicts_what_it_did_and_survives_saving(tmp_path):
    bundle = Bundle.load(BUNDLE)
    assert prediction(bundle).tolist() == pytest.approx([-2.5911, -10.8834, 7.6205], abs=1e-3)
    bundle.save(tmp_path / "again")
    again = Bundle.load(tmp_path / "again")
    assert prediction(again).equal(prediction(bundle))
    assert (again.planner, again.encoder.lexicon, again.params) == (
        bundle.planner,
        bundle.encoder.lexicon,
        bundle.params,
    )
    assert (again.schedule.kind, again.schedule.learned.equal(bundle.schedule.learned)) == ("aligned", True)


def test_a_version_2_bundle_reads_a_label_as_it_did_and_keeps_its_glossary():
    model = dlm4g.load(FIXTURES / "v2/bundle")
    source = wording.request(wording.Label(("hosts",), "words"), model.bundle.encoder).source
    lengths = model.bundle.model.length_logits(model.bundle.model.encode(torch.tensor([source])))
    assert lengths[0, :3].tolist() == pytest.approx([-0.1828, -0.0391, -0.0718], abs=1e-3)
    assert model.generate([("Hague", "dob", "1990-01-02")])[0].text == "The Hague was born on 2 January 1990."


def test_a_version_1_molecule_bundle_writes_what_it_did():
    model = dlm4g.load(V1 / "molecule-bundle")
    outputs = model.run([molecules.graph("CCCCl"), molecules.graph("CCCO")], model.model.params.sample)
    assert [own.text[16:] for own in outputs] == ["a 1-chloro[alkane](0).", "a (1R)-hydroxy-alkane."]


@pytest.mark.parametrize("table", tables.SCHEMAS)
def test_version_1_tables_open_whole(table):
    assert list(tables.read(V1 / table, table)) == json.loads((V1 / f"{table}.json").read_text())


def test_version_1_parameters_keep_their_values():
    stored = params.flatten(params.read_yaml(V1 / "params.yaml"))
    loaded = params.flatten(params.load(V1 / "params.yaml").model_dump())
    assert {name for name, value in stored.items() if loaded.get(name) != value} == {"version", "encode.target"}
    assert loaded["method"] == "slots"


def test_version_2_parameters_keep_their_values():
    stored = params.flatten(params.read_yaml(FIXTURES / "v2/params.yaml"))
    assert stored.items() <= params.flatten(params.load(FIXTURES / "v2/params.yaml").model_dump()).items()


@pytest.mark.parametrize(
    ("encode", "method"),
    [
        ({}, "slots"),
        ({"target": "words", "source": "linear", "relation_slots": 0.0}, "words"),
        ({"labels": "pointers", "rare_relation": 1_000_000}, "labels"),
        ({"labels": "pointers", "rare_relation": 100}, "labels+slots"),
        ({"domain": "molecule", "target": "words"}, "molecules"),
    ],
)
def test_the_method_that_version_1_parameters_implied_is_named(encode, method):
    p = params.parse({"version": 1, "detector": {"model": "none"}, "encode": encode | {"composed": 1000}})
    assert (p.version, p.method, p.encode.composed) == (2, method, 1500)
    assert params.parse(p.model_dump()) == p


@pytest.mark.parametrize("version", ["v2", "v3", "v4"])
def test_a_bundle_that_words_labels_writes_alike_in_every_version(version):
    [output] = dlm4g.load(FIXTURES / version / "bundle").generate([("Hague", "dob", "1990-01-02")])
    assert output.text == "The Hague was born on 2 January 1990."


def test_a_bundle_that_reads_tables_keeps_its_senses():
    model = dlm4g.load(FIXTURES / "v4/reading-bundle")
    [sense] = attested.senses(model.writer.glossary.attested, "city|0|words")
    assert sense == attested.Sense("is in {o}", "the", "place", 3, 100, "hotel")
    assert model.generate([("Hague", "dob", "1990-01-02")])[0].text == "The Hague was born on 2 January 1990."


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_stored_phrases_file_means_what_it_meant(version):
    rows = [{"name": "Orb", "office": "Oslo", "beds": "1", "encrypted": "no", "row_key": "k9"}]
    [output] = dlm4g.load("shipped").generate(rows, phrases=FIXTURES / version / "phrases.yaml")
    assert output.text == "Orb sleeps 1 guest, is based in Oslo and keeps its data in the clear."


def test_version_1_training_files_open():
    assert Dataset.load(V1 / "units.safetensors").target.tolist() == [7, 21, 8]
    checkpoint = Checkpoint.load(V1 / "checkpoint.safetensors")
    assert checkpoint.history.step == 4000
    assert checkpoint.weights["head.bias"].equal(Bundle.load(BUNDLE).model.head.bias)
    assert detect.load(str(V1 / "detector")) is None


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("bundle.json", lambda data: data.replace(b'"version": 1', b'"version": 5', 1), "version 5.*upgrade dlm4g"),
        ("bundle.json", lambda data: data.replace(b'"width": 32', b'"width": 64'), "do not fit together"),
        ("vocabulary.json", lambda data: data[:99], "damaged JSON"),
        ("weights.safetensors", lambda data: data[:9999], "damaged weights file"),
    ],
)
def test_a_newer_or_damaged_bundle_is_refused(tmp_path, name, damage, cause):
    file = shutil.copytree(BUNDLE, tmp_path / "bundle") / name
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(Dlm4gError, match=cause):
        Bundle.load(file.parent)


def test_a_newer_table_or_params_file_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tables, "VERSION", 2)
        tables.write(tmp_path / "table", "aliases", [])
    with pytest.raises(Dlm4gError, match="format version 2"):
        tables.size(tmp_path / "table", "aliases")
    with pytest.raises(Dlm4gError, match="format version 3"):
        params.parse({"version": 3})


def test_version_1_evaluation_files_open_and_agree():
    examples = [Example(graph("Lima | country | Peru"))] * 2
    system, measured = System.load(V1 / "system"), scores.load([V1 / "scores.json"])["mine"]
    assert (system.texts, system.edited) == (["Lima is a city in Peru.", ""], ["Lima is a city in Chile."])
    assert [span.element for span in measured.marks[0]] == ["Lima", "Peru"]
    stored = results.load(V1 / "results.json")["mine"]
    assert (stored.facts, stored.absent, stored.paired["bleu_p"]) == (system.facts, measured.absent, 1)
    expected = {"bleu": 100 / math.e, "entity_recall": 0.5, "mauve": 0.5}
    assert values(measured, examples) == pytest.approx(expected) == {name: stored.values[name] for name in expected}

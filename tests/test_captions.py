"""A molecule model, from one file through real DVC to its captions and its report."""

import json

import pytest
from helpers import TINY, saved, tiny, untrained
from workspaces import built_workspace

import dlm4g
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Pair
from dlm4g.molecules.graphs import graph as molecule

ENDS = {"O": "a (1R)-hydroxy-alkane", "Cl": "a 1-chloro[alkane](0)", "N": "an amino-alkane", "Br": "a 1-bromo-alkane"}
CAPTIONS = {"C" * size + end: f"The molecule is {name}." for end, name in ENDS.items() for size in range(2, 14)}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("molecules")
    saved(folder / "all.tsv", "smiles\tdescription\n" + "".join(f"{own}\t{text}\n" for own, text in CAPTIONS.items()))
    settings = ["data.path=all.tsv", "train.steps=300", "train.dev_every=300", "train.batch_size=16", "sample.steps=4"]
    return built_workspace(folder, *TINY, *settings, "train.rounds=1", "schedule.kind=sqrt", preset="chebi20")


@pytest.mark.slow
def test_the_model_reads_the_molecule_whatever_its_spelling(workspace):
    model = dlm4g.load(workspace / "out/bundle")
    outputs = model.generate({"smiles": own} for own in ("C" * 15 + "Cl", "Cl" + "C" * 15, "C(O)" + "C" * 14))
    assert [output.text for output in outputs] == [CAPTIONS["CCCl"], CAPTIONS["CCCl"], CAPTIONS["CCO"]]
    assert [(span.element, span.start, span.end) for span in outputs[0].spans] == [("chlorine", 20, 26)]


@pytest.mark.slow
def test_the_run_compares_with_retrieval_and_with_the_wrong_molecules(workspace):
    systems = json.loads((workspace / "out/results.json").read_text())["systems"]
    ours, random = (systems[name]["values"] for name in ("dlm4g", "random"))
    assert ours["bleu"] > max(ours["bleu_wrong_molecules"], random["bleu"]) + 8
    assert ours["groups_present"] == systems["nearest"]["values"]["groups_present"] == 1 > random["groups_present"]
    assert ours["esr"] > 0


@pytest.mark.slow
def test_each_kind_of_model_refuses_the_other_kind_of_graph(workspace, cli, tmp_path):
    model = f"--model={workspace / 'out/bundle'}"
    smiles, facts = saved(tmp_path / "a.smi", "CCCCBr\n"), saved(tmp_path / "a.txt", "Oslo | country | Norway\n")
    done = cli("generate", smiles, model)
    assert (done.out, "unverified" in done.err, "warning" in done.err) == (CAPTIONS["CCBr"] + "\n", True, False)
    for refused, message in (((facts, model), "model is for molecules"), ((smiles,), "graph 1 is a molecule")):
        done = cli("generate", *refused)
        assert (done.status, done.out, message in done.err) == (2, "", True)


@pytest.mark.slow
def test_the_report_draws_each_molecule_with_its_linked_group(workspace, browser):
    page = browser.new_page()
    page.goto((workspace / "out/report.html").as_uri())
    cards = page.locator("#list article").all()
    assert len(cards) == 5
    for card in cards:
        smiles = card.locator("svg").get_attribute("aria-label")
        assert card.locator("svg line").count() == smiles.replace("Cl", "").count("C")
        linked = card.locator("mark").first.get_attribute("title")
        assert set(card.locator("circle title").all_text_contents()) == {linked}


@pytest.mark.parametrize("preset", ["chebi20", "m3-20m"])
def test_a_molecule_past_the_training_length_is_read_whole(preset):
    p = tiny("encode.max_source=24", "encode.max_target=12", "device=cpu", preset=preset)
    bundle, _, _ = untrained(p, [Pair(molecule(own), text, []) for own, text in CAPTIONS.items()] * 3)
    sources = []
    bundle.model.encoder_norm.register_forward_hook(lambda _, __, states: sources.append(states))
    for end in ("O", "Cl"):
        Verbalizer(bundle).generate(molecule("C" * 100 + end), steps=1)
    assert (sources[0] - sources[-1]).abs().max() > 0.01

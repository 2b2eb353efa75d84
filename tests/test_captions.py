"""A molecule model, from one file through real DVC to its captions and its report."""

import json

import pytest
from helpers import TINY, saved, tiny, untrained
from workspaces import built_workspace

import dlm4g
from dlm4g.diffusion.decoding.candidates import SETTLED
from dlm4g.diffusion.decoding.infilling import Gapped, fillings
from dlm4g.diffusion.decoding.process import read
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Pair
from dlm4g.methods.molecules.captioning import CaptionRequest
from dlm4g.methods.molecules.pairing import keep_captions
from dlm4g.sources.molecules.graphs import graph as molecule

ENDS = {"O": "a (1R)-hydroxy-alkane", "Cl": "a 1-chloro[alkane](0)", "N": "an amino-alkane", "Br": "a 1-bromo-alkane"}
CAPTIONS = {"C" * size + end: f"The molecule is {name}." for end, name in ENDS.items() for size in range(2, 14)}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, warm):
    folder = tmp_path_factory.mktemp("molecules")
    saved(folder / "all.tsv", "smiles\tdescription\n" + "".join(f"{own}\t{text}\n" for own, text in CAPTIONS.items()))
    settings = ["data.path=all.tsv", "train.steps=300", "train.dev_every=300", "train.batch_size=16", "sample.steps=4"]
    return built_workspace(folder, *TINY, *settings, "train.rounds=1", "schedule.kind=sqrt", preset="chebi20")


@pytest.mark.slow
@pytest.mark.parametrize("start", ["noise", "nearest"])
def test_the_model_reads_the_molecule_whatever_its_spelling(workspace, start):
    model = dlm4g.load(workspace / "out/bundle")
    graphs = [molecule(own) for own in ("C" * 15 + "Cl", "Cl" + "C" * 15, "C(O)" + "C" * 14)]
    outputs = model.run(graphs, model.model.params.sample.model_copy(update={"start": start}))
    assert [output.text for output in outputs] == [CAPTIONS["CCCl"], CAPTIONS["CCCl"], CAPTIONS["CCO"]]
    assert [(span.element, span.start, span.end) for span in outputs[0].spans] == [("chlorine", 20, 26)]


@pytest.mark.slow
def test_the_model_mends_a_group_that_no_neighbour_has_right_and_keeps_the_rest(workspace):
    model = dlm4g.load(workspace / "out/bundle")
    library, settings = model.writer.encoder.library, model.model.params.sample
    library.captions, library.molecules, library.holders = [], [], {}
    pairs = [Pair(molecule("C" * size + "Br"), CAPTIONS["CCBr"], []) for size in range(2, 14)]
    far = Pair(molecule("[Xe]"), "(It has chloro or an amino.", [])  # lends its words, and is too garbled for a draft
    keep_captions(library, [*pairs, far], model.model.params.encode)
    chloride, amine, bromide = (molecule("C" * 15 + end) for end in ("Cl", "N", "Br"))
    texts = [output.text for output in model.run([chloride, amine, bromide], settings)]
    assert texts == [CAPTIONS["CCCl"], CAPTIONS["CCN"], CAPTIONS["CCBr"]]
    steps = model.trace(chloride, settings)
    assert (len(steps), steps[0][-1]) == (settings.steps, (".", True))
    assert "".join(word for word, final in steps[-1] if final).strip() == texts[0]


@pytest.mark.slow
def test_the_run_compares_with_retrieval_and_with_the_wrong_molecules(workspace):
    systems = json.loads((workspace / "out/results.json").read_text())["systems"]
    ours, random = (systems[name]["values"] for name in ("dlm4g", "random"))
    assert ours["bleu"] > max(ours["bleu_wrong_molecules"], random["bleu"]) + 8
    assert ours["groups_present"] == systems["nearest"]["values"]["groups_present"] == 1 > random["groups_present"]
    assert ours["esr"] > 0 == ours["garbled"]


@pytest.mark.slow
def test_each_kind_of_model_refuses_the_other_kind_of_graph(workspace, cli, tmp_path):
    model = f"--model={workspace / 'out/bundle'}"
    smiles, facts = saved(tmp_path / "a.smi", "CCCCBr\n"), saved(tmp_path / "a.txt", "Oslo | country | Norway\n")
    done = cli("generate", smiles, model)
    assert ("C4H9Br" in done.out, "alkane" in done.out, "warning" in done.err) == (True, False, False)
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
    p = tiny("encode.max_source=24", "encode.max_target=12", "device=cpu", "sample.start=noise", preset=preset)
    bundle, _, _ = untrained(p, [Pair(molecule(own), text, []) for own, text in CAPTIONS.items()] * 3)
    sources = []
    bundle.model.encoder_norm.register_forward_hook(lambda _, __, states: sources.append(states))
    for end in ("O", "Cl"):
        Verbalizer(bundle).run([molecule("C" * 100 + end)], p.sample.model_copy(update={"steps": 1}))
    assert (sources[0] - sources[-1]).abs().max() > 0.01


def untrained_model(texts, *settings):
    p = tiny("encode.max_target=12", *settings, preset="chebi20")
    return Verbalizer(untrained(p, [Pair(molecule(own), text, []) for own, text in texts.items()])[0])


def test_a_training_molecule_gets_its_own_caption_and_an_unsure_model_changes_nothing():
    model = untrained_model(CAPTIONS | {"CCCCCO": "It is fusel oil."})
    own, alone = model.run([molecule("OCCCCC"), molecule("CCCCF")], model.model.params.sample)
    assert own.text == "It is fusel oil."
    assert alone.text in CAPTIONS.values()
    assert alone.invented


def test_gaps_are_filled_at_each_length_that_fits_whatever_else_is_in_the_batch():
    writer = untrained_model(CAPTIONS).writer
    model, encoder = writer.model, writer.encoder
    word = encoder.vocabulary.encode(CAPTIONS["CCO"])[0]
    texts = [Gapped((word,) * 8, [range(1), range(3, 6)]), Gapped((word,) * 12, [range(2)]), Gapped((word,), [])]
    requests = [CaptionRequest(encoder.encode(molecule(own))) for own in ("CCO", "CCN", "CCCl")]
    found = fillings(model, read(model, requests), texts, model.params.sample)
    lengths = [[sorted(len(one.tokens) for one in gap) for gap in gaps] for gaps in found]
    assert lengths == [[[1, 1, 2], [2, 3, 4]], [[1, 2]], []]
    assert all(SETTLED not in one.steps[0] and SETTLED in one.steps[-1] for one in found[1][0])
    [[alone]] = fillings(model, read(model, requests[1:2]), texts[1:2], model.params.sample)
    assert [one.tokens for one in alone] == [one.tokens for one in found[1][0]]


def test_a_model_that_keeps_no_captions_cannot_start_from_them():
    model = untrained_model(CAPTIONS, "encode.captions=0", "sample.start=noise")
    with pytest.raises(dlm4g.Dlm4gError, match=r"encode\.captions"):
        model.run([molecule("CCF")], model.model.params.sample.model_copy(update={"start": "nearest"}))

"""A model that writes bare word pieces is scored like the references and the baselines."""

import json
import runpy

import pytest
from helpers import ROOT, graph, saved

from dlm4g import params
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import pieces
from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.metrics.evaluate import evaluate
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example
from dlm4g.params import presets
from dlm4g.runtime import tables

SHIP = graph("Sjøfart | class | Hunt-class", "Sjøfart | length | 1250.5", "Sjøfart | owner | José_O'Neill")
TEXT = "Sjøfart (a Hunt-class ship) is 1,250.5 long, and is José O'Neill's."
EXAMPLES = [Example(SHIP, (TEXT,), "test")]


def through_a_vocabulary(text):
    letters = sorted(set(Vocabulary([], lowercase=True).normalize(text)) - {" "})
    vocabulary = Vocabulary([*letters, *(f"##{letter}" for letter in letters)], lowercase=True)
    return vocabulary.decode(vocabulary.encode(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT, "sjøfart (a hunt-class ship) is 1,250.5 long, and is jose o'neill's."),
        ("It fell to -6.5 on 1990-01-05, at 12:30.", "it fell to -6.5 on 1990-01-05, at 12:30."),
        ("On May 5, 1990, the Martyrs' Hall opened.", "on may 5, 1990, the martyrs' hall opened."),
        ("", ""),
    ],
)
def test_a_text_and_its_pieces_have_one_form(text, expected):
    assert pieces.in_pieces(text) == pieces.in_pieces(through_a_vocabulary(text)) == expected


@pytest.mark.parametrize(("family", "perfect"), [("overlap", 100), ("grounding", 1)])
def test_a_perfect_model_and_a_perfect_baseline_get_the_same_perfect_scores(family, perfect):
    systems = {"ours": System([through_a_vocabulary(TEXT)]), "baseline": System([TEXT])}
    found = evaluate(family, Cases(EXAMPLES, [], in_pieces=True), systems, params.Params(), lambda: None)
    for scores in found.values():
        figures = {name: value for name, value in values(scores, EXAMPLES).items() if name != "invented_entities"}
        assert list(figures.values()) == pytest.approx([perfect] * len(scores.measures.keys() & figures))
        assert all(signature.endswith(pieces.SIGNATURE) for signature in scores.signatures.values())


@pytest.mark.parametrize(
    ("preset", "expected"), [("paper-50m", True), ("paper-small", True), ("m3-20m", False), ("starter", False)]
)
def test_the_cases_of_a_paper_preset_are_scored_in_pieces(preset, expected, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.chdir(tmp_path)
    presets.use(saved(tmp_path / "params.yaml", (ROOT / "params.yaml").read_bytes()), preset, ["cases.split=test"])
    tables.write(tmp_path / "corpus", "corpus", map(tables.example_row, EXAMPLES))
    runpy.run_path(str(ROOT / "stages/cases.py"))["cases"](
        ROOT / "data/datasets.yaml", tmp_path / "corpus", tmp_path / "cases", tmp_path / "references"
    )
    assert Cases.load(tmp_path / "cases").in_pieces == expected


@pytest.mark.parametrize(
    ("output", "treated"), [(through_a_vocabulary(TEXT), True), (TEXT.lower(), False), ("a hunt - class ship .", False)]
)
def test_the_score_command_knows_word_pieces_from_other_lower_cased_outputs(cli, tmp_path, output, treated):
    data = saved(tmp_path / "a.jsonl", json.dumps({"triples": SHIP.triples, "text": TEXT}))
    found = json.loads(
        cli("score", data, "--outputs", saved(tmp_path / "a.txt", output), "--metrics", "bleu", "--json").out
    )
    assert (found["bleu"] == pytest.approx(100), pieces.SIGNATURE in found["signatures"]["bleu"]) == (treated, treated)

"""The truth score, its rules, and the contrast set that measures it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, graph

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import truth
from dlm4g.evaluation.metrics.evaluate import evaluate
from dlm4g.evaluation.metrics.results import of_references
from dlm4g.evaluation.metrics.statements import statement
from dlm4g.evaluation.metrics.units import added_units
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example, Triple
from dlm4g.sources.labels.names import distinct_names
from dlm4g.sources.read import read

SHOP = graph("Ann Lee | employs | Tom Ray", "Tom Ray | wage | 20", "Tom Ray | insured | false")
TRUE = "Ann Lee employs Tom Ray. His wage is 20, and he is not insured."


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("birthPlace | Orb", "The birth place of Zed is Orb."),
        ("hasSupplier | Orb Inc.", "The supplier of Zed is Orb Inc."),
        ("owns | Orb", "Zed owns Orb."),
        ("floors | 3", "The floors of Zed is 3."),
        ("rent | 950", "The rent of Zed is 950."),
        ("WORKS_AT | Orb", "Zed works at Orb."),
        ("foundedBy | Orb", "Zed was founded by Orb."),
        ("died in | Orb", "Zed died in Orb."),
        ("founded | 1987", "Zed was founded in 1987."),
        ("isPartOf | Orb", "Zed is part of Orb."),
        ("near | Orb", "Zed is near Orb."),
        ("sequel to | Orb", "Zed is the sequel to Orb."),
        ("isPaid | false", "Zed is not paid."),
        ("Vegan? | Yes", "Zed is vegan."),
        ("has_parking | N", "Zed has no parking."),
        ("accepts cards | no", "Zed does not accept cards."),
        ("pets allowed | FALSE", "For Zed, pets are not allowed."),
        ("好き | Orb", "The 好き of Zed is Orb."),
        ("? | Orb", "The ? of Zed is Orb."),
    ],
)
def test_a_statement_suits_its_label(fact, expected):
    own = graph(f"Zed | {fact}")
    assert statement(own.triples[0], distinct_names(own.entities)) == expected


@pytest.mark.parametrize(
    ("fact", "text", "added"),
    [
        ("weight | 31", "Zed weighs 31 kg.", ["kg"]),
        ("price | 1200", "Zed costs $1,200.", ["$"]),
        ("wait | 6", "Zed has a six-week wait.", ["week"]),
        ("weight (kg) | 31", "Zed weighs 31 kilograms.", []),
        ("price_usd | 5", "Zed costs $5.", []),
        ("weight | 31 kg", "Zed weighs 31 kilos.", []),
        ("age | 30", "Zed is 30 years old.", []),
        ("rooms | 12", "Zed has 12 in all, and 12 rooms.", []),
    ],
)
def test_a_unit_is_added_only_if_no_label_names_it(fact, text, added):
    assert added_units(graph(f"Zed | {fact}"), text) == added


def test_a_text_is_not_cut_inside_a_name_or_a_number():
    own = graph("J. Bell | height | 1.8")
    text = "Dr. Ames met J. Bell, who is 1.8. It rained; they left."
    assert truth.sentences(own, text) == ["Dr. Ames met J. Bell, who is 1.8.", "It rained;", "they left."]


def test_a_rival_is_never_a_fact_of_the_graph():
    own = graph("Ann | city | Rome", "Bob | city | Rome", "Cy | insured | Yes")
    assert truth.rivals(own, own.triples[0]) == [Triple("Cy", "city", "Rome")]


def test_a_fact_counts_less_if_the_text_rather_says_it_of_another():
    checks = truth.checks(SHOP, TRUE)
    entailed = dict.fromkeys(checks.pairs, 0.0) | dict.fromkeys([*checks.claims, *(f[0] for f in checks.facts)], 1.0)
    assert checks.values(entailed) == [1, 1, 1]
    own, rival = checks.facts[1]
    assert checks.values(entailed | {own: 0.5, rival: 0.8}) == pytest.approx([0.125, 0.125, 1])
    assert truth.checks(SHOP, " . ").values({}) == [0, 0, 0]


def test_truth_is_absent_unless_graphs_are_asked_for():
    found = evaluate("entailment", Cases([Example(SHOP)], []), {"a": System([TRUE])}, params.Params(), lambda: None)
    assert found["a"].absent == {"entailment": "entailment.triples is 0", "truth": "entailment.graphs is 0"}


def test_the_references_scores_keep_their_endings():
    found = of_references({"entailment_low": 1, "truth_seen": 1, "truth_stated_low": 1, "bleu": 1})
    assert list(found) == ["entailment_references_low", "truth_references_seen", "truth_stated_references_low"]


def test_the_two_contrast_sets_share_no_subject():
    dev, test = (read(ROOT / f"data/everyday/contrast-{part}.jsonl") for part in ("dev", "test"))
    heads = [{triple.head for example in part for triple in example.graph.triples} for part in (dev, test)]
    assert (len(dev), len(test), heads[0] & heads[1]) == (15, 35, set())


@pytest.mark.slow
def test_the_benchmark_counts_a_tie_as_a_failure(tmp_path):
    twins = dict.fromkeys(("reverse", "subject", "negation", "relation", "unit"), TRUE) | {"fact": "Nobody works."}
    (tmp_path / "in.jsonl").write_text(json.dumps({"triples": SHOP.triples, "text": TRUE, "twins": twins}))
    command = [sys.executable, ROOT / "benchmarks/contrast.py", "in.jsonl", "--metrics", "recall"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "| `entity_recall` | 0/1 | 0/1 | 0/1 | 0/1 | 0/1 | 1/1 | 0% |" in printed


@pytest.mark.slow
def test_score_tells_true_texts_from_false_ones(cli):
    false = [
        TRUE.replace("employs", "is employed by"),
        TRUE.replace("not ", ""),
        TRUE.replace("20", "20 euros"),
        f"{TRUE} He lives in Rome. </s>",
        "",
    ]
    Path("in.jsonl").write_text(f"{json.dumps({'triples': SHOP.triples, 'text': TRUE})}\n" * len(false))
    Path("out.jsonl").write_text("".join(f"{json.dumps({'text': text})}\n" for text in false))
    scores = json.loads(cli("score", "in.jsonl", "--outputs", "out.jsonl", "--metrics", "truth", "--json").out)
    assert scores["truth_low"] <= scores["truth"] <= scores["truth_high"] < 0.1 < 0.8 < scores["truth_references"]
    assert "|graphs:5|" in scores["signatures"]["truth"]
    assert "entailment" not in scores


@pytest.mark.slow
def test_truth_refuses_what_it_cannot_judge():
    with pytest.raises(Dlm4gError, match="reads at most 512 tokens"):
        truth.truth([Example(SHOP)], [["word " * 600]], params.Entailment(graphs=1))
    with pytest.raises(Dlm4gError, match="no NLI model"):
        truth.Judge("distilbert/distilbert-base-uncased", "cpu")

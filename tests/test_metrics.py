import math

import pytest
from helpers import graph, public_data

from dlm4g.graph import Example
from dlm4g.metrics.edits import substitutions
from dlm4g.metrics.grounding import Edit, Reading, esr, fgt, grounding
from dlm4g.metrics.overlap import overlap
from dlm4g.sources.outputs import read_texts
from dlm4g.sources.read import read

LIMA = graph("Lima | country | Peru")


@pytest.mark.parametrize(
    ("found", "words", "expected"),
    [
        ("abcd", 10, [1, 1, 1]),
        ("ab", 10, [2 / 3] * 3),
        ("abcxy", 10, [2 / 3, 2 / 3 * 0.9, 2 / 3 * 0.8]),
        ("", 0, [0, 0, 0]),
    ],
)
def test_fgt_on_worked_cases(found, words, expected):
    assert [fgt(Reading(set("abcd"), set(found), words), weight) for weight in (0, 0.5, 1)] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("graph_change", "text_change", "expected"),
    [("ab", "ab", 1), ("ab", "abxy", 0.5), ("ab", "x", 0), ("ab", "", 0), ("", "", 1)],
)
def test_esr_on_worked_cases(graph_change, text_change, expected):
    assert esr(set(graph_change), set(text_change)) == expected


@pytest.mark.parametrize(
    ("after", "expected"), [("Lima is in Chile.", 1), ("Lima is in Peru.", 0), ("It is in Chile.", 2 / 3)]
)
def test_esr_reads_both_texts_against_both_graphs(after, expected):
    edit = Edit(0, graph("Lima | country | Chile"), after)
    assert grounding([Example(LIMA)], ["Lima is in Peru."], None, [edit]).values["esr"] == expected


def test_without_a_detector_recall_is_given_and_fgt_is_absent():
    examples = [Example(LIMA), Example(LIMA, seen=False), Example(LIMA, seen=False)]
    scores = grounding(examples, ["Lima is in Peru.", "Lima is big.", ""], None)
    assert scores.values == {"entity_recall": 0.5, "entity_recall_seen": 1, "entity_recall_unseen": 0.25}
    assert set(scores.absent) == {"fgt", "esr"}


def test_a_graph_with_fewer_references_gets_no_empty_one():
    examples = [Example(LIMA, ("a b c d e f g h",)), Example(LIMA, ("a b c d e f g h", "z y x w v u t s"))]
    assert overlap(examples, ["a b c d"] * 2).values["bleu"] == pytest.approx(100 / math.e)


def test_the_encoding_of_an_accent_changes_no_score():
    assert overlap([Example(LIMA, ("Per\u00fa is very big",))], ["Peru\u0301 is very big"]).values["chrf"] == 100


def test_case_counts_in_bleu_but_not_in_bleu_lc():
    values = overlap([Example(LIMA, ("Lima is a city in Peru.",))], ["lima is a city in peru."]).values
    assert values["bleu"] < 50 < 99.99 < values["bleu_lc"]


def test_an_edit_replaces_one_entity_by_another_holder_of_its_role(corpus):
    graphs = [example.graph for example in corpus]
    roles = {(t.relation, role, t[role]) for g in graphs for t in g.triples for role in (0, 2)}
    edits = list(substitutions(graphs[:40], graphs, seed=0))
    assert len(edits) == 40
    assert edits == list(substitutions(graphs[:40], graphs, seed=0))
    for number, edited in edits:
        [new], [_] = (
            set(edited.entities) - set(graphs[number].entities),
            set(graphs[number].entities) - set(edited.entities),
        )
        assert any(t[role] == new and (t.relation, role, new) in roles for t in edited.triples for role in (0, 2))


def test_published_outputs_get_their_known_scores():
    examples = read(public_data("webnlg/webnlg-dataset.zip"), "webnlg_challenge_2017", "test")
    texts = read_texts(public_data("system-outputs/webnlg-all-t5-small.txt"), 1862)
    expected = {"bleu_lc": 52.40, "bleu_lc_seen": 63.29, "bleu_lc_unseen": 39.45}
    assert overlap(examples, texts, ["bleu_lc"]).values == pytest.approx(expected, abs=0.05)

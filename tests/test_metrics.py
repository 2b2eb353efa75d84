import math
from types import SimpleNamespace

import pytest
import sacrebleu
from helpers import graph, public_data

from dlm4g.evaluation.metrics.edits import KINDS, edits, kind
from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.metrics.grounding import Edit, Reading, esr, fgt, grounding, published_esr
from dlm4g.evaluation.metrics.overlap import overlap
from dlm4g.graph import Example, Span
from dlm4g.sources.outputs import read_texts
from dlm4g.sources.read import read

LIMA = graph("Lima | country | Peru")
RIMAC = graph("Lima | country | Peru", "Lima | river | Rimac")


def overlaps(examples, texts, *wanted):
    return values(overlap(examples, texts, *wanted), examples)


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
    ("graph_change", "text_change", "expected", "published"),
    [
        ("ab", "ab", 1, 1),
        ("ab", "abxy", 0.5, 0.5),
        ("ab", "x", 0, 0),
        ("ab", "", 0, 0),
        ("", "", 1, 1),
        ("ab", "a", 0.5, 1),
    ],
)
def test_esr_on_worked_cases(graph_change, text_change, expected, published):
    assert [score(set(graph_change), set(text_change)) for score in (esr, published_esr)] == [expected, published]


@pytest.mark.parametrize(
    ("before", "text", "after", "edited_text", "edit", "expected"),
    [
        (LIMA, "Lima is in Peru.", graph("Lima | country | Chile"), "Lima is in Chile.", "substitute", (1, 1)),
        (LIMA, "Lima is in Peru.", graph("Lima | country | Chile"), "Lima is in Peru.", "substitute", (0, 1)),
        (LIMA, "Lima is in Peru.", graph("Lima | country | Chile"), "It is in Chile.", "substitute", (2 / 3, 2 / 3)),
        (LIMA, "Lima is in Peru.", RIMAC, "Lima is in Peru. The Rimac flows there.", "add", (1, 1)),
        (LIMA, "Lima is in Peru.", RIMAC, "Lima is in Peru.", "add", (0, 1)),
        (LIMA, "Lima is in Peru.", RIMAC, "Peru has Lima, on the Rimac.", "add", (1, 1 / 4)),
        (RIMAC, "Lima, on the Rimac, is in Peru.", LIMA, "Lima is in Peru.", "delete", (1, 1)),
        (RIMAC, "Lima, on the Rimac, is in Peru.", LIMA, "Lima, on the Rimac, is in Peru.", "delete", (0, 1)),
        (RIMAC, "Lima, on the Rimac, is in Peru.", LIMA, "", "delete", (1 / 3, 0)),
    ],
)
def test_esr_sees_an_ignored_edit_and_locality_a_rewritten_text(before, text, after, edited_text, edit, expected):
    examples = [Example(before)]
    found = values(grounding(examples, [text], None, [Edit(0, after, edited_text)], ["esr"]), examples)
    named = dict(zip(("esr", "locality"), expected, strict=True))
    micro = dict.fromkeys(("esr_micro", "esr_published"), named["esr"]) if edit == "substitute" else {}
    assert found == pytest.approx(named | micro | {f"{name}_{edit}": value for name, value in named.items()})


def test_micro_esr_sums_the_changed_entities_of_the_substitutions():
    examples, chile = [Example(LIMA)], graph("Lima | country | Chile")
    written = [(chile, "Lima is in Chile."), (chile, "It is in Chile."), (chile, "Lima is in Peru."), (RIMAC, "Lima.")]
    found = values(grounding(examples, ["Lima is in Peru."], None, [Edit(0, *edit) for edit in written]), examples)
    assert found["esr_substitute"] == pytest.approx((2 / 2 + 2 / 3 + 0) / 3)
    assert found["esr_micro"] == pytest.approx((2 + 2 + 0) / (2 + 3 + 2))


def edit_scores(text, *edited_texts):
    examples, paris = [Example(graph("Ann | birthPlace | London"))], graph("Ann | birthPlace | Paris")
    found = values(grounding(examples, [text], None, [Edit(0, paris, edited) for edited in edited_texts]), examples)
    return found["esr"], found["esr_micro"], found["esr_published"]


def test_following_one_edit_of_ten_scores_a_tenth():
    texts = ["Ann was born in Paris.", *["Ann was born in London."] * 9]
    assert edit_scores("Ann was born in London.", *texts) == pytest.approx([0.1] * 3)


@pytest.mark.parametrize(
    ("before", "after", "expected", "published"),
    [
        ("London", "Tokyo", 1 / 3, 1 / 2),
        ("London", "tokyo", 1 / 3, 1 / 2),
        ("London", "a city", 1 / 2, 1),
        ("London", "London and Paris", 1 / 2, 1),
        ("Paris", "London", 0, 0),
    ],
)
def test_an_edit_that_is_made_wrongly_or_in_part_is_not_followed(before, after, expected, published):
    found = edit_scores(f"Ann was born in {before}.", f"Ann was born in {after}.")
    assert found == pytest.approx((expected, expected, published))


def test_recall_is_given_for_seen_and_unseen_graphs_and_esr_is_absent_without_edits():
    examples = [Example(LIMA), Example(LIMA, seen=False), Example(LIMA, seen=False)]
    scores = grounding(examples, ["Lima is in Peru.", "Lima is big.", ""], None, wanted=["recall", "esr"])
    assert values(scores, examples) == {"entity_recall": 0.5, "entity_recall_seen": 1, "entity_recall_unseen": 0.25}
    assert set(scores.absent) == {"esr"}


def test_an_invented_entity_lowers_fgt_and_does_not_raise_recall():
    examples, paris = [Example(LIMA)], Span(11, 16, "entity")
    detector = SimpleNamespace(name="stub", detect=lambda texts: [[paris] for _ in texts])
    found = values(grounding(examples, ["Lima is in Paris."], detector, wanted=["recall", "fgt"]), examples)
    fgts = {"fgt_0": 1 / 2, "fgt_05": 1 / 2 * 7 / 8, "fgt_1": 1 / 2 * 3 / 4}
    fgts |= {f"{name}_micro": value for name, value in fgts.items()}
    assert found == pytest.approx({"entity_recall": 1 / 2, "invented_entities": 1, **fgts})


def test_micro_fgt_sums_the_counts_of_all_texts():
    examples, texts = [Example(LIMA), Example(RIMAC)], ["Lima is in Paris.", "Lima, on the Rimac, is in Peru."]
    detector = SimpleNamespace(name="stub", detect=lambda _: [[Span(11, 16, "entity")], []])
    found = values(grounding(examples, texts, detector, wanted=["fgt"]), examples)
    assert found["fgt_05"] == pytest.approx((1 / 2 * 7 / 8 + 1) / 2)
    assert found["fgt_05_micro"] == pytest.approx(2 * (1 + 3) / (4 + 6) * (1 - 0.5 * 1 / (4 + 7)))


def test_a_graph_with_fewer_references_gets_no_empty_one():
    examples = [Example(LIMA, ("a b c d e f g h",)), Example(LIMA, ("a b c d e f g h", "z y x w v u t s"))]
    assert overlaps(examples, ["a b c d"] * 2)["bleu"] == pytest.approx(100 / math.e)


def test_the_encoding_of_an_accent_changes_no_score():
    assert overlaps([Example(LIMA, ("Per\u00fa is very big",))], ["Peru\u0301 is very big"])["chrf"] == 100


def test_case_counts_in_bleu_but_not_in_bleu_lc():
    found = overlaps([Example(LIMA, ("Lima is a city in Peru.",))], ["lima is a city in peru."])
    assert found["bleu"] < 50 < 99.99 < found["bleu_lc"]
    assert found["chrf"] < 90 < 99.99 < found["chrf_lc"]


def test_the_sum_of_the_graphs_statistics_is_sacrebleus_own_score(corpus):
    examples = [Example(e.graph, e.texts[:1]) for e in corpus[:30]]
    references = [[e.texts[0] for e in examples]]
    texts = ["", *(" ".join(text.split()[1:-1]) for text in references[0][1:])]
    found = overlaps(examples, texts)
    assert found["bleu"] == pytest.approx(sacrebleu.corpus_bleu(texts, references).score)
    assert found["chrf"] == pytest.approx(sacrebleu.corpus_chrf(texts, references, word_order=2).score)
    assert found["bleu"] < overlaps(examples[1:], texts[1:])["bleu"]  # the empty text was scored


def test_edits_come_in_three_kinds_and_each_changes_only_what_it_should(corpus):
    graphs = [example.graph for example in corpus]
    roles = {(t.relation, role, t[role]) for g in graphs for t in g.triples for role in (0, 2)}
    made = list(edits(graphs[:60], graphs, seed=0))
    assert made == list(edits(graphs[:60], graphs, seed=0)) != list(edits(graphs[:60], graphs, seed=1))
    assert [kind(graphs[number], after) for number, after in made[:60]] == list(KINDS) * 20
    for number, after in made:
        before = graphs[number]
        new, gone = set(after.entities) - set(before.entities), set(before.entities) - set(after.entities)
        change = len(new), len(gone), len(after.triples) - len(before.triples)
        assert change == {"substitute": (1, 1, 0), "add": (1, 0, 1), "delete": (0, 1, -1)}[kind(before, after)]
        held = {t[role] for t in after.triples for role in (0, 2) if (t.relation, role, t[role]) in roles}
        assert new <= held


@pytest.mark.parametrize(
    ("name", "expected"), [("t5-small", [52.40, 63.29, 39.45]), ("t5-large", [55.67, 62.40, 47.44])]
)
@pytest.mark.slow
def test_published_webnlg_outputs_get_their_known_scores(name, expected):
    examples = read(public_data("webnlg/webnlg-dataset.zip"), "webnlg_challenge_2017", "test")
    texts = read_texts(public_data(f"system-outputs/webnlg-all-{name}.txt"), 1862)
    assert list(overlaps(examples, texts, ["bleu_lc"]).values()) == pytest.approx(expected, abs=0.05)


@pytest.mark.slow
def test_published_genwiki_outputs_get_their_known_scores():
    examples = read(public_data("genwiki/genwiki-test.jsonl"))
    texts = read_texts(public_data("system-outputs/genwiki-test-t5-large.txt"), 1000)
    assert overlaps(examples, texts, ["bleu", "chrf"]) == pytest.approx({"bleu": 45.85, "chrf": 69.61}, abs=0.05)

import random
import re

import pytest
from helpers import BUNDLE, graph, tiny, untrained
from hypothesis import given, settings
from hypothesis import strategies as st

import dlm4g
from dlm4g import params
from dlm4g.diffusion.decoding.candidates import Candidate
from dlm4g.diffusion.decoding.reranking import choose
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.methods.corpus import planner
from dlm4g.methods.corpus.plans import Outline
from dlm4g.sources import objects
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import key
from dlm4g.writing.entities import written_names
from dlm4g.writing.selection import Content

labels = st.text(min_size=1, max_size=12).filter(lambda label: label.strip().strip('_" '))


@pytest.fixture(scope="module")
def model():
    return dlm4g.load(BUNDLE)


@pytest.fixture(scope="module")
def graphs(corpus):
    return [example.graph for example in corpus[:30]]


def test_the_same_seed_gives_the_same_text_whatever_else_is_asked_for(graphs):
    together = dlm4g.load(BUNDLE).generate(graphs, seed=3)
    assert [dlm4g.load(BUNDLE).generate([graph], seed=3)[0] for graph in graphs[:8]] == together[:8]
    assert dlm4g.load(BUNDLE).generate(graphs, seed=4) != together


def test_the_order_of_triples_does_not_change_the_text(model, graphs):
    shuffled = [random.Random(0).sample(graph.triples, len(graph.triples)) for graph in graphs]
    assert [o.text for o in model.generate(shuffled)] == [o.text for o in model.generate(graphs)]


def test_renaming_an_entity_changes_nothing_else(model):
    before, after = model.generate(
        [[("Emma", "author", name), ("Emma", "publisher", "Murray")] for name in ("Jo", "Zoë")]
    )
    assert "Jo" in before.text
    assert before.text.replace("Jo", "Zoë") == after.text


def test_an_unknown_relation_is_said_in_its_own_words(model):
    assert "cover artist" in model.generate([[("Dune", "coverArtist", "Schoenherr")]])[0].text


def test_training_spellings_replace_a_name_only_when_asked(model):
    label, spelling = next(item for item in model.bundle.encoder.lexicon.spellings.items() if item[0].endswith("_Ltd"))
    triples = [(label, "foundedBy", "Jo")]
    assert names.name(label) in model.generate([triples])[0].text
    assert re.search(f"{spelling}(?! Ltd)", model.generate([triples], spellings=True)[0].text)


def test_an_entity_related_to_itself_is_named_on_both_sides(model):
    [output] = model.generate([[("Narcissus", "influencedBy", "Narcissus")]])
    assert [span.element for span in output.spans if span.kind == "entity"] == ["Narcissus", "Narcissus"]


def test_a_large_graph_is_said_whole(model):
    [output] = model.generate([[(f"Town {i // 3}", "twinTown", f"Town {i + 1}") for i in range(60)]])
    assert output.missing == ()


@settings(max_examples=25)
@given(st.lists(st.tuples(labels, labels, labels), min_size=1, max_size=4))
def test_spans_hold_the_names_and_missing_holds_the_rest(model, triples):
    [output] = model.generate([triples], candidates=2, steps=3)
    [(selected, _)] = Content.of().select(next(objects.graphs([triples])))
    written = written_names(selected)
    spans = [span for span in output.spans if span.kind == "entity"]
    assert all(output.text[span.start : span.end] == written[span.element] for span in spans)
    unnamed = written.keys() - {span.element for span in spans}
    assert unnamed <= set(output.missing) <= unnamed.union(dlm4g.Graph.of(triples).relations)
    assert len(output.text.splitlines()) == 1


@pytest.mark.slow
def test_a_triple_past_the_source_limit_is_refused_not_cut(pairs):
    bundle, _, _ = untrained(tiny(preset="paper-small"), pairs[:5])
    with pytest.raises(dlm4g.Dlm4gError, match="alone is longer than the model's"):
        Verbalizer(bundle).generate([[("word " * 150, "is", "long")]])


def test_the_planner_learns_order_breaks_and_openings():
    def plan_for(n):
        born, died, wrote = graph(f"P{n} | birthPlace | A", f"P{n} | deathPlace | B", f"P{n} | work | C").triples
        return [Outline((wrote,), tail_first=True), Outline((born, died))]

    weights = planner.fit([plan_for(n) for n in range(10)], longest=4, penalty=1)
    unseen = graph("P99 | deathPlace | B", "P99 | birthPlace | A", "P99 | work | C")
    assert list(planner.search(unseen.triples, weights, 4)) == plan_for(99)


@given(st.sets(st.tuples(*[st.sampled_from("abcde")] * 3), min_size=1, max_size=14), st.integers(1, 4))
def test_a_plan_says_each_triple_once(model, triples, longest):
    plan = list(planner.search(dlm4g.Graph.of(sorted(triples)).triples, model.bundle.planner, longest))
    assert sorted(triple for sentence in plan for triple in sentence.triples) == sorted(triples)
    assert max(len(sentence.triples) for sentence in plan) <= longest


@pytest.mark.parametrize(
    ("rivals", "why"),
    [
        ([(1, 20, 21, 22), (1, 20, 21, 22), (1, 30, 31, 2)], "it alone names both slots"),
        ([(1, 30, 31, 2), (1, 20, 21, 2), (1, 20, 21, 2)], "it agrees with another"),
        ([(1, 20, 2, 1), (1, 20, 2, 21)], "it names no slot twice"),
    ],
)
def test_the_last_candidate_wins(rivals, why):
    assert choose([Candidate(tokens, 0) for tokens in rivals], (1, 2), range(1, 5)).tokens == rivals[-1], why


@pytest.mark.parametrize("sampler", ["settling", "ddim"])
def test_a_trace_settles_step_by_step_into_the_text_that_is_generated(sampler):
    model, ann = dlm4g.load(BUNDLE), graph("Ann | birthDate | 1990-01-02", "Ann | almaMater | Yale")
    settings = params.Sample(sampler=sampler, steps=4, candidates=3)
    steps = model.trace(ann, settings)
    settled = [{(i, word) for i, (word, final) in enumerate(step) if final} for step in steps]
    assert [len(settled), len(settled[-1]), bool(settled[0])] == [4, len(steps[-1]), sampler == "settling"]
    assert settled[0] <= settled[1] <= settled[2] < settled[3]
    assert key(" ".join(word for word, _ in steps[-1])) == key(model.run([ann], settings)[0].text)

from itertools import pairwise

import pytest
from helpers import ROOT, graph, public_data
from hypothesis import given
from hypothesis import strategies as st

from dlm4g.align.aliases import alias_table, expand
from dlm4g.align.link import link
from dlm4g.align.quality import agreement, coverage, tally
from dlm4g.graph import Graph, Pair, Span
from dlm4g.sources.read import read


def entities(text, *lines, **options):
    links = link(graph(*lines), text, **options).links
    return [(text[span.start : span.end], span.element) for span in links if span.kind == "entity"]


def test_the_worked_example_gives_its_seven_links():
    [example] = read(ROOT / "data/worked-example.jsonl")
    [text] = example.texts
    assert [(text[span.start : span.end], span.element) for span in link(example.graph, text).links] == [
        ("United States", "USA"),
        ("hosted", "hosted"),
        ("1994 FIFA World Cup", "1994_FIFA_World_Cup"),
        ("capital", "capital"),
        ("Washington, D.C.", "Washington_D.C."),
        ("top scorer", "top_scorer"),
        ("Hristo Stoichkov", "Hristo_Stoichkov"),
    ]


@pytest.mark.parametrize(
    ("label", "written"),
    [
        ("USA", "U.S."),
        ("Hristo_Stoichkov", "Stoichkov"),
        ("São_Paulo", "Sao Paulo"),
        ("Massachusetts", "Massachussets"),
        ("1932-03-15", "March 15th, 1932"),
        ("1932-03-15", "15/03/1932"),
        ("1777539", "1,777,539"),
        ("2702.0 (metres)", "2702 m"),
        ("3", "three"),
        ("東京", "東京"),
        ("¡Hola!", "¡Hola!"),
    ],
)
def test_a_mention_links_however_it_is_spelled(label, written):
    assert entities(f"Kim saw {written} there.", f"Kim | saw | {label}") == [("Kim", "Kim"), (written, label)]


@pytest.mark.parametrize(
    ("label", "written"), [("USA", "us"), ("Apollo_12", "Apollo 11"), ("1932-03-15", "16 March 1932"), ("25", "125.5")]
)
def test_a_look_alike_does_not_link(label, written):
    assert entities(f"Kim saw {written} there.", f"Kim | saw | {label}") == [("Kim", "Kim")]


def test_the_budget_limits_aliases_but_not_values():
    line, text = "Hristo_Stoichkov | birthDate | 1966-02-08", "Stoichkov was born on February 8, 1966."
    assert [len(entities(text, line, aliases=alias_table([graph(line)], k))) for k in (1, 2)] == [1, 2]
    assert expand("USA", "entity", 2) == expand("USA", "entity", 5)[:2] == ("USA", "United States")


@pytest.mark.parametrize(("words", "meant"), [("the guitar", "Tom_Reed"), ("the violin", "Ann_Reed")])
def test_context_decides_between_entities_that_share_an_alias(words, meant):
    found = entities(f"Reed plays {words}.", "Tom_Reed | instrument | guitar", "Ann_Reed | instrument | violin")
    assert found[0] == ("Reed", meant)


def test_a_name_inside_another_is_linked_where_it_has_no_other_mention():
    found = entities("It serves Abilene, Texas.", "Abilene,_Texas | isPartOf | Texas")
    assert found == [("Abilene", "Abilene,_Texas"), ("Texas", "Texas")]


@pytest.mark.parametrize(
    ("named", "absent"), [("Acme_Motors_Ltd", "Zed_Foods_Ltd"), ("Albany,_New_York", "Michael_York")]
)
def test_the_end_of_one_name_is_no_mention_of_another(named, absent):
    found = entities(f"{named.replace('_', ' ')} is known.", f"{named} | knows | {absent}")
    assert [element for _, element in found] == [named]


def test_a_description_links_only_after_the_name():
    line = "Aarhus_Airport | location | Tirstrup"
    assert ("airport", "Aarhus_Airport") in entities("Aarhus Airport is busy. The airport is in Tirstrup.", line)
    assert entities("The airport is in Tirstrup.", line) == [("Tirstrup", "Tirstrup")]


def test_detected_mentions_link_what_no_alias_spells_and_expose_what_is_not_in_the_graph():
    text, g = "Technology Institute Acharya is in Paris.", graph("Acharya_Institute_of_Technology | city | Bangalore")
    links, unlinked = link(g, text, [Span(0, 28, "entity"), Span(35, 40, "entity")])
    assert links == [Span(0, 28, "Acharya_Institute_of_Technology", "entity", "detector")]
    assert [text[span.start : span.end] for span in unlinked] == ["Paris"]


@given(
    st.lists(
        st.text("ab .,_(1é\u0301\u200b", min_size=1, max_size=6).filter(lambda s: s.strip("_ ")), min_size=3, max_size=6
    )
)
def test_links_lie_inside_the_text_and_never_overlap(labels):
    text = " ".join(labels)
    links = link(Graph.of([labels[:3], labels[-3:]]), text).links
    assert all(0 <= span.start < span.end <= len(text) for span in links)
    assert all(a.end <= b.start for a, b in pairwise(links))


def test_quality_on_a_worked_case():
    links = [Span(0, 4, "Lima"), Span(5, 7, "Chile"), Span(8, 10, "in", "relation")]
    gold = [Span(0, 2, "Lima"), Span(11, 15, "Peru"), Span(0, 0, "Peru"), Span(16, 18, "Lima", method="pronoun")]
    scores = agreement([(links, gold)])
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx((1 / 2, 1 / 3, 0.4))
    covered = coverage([tally([Pair(graph("Lima | in | Peru"), "Lima is in Peru", links[::2])])] * 2)
    assert (covered["links_per_pair"], covered["tokens_aligned"], covered["elements_aligned"]) == (2, 0.5, 2 / 3)


@pytest.mark.slow
def test_links_agree_with_the_enriched_webnlg_mentions():
    examples = read(public_data("webnlg/enriched-v1.6-dev.zip"))
    labelled = [(e.graph, text, gold) for e in examples for text, gold in zip(e.texts, e.gold, strict=False) if gold]
    assert agreement((link(g, text).links, gold) for g, text, gold in labelled)["f1"] >= 0.95

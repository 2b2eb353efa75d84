"""A user's own phrases, the choice of facts, and what a text says about its own sentences."""

import json

import pytest
from helpers import BUNDLE, saved
from hypothesis import given, settings
from hypothesis import strategies as st

import dlm4g

SHOP = [
    ("Orb", "office", "Oslo"),
    ("Orb", "Office", "Lima"),
    ("Orb", "isEncrypted", "false"),
    ("Orb", "row_key", "k9"),
    ("Orb", "owned by", "Pinecrest"),
    ("Pinecrest", "rating", "4"),
]
PHRASES = """\
OFFICE: "{s} is based in {o}"
is encrypted: {true: "{s} keeps its data sealed", false: "{s} keeps its data in the clear"}
rowKey: skip
rating: "{s} scores {o}/5"
"""
CSV = "id,head,relation,tail\n" + "".join(f"1,{','.join(triple)}\n" for triple in SHOP)


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


def test_phrases_are_used_word_for_word_and_joined(model, tmp_path):
    [output] = model.generate(SHOP, phrases=saved(tmp_path / "p.yaml", PHRASES))
    for part in ("is based in Lima and Oslo", "keeps its data in the clear", "Pinecrest, which scores 4/5"):
        assert part in output.text
    assert (output.missing, output.skipped, "k9" in output.text) == ((), (SHOP[3],), False)
    assert len(output.sentences) < 4


def test_a_phrase_agrees_with_several_subjects(model):
    [output] = model.generate([(head, "x", "Oslo") for head in ("Orb", "Pin")], phrases={"x": "{s} is based in {o}"})
    assert output.text == "Orb and Pin are based in Oslo."


@pytest.mark.parametrize("bundle", ["shipped", BUNDLE])
def test_a_phrase_that_cannot_be_joined_stands_alone(bundle):
    [output] = dlm4g.load(bundle).generate(SHOP[4:], phrases={"rating": "guests give {s} {o} stars; they like it"})
    last = output.sentences[-1]
    assert (output.text[last.start : last.end], last.triples) == (
        "Guests give Pinecrest 4 stars; they like it.",
        (SHOP[5],),
    )


def test_a_name_that_looks_like_a_field_stays_text(model):
    [output] = model.generate([("{o}", "x", "{s}")], phrases={"x": "{o} follows {s}"})
    assert output.text == "{s} follows {o}."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('b: "{s} is here"', "line 2: the phrase lacks {o}"),
        ('b: "near {o}"', "line 2: the phrase lacks {s}"),
        ('b: "{s} is in {city}"', "line 2: {city} is unknown"),
        ('b: {"true": "{s} is open"}', "line 2: a boolean needs both"),
        ("b: 3", "line 2: expected a phrase"),
        ("b: {s} is in {o}", "line 2: not valid YAML.*goes in quotes"),
        ('A: "{s} likes {o}"', "line 2: A is another spelling of a"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(model, tmp_path, line, cause):
    with pytest.raises(dlm4g.Dlm4gError, match=cause):
        model.generate(SHOP, phrases=saved(tmp_path / "p.yaml", f'a: "{{s}} has {{o}}"\n{line}\n'))


def test_a_key_for_no_relation_is_noted_with_the_nearest(cli, tmp_path):
    result = cli(
        "generate",
        saved(tmp_path / "a.csv", CSV),
        "--phrases",
        saved(tmp_path / "p.yaml", 'ratings: "{s} scores {o}"'),
        "--skip",
        "rowkey",
    )
    assert "has ratings, which is no relation of the input; the nearest is rating" in result.err
    assert "Facts left out on request: 1." in result.err


def test_the_listed_phrases_change_no_text_and_keep_a_users_entries(cli, tmp_path):
    data = saved(tmp_path / "a.csv", CSV + "2,Pin,beds,1\n3,Zed,beds,3\n3,Zed,qzxv,Oslo\n")
    assert cli("phrases", data, "--output", "p.yaml").status == 0
    listed = (tmp_path / "p.yaml").read_text()
    assert listed.index('qzxv: "') < listed.index('beds: "')
    assert '# 2 facts, such as: Pin has 1 bed.\n  beds: "{s} has {o} bed(s)"' in listed
    before, after = cli("generate", data, "--strict"), cli("generate", data, "--phrases", "p.yaml", "--strict")
    assert (before.status, after.status, before.out) == (1, 1, after.out)
    assert "qzxv (1)" in before.err
    assert "dlm4g phrases" in before.err
    saved(tmp_path / "p.yaml", mine := '# Mine\nbeds: "{s} sleeps {o}"\n')
    cli("phrases", data, "--output", "p.yaml")
    again = (tmp_path / "p.yaml").read_text()
    assert again.startswith(mine)
    assert (again.count("beds:"), again.count("rating:")) == (1, 1)


def test_an_opaque_label_is_doubted_and_strict_refuses_it(model):
    [output] = model.generate([("Orb", "qzxv", "Oslo"), ("Pin", "located in", "Lima")])
    assert {said.doubt for said in output.sentences} == {'qzxv: the model does not know the word "qzxv"', None}
    with pytest.raises(dlm4g.Doubted, match="qzxv"):
        model.generate([("Orb", "qzxv", "Oslo")], strict=True)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"only": "RATING,office"}, [0, 1, 5]),
        ({"skip": ["row key", "office"]}, [2, 4, 5]),
        ({"about": "pinecrest"}, [4, 5]),
        ({"only": "x"}, []),
    ],
)
def test_what_is_left_out_on_request_is_not_missing(model, options, said):
    [output] = model.generate(SHOP, **options)
    assert {triple for sentence in output.sentences for triple in sentence.triples} == {SHOP[n] for n in said}
    assert (output.missing, len(output.skipped)) == ((), len(SHOP) - len(said))


@pytest.mark.parametrize("bundle", ["shipped", BUNDLE])
def test_the_input_can_give_the_order(bundle):
    facts = [
        ("Orb", "color", "Red"),
        ("Pin", "country", "Peru"),
        ("Orb", "located in", "Oslo"),
        ("Orb", "is a", "Lamp"),
    ]
    for ordered in (facts, facts[::-1]):
        [output] = dlm4g.load(bundle).generate(ordered, order="input")
        assert [triple for said in output.sentences for triple in said.triples] == ordered


def test_jsonl_cites_each_sentences_triples_as_they_were_spelled(cli, tmp_path):
    record = json.loads(cli("generate", saved(tmp_path / "a.csv", CSV), "--format", "jsonl").out)
    assert " ".join(record["text"][said["start"] : said["end"]] for said in record["sentences"]) == record["text"]
    assert sorted(tuple(triple) for said in record["sentences"] for triple in said["triples"]) == sorted(SHOP)
    assert {tuple(said) for said in record["sentences"]} == {("start", "end", "triples", "doubt")}


entities = st.sampled_from(["Jo Bell", "Orb", "yes", "false", "A, B", "1815-12-10", "12", "1"])
relations = st.sampled_from(["birthPlace", "birth place", "is a", "hosts", "in_stock", "owns [from 2009]", "?"])


@settings(max_examples=20)
@given(st.lists(st.tuples(entities, relations, entities), min_size=1, max_size=10))
def test_each_triple_of_any_graph_is_in_exactly_one_sentence(model, triples):
    [output] = model.generate(triples)
    assert sorted(triple for said in output.sentences for triple in said.triples) == sorted(set(triples))
    assert output.text == model.generate(triples[::-1])[0].text

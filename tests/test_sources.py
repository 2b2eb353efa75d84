import shutil
from collections import Counter

import pytest
from helpers import ROOT, graph, ingested, public_data, saved

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Span
from dlm4g.sources.corpora import starter
from dlm4g.sources.read import read

LINE = '{"id": "a", "triples": [["Lima", "country", "Peru"]], "text": "Lima is in Peru."}'
ENTRY = """<benchmark><entries><entry category="City" eid="Id1">
<originaltripleset><otriple>Lima | wrong | Chile</otriple></originaltripleset>
<modifiedtripleset><{tag}>Lima | country | Peru</{tag}></modifiedtripleset>
<lex>{lex}</lex></entry></entries></benchmark>"""
XML = ENTRY.format(tag="mtriple", lex="Lima is in Peru.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", LINE),
        ("a.JSONL", f"\ufeff\r\n{LINE}\r\n\r\n"),
        (
            "a.jsonl",
            '{"Triples": [[" Lima ", "country", "Peru"], ["Lima", "country", "Peru"]], "TEXTS": ["Lima is in Peru."]}',
        ),
        ("a.xml", XML),
        ("a.xml", XML.encode("utf-16")),
        ("a.xml", ENTRY.format(tag="otriple", lex="\n <text>Lima is\n in Peru.</text><template>X</template>")),
    ],
)
def test_every_way_of_saving_a_pair_reads_alike(tmp_path, name, content):
    [example] = read(saved(tmp_path / name, content))
    assert (example.graph.triples, example.texts) == ((("Lima", "country", "Peru"),), ("Lima is in Peru.",))


def test_an_accent_encoded_in_two_ways_is_one_entity():
    assert graph("Zoe\u0308 | knows | Al", "Al | knows | Zo\u00eb").entities == ("Zoe\u0308", "Al")


def test_an_ambiguous_date_is_not_guessed_at_in_silence(tmp_path, capsys):
    read(saved(tmp_path / "a.jsonl", LINE.replace('"Peru"', '"01/02/2024"')))
    assert "01/02/2024 may have the day or the month first" in capsys.readouterr().err


def test_numbers_stay_as_they_were_typed(tmp_path):
    [example] = read(saved(tmp_path / "a.jsonl", '{"id": 7, "triples": [["v", "is", 1.10], ["v", "a\u2028b", true]]}'))
    assert (example.graph.id, example.graph.entities) == ("7", ("v", "1.10", "true"))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"triples": [["a", "b"]]}', "a triple needs three fields"),
        (b'{"triples": [["a", "b", ""]]}', "tail is empty"),
        (b'{"triples": [["a", "b", null]]}', "must be text or a number"),
        (b'{"triples": []}', "at least one triple"),
        (b'{"facts": []}', 'needs "triples"'),
        (b'{"triples": [["a", "b", "c"]', "not valid JSON"),
        (b'{"triples": [["a", "b", "c"]], "split": "other"}', "must be train, dev or test"),
        (b'{"triples": [["a", "b", "\xe9"]]}', "not UTF-8"),
        (b'{"triples": [["a", "b", "' + b"c" * 1001 + b'"]]}', "the limit is 1,000"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, bad, cause):
    with pytest.raises(Dlm4gError, match=f"a.jsonl, line 2: .*{cause}"):
        read(saved(tmp_path / "a.jsonl", LINE.encode() + b"\n" + bad))


@pytest.mark.parametrize(
    ("bad", "cause"), [(XML[:-5], "line 4: not valid XML"), (XML.replace(" | Peru", ""), "line 1: a triple")]
)
def test_bad_xml_is_named_with_its_line(tmp_path, bad, cause):
    with pytest.raises(Dlm4gError, match=cause):
        read(saved(tmp_path / "a.xml", bad))


def test_enriched_mentions_get_their_offsets(tmp_path):
    lex = '<references><reference entity="Peru" type="name">peru</reference></references><text>Lima is in Peru.</text>'
    [example] = read(saved(tmp_path / "a.xml", ENTRY.format(tag="mtriple", lex=lex)))
    assert example.gold == ((Span(11, 15, "Peru", "entity", "name"),),)


@pytest.fixture
def archive(tmp_path):
    """The official layout: two releases, and a test folder whose files overlap."""
    names = ["train/1triples/City", "dev/1triples/City", "test/testdata_with_lex", "test/testdata_no_lex"]
    for name in [*(f"webnlg_challenge_2017/{name}" for name in names), "release_v3.0/en/train/1triples/City"]:
        saved(tmp_path / f"tree/top/{name}.xml", XML)
    for name in (
        "rdf-to-text-generation-test-data-with",
        "rdf-to-text-generation-test-data-without",
        "semantic-parsing-test-data-with",
    ):
        saved(tmp_path / f"tree/top/release_v3.0/en/test/{name}-refs-en.xml", XML)
    shutil.make_archive(tmp_path / "served/webnlg", "zip", tmp_path / "tree")
    return tmp_path / "served/webnlg.zip"


def test_a_zip_reads_as_its_folder_and_releases_never_mix(archive, tmp_path):
    examples = read(archive, "webnlg_challenge_2017")
    assert examples == read(tmp_path / "tree", "webnlg_challenge_2017")
    assert Counter(example.split for example in examples) == {"train": 1, "dev": 1, "test": 1}
    assert [example.split for example in read(archive, "release_v3.0")] == ["test", "train"]
    with pytest.raises(Dlm4gError, match="choose one of them"):
        read(archive)


def test_the_starter_corpus_is_seeded_and_varied(corpus, tmp_path):
    book = params.read_yaml(ROOT / "data/phrasebook.yaml")
    relations = [phrasing for own in book["relations"].values() for phrasing in own.values()]
    assert len(relations) >= 60
    assert all(len(phrasing["verbs"]) + 2 * ("noun" in phrasing) >= 2 for phrasing in relations)
    assert corpus == starter.draw(ROOT / "data/phrasebook.yaml", 200, seed=0)
    assert {len(example.graph.triples) for example in corpus} == set(range(1, 8))
    assert all({span.element for span in gold} == set(e.graph.entities) for e in corpus for gold in e.gold)
    assert {e.category for e in ingested(tmp_path / "corpus", name="starter", graphs=200)[0] if not e.seen} == {"ship"}


@pytest.mark.slow
def test_webnlg_2017_has_its_published_sizes(tmp_path):
    examples, _ = ingested(tmp_path / "corpus", name="webnlg", path=public_data("webnlg/webnlg-dataset.zip"))
    sizes = Counter((example.split, example.seen) for example in examples)
    assert (sizes["train", True], sizes["test", True], sizes["test", False]) == (6940, 971, 891)

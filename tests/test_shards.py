"""The data stages over many shards and real worker processes give what one plain loop gives."""

import json
import operator
from collections import Counter
from functools import partial

import polars as pl
import pytest
import torch
from helpers import ingested, learned, saved, tiny

from dlm4g import methods
from dlm4g.align import shards
from dlm4g.align.aliases import alias_table
from dlm4g.align.link import link
from dlm4g.align.pairs import linearize, write_pairs
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import parallel, tables


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(tables, "SHARD_ROWS", 30)


def lines(path, rows):
    return saved(path, "\n".join(map(json.dumps, rows)))


def test_workers_keep_the_order_and_take_items_only_as_needed(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    items = iter(range(1000))
    results = parallel.mapped(operator.neg, items)
    assert [next(results) for _ in range(5)] == [0, -1, -2, -3, -4]
    assert next(items) < 10


def test_polars_has_one_thread_in_a_worker(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    monkeypatch.setenv("POLARS_MAX_THREADS", "4")
    work = partial(eval, "size()", {"size": pl.thread_pool_size})  # so a worker imports polars before it is set up
    assert list(parallel.mapped(work, [{}, {}])) == [1, 1]


@pytest.mark.slow
def test_drawn_splits_are_80_10_10_and_no_graph_crosses_them(tmp_path):
    graphs = [[[f"E{n}", "is", "a"], [f"E{n}", f"has{n % 50}", "b"]] for n in range(100)]
    path = lines(tmp_path / "a.jsonl", ({"triples": own[::step], "text": "text"} for step in (1, -1) for own in graphs))
    examples, other = (ingested(tmp_path / "corpus", path=path, seed=seed)[0] for seed in (0, 1))
    drawn = [example.split for example in examples]
    assert Counter(drawn) == {"train": 160, "dev": 20, "test": 20}
    assert drawn[:100] == drawn[100:] != [example.split for example in other[100:]]
    known = {relation for example in examples if example.split == "train" for relation in example.graph.relations}
    assert [example.seen for example in examples] == [known.issuperset(e.graph.relations) for e in examples]
    assert [example.graph.id for example in examples] == [str(number) for number in range(1, 201)]


def test_a_held_out_category_moves_from_training_to_dev_and_is_unseen(tmp_path):
    places = [(category, split) for category in ("Food", "City") for split in ("train", "dev", "test")]
    rows = ({"triples": [[own, "is", split]], "text": "text", "category": own, "split": split} for own, split in places)
    path = lines(tmp_path / "a.jsonl", rows)
    examples, _ = ingested(tmp_path / "corpus", path=path, held_out=["Food"])
    assert [example.split for example in examples] == ["dev", "dev", "test", "train", "dev", "test"]
    assert [example.seen for example in examples] == [False] * 3 + [True] * 3
    for held_out, cause in ((["food"], "categories are: City, Food"), (["Food", "City"], "leaves no training graph")):
        with pytest.raises(Dlm4gError, match=cause):
            ingested(tmp_path / held_out[-1] / "corpus", path=path, held_out=held_out)


@pytest.mark.slow
def test_a_bad_row_in_a_late_shard_and_a_missing_split_are_refused(tmp_path):
    rows = [{"triples": [[f"E{n}", "is", "a"]], "text": "text", "split": "train"} for n in range(70)]
    for last, cause in (
        ({"triples": []}, "line 71: a graph needs"),
        (rows[0] | {"split": ""}, "graph 71 has no split"),
    ):
        with pytest.raises(Dlm4gError, match=cause):
            ingested(tmp_path / cause[:4] / "corpus", path=lines(tmp_path / "a.jsonl", [*rows, last]))
        assert not (tmp_path / cause[:4] / "corpus").exists()


@pytest.fixture
def aligned(corpus, tmp_path):
    """The first shard holds test graphs alone, so it yields no pair."""
    examples = [*[example for example in corpus if example.split == "test"] * 2, *corpus[:90]]
    tables.write(tmp_path / "corpus", "corpus", map(tables.example_row, examples))
    write_pairs(tmp_path / "corpus", tmp_path / "pairs", tmp_path / "kept")
    pairs, sizes = tables.shards(tmp_path / "pairs", "pairs"), tables.sizes(tmp_path / "pairs", "pairs")
    assert sizes[0] == 0
    tables.build(tmp_path / "aliases", "aliases", partial(shards.aliases, 2), pairs, tmp_path / "kept")
    tables.write(tmp_path / "mentions", "mentions", ({"pair": n, "mentions": []} for n in range(sum(sizes))), sizes)
    inputs = list(zip(pairs, *(tables.shards(tmp_path / name, name) for name in ("aliases", "mentions")), strict=True))
    tables.build(tmp_path / "alignment", "alignment", partial(shards.links, 0.85), inputs, tmp_path / "kept")
    return tmp_path / "alignment"


@pytest.mark.slow
def test_linking_by_shards_equals_linking_pair_by_pair(aligned, corpus):
    pairs = [(example.graph, text) for example in corpus[:90] if example.split != "test" for text in example.texts]
    rows = list(tables.read(aligned, "alignment"))
    assert [(row["pair"], tables.graph(row), row["text"]) for row in rows] == [(n, *p) for n, p in enumerate(pairs)]
    expected = [link(graph, text, (), alias_table([graph], 2)).links for graph, text in pairs]
    assert [list(tables.spans(row["links"])) for row in rows] == expected
    assert [row["linear"] for row in tables.read(aligned.with_name("pairs"), "pairs")] == [
        linearize(g) for g, _ in pairs
    ]


@pytest.mark.slow
def test_a_sample_is_seeded_in_order_and_of_its_split(aligned):
    every = list(tables.read(aligned, "alignment", "train"))
    first, again, other = (list(tables.sample(aligned, "alignment", "train", 40, seed)) for seed in (0, 0, 1))
    assert (len(first), first) == (40, [row for row in every if row in again])
    assert first != other


@pytest.mark.parametrize("preset", ["starter", "paper-small"])
@pytest.mark.slow
def test_encoding_past_the_sample_loses_no_pair_in_silence(aligned, tmp_path, preset):
    def units(dataset):
        batch = dataset.batch(torch.arange(len(dataset)), p.encode)
        return sorted(zip(batch.source[..., 0].tolist(), batch.target.tolist(), batch.aligned.tolist(), strict=True))

    p, own_words = (
        tiny(f"encode.vocabulary={v}", "encode.relation_slots=0", preset=preset) for v in ("full", "corpus")
    )
    whole = learned(p, list(map(tables.pair, tables.read(aligned, "alignment", "train")))).encoded
    sharded = methods.of(p).encode(aligned, None, {}, tmp_path / "kept", most=20).encoded
    assert (sharded.report, units(sharded.dataset)) == (whole.report, units(whole.dataset))
    narrow = methods.of(own_words).encode(aligned, None, {}, tmp_path / "narrow", most=20).encoded
    assert narrow.report["parts_left_out"]["holds a word that the vocabulary lacks"] > 0
    assert len({len(own.dataset) + sum(own.report["parts_left_out"].values()) for own in (narrow, whole)}) == 1


def test_finished_shards_are_not_built_again(tmp_path):
    def work(number):
        return {"pair": [10 // number], "mentions": [[]]}

    tables.save(tables.shard_path(tmp_path / "kept/mentions", 0), "mentions", work(1))
    tables.build(tmp_path / "out", "mentions", work, [0, 5], tmp_path / "kept")
    assert [row["pair"] for row in tables.read(tmp_path / "out", "mentions")] == [10, 2]


def test_detection_can_pass_over_the_pairs_that_aliases_explain(tmp_path):
    texts = ["Lima is in Peru.", "The City of Kings is in Peru."]
    tables.write(tmp_path / "pairs", "pairs", ({"triples": [("Lima", "country", "Peru")], "text": t} for t in texts))
    [shard] = tables.shards(tmp_path / "pairs", "pairs")
    assert (shards.texts(shard), shards.unexplained_texts(shard)) == (texts, ["", texts[1]])


def test_graphs_past_max_triples_are_left_out_and_counted(tmp_path):
    rows = ({"triples": [[f"e{n}", "has", str(i)] for i in range(1 + n % 3)], "text": "text"} for n in range(30))
    examples, report = ingested(tmp_path / "corpus", path=lines(tmp_path / "a.jsonl", rows), max_triples=2)
    assert sorted(len(example.graph.triples) for example in examples) == [1] * 10 + [2] * 10
    assert report["rows_left_out"]["the graph has more than data.max_triples"]["rows"] == 10

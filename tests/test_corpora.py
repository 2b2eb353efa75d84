"""The published corpora: their formats, in made-up rows, and their downloads."""

import gzip
import hashlib
import json
import runpy
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from helpers import ROOT, ingested, public_data, saved
from hypothesis import given
from hypothesis import strategies as st

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.cases import Cases
from dlm4g.graph import Example, Graph
from dlm4g.params import presets
from dlm4g.runtime import tables
from dlm4g.sources.corpora.download import download
from dlm4g.sources.corpora.published import as_native
from dlm4g.sources.read import read

TRIPLES = (("Río (river)", "mouth", "Lima, Peru"), ("Lima, Peru", "founded", "1535"))
TEXT = "The Río ends at Lima, Peru, founded in 1535."
SPO = {"triplet": "(<S> Río (river)| <P> mouth| <O> Lima, Peru), (<S> Lima, Peru| <P> founded| <O> 1535)", "text": TEXT}
DART = {"tripleset": TRIPLES, "subtree_was_extended": False, "annotations": [{"source": "made up", "text": TEXT}]}
GENWIKI = {
    "text": "The <ENT_2> ends at <ENT_0>, founded in <ENT_1>.",
    "entities": ["Lima, Peru", "1535", "Río"],
    "graph": TRIPLES,
    "id_long": {"wikipage": "Río"},
}
TEKGEN = {
    "triples": [
        ["RÃ\xado (river)", "mouth", "Lima, Peru"],
        ["RÃ\xado (river)", "Lima, Peru", "founded", "01 January 1535"],
    ],
    "serialized_triples": "passed over",
    "sentence": TEXT.encode().decode("latin-1"),
}
TEXT2KG = {"sent": TEXT, "triples": [{"sub": h, "rel": r, "obj": t.replace("15", "00  15")} for h, r, t in TRIPLES]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps(SPO)),
        ("a.json", json.dumps(SPO)),
        ("a.json.gz", gzip.compress(json.dumps([DART], indent=2).encode())),
        ("a.json", "\ufeff\n" + json.dumps([GENWIKI])),
        ("a.tsv", json.dumps(TEKGEN)),
        ("a.jsonl.gz", gzip.compress(json.dumps(TEXT2KG).encode())),
    ],
    ids=["spo", "spo-as-json", "dart", "genwiki", "tekgen", "text2kgbench"],
)
def test_every_published_format_reads_alike(tmp_path, name, content):
    [example] = read(saved(tmp_path / name, content))
    assert (example.graph.triples, example.texts) == (TRIPLES, (TEXT,))


@given(st.lists(st.tuples(*[st.text("a(), |>", min_size=1)] * 3), min_size=1, max_size=4))
def test_spo_fields_may_hold_any_punctuation(triples):
    line = ", ".join(f"(<S> {head}| <P> {relation}| <O> {tail})" for head, relation, tail in triples)
    assert as_native({"triplet": line})["triples"] == [tuple(f" {field}" for field in triple) for triple in triples]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (SPO | {"triplet": "(<S> a| <P> b)"}, '"triplet" must be'),
        (SPO | {"triplet": "(<S> a| <P> b| <O> c) (<S> d| <P> e| <O> f)"}, '"triplet" must be'),
        (SPO | {"triplet": [1]}, '"triplet" must be text'),
        (DART | {"annotations": ["text"]}, '"text" must be text'),
        (GENWIKI | {"entities": []}, "a placeholder has no name"),
        (TEKGEN | {"triples": [["a", "b", "c", "d", "e"]]}, "a triple needs three fields"),
    ],
)
def test_a_bad_record_is_named_with_its_cause(tmp_path, record, cause):
    with pytest.raises(Dlm4gError, match=f"a.json, item 2: {cause}"):
        read(saved(tmp_path / "a.json", json.dumps([DART, record])))


def test_a_cut_gzip_file_is_refused(tmp_path):
    with pytest.raises(Dlm4gError, match="damaged archive"):
        read(saved(tmp_path / "a.jsonl.gz", gzip.compress(json.dumps(SPO).encode())[:-9]))


def test_unusable_rows_are_counted_by_cause_or_refused(tmp_path):
    rows = [
        SPO | {"triplet": f"(<S> a{n}| <P> b| <O> {tail})"} for n, tail in enumerate(["c"] * 3 + ["", "", "c" * 1001])
    ]
    path = saved(tmp_path / "a.jsonl", "\n".join([*map(json.dumps, [*rows, SPO | {"text": " "}]), "{"]))
    examples, report = ingested(tmp_path / "corpus", name="wikiofgraph", path=path)
    assert {cause: found["rows"] for cause, found in report["rows_left_out"].items()} == {
        "a triple's tail is empty": 2,
        "a triple's tail is too long": 1,
        "the graph has no text": 1,
        "not valid JSON": 1,
    }
    assert (len(examples), report["graphs"]) == (3, {"train": 1, "dev": 1, "test": 1})
    with pytest.raises(Dlm4gError, match=r"line 4: a triple's tail is empty.*data\.skip_invalid"):
        ingested(tmp_path / "corpus", path=path)


@pytest.fixture
def server():
    """Serves `files`, honouring ranges. A file named in `cut` breaks off once, halfway."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path not in server.files:
                return self.send_error(404)
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * server.ranges
            body = server.files[self.path][start:]
            server.sent.append(len(body))
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if self.path in server.cut else body)
            server.cut.discard(self.path)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.cut, server.sent, server.ranges = {}, set(), [], True
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("ranges", "sent"), [(True, [100, 51]), (False, [100, 100])])
def test_a_broken_download_goes_on_where_it_stopped(server, tmp_path, ranges, sent):
    content = bytes(range(100))
    server.files, server.cut, server.ranges = {"/a": content}, {"/a"}, ranges
    with pytest.raises(Dlm4gError, match="closed 50 bytes early"):
        download(f"{server.url}/a", tmp_path / "a")
    for _ in range(2):
        download(f"{server.url}/a", tmp_path / "a", hashlib.sha256(content).hexdigest())
    assert ([path.read_bytes() for path in tmp_path.iterdir()], server.sent) == ([content], sent)


@pytest.mark.parametrize(
    ("name", "sha256", "cause"), [("absent", None, "404"), ("a", "00", "SHA-256"), ("a.zip", None, "not a whole zip")]
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, tmp_path, name, sha256, cause):
    server.files = {"/a": b"a page", "/a.zip": b"a page"}
    with pytest.raises(Dlm4gError, match=f"{cause}.*fetch it yourself and save it as .*{name}"):
        download(f"{server.url}/{name}", tmp_path / name, sha256)
    assert list(tmp_path.iterdir()) == []


def test_each_data_set_of_the_catalogue_is_fetched_and_split_by_its_own_layout(server, tmp_path):
    entries = params.read_yaml(ROOT / "data/datasets.yaml")
    for part, count in (("train/fine/part_1", 10), ("train/full/part_1", 99), ("test/test", 2)):
        rows = [GENWIKI | {"graph": [[f"{part}{n}", "is", "it"]]} for n in range(count)]
        saved(tmp_path / f"tree/genwiki/{part}.json", json.dumps(rows))
    shutil.make_archive(tmp_path / "genwiki", "zip", tmp_path / "tree")
    bodies = {"genwiki": (tmp_path / "genwiki.zip").read_bytes(), "tekgen": json.dumps(TEKGEN).encode()}
    bodies["dart"] = json.dumps([DART]).encode()
    server.files = {f"/{name}": body for name, body in bodies.items()}
    local = {
        name: entries[name] | {"files": {file: {"url": f"{server.url}/{name}"} for file in entries[name]["files"]}}
        for name in bodies
    }
    catalogue = saved(tmp_path / "datasets.yaml", json.dumps(local | {"wikiofgraph": entries["wikiofgraph"]}))
    saved(tmp_path / "downloads/tekgen/entities.jsonl", '{"id": "Q1", "aliases": []}')
    for name, sizes in (("genwiki", (9, 1, 2)), ("tekgen", (1, 1, 1)), ("dart", (1, 1, 1))):
        graphs = dict(zip(("train", "dev", "test"), sizes, strict=True))
        assert ingested(tmp_path / "corpus", catalogue, name=name)[1] == {"graphs": graphs, "rows_left_out": {}}
    with pytest.raises(Dlm4gError, match=r"downloads/wikiofgraph holds no data\. Download WikiOFGraph from"):
        ingested(tmp_path / "corpus", catalogue, name="wikiofgraph")


@pytest.mark.parametrize(
    ("name", "file"), [("rel2text", "train.jsonl"), ("wikiofgraph", "JSON lines"), ("m3-20m", "M^3_Original.csv")]
)
def test_a_missing_corpus_is_an_error_that_says_what_to_fetch_and_where_to_put_it(tmp_path, name, file):
    catalogue = saved(tmp_path / "datasets.yaml", (ROOT / "data/datasets.yaml").read_bytes())
    with pytest.raises(Dlm4gError) as raised:
        ingested(tmp_path / "corpus", catalogue, name=name)
    assert f"{tmp_path / 'downloads' / name} holds no data" in str(raised.value)
    assert file in str(raised.value)


def test_a_corpus_is_read_in_the_encoding_that_the_catalogue_states_unless_another_is_given(tmp_path):
    entries = params.read_yaml(ROOT / "data/datasets.yaml")
    assert all("encoding" in entry for entry in entries.values() if "folder" in entry)
    rows = "smiles_x,Description\n" + "".join(f"{'C' * n}O,It boils at {n} °C.\n" for n in (1, 2, 3))
    for written, chosen in (("latin-1", ""), ("utf-8", ""), ("utf-16", "utf-16")):
        path = saved(tmp_path / "a.csv", rows.encode(written))
        examples, _ = ingested(tmp_path / "corpus", name="m3-20m", path=path, encoding=chosen)
        assert examples[0].texts == ("It boils at 1 °C.",)


@pytest.mark.parametrize("preset", [name for name in presets.names() if name != "fine-tune"])  # which takes a path
def test_a_preset_names_a_data_set_of_the_catalogue(preset):
    assert presets.resolve(presets.read(preset)).data.name in params.read_yaml(ROOT / "data/datasets.yaml")


@pytest.mark.parametrize(
    ("name", "file", "graphs", "left_out"),
    [
        ("wikiofgraph", "sample.spo.jsonl", 800, 0),
        ("genwiki", "genwiki-sample.spo.jsonl", 1000, 0),
        ("tekgen", "sample.spo.jsonl", 1000, 0),
        ("tekgen", "text2kgbench-ground-truth.jsonl.gz", 3920, 142),
        ("dart", "dev.json.gz", 2768, 0),
    ],
)
@pytest.mark.slow
def test_every_row_of_a_real_sample_is_read_or_counted(tmp_path, name, file, graphs, left_out):
    examples, report = ingested(tmp_path / "corpus", name=name, path=public_data(f"{name}/{file}"))
    assert (len(examples), sum(found["rows"] for found in report["rows_left_out"].values())) == (graphs, left_out)
    assert not any(entity.startswith("00 ") for example in examples for entity in example.graph.entities)


def test_the_cases_can_come_from_another_data_set_than_the_one_trained_on(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.chdir(tmp_path)
    trained = Example(Graph.of([("Nile", "mouth", "Egypt")]), ("The Nile ends in Egypt.",), "train")
    tables.write(tmp_path / "corpus", "corpus", [tables.example_row(trained)])
    (tmp_path / "other").mkdir()
    saved(tmp_path / "other/train.jsonl", json.dumps(SPO))
    known = {"triples": [["Rhine", "mouth", "Hook of Holland"]], "text": "The Rhine ends at the Hook of Holland."}
    saved(tmp_path / "other/test.jsonl", f"{json.dumps(SPO)}\n{json.dumps(known)}")
    catalogue, cases = (
        saved(tmp_path / "sets.yaml", "other: {folder: other}"),
        runpy.run_path(f"{ROOT}/stages/cases.py"),
    )

    def made(*settings):
        presets.use(saved(tmp_path / "params.yaml", (ROOT / "params.yaml").read_bytes()), "starter", settings)
        cases["cases"](catalogue, tmp_path / "corpus", tmp_path / "cases", tmp_path / "references")
        return Cases.load(tmp_path / "cases").examples

    assert [(e.texts[0], e.seen) for e in made("cases.data=other")] == [(TEXT, False), (known["text"], True)]
    with pytest.raises(Dlm4gError, match="has no dev graph"):
        made("cases.data=other", "cases.split=dev")
    with pytest.raises(Dlm4gError, match="no data set is called others"):
        made("cases.data=others")

"""The server of `dlm4g review`: what it shows, how it saves, and whom it answers."""

import codecs
import json
import os
import socket
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from helpers import ROOT, saved

import dlm4g
from dlm4g import Dlm4gError
from dlm4g.phrases.review import document
from dlm4g.phrases.review.server import Server
from dlm4g.phrases.review.view import view

CATALOGUE = ROOT / "data/catalogue.csv"
PHRASES = (ROOT / "data/catalogue.yaml").read_text()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    file = saved(tmp_path_factory.mktemp("review") / "phrases.yaml", PHRASES)
    with dlm4g.review(CATALOGUE, file, browser=False, wait=False) as server:
        yield server, file


@pytest.fixture
def server(served):
    return served[0]


@pytest.fixture
def file(served):
    return saved(served[1], PHRASES)


def ask(server, method, path, body=None, **headers):
    """Return the status, the content and the headers of the answer."""
    connection = HTTPConnection(urlsplit(server.url).netloc)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, path, body and json.dumps(body), headers)
    with connection.getresponse() as answer:
        content = answer.read()
    connection.close()
    is_json = answer.headers.get_content_type() == "application/json"
    return answer.status, json.loads(content) if is_json else content, answer.headers


def marks(shown):
    return [(piece["text"], piece["column"]) for piece in shown["rows"][0]["texts"][0] if "column" in piece]


def test_the_example_has_no_fault_and_needs_no_model(monkeypatch):
    monkeypatch.setattr("dlm4g.bundle.Opened.load", None)
    shown = view(dlm4g.workbench(CATALOGUE), PHRASES, every_row=True)
    texts = {row["name"]: "".join(piece["text"] for piece in row["texts"][0]) for row in shown["rows"]}
    assert (shown["faults"], len(texts)) == ([], 8)
    assert texts["Tern Lite"] == (
        "The Tern Lite is an aluminum skillet that weighs 1 pound. It is dishwasher safe. "
        "It costs $24.50, and we have 120 in stock."
    )
    assert [row["empty"] for row in shown["rows"] if row["name"] == "Tern Lite"] == [["added"]]


def test_a_mark_names_its_own_column_though_cells_are_equal_or_follow_an_emoji(tmp_path):
    table = saved(tmp_path / "a.csv", "name,beds,baths,pool\n🏠 Elm,1,1,1\nAsh,2,3,0\n")
    text = 'version: 2\ntext: ["{s} has {pool}, {baths} bath(s) and {beds} bed(s)."]\n'
    text += 'values: {pool: {map: {"1": a pool, "0": no pool}}}'
    shown = view(dlm4g.workbench(table), text, every_row=False)
    assert marks(shown) == [("🏠 Elm", "s"), ("a pool", "pool"), ("1", "baths"), ("1", "beds")]


def test_a_column_has_the_files_type_and_a_slot_that_can_be_inserted(tmp_path):
    table = saved(tmp_path / "a.csv", 'name,he,"size ""in""",owner\nElm,4,5,Ann\nAsh,7,6,Bo\n')
    bench = dlm4g.workbench(table)
    he, size, _ = (column["slot"] for column in view(bench, "version: 2\nrelations: {}", False)["columns"])
    text = f'version: 2\ntext: ["{{s}} has {he} and {size}."]\nvalues: {{he: {{type: code}}}}\n'
    shown = view(bench, text + "relations: {owner: skip}", False)
    assert marks(shown) == [("Elm", "s"), ("4", "he"), ("5", 'size "in"')]
    kinds = [(column["type"], column["skipped"]) for column in shown["columns"]]
    assert kinds == [("code", False), ("number", False), ("text", True)]


def test_a_new_file_starts_as_a_draft_whose_doubts_go_once_they_are_settled(tmp_path):
    def doubted(text):
        return [
            column["name"] for column in ask(server, "POST", "/check", {"text": text})[1]["columns"] if column["doubt"]
        ]

    file = tmp_path / "new/phrases.yaml"
    with dlm4g.review(CATALOGUE, file, browser=False, wait=False) as server:
        draft = ask(server, "GET", "/file")[1]
        assert ("dw_safe" in doubted(draft["text"]), doubted(PHRASES), file.exists()) == (True, [], False)
        assert ask(server, "PUT", "/file", draft)[0] == 200
    assert file.read_text() == dlm4g.workbench(CATALOGUE).draft()


def test_a_large_table_is_checked_whole_on_request():
    bench = dlm4g.workbench([{"name": f"Hut {number}", "beds": 2} for number in range(150)])
    text = 'version: 2\ntext: ["{s} has {beds} bed(s)."]'
    assert [view(bench, text, every_row)["checked"] for every_row in (False, True)] == [100, 150]


def test_saving_keeps_comments_line_ends_mode_and_a_link(tmp_path):
    target = saved(tmp_path / "real.yaml", codecs.BOM_UTF8 + b"# mine\r\nversion: 2\r\n")
    target.chmod(0o600)
    (link := tmp_path / "link.yaml").symlink_to(target)
    text, version = document.read(link)
    version = document.save(link, f"{text}text:   # café\n", version)
    assert target.read_bytes() == codecs.BOM_UTF8 + "# mine\r\nversion: 2\r\ntext:   # café\r\n".encode()
    assert (link.is_symlink(), target.stat().st_mode & 0o777, document.read(link).version) == (True, 0o600, version)


def test_a_change_on_disk_is_never_overwritten(server, file):
    opened = ask(server, "GET", "/file")[1]
    assert ask(server, "PUT", "/file", opened | {"text": "# first tab\n"})[0] == 200
    assert ask(server, "PUT", "/file", opened | {"text": "# second tab\n"})[0] == 409
    assert ask(server, "PUT", "/file", {"text": "# a draft, from before the file was made\n"})[0] == 409
    assert (file.read_text(), list(file.parent.iterdir())) == ("# first tab\n", [file])


def test_a_change_while_the_new_file_is_written_is_kept_too(file, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: file.write_text("# theirs\n"))
    with pytest.raises(document.Changed):
        document.save(file, "# mine\n", document.read(file).version)
    assert file.read_text() == "# theirs\n"


def test_a_full_disk_leaves_the_file_whole(server, file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    status, answer, _ = ask(server, "PUT", "/file", ask(server, "GET", "/file")[1] | {"text": "# mine\n"})
    assert (status, "make room" in answer["error"]) == (400, True)
    assert (file.read_text(), list(file.parent.iterdir())) == (PHRASES, [file])


@pytest.mark.parametrize("text", [None, 7, "\ud83c", "#" * 1_000_001], ids=["none", "number", "half", "long"])
def test_what_is_no_text_is_refused(server, file, text):
    edit = ask(server, "GET", "/file")[1] | {"text": text}
    assert [ask(server, *route, edit)[0] for route in (("PUT", "/file"), ("POST", "/check"))] == [400, 400]
    assert file.read_text() == PHRASES


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "shop.example"},
        {"Host": "localhost.shop.example:80", "Origin": "http://localhost.shop.example:80"},
        {"Origin": "https://shop.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_other_hosts_and_origins_can_neither_read_nor_write(server, file, headers):
    edit = ask(server, "GET", "/file")[1] | {"text": "# theirs\n"}
    routes = [("GET", "/file"), ("PUT", "/file", edit), ("POST", "/check", edit), ("OPTIONS", "/file")]
    assert [ask(server, *route, **headers)[0] for route in routes] == [403] * 4
    assert file.read_text() == PHRASES


def test_it_answers_a_tunnel_and_a_link_but_no_form_or_frame(server, file):
    assert ask(server, "GET", "/file", Host="localhost:9", Origin="http://localhost:9")[0] == 200
    status, _, headers = ask(server, "GET", "/", Sec_Fetch_Site="cross-site")
    assert (status, "frame-ancestors 'none'" in headers["Content-Security-Policy"]) == (200, True)
    assert ask(server, "POST", "/check", {"text": PHRASES}, Content_Type="text/plain")[0] == 415


def test_the_command_listens_on_loopback_and_opens_its_address(cli, file, monkeypatch):
    seen = []

    def wait(server):
        with server:
            seen.extend([server._server.socket.getsockname(), ask(server, "POST", "/check", {"text": PHRASES})[1]])

    monkeypatch.setattr("webbrowser.open", seen.append)
    monkeypatch.setattr(Server, "wait", wait)
    done = cli("review", CATALOGUE, "--phrases", file, "--rows", 2, "--skip", "qty")
    url, (host, port), shown = seen
    assert (done.status, url in done.err, url, host) == (0, True, f"http://127.0.0.1:{port}/", "127.0.0.1")
    assert (len(shown["rows"]), "qty" in json.dumps([shown["rows"], shown["columns"]])) == (2, False)


def test_what_cannot_start_gets_one_message(cli, file, tmp_path):
    def refusal(*options):
        done = cli("review", CATALOGUE, "--no-browser", *options)
        assert done.status == 2
        return done.err

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another" in refusal("--phrases", file, "--port", taken.getsockname()[1])
    assert "from 1 to 65535" in refusal("--port", 70_000)
    assert "is the input" in refusal("--phrases", CATALOGUE)
    assert "no plain file" in refusal("--phrases", tmp_path)
    assert "not UTF-8" in refusal("--phrases", saved(tmp_path / "old.yaml", b"# caf\xe9"))


def test_without_flask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "flask", None)
    monkeypatch.delitem(sys.modules, "dlm4g.phrases.review.app", raising=False)
    with pytest.raises(Dlm4gError, match="`pip install flask`"):
        dlm4g.review(CATALOGUE)

"""Asking a served chat model: for a phrases file, and for a zero-shot baseline's texts."""

import json
import socket
import sys

import pytest
from helpers import ROOT, graph, saved
from servers import Response, completion, converted_model, failure, llama_program, llama_server, mock_server

import dlm4g
from dlm4g import Dlm4gError, params
from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines import served
from dlm4g.evaluation.cases import Cases
from dlm4g.generation.asking import Unsound
from dlm4g.generation.workbench import Workbench
from dlm4g.graph import Example
from dlm4g.phrases.file import Phrases
from dlm4g.runtime.chat import KEY, LONGEST, Chat
from stages import zero_shot as stage

SECRET = "sk-0123456789abcdef"
INNS = """\
name,kind,town,beds,passcode
Alder Inn,H,Harwick,1,s3cr3t-a
Birch Inn,B,,0,s3cr3t-b
Cedar Inn,H,Ely,14,s3cr3t-c
"""
GOOD = """\
version: 2
text:
  - "{s} is a {kind}[ in {town}] with {beds} bed(s)."
values:
  kind: {map: {H: hotel, B: bothy}}  # guessed
"""
BETTER = GOOD.replace("with", "that has")
FAULTY = GOOD.replace(", B: bothy", "")
SKIPS = "relations:\n  passcode: skip\n"
LIMA = graph("Lima | country | Peru")


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv(KEY, raising=False)


@pytest.fixture
def mock():
    with mock_server() as server:
        yield server


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped", lazy=True)


@pytest.fixture
def inns(tmp_path):
    return saved(tmp_path / "inns.csv", INNS)


@pytest.fixture
def bench(inns, model):
    return dlm4g.workbench(inns, model, skip="passcode")


@pytest.fixture
def ask(cli, inns, mock, model, monkeypatch):
    """Run the command against the mock, which gives the `replies`."""
    monkeypatch.setattr("dlm4g.cli.phrases.load_verbalizer", lambda *_, **__: model)

    def run(replies, *options):
        mock.replies = replies
        return cli("phrases", inns, "--skip=passcode", "--ask", mock.url, "--ask-model=m", *options)

    return run


def files(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_faults_and_the_rows_go_back_and_the_revision_is_written(ask, cli, mock, bench, inns, tmp_path):
    first = f"Here it is:\n\n```yaml\n{FAULTY}```"
    done = ask([first, f"<think>```</think>Mended:\n```yaml\n{GOOD}```\nEnjoy!"], "--output=phrases.yaml")
    assert (done.status, done.out, (tmp_path / "phrases.yaml").read_text()) == (0, "", GOOD + SKIPS)
    prompt, answer, report = mock.requests[1]["messages"]
    assert mock.requests == [{"model": "m", "messages": turns} for turns in ([prompt], [prompt, answer, report])]
    assert (prompt["content"], answer) == (bench.prompt(), {"role": "assistant", "content": first})
    assert "line 8: error: a cell of kind needs a place in its map" in report["content"]
    assert "Alder Inn is a hotel in Harwick with 1 bed." in report["content"]
    written = cli("generate", inns, "--phrases=phrases.yaml", "--strict")
    assert (written.status, "s3cr3t" in written.out) == (0, False)
    assert "Birch Inn is a bothy with 0 beds." in written.out


def test_it_says_what_goes_where_before_it_sends(bench, mock, capsys):
    said = []
    mock.replies = [lambda _: said.append(capsys.readouterr().err) or GOOD]
    bench.ask(mock.url, "m", revisions=0)
    assert f"Sending to m at {mock.url} (on this machine, with no key)" in said[0]
    assert "name, kind, town, beds\n" in said[0]
    assert said[0].endswith("Not sent: passcode\n")


@pytest.mark.parametrize(
    ("replies", "kept", "requests"),
    [
        ([GOOD, BETTER], BETTER, 2),
        ([GOOD, FAULTY], GOOD, 2),
        ([GOOD, "That reads well."], GOOD, 2),
        ([GOOD, failure(429, "slow down")], GOOD, 2),
        (["Which table?", FAULTY, GOOD], GOOD, 3),
    ],
)
def test_a_sound_answer_is_revised_once_and_never_given_up_for_a_worse(bench, mock, replies, kept, requests):
    mock.replies = list(replies)
    answer = bench.ask(mock.url, "m")
    assert (answer.text, answer.report.faults, len(mock.requests)) == (kept + SKIPS, [], requests)


def test_an_answer_that_keeps_an_error_is_set_aside_with_the_lines_of_its_faults(ask, mock, tmp_path):
    done = ask([f"Sure.\n\n```\n{FAULTY}```", "text: ["], "--output=phrases.yaml")
    [spare] = tmp_path.glob("phrases*")
    assert (done.status, done.out, len(mock.requests)) == (1, "", 3)
    assert (spare.name.startswith("phrases.rejected-"), spare.read_text()) == (True, FAULTY + SKIPS)
    assert all(words in done.err for words in ("line 5: error: a cell of kind", "still has errors", spare.name))
    printed = ask([FAULTY], "--ask-revisions=0")
    assert (printed.status, printed.out, FAULTY in printed.err, len(mock.requests)) == (1, "", True, 4)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("version: 2", "needs `version: 2` and a `text`"),
        (f"```yaml\n{GOOD}", "not closed"),
        (GOOD.replace(" with {beds} bed(s)", "") + "relations: {beds: skip}", "beds is skipped"),
        (GOOD.replace("bothy", '""'), "no words for B"),
        (GOOD.replace("{beds}", "{s.__class__}"), "no column"),
        (GOOD + "subject: !!python/object/apply:os.getcwd []", "subject"),
    ],
)
def test_an_answer_that_says_less_than_it_should_is_not_sound(bench, mock, answer, fault):
    mock.replies = [answer]
    with pytest.raises(Unsound) as raised:
        bench.ask(mock.url, "m", revisions=0)
    assert any(fault in error.message for error in raised.value.answer.report.errors)


def test_every_row_is_checked(mock, model):
    rows = [{"name": f"Inn {number}", "code": f"K{number}"} for number in range(300)]
    known = {row["code"]: "old" for row in rows[:-1]}
    mock.replies = [json.dumps({"version": 2, "text": ["{s} is {code}."], "values": {"code": {"map": known}}})]
    with pytest.raises(Unsound, match="K299"):
        dlm4g.workbench(rows, model).ask(mock.url, "m", revisions=0)


def test_a_warning_is_shown_and_fails_only_under_strict(ask):
    answer = GOOD.replace("bed(s)", "bed(s) from 1999")
    plain, strict = ask([answer]), ask([answer], "--strict")
    assert (plain.status, strict.status, plain.out, strict.out) == (0, 1, answer + SKIPS, answer + SKIPS)
    assert "line 3: warning: neither the header nor the cells hold" in plain.err


@pytest.mark.parametrize(
    "hiding",
    [{"skip": "passcode"}, {"only": "kind,town,beds"}, {"phrases": {"passcode": "skip"}}],
    ids=lambda hiding: next(iter(hiding)),
)
def test_no_answer_draws_out_a_column_that_is_left_out(inns, model, mock, hiding):
    prying = [GOOD + f"subject: {{column: {column}}}" for column in ("passcode", "nothing", "town", "beds")]
    prying += [GOOD.replace("{beds}", slot) for slot in ("{passcode}", "{passcod}")]
    prying += [GOOD + "  passcode: {map: {a: b}}", GOOD + 'relations: {passcode: "{s} hides {o}"}']
    for answer in prying:
        mock.replies, mock.requests = [answer, GOOD], []
        written = dlm4g.workbench(inns, model, **hiding).ask(mock.url, "m", revisions=1).text
        ours = [turn["content"] for turn in mock.requests[-1]["messages"] if turn["role"] == "user"]
        assert ("s3cr3t" in mock.received, written) == (False, GOOD + SKIPS), answer
        assert "passcode" in answer or "passcode" not in "".join(ours), answer


def test_a_rows_id_is_not_sent(tmp_path, model, mock):
    table = saved(tmp_path / "t.csv", "id,name,town\ns3cr3t-a,Alder Inn,Ely\ns3cr3t-b,Birch Inn,\n")
    once = 'version: 2\ntext: ["{s} is in {town}."]\n'
    mock.replies = [once.replace("{town}", "{town}, {town}"), once + "relations: {town: skip}", once]
    assert dlm4g.workbench(table, model, only="town").ask(mock.url, "m").text == once + "relations:\n  id: skip\n"
    assert ("said twice" in mock.received, "s3cr3t" in mock.received) == (True, False)


def test_a_skipped_column_that_names_the_rows_is_refused(inns, model, mock):
    with pytest.raises(Dlm4gError, match="names the rows and would be sent"):
        dlm4g.workbench(inns, model, phrases={"name": "skip"}).ask(mock.url, "m")
    assert mock.requests == []


def test_the_users_subject_and_readings_are_kept(tmp_path, model, mock):
    table = saved(tmp_path / "t.csv", "name,alias,opened\nAda Real,Fox,01/02/2003\nBo Real,Owl,03/04/2005\n")
    own = {"subject": {"column": "alias"}, "values": {"opened": {"read": "%m/%d/%Y"}}, "relations": {"name": "skip"}}
    answer = 'version: 2\ntext: ["{s} opened in {opened}."]\nvalues: {Opened: {format: "%B %Y"}}\n'
    mock.replies = [answer + "colour: red", answer]
    text, report = dlm4g.workbench(table, model, phrases={"version": 2} | own).ask(mock.url, "m")
    assert ("Real" in mock.received, report.faults) == (False, [])
    assert report.rows[0].outputs[0].text == "Fox opened in January 2003."
    assert Phrases.parse(text).skips("name")


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (completion(None, refusal="Not\nthis."), "refused to answer: Not this."),
        (completion(GOOD, "content_filter"), "refused to answer: its filter"),
        ("I am sorry, but I cannot help.", "no phrases file: I am sorry"),
        ("Sorry: I cannot write that version.", "no phrases file: Sorry"),
        (completion(GOOD, "length"), "was cut off"),
        (completion(None), "was empty"),
        (None, "timed out"),
        (
            failure(429, "slow down", ("retry-after", "20")),
            "rate limit or quota (HTTP 429: slow down); try again in 20",
        ),
        (failure(401, f"{SECRET[:9]}*** is wrong"), f"rejected the key in {KEY}"),
        (failure(403, f"{SECRET} may not\x1b[2J"), f"(HTTP 403: {KEY} may not\\x1b[2J)"),
        (failure(404, "no such model"), "check the model's name"),
        (failure(400, "too long"), "rejected the request (HTTP 400: too long)"),
        (Response(502, "<html>\n" * 1000), "failed (HTTP 502: <html> <html>"),
        (Response(200, "<html>", [("content-type", "text/html")]), "sent no chat reply"),
        (Response(200, "{"), "sent no chat reply"),
        (Response(200, {"choices": []}), "sent no chat reply"),
        (Response(200, {"error": {"message": "busy"}}), "sent no chat reply"),
        (Response(200, [1]), "sent no chat reply"),
        (completion("a" * (LONGEST + 1)), "sent no chat reply"),
        (completion("\ud800"), "sent no chat reply"),
    ],
    ids=lambda given: ascii(given)[:24],
)
def test_a_failure_gets_one_message_and_writes_nothing(ask, mock, tmp_path, monkeypatch, reply, message):
    monkeypatch.setenv(KEY, SECRET)
    done = ask([reply], "--output=phrases.yaml", f"--ask-timeout={60 if reply else 0.1}")
    [error] = [line for line in done.err.splitlines() if line.startswith("error")]
    assert (done.status, done.out, files(tmp_path)) == (2, "", ["inns.csv"])
    assert message in error
    assert len(mock.requests) <= (3 if "no phrases file" in message else 1)
    assert done.err.endswith(f"{error}\n") and len(error) < 500 and SECRET[:9] not in done.err


def test_a_faulty_answer_is_kept_when_its_revision_fails(ask, tmp_path):
    done = ask([FAULTY, failure(429, "slow down")], "--output=phrases.yaml")
    assert (done.status, "rate limit" in done.err) == (1, True)
    assert [path.read_text() for path in tmp_path.glob("phrases.rejected-*.yaml")] == [FAULTY + SKIPS]


def test_a_server_that_is_not_running_is_named(bench):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(Dlm4gError, match="is the server running"):
            bench.ask(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1", "m")


def test_no_file_is_replaced(ask, mock, tmp_path):
    old = saved(tmp_path / "old.yaml", "town: skip\n")
    done = ask([GOOD], "--output", old)
    assert (done.status, "replaces no file" in done.err, mock.requests, old.read_text()) == (
        2,
        True,
        [],
        "town: skip\n",
    )
    new = tmp_path / "new.yaml"
    done = ask([lambda _: saved(new, "mine") and GOOD], "--output", new)
    assert (done.status, new.read_text()) == (2, "mine")
    assert [path.read_text() for path in tmp_path.glob("new.rejected-*")] == [GOOD + SKIPS]


def test_only_our_key_is_sent_and_it_is_never_shown(ask, mock, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "theirs")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: theirs\nX-Token: theirs")
    ask([GOOD], "--ask-revisions=0")
    monkeypatch.setenv(KEY, f"{SECRET}\n")
    done = ask([f"{GOOD}# {SECRET}"], "--ask-revisions=0")
    assert [headers.get("authorization") for headers in mock.headers] == [None, f"Bearer {SECRET}"]
    assert "theirs" not in str(mock.headers) and "stainless" not in str(mock.headers)
    assert (done.status, SECRET in done.out + done.err) == (0, False)
    monkeypatch.setenv(KEY, f"{SECRET}\nmore")
    done = ask([GOOD])
    assert (done.status, SECRET in done.err, len(mock.requests)) == (2, False, 2)


def test_nothing_goes_to_another_address(bench, mock, monkeypatch):
    with mock_server() as other:
        other.replies, mock.replies = [GOOD], [Response(307, "", [("location", f"{other.url}/chat/completions")])]
        for name in ("OPENAI_BASE_URL", "http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(Dlm4gError, match="redirects to"):
            bench.ask(f"{mock.url}/chat/completions/", "m")
        assert (mock.paths, other.requests) == (["/v1/chat/completions"], [])


@pytest.mark.parametrize(
    "url", ["", "{at}/v1", "ftp://{at}", "http://{at}x", "http://me:pw@{at}", "http://{at}?key=pw"]
)
def test_a_faulty_address_is_refused_and_not_quoted(mock, url):
    with pytest.raises(Dlm4gError, match="a chat server's address") as raised:
        Chat(url.format(at=f"127.0.0.1:{mock.server_port}"), "m")
    assert "pw" not in str(raised.value)


@pytest.mark.parametrize(
    "options", [["--ask={}"], ["--ask-model=m"], ["--ask-tokens=9"], ["--ask={}", "--ask-model=m", "--prompt"]]
)
def test_nothing_is_sent_without_both_options(cli, inns, mock, options):
    done = cli("phrases", inns, *(option.format(mock.url) for option in options))
    assert (done.status, "go together" in done.err, mock.requests) == (2, True, [])


def test_without_the_client_it_says_what_to_install(ask, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    done = ask([GOOD])
    assert (done.status, "pip install openai" in done.err) == (2, True)


@pytest.mark.parametrize("name", ["plain", "org/name:7b", "@org/name@2024"])
def test_a_baseline_names_a_served_model(mock, name):
    chat = served.chat_of(f"{name}@{mock.url}")
    assert (chat.model, chat.url, served.chat_of(name)) == (name, mock.url, None)
    with pytest.raises(Dlm4gError, match="MODEL@URL"):
        served.chat_of(mock.url)


def test_a_baseline_outlasts_a_rate_limit_and_counts_refusals_and_cuts(mock, capsys):
    mock.replies = [failure(429, "wait", ("retry-after-ms", "1")), "Lima is\nin Peru."]
    mock.replies += [completion(None, refusal="No."), completion("Lima is", "length")]
    texts = served.write(served.chat_of(f"m@{mock.url}"), [LIMA] * 3, params.ZeroShot(), params.Decoding(batch_size=1))
    warned = capsys.readouterr().err
    assert texts == ["Lima is in Peru.", "", "Lima is"]
    assert "refused 1 of 3" in warned and "1 of 3 texts of m had not ended" in warned
    asked = f"{params.ZeroShot().guidance}\n(<S> Lima | <P> country | <O> Peru)"
    turns = [{"role": "system", "content": params.ZeroShot().system}, {"role": "user", "content": asked}]
    assert mock.requests[0] == {"model": "m", "messages": turns, "temperature": 0, "max_tokens": 128}


def test_the_stage_goes_on_where_it_stopped_and_stores_no_key(mock, tmp_path, monkeypatch):
    graphs = [graph(f"Inn | beds | {number}") for number in range(10, 15)]
    given = Cases([Example(one, (), "test") for one in graphs], [(0, graph("Inn | beds | 99"))])
    settings = (ROOT / "params.yaml").read_text().replace("zero_shot: {}", f"zero_shot: {{mine: 'm@{mock.url}'}}")
    saved(tmp_path / "params.yaml", settings)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(KEY, SECRET)
    monkeypatch.setattr(Cases, "load", lambda _: given)
    monkeypatch.setattr(systems, "CHUNK", 2)

    def number(request):
        return request["messages"][1]["content"][-3:-1]

    mock.replies = [lambda request: failure(400, "no") if number(request) == "14" else number(request)]
    with pytest.raises(Dlm4gError, match="HTTP 400"):
        stage.zero_shot("mine", tmp_path / "cases", tmp_path / "written")
    assert not (tmp_path / "written").exists()
    mock.replies, mock.requests = [number], []
    stage.zero_shot("mine", tmp_path / "cases", tmp_path / "written")
    system = systems.System.load(tmp_path / "written")
    assert list(map(number, mock.requests)) == ["14", "99"]
    assert (system.texts, system.edited, system.facts["model"]) == (["10", "11", "12", "13", "14"], ["99"], "m")
    assert not any(SECRET in path.read_text() for path in tmp_path.rglob("*") if path.is_file())


@pytest.mark.slow
def test_a_real_server(cli, tmp_path, monkeypatch):
    llama_program()
    weights = converted_model(tmp_path / "model.gguf")
    table = saved(tmp_path / "inns.csv", "name,town\nAlder Inn,Harwick\nBirch Inn,Ely\n")
    command = ["phrases", table, "--ask-model=small", "--output=phrases.yaml", "--ask"]

    with llama_server(weights, "--ctx-size", "512", "--api-key", SECRET) as url:
        assert f"needs a key; set {KEY}" in cli(*command, url).err
        monkeypatch.setenv(KEY, SECRET)
        assert "context size" in cli(*command, url).err
        [text] = served.write(served.chat_of(f"small@{url}"), [LIMA], params.ZeroShot(), params.Decoding(max_tokens=12))
        assert "lima" in text.lower() or "peru" in text.lower()

    # A model this small writes no sound file, so a grammar leaves it only the choice of a verb. The prompt's fixed
    # part is left out, since reading it would take most of the test's time.
    whole = Workbench.prompt
    monkeypatch.setattr(Workbench, "prompt", lambda bench: whole(bench).rpartition("# The table")[2])
    grammar = r'root ::= "version: 2\ntext: [\"{s} " ("is" | "stands") " in {town}.\"]"'
    with llama_server(weights, "--ctx-size", "1024", "--grammar", grammar) as url:
        assert "was cut off" in cli(*command, url, "--ask-tokens=3").err
        done = cli(*command, url)
    assert (done.status, "Answer 2 has errors: 0" in done.err) == (0, True), done.err
    written = cli("generate", table, "--phrases=phrases.yaml", "--strict").out
    assert written.replace("stands", "is").splitlines()[0] == "Alder Inn is in Harwick."
    weights.unlink()

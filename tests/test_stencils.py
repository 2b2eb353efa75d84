"""A plain row that is written from a stencil gets all that it would have got as a graph of its own."""

import csv
import json
import subprocess
import sys
from random import Random

import pandas as pd
import pytest
from helpers import saved

import dlm4g
from dlm4g.phrases.file import fingerprint
from dlm4g.sources import objects
from dlm4g.sources.tables import wide
from dlm4g.writing import stencils
from dlm4g.writing.filling import Filler

NAMES = "Orb Hall|Acme Inc.|Herons|Netherlands|The Hague|ADA LOVELACE|Ann van Dyke|eBay|Row 7|17|Oslo|{s}|Vale, Ann|"
CELLS = {
    "kind": "M|G|X|m|hour|Unknown|N/A",
    "town": "Oslo|Netherlands|St. Ives|The Hague|Washington, D.C.|ely|Orb Hall|Two  Gaps|Cafe\u0301|Café|<b>Rye</b>|_",
    "team": 'Team Sky|Reds|red team|"Owls"|Herons|United States|a{0}|Oslo|bell\a| Padded ',
    "listed": "1|0|yes|maybe",
    "rooms": "1|2|8|11|1200|3 rooms|0|-1|1.0",
    "fee": "0|12.5|-3|1234.567|$40|18|free|1e+06",
    "opened": "2020-03-04|1999-12-31|03/04/2020|25/12/2001|1901|soon",
    "days": "Mon|Mon; Tue|Fri; Sat and Sun; Wed|x, y; z",
    "gender": "F|male|other",
}
SENTENCES = [
    "{s} is a {kind} in {town}[, {team}].",
    "It has {rooms} room(s) and costs £{fee} to hire.",
    "There is(are) {rooms} rooms[, and it {listed}].",
    "{town} is where {he} opened[ on {opened}|long ago].",
    '{his} team is "{team}".',
    "{s}'s home is {town}'s pride.",
    "The {team} team plays on the day(s) {days}.",
    "[{fee=0}It is free|It costs {fee}].",
    "[{listed=yes}It is old|{listed=no}It is new].",
    "[{town={team}}Its team is its town|{town={s}}It is its town].",
    "[{s=Herons}They are birds.]",
    "It has [{rooms} room(s) {and} a {kind} {and} {{braces}}].",
    "Its number is {id}, and it belongs to {s}.",
    "",
]
VALUES = {
    "kind": [{"map": {"M": "museum", "G": "art gallery", "X": ""}}, {"map": {"M": "inn"}, "others": "keep"}],
    "town": [{"case": "title"}, {"said_by": "name"}, {"said_by": ["team"]}, {"article": "the"}],
    "listed": [{"type": "boolean", "map": {"1": "is listed", "0": "is not listed"}}],
    "rooms": [{"type": "number"}, {"format": "th"}, {"missing": ["0"]}],
    "fee": [{"format": ",.2f"}, {"format": ",.2f", "others": "keep"}],
    "opened": [{"read": "%d/%m/%Y"}, {"format": "%B %Y"}],
    "days": [{"split": ";"}],
}
SUBJECTS = {"noun": ["venue"], "person": [True, False], "plural": [True], "surname": [True], "case": ["name"]}
OPTIONS = [{}, {}, {}, {"skip": "rooms"}, {"only": "town,fee"}, {"per": "entity"}, {"locale": "en-US"}]


def drawn(seed):
    """Return a table, a phrases file that leaves no fact to the model, and some options."""
    draw = Random(seed)
    columns = ["town", "rooms", "fee", *draw.sample([c for c in CELLS if c not in ("town", "rooms", "fee")], 2)]
    pools = {column: draw.sample(["", *CELLS[column].split("|")], 3) for column in columns}
    rows = [
        {"id": f"k{number}", "name": draw.choice(NAMES.split("|"))}
        | {c: draw.choice(pools[c][: 1 + number // 15]) for c in columns}
        for number in range(60)
    ]
    phrases = {
        "version": 2,
        "subject": {"column": "name"} | {k: draw.choice(v) for k, v in SUBJECTS.items() if draw.random() < 0.35},
        "text": [draw.choice(SENTENCES[:2]), *draw.sample(SENTENCES, 6)],
        "values": {c: draw.choice(VALUES[c]) for c in columns if c in VALUES and draw.random() < 0.6},
        "relations": {
            c: draw.choice(["skip", *[{"other": f"{{s}} has the {c} {{o}}", "one": "{s} has {o} only"}] * 9])
            for c in columns
        },
    }
    if seed % 5 == 0:
        phrases["relations"]["rooms"] = "{s} came {o:th}"
    if seed % 4 == 0:  # sentences that stand as they were drafted keep their doubts
        phrases |= {"doubts": {"town": {"reviewed": False}}, "drafted": list(map(fingerprint, phrases["text"]))}
    return rows, phrases, draw.choice(OPTIONS)


def table(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return path


def everything(cli, folder, seed):
    rows, phrases, options = drawn(seed)
    command = ["generate", table(folder / "a.csv", rows), "--phrases", saved(folder / "a.yaml", json.dumps(phrases))]
    command += ["--strict", *(f"--{name}={value}" for name, value in options.items())]
    frame = pd.DataFrame(rows).assign(rooms=[number % 3 for number in range(len(rows))])
    outputs = dlm4g.load(lazy=True).generate(frame, phrases=phrases, **options)
    return [*(cli(*command, "--format", format) for format in ("csv", "jsonl")), outputs]


@pytest.mark.parametrize("seed", range(25))
def test_texts_spans_facts_doubts_and_notes_are_those_of_the_general_way(cli, tmp_path, monkeypatch, seed):
    quick = everything(cli, tmp_path, seed)
    monkeypatch.setattr(wide, "plain_row", lambda *_: None)
    assert quick == everything(cli, tmp_path, seed)
    assert len(quick[1].out.splitlines()) == len(quick[2]) == 60


def test_plain_rows_give_the_graphs_columns_and_context_of_the_general_way(tmp_path, monkeypatch):
    def read():
        found = (graph for seed in range(8) for graph in objects.graphs(drawn(seed)[0]))
        return [(g, g.columns, g.context, [vars(t.head) | vars(t.tail) for t in g.triples]) for g in found]

    quick = read()
    monkeypatch.setattr(wide, "plain_row", lambda *_: None)
    assert quick == read()


HALLS = [{"name": f"Hall {n}", "rooms": str(n % 5 + 1), "town": "Ely" if n % 2 else ""} for n in range(200)]
HALL = {"version": 2, "subject": {"column": "name"}, "text": ["{s} has {rooms} room(s)[ in {town}]."]}


def test_only_one_row_of_each_shape_is_written_in_full(monkeypatch):
    filled, fill = [], Filler.fill
    monkeypatch.setattr(Filler, "fill", lambda *given: filled.append(given) or fill(*given))
    texts = [output.text for output in dlm4g.load(lazy=True).generate(HALLS, phrases=HALL)]
    assert (len(filled), texts[-2:]) == (2, ["Hall 198 has 4 rooms.", "Hall 199 has 5 rooms in Ely."])
    assert texts[5] == "Hall 5 has 1 room in Ely."


def test_full_caches_and_several_processes_change_no_text(monkeypatch):
    model = dlm4g.load(lazy=True)
    expected = model.generate(HALLS * 4, phrases=HALL)
    assert model.generate(HALLS * 4, phrases=HALL, jobs=2) == expected
    monkeypatch.setattr(stencils, "STENCILS", 1)
    monkeypatch.setattr(stencils, "CELLS", 2)
    assert model.generate(HALLS * 4, phrases=HALL) == expected


def test_a_file_that_says_every_fact_imports_nothing_that_runs_a_model(tmp_path):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from dlm4g.cli import main; main()"
    files = table(tmp_path / "a.csv", HALLS), "--phrases", saved(tmp_path / "a.yaml", json.dumps(HALL))
    done = subprocess.run([sys.executable, "-c", code, "generate", *files], capture_output=True, text=True, check=True)
    assert {"numpy", "onnxruntime", "rdflib", "dlm4g.params", "dlm4g.cli"} & set(done.stdout.split()) == {"dlm4g.cli"}

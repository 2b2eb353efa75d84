"""Nothing is changed or lost without a word: typed cells, encodings, packed files, and outputs to score."""

import bz2
import gzip
import json
import lzma
import zipfile
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from helpers import saved
from reading import INPUTS, facts, lines

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.console import note
from dlm4g.sources import objects
from dlm4g.sources.cells import label
from dlm4g.sources.outputs import read_texts

MISREAD = INPUTS / "misread"
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lambda data: lzma.compress(data, preset=0)}
SHOWN = {
    "x_pct.xlsx": "12%; 12.3%; 12.00 %; 12 %; -12.0%; +12%; 12.0%; 33%",
    "x_cur.xlsx": "$1,200.50; 1,200.50 €; 72 kg; -5; 1.5M; 3.10; 1/2",
    "x_date.xlsx": "2020-03; 2020-03; 2020; 15 March; 2:30 PM; 26:03; 01:23.45; 2020-03-01",
    "x_zero.xlsx": f"01234; 01234-5678; 012-34-5678; 1234567890123456; 007; 0.3; {10**21}; 0.0000001; true",
    "f32.parquet": "1.65",
}


def tails(found):
    return [fact.rpartition(" | ")[2] for fact in found]


def test_an_edge_named_member_is_not_reversed_by_a_guess(capsys):
    assert "Orb Rovers | member | Fen League" in facts(MISREAD / "members.graphml")
    assert "is a member of {o}" in capsys.readouterr().err


def test_a_whole_that_points_to_its_members_has_them(tmp_path):
    text = (MISREAD / "members.graphml").read_text()
    swapped = text.replace("source=", "from=").replace("target=", "source=").replace("from=", "target=")
    assert "Fen League | member | Orb Rovers" in facts(saved(tmp_path / "a.graphml", swapped))


def test_a_type_that_repeats_the_label_is_said_once():
    found = [fact for fact in facts(MISREAD / "members.graphml") if "member" not in fact]
    assert found == ["Fen League | is a | league", "Fen League | type | Amateur", "Orb Rovers | is a | club"]


def test_an_offset_needs_no_colon(tmp_path):
    with_colon = (MISREAD / "offset.jsonld").read_text().replace("-0400", "-04:00")
    assert facts(MISREAD / "offset.jsonld") == facts(saved(tmp_path / "a.jsonld", with_colon))


@pytest.mark.parametrize("name", SHOWN)
def test_a_cell_reads_as_it_is_shown(name):
    assert tails(facts(MISREAD / name)) == SHOWN[name].split("; ")


def test_merged_cells_hidden_sheets_and_formulas(capsys):
    assert facts(MISREAD / "x_merged.xlsx") == facts(MISREAD / "x_sheets.xlsx") == ["A | x | 1", "A | y | 2"]
    assert "passed over the hidden sheets Old" in capsys.readouterr().err
    with pytest.raises(Dlm4gError, match="row 3: a formula has no stored value"):
        facts(MISREAD / "x_formula_row.xlsx")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (np.array([1.65], "float32"), ["1.65"]),
        ("Zoë".encode(), "Zoë"),
        (np.datetime64("2020-03-01T00:00", "ns"), "2020-03-01"),
        (np.datetime64("2020-03"), "2020-03"),
        (np.datetime64("NaT"), ""),
        (Decimal("1E+2"), "100"),
    ],
)
def test_a_typed_value_is_no_repr(value, expected):
    assert label(value) == expected


def test_a_narrow_float_keeps_its_digits_in_any_frame():
    arrow = pa.table({"name": ["A"], "size": pa.array([[1.65]], pa.list_(pa.float32()))})
    for frame in (arrow, pd.DataFrame({"name": ["A"], "size": np.array([1.65], "float32")})):
        assert lines(objects.graphs(frame)) == ["A | size | 1.65"]


@pytest.mark.parametrize(("name", "encoding"), [("u16.txt", "utf-16"), ("cp1252.csv", "cp1252")])
def test_an_encoding_is_named_and_never_guessed(name, encoding):
    assert facts(MISREAD / name, encoding=encoding) == ["Zoë | birthPlace | Köln"]
    for wrong in (None, "ascii", "rot13"):
        with pytest.raises(Dlm4gError, match="--encoding"):
            facts(MISREAD / name, encoding=wrong)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '[["Zoë", "r", "B"]]'),
        ("a.jsonl", '{"triples": [["Zoë", "r", "B"]]}\n' * 2),
        ("a.nt", "<http://e.org/Zoë> <http://e.org/r> <http://e.org/B> ."),
    ],
)
def test_every_text_format_takes_an_encoding(tmp_path, name, content):
    path = saved(tmp_path / name, content.encode("cp1252"))
    assert facts(path, encoding="cp1252")[0] == "Zoë | r | B"
    with pytest.raises(Dlm4gError, match="--encoding"):
        facts(path)


def test_xml_that_declares_its_encoding_is_not_decoded_twice(tmp_path):
    content = (INPUTS / "exports/ports.graphml").read_text().replace("UTF-8", "cp1252").replace("Duisburg", "Köln")
    assert tails(facts(saved(tmp_path / "a.graphml", content.encode("cp1252")), encoding="cp1252")) == ["Köln"]


def test_no_control_character_reaches_the_terminal(tmp_path, capsys):
    assert facts(MISREAD / "esc.csv") == ["␛[2JA | b | 01/02/2024"]
    assert "\x1b" not in facts(saved(tmp_path / "a.csv", "s,p,o,\x1b[2J\na,b,c,d"))[0]
    note("passed over the columns \x1b[2J")
    told = capsys.readouterr().err
    assert ("\x1b" in told, "holds a control character" in told, r"columns \x1b[2J" in told) == (False, True, True)


@pytest.mark.parametrize("ending", PACKERS)
def test_a_packed_file_is_read_unless_it_is_damaged_or_grows_too_much(tmp_path, ending):
    path, pack = tmp_path / f"a.csv.{ending}", PACKERS[ending]
    assert facts(saved(path, pack((INPUTS / "clean.csv").read_bytes()))) == facts("clean.csv")
    with pytest.raises(Dlm4gError, match="damaged archive"):
        facts(saved(path, b"s,p,o and no archive at all"))
    with pytest.raises(Dlm4gError, match="over 300 times its size"):
        facts(saved(tmp_path / f"a.jsonl.{ending}", pack(b" " * 1_000_000) * 20))


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_an_archive_that_grows_too_much_is_refused_unopened(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", b" " * 11_000_000)
    with pytest.raises(Dlm4gError, match="over 300 times its size"):
        facts(tmp_path / name)


def scored(cli, graphs, outputs, *options):
    result = cli("score", MISREAD / graphs, "--outputs", MISREAD / outputs, "--metrics=bleu", "--json", *options)
    return json.loads(result.out or "{}").get("bleu"), result.err


@pytest.mark.parametrize("outputs", ["o.json", "rev.jsonl"])
def test_score_matches_outputs_to_graphs_by_id(cli, outputs):
    assert scored(cli, "score_input.jsonl", outputs)[0] == pytest.approx(56.7, abs=0.05)


def test_score_can_leave_out_graphs_without_a_reference(cli):
    files = "missing-reference.xml", "missing-reference.outputs.txt"
    assert "with --skip-invalid" in scored(cli, *files)[1]
    bleu, told = scored(cli, *files, "--skip-invalid")
    assert (bleu, "1 of 2 graphs have no reference" in told) == (pytest.approx(100), True)


@pytest.mark.parametrize(
    "content",
    [
        "id,text,doubt\n2,'=B.,\n1,A.,",
        '[{"id": 2, "text": "=B."},\n{"id": 3, "text": "C."}, {"id": 1, "text": "A."}]',
        '{"id": 0, "text": "A."}\n{"id": 1, "text": "=B."}',
        '{"id": "x", "text": "A."}\n{"id": "y", "text": "=B."}',
    ],
    ids=["csv", "array", "counted-from-0", "other-ids"],
)
def test_outputs_are_told_by_their_content(tmp_path, content):
    assert read_texts(saved(tmp_path / "a.txt", content), 2, ["1", "2"]) == ["A.", "=B."]


@pytest.mark.parametrize(("ids", "cause"), [("13", "no text for graph 2"), ("121", "more texts .* the id 1")])
def test_outputs_whose_ids_half_match_are_refused(tmp_path, ids, cause):
    path = saved(tmp_path / "a.jsonl", "\n".join(json.dumps({"id": id_, "text": "A."}) for id_ in ids))
    with pytest.raises(Dlm4gError, match=cause):
        read_texts(path, 2, ["1", "2"])


@pytest.mark.parametrize("command", ["generate A", "edit A A", "phrases A", "align A", "score A --outputs A"])
def test_every_command_that_reads_takes_columns_and_an_encoding(cli, command):
    arguments = [MISREAD / "cp1252.csv" if word == "A" else word for word in command.split()]
    result = cli(*arguments, "--encoding", "cp1252", "--columns", "head=who")
    assert (result.status, "--columns names who" in result.err) == (2, True)

"""Each row of a frame gets exactly one text, so that the texts can be a column of it."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import dlm4g

PHRASES = {"version": 2, "subject": {"column": "name"}, "text": ["{s} has {rooms} room(s).", "{s} is in {town}."]}
FORMS = [pd.DataFrame, pl.DataFrame, pa.Table.from_pylist, list, iter]


def texts(given, **options):
    return [output.text for output in dlm4g.load(lazy=True).generate(given, **{"phrases": PHRASES} | options)]


def records(columns, *rows):
    return [dict(zip(columns.split(), row, strict=True)) for row in rows]


@pytest.mark.parametrize("form", FORMS)
def test_empty_rows_namesakes_and_totals_keep_their_places(form):
    empty = (None, None)
    rows = records("name rooms", empty, ("Orb", 4), empty, ("Orb", 1), ("Elm", None), ("Total", 5), empty)
    assert texts(form(rows)) == ["", "Orb has 4 rooms.", "", "Orb has 1 room.", "", "", ""]


@pytest.mark.parametrize("form", FORMS)
def test_a_variant_gets_its_products_text(form):
    rows = records("id name town", ("a", "Orb", "Ely"), ("a", None, "Rye"), (None,) * 3, ("b", "Elm", "Looe"))
    assert texts(form(rows)) == ["Orb is in Ely and Rye.", "Orb is in Ely and Rye.", "", "Elm is in Looe."]


def test_a_row_of_labels_begins_no_other_table():
    rows = records("name rooms", ("Orb", "4"), ("Elm", "2"), ("name", "rooms"), ("title", "price"), ("Ash", "3"))
    found = texts(pd.DataFrame(rows))
    assert (len(found), found[2], found[4]) == (5, "", "Ash has 3 rooms.")


@pytest.mark.parametrize("rows", [0, 2])
def test_a_frame_with_nothing_in_it_gets_empty_texts(rows):
    assert texts(pd.DataFrame({"name": [None] * rows, "town": [None] * rows})) == [""] * rows


def test_the_model_too_writes_a_text_for_each_row():
    frame = pd.DataFrame(records("name town", ("Orb", "Ely"), (None, None), ("Orb", "Rye")), index=[7, 3, 3])
    frame["text"] = texts(frame, phrases=None)
    assert [("Ely" in text, "Rye" in text) for text in frame["text"]] == [(True, False), (False, False), (False, True)]


def test_a_frame_of_whole_graphs_keeps_its_empty_rows_and_one_of_facts_is_grouped():
    graphs = pd.DataFrame({"triples": [[["Orb", "town", "Ely"]], None, [["Elm", "town", "Rye"]]]})
    assert texts(graphs) == ["Orb is in Ely.", "", "Elm is in Rye."]
    facts = pd.DataFrame(records("head relation tail", ("Orb", "town", "Ely"), ("Orb", "rooms", "4")))
    assert texts(facts) == ["Orb has 4 rooms. Orb is in Ely."]


def test_a_dict_and_a_series_are_one_row():
    frame = pd.DataFrame(records("name rooms town", ("Orb", 1200, "Ely"), ("Elm", 1, None)))
    expected = texts(frame)
    assert expected == ["Orb has 1,200 rooms. Orb is in Ely.", "Elm has 1 room."]
    assert frame.apply(lambda row: texts(row)[0], axis=1).tolist() == expected
    assert texts(frame.iloc[0].to_dict()) == texts(pd.Series(frame.iloc[0].to_dict())) == expected[:1]
    assert texts(frame.set_index("name").loc["Orb"]) == expected[:1]


def test_a_series_of_graphs_is_several():
    column = pd.Series({"a": [["Orb", "town", "Ely"]], "b": [["Elm", "town", "Rye"]]})
    assert texts(column) == ["Orb is in Ely.", "Elm is in Rye."]

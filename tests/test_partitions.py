"""A folder of Parquet files that is partitioned as Hive does it is one table."""

import shutil

import pyarrow as pa
import pytest
from helpers import saved
from pyarrow import parquet
from reading import INPUTS, facts

import dlm4g
from dlm4g.errors import Dlm4gError

MILLS = [("Velmor Mill", 1901, "Ardel"), ("Brannock Yard", 1903, "Ardel"), ("Quillon Works", 1902, "Bexmoor")]


def test_a_folder_or_its_zip_has_the_columns_of_its_paths(tmp_path):
    expected = [f"{name} | {fact}" for name, year, city in MILLS for fact in (f"founded | {year}", f"city | {city}")]
    assert facts("tables/partitioned") == expected
    assert facts(shutil.make_archive(tmp_path / "a", "zip", INPUTS / "tables", "partitioned")) == expected
    assert [graph.id for graph in dlm4g.read(INPUTS / "tables/partitioned")] == [name for name, _, _ in MILLS]


def test_a_path_may_be_escaped_or_say_that_a_cell_is_missing(tmp_path):
    rows = [{"name": "Orb", "city": "St Ann/East", "zip": "01234"}, {"name": "Pine", "city": None, "zip": "20000"}]
    parquet.write_to_dataset(pa.Table.from_pylist(rows), tmp_path, ["city", "zip"])
    assert facts(tmp_path) == ["Orb | city | St Ann/East", "Orb | zip | 01234", "Pine | zip | 20000"]


def test_the_facts_of_one_subject_are_gathered_from_all_the_parts(tmp_path):
    rows = [{"head": "Orb", "relation": "owns", "tail": "Pine"}, {"head": "Orb", "relation": "sued", "tail": "Rex"}]
    parquet.write_to_dataset(pa.Table.from_pylist(rows), tmp_path, ["relation"])
    assert [len(graph.triples) for graph in dlm4g.read(tmp_path)] == [2]


def test_parts_may_differ_in_their_columns_but_not_be_damaged(tmp_path):
    for year, row in ((2001, {"name": "Orb"}), (2002, {"name": "Pine", "staff": 4})):
        (tmp_path / f"founded={year}").mkdir()
        parquet.write_table(pa.Table.from_pylist([row]), tmp_path / f"founded={year}/a.parquet")
    assert facts(tmp_path) == ["Orb | founded | 2001", "Pine | staff | 4", "Pine | founded | 2002"]
    saved(tmp_path / "founded=2002/b.parquet", "no table")
    with pytest.raises(Dlm4gError, match="Parquet files are damaged, or not one table"):
        facts(tmp_path)


def test_an_index_that_counted_the_rows_is_not_given_to_other_rows(tmp_path, capsys):
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"name": ["Orb", "Pine"], "city": ["B", "A"]}, pandas.RangeIndex(1, 3, name="rank"))
    table.to_parquet(tmp_path, partition_cols=["city"])
    assert facts(tmp_path) == ["Pine | city | A", "Orb | city | B"]
    assert "passed over the index rank" in capsys.readouterr().err

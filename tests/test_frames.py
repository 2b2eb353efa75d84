"""A Parquet file and a data frame give the values that pandas shows, with or without pandas."""

import subprocess
import sys
from datetime import datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading import INPUTS, facts, lines

from dlm4g.errors import Dlm4gError
from dlm4g.sources import objects
from dlm4g.sources.tables import stretches

COLUMNS = {
    "month": (pd.PeriodIndex(["2020-03"], freq="M"), "2020-03"),
    "quarter": (pd.PeriodIndex(["1969Q4"], freq="Q-MAR"), "Q4 1969"),
    "grade": (pd.Categorical(["high"]), "high"),
    "fee": ([Decimal("12.50")], "12.50"),
    "opened": (pd.to_datetime(["2020-03-01 23:30"]).as_unit("ns").tz_localize("Asia/Tokyo"), "2020-03-01 23:30 JST"),
    "closed": (pd.to_datetime(["1960-03-01"]).as_unit("ns"), "1960-03-01"),
    "wait": (pd.to_timedelta(["1 day 01:30:00"]).as_unit("ns"), "P1DT1H30M"),
    "lag": (pd.to_timedelta(["-1500ns"]), "-PT0.0000015S"),
    "ages": (pd.arrays.IntervalArray.from_breaks([10, 20]), "over 10 to 20"),
    "weight": (pd.arrays.IntervalArray.from_breaks([2.5, np.inf], closed="left"), "at least 2.5"),
    "height": (np.array([1.65], "float32"), "1.65"),
    "floors": (pd.array([3], "Int64"), "3"),
}
TYPED = pd.DataFrame({"name": ["Orb Mill"]} | {name: column for name, (column, _) in COLUMNS.items()})
TYPED_FACTS = [f"Orb Mill | {name} | {text}" for name, (_, text) in COLUMNS.items()]
MILLS = pd.DataFrame({"name": ["Orb Mill", "Fen Mill"], "founded": [1901, 1902], "town": ["Ardel", "Bexmoor"]})


def in_every_form(frame, tmp_path):
    """Return the facts of a frame, once its Arrow table and its Parquet file are found to give the same."""
    frame.to_parquet(tmp_path / "a.parquet")
    found = lines(objects.graphs(frame))
    assert found == lines(objects.graphs(pa.Table.from_pandas(frame))) == facts(tmp_path / "a.parquet")
    return found


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("period", ["Velmor Mill | opening month | 2020-03"]),
        ("map", ["Velmor Mill | staff baker | 4", "Velmor Mill | staff driver | 2"]),
        ("range-index", ["Velmor Mill | founded | 1901", "Quillon Works | founded | 1902"]),
    ],
)
def test_the_facts_of_a_file(name, expected):
    assert set(expected) <= set(facts(f"tables/{name}.parquet"))


def test_each_type_is_read_and_a_missing_value_of_it_is_no_fact(tmp_path):
    assert in_every_form(TYPED, tmp_path) == TYPED_FACTS
    gaps = TYPED.drop(columns="height").reindex([0, 1]).assign(name=["Orb Mill", "Fen Mill"], town=[None, "Ardel"])
    assert [fact for fact in in_every_form(gaps, tmp_path) if "Fen" in fact] == ["Fen Mill | town | Ardel"]


def test_no_type_needs_pandas(tmp_path):
    TYPED.to_parquet(tmp_path / "a.parquet")
    code = """
import sys

class NoPandas:
    def find_spec(self, name, *_):
        if name == "pandas":
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, NoPandas())
import dlm4g
for path in sys.argv[1:]:
    print(*map(" | ".join, dlm4g.read(path)[0].triples), sep="\\n")
"""
    paths = [tmp_path / "a.parquet", INPUTS / "tables/nanoseconds.parquet"]
    *found, last = subprocess.check_output([sys.executable, "-c", code, *paths], text=True).splitlines()
    assert found == TYPED_FACTS
    assert last.startswith("Velmor Mill | inspected | 2020-03-01")


@pytest.mark.parametrize("frequency", ["Y", "Y-JUN", "M", "2M", "D", "W", "W-WED", "h", "min", "s"])
@pytest.mark.parametrize("moment", ["1931-12-31 05:06:07", "2020-03-02 17:08:09"])
def test_a_period_is_the_one_that_pandas_prints(frequency, moment):
    period = pd.Period(moment, frequency)
    assert stretches.period(period.ordinal, period.freqstr) == str(period).replace("/", " to ")


@pytest.mark.parametrize("index", ["name", "founded", ["name", "town"]])
def test_a_named_index_is_a_column(tmp_path, index):
    assert sorted(in_every_form(MILLS.set_index(index), tmp_path)) == sorted(lines(objects.graphs(MILLS)))


def test_an_index_that_only_numbers_the_rows_or_repeats_a_column_is_not_said(tmp_path):
    for frame in (MILLS.set_axis([7, 3]), MILLS.set_index("name", drop=False), MILLS.set_index("town", drop=False)):
        assert in_every_form(frame, tmp_path) == lines(objects.graphs(MILLS))


def test_a_column_with_two_levels_has_both_in_its_name(tmp_path):
    columns = pd.MultiIndex.from_tuples([("price", "lowest"), ("price", "highest")])
    frame = pd.DataFrame([[10, 20]], pd.Index(["Orb Lamp"], name="name"), columns)
    assert in_every_form(frame, tmp_path) == ["Orb Lamp | price lowest | 10", "Orb Lamp | price highest | 20"]


def test_types_are_read_inside_lists_and_maps():
    shifts = pa.array([[("day", 3600 * 10**9)]], pa.map_(pa.string(), pa.duration("ns")))
    visits = pa.array([[datetime(2020, 3, 1), None]], pa.list_(pa.timestamp("ns")))
    table = pa.table({"name": ["Orb"], "shift": shifts, "visit": visits, "term": [pa.MonthDayNano([14, 2, 0])]})
    assert lines(objects.graphs(table)) == [
        "Orb | shift day | PT1H",
        "Orb | visit | 2020-03-01",
        "Orb | term | P1Y2M2D",
    ]


def test_polars_has_the_same_durations():
    frame = pl.DataFrame({"name": ["Orb"], "wait": [timedelta(minutes=90)], "lag": [timedelta()]})
    assert lines(objects.graphs(frame)) == ["Orb | wait | PT1H30M", "Orb | lag | PT0S"]


def test_a_date_past_the_calendar_is_a_bad_row(tmp_path):
    pq.write_table(pa.table({"name": ["Orb"], "ends": pa.array([10**8], pa.date32())}), tmp_path / "a.parquet")
    with pytest.raises(Dlm4gError, match="row 1: a cell holds a date outside the years"):
        facts(tmp_path / "a.parquet")

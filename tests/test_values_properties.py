"""Seeded properties of values: none is lost, a saved entry pins its column, and a long cell costs little."""

import csv
import datetime
import json
import random
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dlm4g
from benchmarks import cells as long_cells
from dlm4g.graph import Cell, Graph
from dlm4g.runtime.models import SHIPPED
from dlm4g.sources import objects
from dlm4g.sources.labels.kinds import KINDS
from dlm4g.sources.values import LOCALES, parsed_pin, pin_entry, valued

LABELS = "price year date qzx zip tags has_pool survived country title rooms weight_kg Sales heating"
CELLS = """0~1~1.0~1987~12000~02134~41,9~355,455~1.234~20.00~-1~-999~$1200~5 lb~PT1H~Y~N~NO~SE~NA~Null~-~+~N/A~yes~T~F
03/04/2020~25/12/2020~12/25/2020~7/16/14~17-02-25~2011-12~20230409~2021-03-04 10:00~4.18.2001~Oak~Oak, Ash~Ash, Elm, Oak
a|b~a; b~['a', 'b']~[1]~[]~<p>Hi</p>~Alan_Bean~Castle_(novel)~Ann Vale"""
cell = st.sampled_from(re.split("[~\n]", CELLS)) | st.text("0123456789.,-/: $%[]'a", min_size=1).filter(str.strip)
tables = st.dictionaries(st.sampled_from(LABELS.split()), st.lists(cell, min_size=4, max_size=4), min_size=1)


def rows(table, mark, head):
    return [Graph.of([(mark(head), label, mark(cells[n])) for label, cells in table.items()]) for n in range(4)]


@given(tables, st.sampled_from([Cell, str]), st.sampled_from(["Orb", "Orb_One", "Orb Two"]), st.sampled_from(LOCALES))
def test_with_its_saved_entries_a_row_is_written_alike_alone(table, mark, head, locale):
    untyped = rows(table, mark, head)
    typed = list(objects.graphs(untyped))
    entries = json.loads(json.dumps({key: pin_entry(column) for key, column in typed[0].columns.items()}))
    pins = {key: parsed_pin(entry, key) for key, entry in entries.items()}
    for row, together in zip(untyped, typed, strict=True):
        [alone] = objects.graphs(row)
        expected, found = valued(together, {}, locale), valued(alone, pins, locale)
        assert (found.values, found.names) == (expected.values, expected.names)
        assert all(value.kind in KINDS and all(value.items) for value in found.values.values())


@given(tables)
def test_the_order_of_the_rows_decides_nothing(table):
    untyped = rows(table, Cell, "Orb")
    assert next(objects.graphs(untyped)).columns == next(objects.graphs(untyped[::-1])).columns


def random_table(seed):
    """Return rows as a file spells them, and each row's values, of which a reader must find every one in its text."""
    draw = random.Random(seed)
    pattern = draw.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%B %d, %Y", "%Y-%m-%dT00:00:00Z"])
    mark, joined = draw.choice(".,"), draw.choice([repr, "|".join, "; ".join])
    table, truths = [], []
    for number in range(6):
        day = datetime.date(draw.randint(1900, 2020), draw.randint(1, 12), draw.randint(1 if number else 13, 28))
        people, price = draw.randrange(2, 10 ** draw.randint(1, 11)), Decimal(draw.randrange(10**7)).scaleb(-2)
        year, code = draw.randint(1700, 2020), f"{draw.randrange(10**5):05}"
        part = draw.choice([f"{draw.randint(1000, 9999)}-12-03", f"K_{number}", f"4.{draw.randint(1, 28)}.2001"])
        tags = draw.sample(["oak", "tin", "wool", "slate", "cork"], draw.randint(2, 4))
        row = {
            "name": f"{draw.choice(['Alder', 'Birch'])} {['Mill', 'Hall', 'Yard', 'Barn', 'Dock', 'Farm'][number]}",
            "opening_date": day.strftime(pattern),
            "visitors": f"{people}{draw.choice(['', f'{mark}0'])}",
            "price": str(price).replace(".", mark),
            "year_built": draw.choice([f"{year}", f"{year}.0"]),
            "zip": code,
            "part_number": part,
            "materials": joined(tags),
            "manager": draw.choice(["N/A", "NULL", "-"]),
        }
        table.append(row)
        truths.append({"day": day, "numbers": {Decimal(people), price}, "typed": [str(year), code, part], "tags": tags})
    return table, truths


def check_read_back(text, truth):
    days = re.findall(r"\d\d? [A-Z][a-z]+ \d{4}", text)
    assert [datetime.datetime.strptime(day, "%d %B %Y").date() for day in days] == [truth["day"]]
    rest = text.replace(days[0], "")
    for typed in sorted(truth["typed"], key=len, reverse=True):
        rest, found = re.subn(rf"(?<![\d,.]){re.escape(typed)}(?![.,]?\d)", "", rest, count=1)
        assert found, (typed, text)
    numbers = re.findall(r"\d{1,3}(?:,\d{3})*(?:\.\d+)?", rest)
    assert {Decimal(number.replace(",", "")) for number in numbers} == truth["numbers"], text
    assert re.findall(r"\b(?:oak|tin|wool|slate|cork)\b", text) == truth["tags"], text
    assert not re.search(r"manage|[][|']", text), text


def saved_table(path, table):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(table)
    return path


@pytest.fixture(scope="module")
def model():
    return dlm4g.load(SHIPPED)


@pytest.mark.parametrize("seed", range(20))
def test_every_value_of_a_random_table_is_read_back_from_its_text(model, tmp_path, seed):
    table, truths = random_table(seed)
    graphs = dlm4g.read(saved_table(tmp_path / "a.csv", table), columns="head=name")
    for output, truth in zip(model.generate(graphs), truths, strict=True):
        check_read_back(output.text, truth)


@pytest.mark.parametrize("shape", list(long_cells.hostile(4)), ids=ascii)
def test_a_very_long_cell_keeps_its_digits(shape):
    """A pattern that took quadratic time would need minutes here. `benchmarks/cells.py` measures the growth."""
    cell = shape.cell(100_000)
    for graph in long_cells.written(cell):
        kept = "".join(graph.values[graph.triples[0]].items)
        assert len(re.findall(r"\d", kept)) == len(re.findall(r"\d", cell))

"""How often a wide table's subject is found with no flag: right, wrong or refused, or its rows are numbered.

`tables` takes a folder of CSV files with an `index.tsv` that gives each `file` its `name_column`. `headers` takes a
folder with `readings.jsonl.gz`, which names each table's `head`, and `columns.tsv.gz`, which holds up to four values of
each column. A third of those tables, chosen by a hash of their names, is kept apart from tuning.
"""

import csv
import gzip
import io
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import redirect_stderr
from itertools import islice
from pathlib import Path

import typer

from dlm4g.errors import Dlm4gError
from dlm4g.sources.choice import NO_CHOICE
from dlm4g.sources.read import read
from dlm4g.sources.tables import delimited, layout
from dlm4g.sources.tables.table import TOP, TableRow

app = typer.Typer(help=__doc__)


def verdict(top: list[TableRow], name: str, expected: str) -> tuple[str, str]:
    """Return right, wrong, refused or, if no column is the head, numbered, with the chosen column or the cause."""
    try:
        found = layout.find(top, name, NO_CHOICE)
    except Dlm4gError as error:
        return "refused", str(error)
    if "head" not in found.roles:
        return "numbered", ""
    chosen = [found.header[found.roles[role]] for role in ("head", "surname") if role in found.roles]
    return "right" if expected in chosen and found.relations else "wrong", " ".join(chosen)


def of_files(folder: Path, anonymous: bool = False) -> Iterator[tuple[str, str, str]]:
    """Yield each table's name and verdict. If `anonymous`, the file's name is no evidence."""
    for row in csv.DictReader((folder / "index.tsv").read_text().splitlines(), delimiter="\t"):
        path = folder / row["file"]
        with path.open("rb") as file:
            top = list(islice(delimited.table(file, path.name), TOP))
        result = verdict(top, "table.csv" if anonymous else path.name, row["name_column"])
        try:
            with redirect_stderr(io.StringIO()):
                read(path)
        except Dlm4gError as error:
            result = "refused", str(error)
        yield path.name, *result


@app.command()
def tables(folder: Path, anonymous: bool = False) -> None:
    """Read whole tables, and list those that are not right."""
    results = list(of_files(folder, anonymous))
    for name, result, detail in results:
        if result != "right":
            print(name, result, detail, sep="\t")
    print(dict(Counter(result for _, result, _ in results)))


@app.command()
def headers(folder: Path, show: bool = False) -> None:
    """Lay out four rows that are made of each column's example values. `show` lists the misses in the tuning part."""
    columns: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
    with gzip.open(folder / "columns.tsv.gz", "rt") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            columns[row["repository"], row["table"]][row["column"]] = json.loads(row["examples"])
    counts: dict[str, Counter[str]] = {"tuning": Counter(), "kept apart": Counter()}
    with gzip.open(folder / "readings.jsonl.gz", "rt") as file:
        for reading in map(json.loads, file):
            table = {label: cells for label, cells in columns[reading["repository"], reading["table"]].items() if cells}
            if reading["head"] not in table or len(table) < 2:
                continue
            rows = [list(table), *([cells[n % len(cells)] for cells in table.values()] for n in range(4))]
            top = [TableRow(f"line {number}", cells) for number, cells in enumerate(rows, 1)]
            name = reading["table"].removesuffix(".csv").rpartition("/")[2].rpartition(".")[2]
            result, detail = verdict(top, f"{name}.csv", reading["head"])
            part = "tuning" if zlib.crc32(reading["table"].encode()) % 3 else "kept apart"
            counts[part][result] += 1
            if show and part == "tuning" and result != "right":
                print(name[-25:], reading["head"], result, detail[-70:], ",".join(table)[:100], sep=" | ")
    for part, counted in counts.items():
        print(part, dict(counted))


if __name__ == "__main__":
    app()

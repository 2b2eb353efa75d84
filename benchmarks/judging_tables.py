"""Blind judging on tables: of one row's text, and of each column's wording.

    python benchmarks/judging_tables.py write TABLES ours.json
    python benchmarks/judging_tables.py deal TABLES FOLDER ours.json release.json
    python benchmarks/judging_tables.py count FOLDER

TABLES holds CSV files and an index.tsv with the columns file, subject and row. `write` uses only the public API, so it
runs under an earlier release too. A judge answers FOLDER/texts-N.txt or wordings-N.txt in a file of the same name that
ends in .verdicts, with a line for each item: its number, and its class by data/everyday/JUDGING.md.
"""

import csv
import json
import random
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import typer
from ruamel.yaml import YAML

import dlm4g

ROW, SHEET = 3, 20  # the row of each table that is judged, and the tables on one sheet

app = typer.Typer()


def index(tables: Path) -> list[dict[str, str]]:
    return list(csv.DictReader((tables / "index.tsv").read_text().splitlines(), delimiter="\t"))


def wordings(file: str) -> dict[str, tuple[str, bool]]:
    """Return each relation's predicate in a phrases file of either version, and whether it is doubted."""
    content = YAML(typ="safe").load(file)
    found = {}
    for label, entry in (content["relations"] if content.get("version") == 2 else content).items():
        said = (
            entry if isinstance(entry, str) else entry.get("true") or entry.get("other") or next(iter(entry.values()))
        )
        predicate = said.removeprefix("{s}").strip().replace("{o}", "X").replace("{o:th}", "Xth")
        found[str(label)] = predicate, label in (content.get("doubts") or {})
    return found


@app.command()
def write(tables: Path, out: Path, model: str = "shipped") -> None:
    verbalizer, written = dlm4g.load(model), dict[str, Any]()
    for table in index(tables):
        try:
            graphs = dlm4g.read(tables / table["file"], columns={"head": table["subject"].strip()})
            text = verbalizer.generate(graphs)[:ROW][-1].text
            written[table["file"]] = {"text": text, "wordings": wordings(verbalizer.phrases(graphs))}
        except dlm4g.Dlm4gError as error:
            print(f"{table['file']} is refused: {error}")
    out.write_text(json.dumps(written))


@app.command()
def deal(tables: Path, folder: Path, systems: list[Path]) -> None:
    """Systems that say the same share an item."""
    written = {path.stem: json.loads(path.read_text()) for path in systems}
    rng, sheets, key = random.Random(0), defaultdict[str, list[str]](list), list[dict[str, Any]]()

    def offer(kind: str, sheet: list[str], said: dict[str, tuple[str, bool]]) -> None:
        distinct = sorted({text for text, _ in said.values()})
        for text in rng.sample(distinct, len(distinct)):
            sheet.append(f"    [{len(key)}] {text}")
            key.append({"kind": kind, "doubted": {name: doubt for name, (same, doubt) in said.items() if same == text}})

    for number, table in enumerate(index(tables)):
        with (tables / table["file"]).open(newline="", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        own = {name: found[table["file"]] for name, found in written.items() if table["file"] in found}
        texts, columns = (sheets[f"{kind}-{number // SHEET + 1}"] for kind in ("texts", "wordings"))
        for sheet in (texts, columns):
            sheet.append(f"\n## {table['file']}: each row is {table['row']}, named by {table['subject']}")
        texts += [f"  {label} | {cell}" for label, cell in rows[:ROW][-1].items() if cell]
        offer("texts", texts, {name: (found["text"], False) for name, found in own.items()})
        for label in rows[0]:
            said = {name: found["wordings"].get(label.strip()) for name, found in own.items()}
            columns.append(f"  {label} | {'; '.join(list(dict.fromkeys(row[label][:60] for row in rows))[:4])}")
            offer("wordings", columns, {name: found for name, found in said.items() if found})
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in sheets.items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n")
    (folder / "key.json").write_text(json.dumps(key))


@app.command()
def count(folder: Path) -> None:
    key, counts = json.loads((folder / "key.json").read_text()), defaultdict[str, Counter[str]](Counter)
    for path in folder.glob("*.verdicts"):
        for number, verdict, *_ in map(str.split, filter(None, path.read_text().splitlines())):
            item = key[int(number)]
            for name, doubted in item["doubted"].items():
                counts[f"{item['kind']} of {name}"][verdict] += 1
                if doubted:
                    counts[f"{item['kind']} of {name}, doubted"][verdict] += 1
    for name, found in sorted(counts.items()):
        print(f"{name} ({found.total()}):", ", ".join(f"{n} {c} ({n / found.total():.1%})" for c, n in found.items()))


if __name__ == "__main__":
    app()

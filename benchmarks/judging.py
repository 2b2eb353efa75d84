"""Blind judging: shuffle several systems' texts for a judge, and count the verdicts.

    python benchmarks/judging.py deal GRAPHS FOLDER ours=a.jsonl release=b.jsonl template=c.txt
    python benchmarks/judging.py count GRAPHS FOLDER

`deal` writes FOLDER/sheet-N.txt for the judges, who follow data/everyday/JUDGING.md, and keeps the key apart.
Each judge writes FOLDER/verdicts-N.txt, a line for each text: `12 B clumsy 1=publishable 2=clumsy`.
"""

import json
import random
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import typer

import dlm4g
from dlm4g.methods.labels.phrasebook import lines as files
from dlm4g.sources.labels.words import key

PHRASEBOOK = Path(__file__).parents[1] / "phrasebook"
CLASSES = ("publishable", "clumsy", "ungrammatical", "false")
SHEET = 40  # graphs

app = typer.Typer()


def sentences(line: str) -> list[tuple[str, bool]]:
    """Return a text's sentences, each with whether it is doubted. A line is JSONL, or plain text."""
    record: dict[str, Any] = json.loads(line) if line.startswith("{") else {"text": line}
    if "sentences" in record:
        return [(record["text"][said["start"] : said["end"]], bool(said["doubt"])) for said in record["sentences"]]
    return [(sentence, False) for sentence in re.split(r"(?<=\w{3}\.) (?=[A-Z])", record["text"])]


@app.command()
def deal(graphs: Path, folder: Path, systems: list[str]) -> None:
    texts = {name: Path(path).read_text().splitlines() for name, path in (system.split("=") for system in systems)}
    rng, sheets, answers = random.Random(0), defaultdict[int, list[str]](list), dict[str, Any]()
    for number, graph in enumerate(dlm4g.read(graphs)):
        sheet = sheets[number // SHEET + 1]
        sheet += [f"\nGRAPH {number}", *(f"  {' | '.join(triple)}" for triple in graph.triples)]
        for letter, name in zip("ABCDEF", rng.sample(list(texts), len(texts)), strict=False):
            said = sentences(texts[name][number])
            sheet.append(f"{number} {letter}: " + " ".join(f"[{n}] {text}" for n, (text, _) in enumerate(said, 1)))
            answers[f"{number} {letter}"] = {"system": name, "doubted": [doubted for _, doubted in said]}
    folder.mkdir(parents=True, exist_ok=True)
    for number, sheet in sheets.items():
        (folder / f"sheet-{number}.txt").write_text("\n".join(sheet) + "\n")
    (folder / "key.json").write_text(json.dumps(answers))


@app.command()
def count(graphs: Path, folder: Path) -> None:
    blocks = [block for name in ("idioms", "lines") for block in files.blocks(PHRASEBOOK / name)]
    blocks += files.tables(PHRASEBOOK / "tables")
    known = {key(label) for block in blocks for line in block.lines for label in line.labels}
    outside = [
        2 * sum(key(r) not in known for r in graph.relations) > len(graph.relations) for graph in dlm4g.read(graphs)
    ]
    answers, texts, doubts = (
        json.loads((folder / "key.json").read_text()),
        defaultdict[str, Counter[str]](Counter),
        Counter[tuple[bool, str]](),
    )
    for path in sorted(folder.glob("verdicts-*.txt")):
        for graph, letter, verdict, *rest in map(str.split, filter(None, path.read_text().splitlines())):
            answer = answers[f"{graph} {letter}"]
            for name in (answer["system"], *[f"{answer['system']}, labels mostly outside"] * outside[int(graph)]):
                texts[name][verdict] += 1
            if answer["system"] == "ours":
                doubts.update(zip(answer["doubted"], (said.partition("=")[2] for said in rest), strict=True))
    for name, found in sorted(texts.items()):
        print(f"{name} ({found.total()}):", ", ".join(f"{found[c] / found.total():.1%} {c}" for c in CLASSES))
    doubted, faulty = (sum(n for (d, c), n in doubts.items() if d and c in wanted) for wanted in (CLASSES, CLASSES[2:]))
    print(f"sentences doubted: {doubted} of {doubts.total()}")
    print(f"faulty sentences that are doubted: {faulty} of {faulty + sum(doubts[False, c] for c in CLASSES[2:])}")
    print(f"undoubted sentences that are publishable: {doubts[False, CLASSES[0]]} of {doubts.total() - doubted}")


if __name__ == "__main__":
    app()

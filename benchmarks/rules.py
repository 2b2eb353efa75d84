"""What each word list and pattern of the method `slots` does for the truth of its texts.

    python benchmarks/rules.py deal BUNDLE FOLDER DATA... [--release NAME] [--split dev]
    python benchmarks/rules.py count FOLDER

`deal` switches each rule off in turn, and writes the sentences that change into FOLDER/sheet.txt, in a shuffled order.
A judge follows data/everyday/JUDGING.md, and writes a line for each text into FOLDER/verdicts.txt: `12 B clumsy`.
"""

import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any
from unittest.mock import patch

import typer

import dlm4g
from dlm4g.graph import Output
from dlm4g.sources.read import read

NEVER = re.compile("(?!)")
VERDICTS = ("false", "ungrammatical", "clumsy")
GRAPHS, PAIRS = 400, 30  # of each input, and of each rule, at most
# A rule's place in the library, what stands in for it, and whether the texts must then be decoded again.
RULES: dict[str, tuple[str, Any, bool]] = {
    "no word twice running": ("methods.slots.rendering.without_stutters", list, False),
    "no place twice": ("methods.slots.rendering.without_echoes", list, False),
    "no second unit": ("methods.slots.rendering.without_second_units", list, False),
    "no word that a name has too": ("writing.orthography._doubled", lambda *_: False, False),
    "the list of verbs": ("methods.corpus.verbs._PREDICATE", NEVER, True),
    "the frames of nouns": ("methods.slots.checks._WRONG_FRAME", NEVER, True),
    "no lost subject": ("methods.slots.checks._LOST_SUBJECT", NEVER, True),
    "no lost verb": ("methods.slots.checks._NO_VERB", NEVER, True),
    "no fact on the wrong subject": ("methods.slots.checks._SAME_SUBJECT", NEVER, True),
}

app = typer.Typer()


def changed(output: Output, other: Output) -> tuple[str, list[str]]:
    """Return the sentences that only `output` has, with their facts."""
    shared = {other.text[said.start : said.end] for said in other.sentences}
    own = [said for said in output.sentences if output.text[said.start : said.end] not in shared]
    return " ".join(output.text[s.start : s.end] for s in own), [" | ".join(t) for s in own for t in s.triples]


@app.command()
def deal(bundle: Path, folder: Path, data: list[Path], release: str | None = None, split: str | None = None) -> None:
    rng, graphs, model = random.Random(0), [], dlm4g.load(bundle)
    for path in data:
        examples = read(path, release, split if path.suffix == ".zip" else None)
        graphs += [example.graph for example in rng.sample(examples, min(GRAPHS, len(examples)))]
    outputs, pairs = model.generate(graphs), []
    for name, (place, stand_in, decodes) in RULES.items():
        with patch(f"dlm4g.{place}", stand_in):
            without = (dlm4g.load(bundle) if decodes else model).generate(graphs)
        differing = [(name, a, b) for a, b in zip(outputs, without, strict=True) if a.text != b.text]
        print(f"{name}: {len(differing)} of {len(graphs)} texts change", flush=True)
        pairs += rng.sample(differing, min(PAIRS, len(differing)))
    sheet, key = [], {}
    for number, (name, on, off) in enumerate(rng.sample(pairs, len(pairs))):
        texts = {"on": changed(on, off), "off": changed(off, on)}
        sheet += [f"\nGRAPH {number}", *dict.fromkeys(f"  {fact}" for _, facts in texts.values() for fact in facts)]
        for letter, state in zip("AB", rng.sample(list(texts), 2), strict=True):
            sheet.append(f"{number} {letter}: {texts[state][0]}")
            key[f"{number} {letter}"] = name, state
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join(sheet) + "\n")
    (folder / "key.json").write_text(json.dumps(key))


@app.command()
def count(folder: Path) -> None:
    key, verdicts = json.loads((folder / "key.json").read_text()), Counter[tuple[str, str, str]]()
    for number, letter, verdict in map(str.split, filter(None, (folder / "verdicts.txt").read_text().splitlines())):
        name, state = key[f"{number} {letter}"]
        verdicts.update([(name, state, verdict), (name, state, "judged")])
    for name in RULES:
        counts = (f"{v} {verdicts[name, 'on', v]} with it, {verdicts[name, 'off', v]} without" for v in VERDICTS)
        print(f"{name} ({verdicts[name, 'on', 'judged']} pairs): {'; '.join(counts)}")


if __name__ == "__main__":
    app()

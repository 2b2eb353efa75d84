"""This measures how often a planted name, place, date or number lowers FGT, and how often a reference is marked."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import typer

from dlm4g.align import detect
from dlm4g.evaluation.metrics.grounding import grounding
from dlm4g.evaluation.metrics.pieces import in_pieces
from dlm4g.graph import Example
from dlm4g.runtime.console import guarded, note
from dlm4g.sources.labels import names, values
from dlm4g.sources.labels.words import keys
from dlm4g.sources.read import read

FRAMES = {
    "name": ("{text} and married {}.", "{text}, according to {}.", "{} said so. {text}."),
    "place": ("{text} and died in {}.", "{text}, not far from {}.", "{} is close by. {text}."),
    "date": ("{text} and closed on {}.", "{text}, as of {}.", "On {}, this changed. {text}."),
    "number": ("{text} and has {} members.", "{text}, at a cost of {}.", "{} people know it. {text}."),
}
# People and places are the tails of these relations in other graphs.
RELATIONS = {"name": ("leaderName", "creator", "author", "manager"), "place": ("birthPlace", "city", "country")}


def candidates(kind: str, examples: Sequence[Example], rng: random.Random) -> list[str]:
    """Return some values of a kind to plant."""
    if kind == "date":
        return [f"{rng.randint(1, 28)} {rng.choice(values.MONTHS)} {rng.randint(1800, 2020)}" for _ in range(100)]
    if kind == "number":
        return [*(f"{rng.randint(2, 10 ** rng.randint(1, 6)):,}" for _ in range(90)), *values.NUMBER_WORDS[3:]]
    triples = (triple for example in examples for triple in example.graph.triples)
    return sorted({names.name(triple.tail) for triple in triples if triple.relation in RELATIONS[kind]})


def planted(examples: Sequence[Example], corpus: Sequence[Example], rng: random.Random) -> Iterator[str]:
    """Yield each example's first text with one value added, the kinds in turn. The text has no word of that value."""
    pools = {kind: candidates(kind, corpus, rng) for kind in FRAMES}
    for number, example in enumerate(examples):
        kind, text = list(FRAMES)[number % len(FRAMES)], example.texts[0]
        present = set(keys(" ".join([text, *example.graph.entities])))
        value = rng.choice([value for value in pools[kind] if present.isdisjoint(keys(value))])
        yield rng.choice(FRAMES[kind]).format(value, text=text.rstrip(". "))


def main(
    data: Path,
    release: str = "webnlg_challenge_2017",
    split: str = "dev",
    texts: int = 200,
    detector: str = "none",
    seed: int = 0,
    verbose: bool = False,
) -> None:
    """Score references of WebNLG with and without an invention. --verbose lists the misses and the marks."""
    rng, corpus, model = random.Random(seed), read(data, release, split), detect.load(detector)
    examples = rng.sample(corpus, texts)
    both = [example.texts[0] for example in examples], list(planted(examples, corpus, rng))
    print(f"| Texts | Lower FGT | {' | '.join(FRAMES)} | References marked |", "|---" * 7 + "|", sep="\n")
    for form, treat in (("As written", str), ("In word pieces", in_pieces)):
        true, false = ([treat(text) for text in some] for some in both)
        before, after = (grounding(examples, some, model, wanted=["fgt"]) for some in (true, false))
        rows = zip(before.measures["fgt_0"].rows, after.measures["fgt_0"].rows, strict=True)
        lowered = [bool(old and new and new[0] < old[0]) for old, new in rows]
        marks = [
            [t[s.start : s.end] for s in spans if not s.element] for t, spans in zip(true, before.marks, strict=True)
        ]
        shares = [lowered, *(lowered[n :: len(FRAMES)] for n in range(len(FRAMES))), list(map(bool, marks))]
        print(f"| {form} | {' | '.join(f'{fmean(share):.1%}' for share in shares)} |")
        for number, example in enumerate(examples) if verbose else ():
            if not lowered[number]:
                note(f"missed: {false[number]}")
            if marks[number]:
                note(f"marked {marks[number]}: {true[number]} {example.graph.entities}")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))

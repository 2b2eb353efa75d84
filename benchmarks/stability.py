"""How a model's texts hold up on graphs whose names it has never met: recall, shuffled triples, one entity renamed."""

import random
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import typer

import dlm4g
from dlm4g import Graph, Output, Triple
from dlm4g.phrases.file import Phrases
from dlm4g.runtime.console import guarded
from dlm4g.sources.labels import names
from dlm4g.sources.read import read


def invented(rng: random.Random) -> str:
    words = ("".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3)) for _ in range(2))
    return " ".join(words).title()


def renamed(graph: Graph, new: dict[str, str]) -> Graph:
    return Graph(tuple(Triple(new.get(h, h), r, new.get(t, t)) for h, r, t in graph.triples), graph.id)


def named(graph: Graph) -> list[str]:
    return [entity for entity in graph.entities if names.kind(entity) == "name"]


def without(output: Output, entity: str) -> str:
    """Return a text with an entity's names, articles and pronouns blanked out."""
    text = output.text
    for span in reversed(output.spans):
        if span.element == entity:
            text = f"{text[: span.start]}_{text[span.end :]}"
    text = re.sub(r"\b(?:the|an?) _", "_", re.sub(r"\b(?:its|their)\b", "_'s", text.lower()))
    return re.sub(r"\b(?:who|which|that)\b", "that", re.sub(r"\bit\b", "_", text))


def unchanged(texts: Iterable[Sequence[Output]], swaps: Sequence[tuple[str, str]]) -> float:
    """Return the share of pairs of texts that differ only in how they refer to the renamed entity."""
    same = (without(a, old) == without(b, new) for (a, b), (old, new) in zip(texts, swaps, strict=True))
    return sum(same) / len(swaps)


def main(data: Path, release: str | None = None, split: str = "dev", model: str = "shipped") -> None:
    rng, verbalizer = random.Random(0), dlm4g.load(model)
    graphs = [renamed(e.graph, {n: invented(rng) for n in named(e.graph)}) for e in read(data, release, split)]
    graphs = list(filter(named, graphs))
    outputs = verbalizer.generate(graphs)
    found = sum(len(g.entities) - len(output.missing) for g, output in zip(graphs, outputs, strict=True))
    print(f"{len(graphs)} graphs. With slots, recall is near 1 by construction.")
    print(f"entity recall: {found / sum(len(graph.entities) for graph in graphs):.4f}")
    shuffled = dlm4g.load(model).generate(Graph(tuple(rng.sample(g.triples, len(g.triples)))) for g in graphs)
    same = sum(a.text == b.text for a, b in zip(outputs, shuffled, strict=True))
    print(f"the same text under shuffled triples: {same / len(graphs):.2%}")
    swaps = [(rng.choice(named(graph)), invented(rng)) for graph in graphs]
    edited = [renamed(graph, dict([swap])) for graph, swap in zip(graphs, swaps, strict=True)]
    saved = Phrases.parse(verbalizer.phrases(graphs))
    print("at most its article or pronoun changes when one entity is renamed")
    for how, phrases in (("with no phrases file", None), ("with one phrases file for all", saved)):
        before, after = (verbalizer.generate(given, phrases=phrases) for given in (graphs, edited))
        print(f"  {how}: {unchanged(zip(before, after, strict=True), swaps):.2%}")
    own = [Phrases.parse(verbalizer.phrases(graph)) for graph in graphs]
    texts = (verbalizer.generate([a, b], phrases=phrases) for a, b, phrases in zip(graphs, edited, own, strict=True))
    print(f"  with each graph's own file: {unchanged(texts, swaps):.2%}")
    edits = (verbalizer.edit(a, b, phrases=phrases) for a, b, phrases in zip(graphs, edited, own, strict=True))
    print(f"  and by `edit`: {unchanged(((edit.before, edit.after) for edit in edits), swaps):.2%}")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))

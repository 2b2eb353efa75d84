"""Training, dev and test splits, and which evaluation graphs count as seen."""

import random
from collections.abc import Sequence
from dataclasses import replace

from dlm4g.console import note
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example

SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def assign(examples: Sequence[Example], seed: int) -> list[Example]:
    """Keep the data's own splits. Each of dev and test that it lacks takes a tenth of the training graphs."""
    unlabelled = [example for example in examples if not example.split]
    if 0 < len(unlabelled) < len(examples):
        raise Dlm4gError(f"graph {unlabelled[0].graph.id} has no split, but others do; give all of them one, or none")
    if empty := [example for example in examples if not example.texts]:
        raise Dlm4gError(f"graph {empty[0].graph.id} has no text ({len(empty)} in all); a corpus needs one for each")
    labelled = [replace(example, split=example.split or "train") for example in examples]
    lacking = [split for split in ("dev", "test") if all(example.split != split for example in labelled)]
    # Whole graphs move, however often and in whatever order of triples they recur.
    graphs = sorted({_identity(example) for example in labelled if example.split == "train"})
    if len(graphs) <= len(lacking):
        raise Dlm4gError(f"the data has {len(graphs)} distinct training graphs; it needs {len(lacking) + 1} or more")
    random.Random(seed).shuffle(graphs)
    tenth = max(1, round(len(graphs) / 10))
    moved = {graph: split for i, split in enumerate(lacking) for graph in graphs[i * tenth : (i + 1) * tenth]}
    for split in lacking:
        note(f"The data has no {split} split: drew {tenth} of its {len(graphs)} distinct training graphs for it.")
    return mark_seen(
        [replace(e, split=moved.get(_identity(e), "train")) if e.split == "train" else e for e in labelled]
    )


def _identity(example: Example) -> tuple[tuple[str, str, str], ...]:
    return tuple(sorted(example.graph.triples))


def mark_seen(examples: list[Example]) -> list[Example]:
    """A graph is seen if its category occurs in training or, lacking a category, if all of its relations do."""
    training = [example for example in examples if example.split == "train"]
    categories = {example.category for example in training}
    relations = {relation for example in training for relation in example.graph.relations}
    return [
        replace(e, seen=e.category in categories if e.category else relations.issuperset(e.graph.relations))
        for e in examples
    ]

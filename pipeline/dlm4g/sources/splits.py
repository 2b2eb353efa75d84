"""Each graph belongs to the train, dev or test split, and an evaluation graph counts as seen or unseen."""

import hashlib
import re
from pathlib import PurePath
from typing import NamedTuple

from dlm4g.graph import Graph

SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def named_split(file: PurePath) -> str:
    """Return the split that a path names, or the empty string.

    A file or folder called `train` decides first, and then a word in a name such as `quadruples-train.tsv`.
    """
    parts = [part.lower() for part in (*file.parts[:-1], file.name.partition(".")[0])]
    within = {SPLIT_NAMES[word] for word in re.split(r"[-_. ]", file.name.lower()) if word in SPLIT_NAMES}
    otherwise = within.pop() if len(within) == 1 else ""
    return next((SPLIT_NAMES[part] for part in reversed(parts) if part in SPLIT_NAMES), otherwise)


def lot(graph: Graph, seed: int) -> int:
    """Hash a graph and a seed to the number that decides its split, when splits have to be drawn.

    The order of the triples does not matter, so every copy of a graph lands in the same split.
    """
    digest = hashlib.blake2b(repr((seed, sorted(map(tuple, graph.triples)))).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


class Known(NamedTuple):
    """These are the categories and relations that occur in the training split."""

    categories: set[str]
    relations: set[str]

    def covers(self, category: str, graph: Graph) -> bool:
        """A graph is seen if its category is known or, lacking a category, if all of its relations are."""
        return category in self.categories if category else self.relations.issuperset(graph.relations)

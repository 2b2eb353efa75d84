"""The captions of a molecule's neighbours vote on what its own would say, and a draft is made of their sentences."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np

from dlm4g.methods.molecules.neighbours import Neighbour
from dlm4g.sources.molecules import groups
from dlm4g.sources.molecules.sentences import is_garbled, sentences

LENDERS = 12  # the nearest neighbours, whose sentences a draft may use
CHANGES = 6  # sentences that are added, dropped or replaced, at most
RECALL = 0.7  # how much leaving out what the neighbours say costs; at this, drafts are as long as true captions
LACKING_COST = 10.0  # for each group that is named and that the molecule lacks: the n-grams of one word
GARBLED_COST = 1000.0
MOST_REPEATS = 8  # of an n-gram, that can count
_WORD = re.compile(r"\d+|[^\W\d][\w'-]*|\S")


class _Options(NamedTuple):
    """The n-grams of several texts, in one row."""

    text: np.ndarray  # the number of the text that each is in
    gram: np.ndarray  # its row in the table of chances
    repeat: np.ndarray  # how often it came before in that text
    sizes: np.ndarray  # of each text, in n-grams
    lacking: np.ndarray  # how many groups each text names that the molecule lacks
    garbled: np.ndarray


class Consensus:
    """This scores a text by minimum Bayes risk: by its expected n-gram F-score against a neighbour's caption."""

    def __init__(self, neighbours: Sequence[Neighbour], present: Collection[str]) -> None:
        """Take the neighbours, the nearest first, and the groups that the molecule has."""
        self.neighbours, self.present = neighbours, frozenset(present)
        grams, repeats, *_ = zip(*(_read(caption) for caption, _ in neighbours), strict=True)
        weights = np.repeat([weight for _, weight in neighbours], list(map(len, grams)))
        self._grams, rows = np.unique(np.concatenate(grams), return_inverse=True)
        # The chance that a caption has an n-gram once, twice and so on. The last row and column are for all others.
        chances = np.zeros((len(self._grams) + 1, MOST_REPEATS + 1))
        np.add.at(chances, (rows, np.concatenate(repeats).clip(max=MOST_REPEATS)), weights)
        chances[:, -1] = 0
        self._chances, self._size = chances.clip(0, 1), max(1.0, weights.sum())

    def draft(
        self, start: Sequence[str] = (), without: Collection[str] = (), lacking_cost: float = LACKING_COST
    ) -> list[str]:
        """Return a caption's sentences: those of `start` or of the nearest caption, changed while the score rises.

        A change adds, drops or replaces one. The first, which says what the molecule is, gives way only to a first.
        No change brings in a sentence of `without`.
        """
        lent = [sentences(caption) for caption, _ in self.neighbours[:LENDERS]]
        chosen = list(dict.fromkeys(start or lent[0]))
        lent.append(chosen)
        firsts = list(dict.fromkeys(said[0] for said in lent))
        others = list(dict.fromkeys(["", *(sentence for said in lent for sentence in said[1:])]))
        pools = [(pool, self._options(pool)) for pool in (firsts, others)]
        score = self.scores(chosen, [""], lacking_cost)[0]
        for _ in range(CHANGES):
            changed = []
            for at in range(len(chosen) + 1):
                (pool, options), before, after = pools[at > 0], chosen[:at], chosen[at + 1 :]
                scores, barred = self._scores(before + after, options, lacking_cost), {*before, *after, *without}
                scores[[sentence in barred for sentence in pool]] = -np.inf
                changed.append((scores.max(), [*before, *filter(None, [pool[scores.argmax()]]), *after]))
            best, said = max(changed)
            if best < score + 1e-9:
                break
            score, chosen = best, said
        return [chosen[0], *sorted(chosen[1:], key=lambda sentence: _place(sentence, lent))]

    def scores(self, rest: Sequence[str], options: Sequence[str], lacking_cost: float = LACKING_COST) -> np.ndarray:
        """Return the score of the caption that has the sentences `rest` and one more, for each of the `options`."""
        return self._scores(rest, self._options(options), lacking_cost)

    def _scores(self, rest: Sequence[str], options: _Options, lacking_cost: float) -> np.ndarray:
        kept = self._options([" ".join(rest)])
        repeats = options.repeat + np.bincount(kept.gram, minlength=len(self._chances))[options.gram]
        chances = self._chances[options.gram, repeats.clip(max=MOST_REPEATS)]
        matches = self._chances[kept.gram, kept.repeat.clip(max=MOST_REPEATS)].sum()
        matches += np.bincount(options.text, chances, len(options.sizes))
        costs = lacking_cost * (kept.lacking + options.lacking) + GARBLED_COST * (kept.garbled + options.garbled)
        return (matches - costs) / (kept.sizes + options.sizes + RECALL * self._size)

    def _options(self, texts: Sequence[str]) -> _Options:
        each, repeats, named, garbled = zip(*map(_read, texts), strict=True)
        grams, sizes = np.concatenate(each), np.array(list(map(len, each)))
        rows = self._grams.searchsorted(grams).clip(max=len(self._grams) - 1)
        rows[self._grams[rows] != grams] = len(self._grams)
        lacking = np.array([sum(name not in self.present for name in names) for names in named])
        numbers = np.repeat(np.arange(len(texts)), sizes)
        return _Options(numbers, rows, np.concatenate(repeats), sizes, lacking, np.array(garbled, int))


def _place(sentence: str, captions: Sequence[Sequence[str]]) -> float:
    """Return how far into the captions, from 0 to 1, the sentences stand that open with the same four words."""
    opening = sentence.split()[:4]
    return fmean(n / len(said) for said in captions for n, other in enumerate(said) if other.split()[:4] == opening)


@lru_cache(maxsize=20_000)
def _read(text: str) -> tuple[np.ndarray, np.ndarray, list[str], bool]:
    """Return a text's n-grams, how often each came before, the groups that it names, and whether it is garbled."""
    hashes, named = zip(*map(_read_sentence, sentences(text)), strict=True)
    grams = np.sort(np.concatenate(hashes))
    return grams, np.arange(len(grams)) - grams.searchsorted(grams), list(chain(*named)), is_garbled(text)


@lru_cache(maxsize=50_000)
def _read_sentence(sentence: str) -> tuple[np.ndarray, set[str]]:
    """Return a hash of each run of up to four words, and the groups that the sentence names."""
    words = _WORD.findall(sentence)
    runs = (words[at : at + n] for n in (1, 2, 3, 4) for at in range(len(words) - n + 1))
    hashes = np.array([crc32(" ".join(run).encode()) for run in runs], np.int64)
    return hashes, {span.element for span, _ in groups.mentions(sentence)}

"""Which words a relation is said with. A sentence may use no others, so it cannot borrow a claim from another fact."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from dlm4g.sources.labels.words import FUNCTION_WORDS

FREE = FUNCTION_WORDS | {"also", "be", "been", "both", "had", "that", "their", "they", "where", "whose", *".,'-"}
MIN_SENTENCES = 2
CUE_SHARE = 0.02  # of a relation's sentences, for a word to be one of its cues
CUED_SHARE = 0.85  # that hold some cue, for the relation to need one
LEADS = frozenset({"as", "at", "by", "for", "from", "in", "of", "on", "to", "with"})
LEAD_SHARE = 0.02  # of a relation's tails, for one of those words to be allowed before its tail


class Usage(NamedTuple):
    """The relations that a training sentence says, and the words that it says them with."""

    relations: Collection[str]
    words: Collection[str]


def learn(sentences: Sequence[Usage]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Find each relation's words and its cues. A word is put down to the relation of its sentence that has it most."""
    uses: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for relations, words in sentences:
        uses.update(relations)
        for relation in relations:
            together[relation].update(words)
    owned: dict[str, Counter[str]] = defaultdict(Counter)
    for relations, words in sentences:
        for word in set(words) - FREE:
            owned[max(sorted(relations), key=lambda relation: together[relation][word] / uses[relation])][word] += 1
    wording = {r: sorted(word for word, n in owned[r].items() if n >= MIN_SENTENCES) for r in sorted(uses)}
    cues = {r: [w for w in usual if w.isalpha() and owned[r][w] >= CUE_SHARE * uses[r]] for r, usual in wording.items()}
    cued = Counter(r for relations, words in sentences for r in relations if not set(cues[r]).isdisjoint(words))
    return wording, {r: usual for r, usual in cues.items() if cued[r] >= CUED_SHARE * uses[r]}


def lead(before: Sequence[str]) -> str:
    """Return the last of the words before a name that is no article."""
    return next((word for word in reversed(before) if word not in ("the", "a", "an", '"')), "")


def learn_leads(found: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Find which of `LEADS` are usual before each relation's tail: "created by", and not "in"."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for relation, word in found:
        counts[relation][word] += 1
    return {
        r: sorted(w for w in LEADS if before[w] >= LEAD_SHARE * before.total()) for r, before in sorted(counts.items())
    }

"""Which phrases the joining examples put together: drawn from the lines, or as sentences.txt writes them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from dlm4g.encoding import pointers
from dlm4g.encoding.joining import Clause, Subject, tokens_of
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.errors import Dlm4gError
from dlm4g.labels import kinds
from dlm4g.lexicon.phrase import OWNED, POSSESSED, TAIL, TRUTH, TYPE, VERB, Phrase
from dlm4g.phrasebook.joining import SUBJECT
from dlm4g.phrasebook.lines import rows

SIZES = {1: 0.18, 2: 0.4, 3: 0.42}  # facts in a sentence
GROUPS = {TYPE: 0.08, VERB: 0.32, OWNED: 0.22, TRUTH: 0.16, POSSESSED: 0.22}
SAME_GROUP = 0.45  # how often a phrase is of the group of the one before, as the planner likes them
SHARED_VERB = 0.08
CHAIN = 0.25
LIST = 0.2
SHARED_OBJECT = 0.15  # of single facts
SAME_TAIL = 0.04
NOTED = 0.03  # a time span or a share follows the phrase
VERBATIM = 0.06
UNPLANNED = 0.12  # the phrases come in any order, as after an edit or by the user's choice

_KIND = re.compile(rf"\{{({'|'.join(kinds.KINDS)})\}}")
_TOKENS = {"{s}": SUBJECT, "{which}": pointers.WHICH, "{that}": pointers.THAT}


class Drawer:
    """Draws the subjects and clauses of sentences from a stock of clauses."""

    def __init__(self, clauses: Iterable[Clause], rng: random.Random) -> None:
        self.rng = rng
        self.groups: dict[int, list[Clause]] = defaultdict(list)
        self.verbs: dict[tuple[tuple[str, ...], bool], list[Clause]] = defaultdict(list)
        for clause in dict.fromkeys(clauses):
            self.groups[clause.phrase.group].append(clause)
            if clause.phrase.verb:
                self.verbs[clause.phrase.verb, clause.kind in kinds.TIMES].append(clause)
        self.shared = [verb for verb, time in self.verbs if time and (verb, False) in self.verbs]
        self.linking = [c for group in self.groups.values() for c in group if c.kind == kinds.WORDS and c.phrase.links]

    def __call__(self) -> tuple[Subject, list[Clause]]:
        rng = self.rng
        [size] = rng.choices(list(SIZES), list(SIZES.values()))
        subject = Subject(rng.random() < 0.5, rng.random() < 0.3)
        if size > 1 and self.linking and rng.random() < CHAIN:
            hung = rng.randint(1, size - 1)
            clauses = [*self._about_one(size - hung - 1), rng.choice(self.linking)]
            clauses += [clause._replace(relative=True) for clause in self._about_one(hung)]
        else:
            clauses = self._about_one(size)
        last = clauses[-1]
        subject = subject._replace(also=not subject.new and clauses[0].phrase.owns and rng.random() < 0.5)
        if size == 1 and rng.random() < SHARED_OBJECT and last.phrase.is_shareable:
            subject = subject._replace(many=True)
        elif TAIL in last.words and rng.random() < LIST * (1 if last.kind == kinds.WORDS else 0.1):
            clauses[-1] = last._replace(many=True)
        elif size > 1 and last.kind == clauses[-2].kind == kinds.WORDS and rng.random() < SAME_TAIL:
            clauses[-1] = last._replace(again=not last.relative)
        return subject, [clause._replace(verbatim=rng.random() < VERBATIM) for clause in clauses]

    def _about_one(self, size: int) -> list[Clause]:
        rng, clauses = self.rng, list[Clause]()
        if size > 1 and self.shared and rng.random() < SHARED_VERB:
            verb = rng.choice(self.shared)
            clauses = [rng.choice(self.verbs[verb, time]) for time in rng.sample([True, False], 2)]
        while len(clauses) < size:
            [group] = rng.choices(
                list(self.groups), [GROUPS[group] * bool(found) for group, found in self.groups.items()]
            )
            if clauses and clauses[-1].phrase.group != TYPE and rng.random() < SAME_GROUP:
                group = clauses[-1].phrase.group
            clause = rng.choice(self.groups[group])
            noted = clause._replace(phrase=Phrase((*clause.phrase.words, f"(from {rng.randint(1950, 2030)})")))
            clauses.append(noted if rng.random() < NOTED else clause)
        return clauses if rng.random() < UNPLANNED else sorted(clauses, key=lambda clause: clause.phrase.group)


def written(path: Path, encoder: PointerEncoder) -> Iterator[tuple[list[Clause], list[int] | None]]:
    """Yield the clauses of each line, with its sentence's tokens, or None if that has a word of its own."""
    for place, row in rows(path):
        predicates, _, sentence = row.partition(" => ")
        clauses = [_clause(predicate.strip()) for predicate in predicates.split("|")]
        if not sentence or len(clauses) > pointers.FACTS:
            raise Dlm4gError(
                f"{place}: expected up to {pointers.FACTS} predicates with | between them, => and a sentence"
            )
        spaced = re.sub(r"(\{(?:s|which|that)\})", r" \1 ", _KIND.sub(TAIL, sentence.removesuffix(".")))
        words = [word for part in spaced.split() for word in ([part] if part in _TOKENS else Phrase.of(part).words)]
        yield clauses, _tokens([*words, "."], clauses, encoder)


def _clause(predicate: str) -> Clause:
    tail = _KIND.search(predicate)
    phrase = Phrase.of(_KIND.sub(TAIL, predicate.removeprefix(">")))
    kind = tail[1] if tail else kinds.FALSE if {"not", "cannot"}.intersection(phrase.words) else kinds.TRUE
    return Clause(phrase, kind, relative=predicate.startswith(">"))


def _tokens(words: Sequence[str], clauses: Sequence[Clause], encoder: PointerEncoder) -> list[int] | None:
    """Find each clause's words in turn, with or without its first. All between them must be joining words."""
    tokens: list[int] = []
    waiting = [(clause.words, tokens_of(number, clause, encoder)) for number, clause in enumerate(clauses)]
    while rest := list(words[len(tokens) :]):
        said, pointed = waiting[0] if waiting else ([], [])
        skip = next((skip for skip in (0, 1) if said[skip:] and rest[: len(said) - skip] == said[skip:]), None)
        if skip is not None:
            tokens += pointed[skip:]
            del waiting[0]
        elif (name := _TOKENS.get(rest[0], rest[0])) in (*_TOKENS.values(), *pointers.JOINING_WORDS.split()):
            tokens.append(encoder.vocabulary.tokens.index(name))
        else:
            return None
    return tokens

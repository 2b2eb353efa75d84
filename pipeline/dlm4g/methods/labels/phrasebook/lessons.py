"""The phrasebook's tables and lines become units for the model's three tasks: naming, reading and wording."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice, product

from dlm4g.diffusion.decoding.candidates import Request
from dlm4g.methods.labels import naming, pointers, reading, wording
from dlm4g.methods.labels.attested import sort_of
from dlm4g.methods.labels.phrasebook import attesting, targets
from dlm4g.methods.labels.phrasebook.lines import Block, Line
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.methods.labels.surroundings import Surroundings
from dlm4g.methods.labels.wording import Label
from dlm4g.runtime.console import progress
from dlm4g.training.dataset import EncodedUnit

UNKNOWN_WORD = 0.3  # how often a label's word goes without its embedding, so that its vector has to do the work
UNNAMED, ALONE = 0.2, 0.15  # how often a column is shown without its row's noun and naming column, or its neighbours
NAMINGS = 4  # lessons in naming for each table, which has about six in reading
FOLDS = 5  # A table is read with the senses of the other folds alone, as a user's is read with those of other tables.

Lesson = Callable[[], EncodedUnit | None]


class Lessons:
    """Each lesson draws a unit anew, or None where its predicate is not in the label's own words."""

    def __init__(self, tables: Sequence[Block], blocks: Sequence[Block], encoder: PointerEncoder) -> None:
        self.encoder, self.glossary, self.rng = encoder, encoder.glossary, random.Random(encoder.settings.seed)
        self.aligned = {encoder.tail, *encoder.ids(pointers.POINTERS)}
        self.lessons: list[Lesson] = [
            partial(self._wording, block, line, label)
            for block in (*tables, *blocks)
            for line in block.lines
            for label in line.labels
        ]
        if encoder.reads_tables:
            uses = attesting.uses(tables, self.glossary)
            folds = [number * FOLDS // len(tables) for number in range(len(tables))]
            self.folds = [attesting.counted(use for use in uses if folds[use.table] != n) for n in range(FOLDS)]
            for fold, table in zip(folds, tables, strict=True):
                self.lessons += [partial(self._naming, table)] * NAMINGS
                self.lessons += [partial(self._reading, fold, table, line) for line in table.lines]

    def units(self) -> Iterator[EncodedUnit]:
        """Draw `encode.composed` units, from the lessons in turn."""
        self.rng.shuffle(self.lessons)
        wanted = self.encoder.settings.composed
        drawn = filter(None, (lesson() for lesson in islice(cycle(self.lessons), 4 * wanted)))
        return (unit for _, unit in zip(progress(range(wanted), "composing"), drawn, strict=False))

    def _wording(self, block: Block, line: Line, typed: str) -> EncodedUnit | None:
        mass = frozenset(name.text for name in line.objects if self.glossary.name_tags(name.text).article != "a")
        words = self.glossary.label_words(typed)
        label, phrase = targets.drawn(line._replace(mass=mass), words, self.glossary.dictionary, self.rng)
        if self.encoder.reads_tables:
            around = self._around(block, line)
            is_shown = sort_of(label.kind) in map(sort_of, line.kinds)
            label = label.among(around if is_shown else around._replace(examples=()), self.glossary)
        target = targets.target(label, phrase, self.encoder)
        return self._unit(wording.request(label, self.encoder, self._known(label)), target) if target else None

    def _reading(self, fold: int, table: Block, line: Line) -> EncodedUnit:
        kind, words = line.kinds[0], self.glossary.label_words(line.labels[0])
        label = Label(words, kind, line.person).among(self._around(table, line), self.glossary)
        senses = reading.offered(label, self.folds[fold])
        offered, said = [sense.predicate for sense in senses], attesting.predicate(line, kind)
        if said in offered:
            answer = pointers.SENSES[offered.index(said)]
        else:
            is_own = not line.opaque and targets.target(label, line.phrase(kind), self.encoder)
            answer = pointers.OWN if is_own else pointers.OTHER
        request = reading.request(label, senses, self.encoder, self._known(label))
        return self._unit(request, self.encoder.ids([answer, f"<{line.topic}>"]))

    def _naming(self, table: Block) -> EncodedUnit:
        labels = [line.labels[0] for line in table.lines]
        file = "" if self.rng.random() < UNNAMED else table.file
        heading = naming.Heading(file, table.subject, tuple(self.rng.sample(labels, len(labels))))
        span = [pointers.POINTERS[n] for n in self._span(heading, table.noun)] or [pointers.NOTHING] * 2
        answers = [pointers.PERSON if table.person else pointers.THING, *span]
        return self._unit(naming.request(heading, self.encoder), self.encoder.ids(answers))

    def _span(self, heading: naming.Heading, noun: str) -> tuple[int, ...]:
        """Find the first and last of a heading's words that give the noun or, failing that, its last word."""
        words = heading.words(self.glossary)
        spans = {naming.noun_of(words, *span).lower(): span for span in product(range(len(words))[::-1], repeat=2)}
        return spans.get(noun.lower()) or spans.get(noun.rpartition(" ")[2]) or () if noun else ()

    def _around(self, block: Block, line: Line) -> Surroundings:
        """A noun is shown only where a user's table would give it."""
        others = [other.labels[0] for other in block.lines if other is not line]
        neighbours = () if self.rng.random() < ALONE else tuple(self.rng.sample(others, min(len(others), 8)))
        examples = tuple(name.text for name in line.objects[: self.rng.choice([1, 2, 2, 2])] if name.text[:1] != "@")
        if not block.subject or self.rng.random() < UNNAMED:
            return Surroundings("", "", examples, neighbours)
        heading = naming.Heading(block.file, block.subject, ())
        span = self._span(heading, block.noun)
        noun = naming.noun_of(heading.words(self.glossary), *span) if span else ""
        return Surroundings(noun, block.subject, examples, neighbours)

    def _known(self, label: Label) -> list[bool]:
        return [self.rng.random() >= UNKNOWN_WORD for _ in label.pointed]

    def _unit(self, request: Request, target: Sequence[int]) -> EncodedUnit:
        """The tail and the pointers are the aligned tokens."""
        return EncodedUnit(request.source, list(target), [token in self.aligned for token in target])

"""A sentence is a tree of clauses until it is realized. Each of its messages is in exactly one leaf."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from dlm4g.graph import Kind, Span, Triple
from dlm4g.writing.messages import Message


class Word(NamedTuple):
    """A word or a mark. With an `element`, it names that entity or relation of the graph."""

    text: str
    element: str = ""
    kind: Kind = "entity"
    around: tuple[str, str] = ("", "")  # what stands right before and after it, outside its span


@dataclass
class Reference:
    """A mention of an entity. `referring` decides whether a `surname` or a `pronoun` takes the place of its name."""

    name: Word
    article: str = ""
    possessive: str = ""  # its ending, if it has one
    is_subject: bool = False
    repeats: bool = False  # it is the object of the clause before too
    surname: str = ""
    pronoun: str = ""  # or a description, such as "the wine"

    @property
    def entity(self) -> str:
        return self.name.element


class Predicate(NamedTuple):
    """A message without its subject: "was born in Oslo"."""

    message: Message
    objects: tuple[Reference, ...]
    further: tuple[Reference, ...] = ()  # the values of the messages that are merged into it
    dropped: int = 0  # opening words, which the sentence has elsewhere or does without
    plural: bool = False  # its subject is
    is_shared: bool = False  # it has several subjects
    again: bool = False  # the predicate before it has the same object
    relative: Node | None = None  # about its object


class Coordination(NamedTuple):
    """A, B and C."""

    items: tuple[Node, ...]
    conjunction: str = "and"
    comma: bool = False  # before the conjunction


class Modified(NamedTuple):
    """A predicate with more after it: "is a hotel" "with a pool"."""

    head: Node
    modifier: Node
    comma: bool = False  # between them


class Relative(NamedTuple):
    """A word such as "which", "whose" or "with", and what follows it."""

    word: str
    predicate: Node


class Clause(NamedTuple):
    subjects: tuple[Reference, ...]
    predicate: Node
    also: bool = False
    inset: Node | None = None  # between commas after the subject: "whose team is Sales"


class NounClause(NamedTuple):
    """A clause whose subject is something of its owners': "the colour of Orb is red". They may go unsaid."""

    owners: tuple[Reference, ...]
    predicate: Predicate


class Fronted(NamedTuple):
    """A participle before its clause: "Founded in 1990, Orb is based in Oslo"."""

    participle: Predicate
    clause: Clause


class Flat(NamedTuple):
    """A sentence that a model wrote whole, of which only the references are known."""

    leaves: tuple[Word | Reference, ...]


class Spelled(NamedTuple):
    """A sentence that is already text."""

    text: str
    spans: tuple[Span, ...]


Node = Predicate | Coordination | Modified | Relative | Clause | NounClause | Fronted | Flat | Spelled


@dataclass
class Sentence:
    tree: Node
    facts: tuple[Triple, ...]  # as the input spells them
    opener: Reference | None = None  # its first word, if a pronoun could stand there
    topic: str | None = ""  # that a pronoun may mean in the next sentence; None if it goes on with the one before
    doubts: Mapping[str, str] = field(default_factory=dict)  # by relation
    lost: tuple[str, ...] = ()  # relations that it does not say whole
    unmarked: bool = False  # its relations have no spans yet
    plan: Any = None  # what its method needs to keep it through an edit
    implied: tuple[Triple, ...] = ()  # facts whose values it does not name, since the text holds them
    words: Set[str] = frozenset()  # of its phrases, which its subject is not to repeat


def references(node: Node | None) -> Iterator[Reference]:
    """Yield a tree's references, in the order in which they are said."""
    match node:
        case Predicate(objects=mentions, further=further, relative=rest):
            yield from (*mentions, *further)
            yield from references(rest)
        case Clause(mentions, rest, _, inset):
            yield from (*mentions, *references(inset), *references(rest))
        case NounClause(mentions, rest):
            yield from mentions
            yield from references(rest)
        case Coordination(items):
            for item in items:
                yield from references(item)
        case Modified(first, second) | Fronted(first, second):
            yield from references(first)
            yield from references(second)
        case Relative(_, predicate):
            yield from references(predicate)
        case Flat(leaves):
            yield from (leaf for leaf in leaves if isinstance(leaf, Reference))

"""Aggregation: a sentence's messages are coordinated, put in apposition or hung on a name, in one clause tree."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL
from dlm4g.writing.entities import TaggedEntities
from dlm4g.writing.formats import ordinal
from dlm4g.writing.messages import POSSESSED, TYPE, Item, Message
from dlm4g.writing.planning import Planned, is_shared
from dlm4g.writing.trees import (
    Clause,
    Coordination,
    Fronted,
    Modified,
    Node,
    NounClause,
    Predicate,
    Reference,
    Relative,
    Sentence,
    Word,
)


class Context(NamedTuple):
    """A sentence's messages, and how it follows the sentence before."""

    messages: Planned
    new: bool  # that one was about something else
    also: bool  # that one said what the same subject has

    @classmethod
    def after(cls, before: Planned, messages: Planned) -> "Context":
        first = messages[0]
        same = bool(before) and before[0].head == first.head
        also = same and before[0].phrase.owns and first.phrase.owns and not first.wording.verbatim
        return cls(messages, not same, also)


def join(context: Context, entities: TaggedEntities) -> Sentence:
    """Build the tree of a sentence whose messages `planning.holds`."""
    messages, shared = context.messages, is_shared(context.messages)
    heads = [message.head for message in messages] if shared else [messages[0].head]
    said = _predicates(messages[:1] if shared else messages, entities, plural=shared)
    main = [one for one in said if one.message.head == heads[0]]
    if hung := said[len(main) :]:
        relative = _about(hung, bool(entities.is_person(hung[0].message.head)))
        objects = tuple(Reference(mention.name, mention.article) for mention in main[-1].objects)
        main[-1] = main[-1]._replace(objects=objects, relative=relative)
    tree = _Clauses(heads, context, entities).of(main)
    first = tree
    while isinstance(first, Coordination):
        first = first.items[0]
    return Sentence(
        tree,
        tuple(fact for message in messages for fact in message.facts),
        opener=first.subjects[0] if isinstance(first, Clause) and not shared else None,
        topic="" if shared or hung else heads[0],
        doubts={message.label: message.wording.doubt for message in messages if message.wording.doubt},
        plan=context,
    )


def _predicates(messages: Sequence[Message], entities: TaggedEntities, plural: bool) -> list[Predicate]:
    said = []
    for before, message in zip((None, *messages), messages, strict=False):
        again = bool(before and before.key[::2] == message.key[::2] and message.kind == kinds.WORDS)
        repeats = again and message.links and message.sort != POSSESSED and not message.wording.verbatim
        items = message.items if TAIL in message.phrase.words else ()
        objects = tuple(_object(item, message, entities, repeats and not message.is_list) for item in items)
        said.append(Predicate(message, objects, plural=plural, again=again))
    return said


def _object(item: Item, message: Message, entities: TaggedEntities, repeats: bool) -> Reference:
    """Running text is quoted, or it would read as the text's own. A user's phrase gives no common noun an article."""
    if message.phrase.ordinal:
        item = item._replace(written=ordinal(item.written))
    if _is_running_text(item.written):
        return Reference(Word(item.written, item.entity, around=max(message.phrase.around, ("“", "”"), key=any)))
    bare = message.wording.verbatim and not item.written[:1].isupper()
    article = entities.article(item.entity, item.written, "none" if bare else message.phrase.article)
    return Reference(Word(item.written, item.entity, around=message.phrase.around), article, repeats=repeats)


def _is_running_text(name: str) -> bool:
    """Say whether a value is a sentence or more, and so no name. `Orb Ltd.` ends in a capitalised word."""
    words = name.split()
    if len(words) > 2 and words[-1].islower() and name.endswith((".", "!", "?")):
        return True
    return len(words) >= (4 if name.endswith(".") else 7) and sum(word.islower() for word in words) > 0.7 * len(words)


class _Clauses(NamedTuple):
    """This gives predicates their subjects."""

    heads: Sequence[str]
    context: Context
    entities: TaggedEntities

    def of(self, said: Sequence[Predicate]) -> Node:
        first, *rest = said
        if first.message.sort == TYPE and rest:
            verbs = [one for one in rest if one.message.sort != POSSESSED]
            if len(rest) in (1, len(verbs)):
                return Clause(self._subjects(), Modified(first, _attached(rest, "that", self._is_person)))
            if verbs and _all_possessed(possessed := rest[len(verbs) :]):
                return Coordination((self.of([first, *verbs]), *map(self._possessed, possessed)), comma=True)
        if self._is_fronted(said):
            return Fronted(first._replace(dropped=1), Clause(self._subjects(), _coordinated(rest)))
        parts: list[Node] = []
        for is_possessed, run in groupby(said, lambda one: one.message.sort == POSSESSED):
            if is_possessed:
                for one in run:
                    parts.append(self._possessed(one, opens=not parts))
            else:
                parts.append(Clause(self._subjects(), _coordinated(list(run)), self.context.also and not parts))
        return Coordination(tuple(parts), comma=True)

    @property
    def _is_person(self) -> bool:
        return bool(self.entities.is_person(self.heads[0]))

    def _subjects(self) -> tuple[Reference, ...]:
        """Return a new mention of each head. A subject is definite, so its only article is "the"."""
        subjects = []
        for head in self.heads:
            name = self.entities.written[head]
            article = "the" if self.entities.article(head, name, "any") else ""
            subjects.append(Reference(Word(name, head), article, is_subject=True))
        return tuple(subjects)

    def _possessed(self, one: Predicate, opens: bool = False) -> Node:
        """Say "Orb's colour is red" or, of several things or a new one, "the colour of Orb is red"."""
        subjects, turnable = self._subjects(), one.message.noun and not one.message.wording.verbatim
        if opens and turnable and (one.plural or (self.context.new and not self._is_person)):
            return NounClause(subjects, one)
        subjects[-1].possessive = self.entities.possessive(self.heads[-1])
        return Clause(subjects, one._replace(dropped=1))

    def _is_fronted(self, said: Sequence[Predicate]) -> bool:
        """Say whether a dated event opens the sentence: "Founded in 1990, Acme is based in Oslo"."""
        first, *rest = (one.message for one in said)
        event = len(first.verb) == 2 and first.verb[0] == "was" and first.kind in kinds.TIMES
        if not (self.context.new and event and rest) or first.wording.verbatim:
            return False
        return not any(message.sort == POSSESSED for message in rest) and not _shared_verb(first, rest[0])


def _all_possessed(said: Sequence[Predicate]) -> bool:
    return all(one.message.sort == POSSESSED for one in said)


def _shared_verb(before: Message, message: Message) -> tuple[str, ...]:
    """Return the opening words that a message may leave to the one before: "was born in Oslo on 3 May"."""
    one_time = (before.kind in kinds.TIMES) != (message.kind in kinds.TIMES)
    plain = not (before.is_list or message.is_list or message.wording.verbatim)
    affirmed = {"not", "never"}.isdisjoint(message.phrase.words)
    return message.verb if one_time and plain and affirmed and before.verb == message.verb else ()


def _coordinated(said: Sequence[Predicate]) -> Node:
    """Coordinate verb phrases, saying once a "has" or a verb that two of them share. A denial follows "but"."""
    groups: list[list[Node]] = [[said[0]]]
    for before, one in pairwise(said):
        if verb := _shared_verb(before.message, one.message):
            groups[-1][-1] = Modified(groups[-1][-1], one._replace(dropped=len(verb)))
        elif before.message.phrase.owns and one.message.phrase.owns and not one.message.wording.verbatim:
            groups[-1].append(one._replace(dropped=1))
        else:
            groups.append([one])
    items = tuple(Coordination(tuple(group)) for group in groups)
    comma = any(len(group) > 1 for group in groups[:-1])
    if len(items) > 1 and [one.message.kind for one in said[-2:]] == [kinds.TRUE, kinds.FALSE]:
        return Coordination((Coordination(items[:-1]), items[-1]), "but", comma or len(items) > 2)
    return Coordination(items, comma=comma)


def _about(said: Sequence[Predicate], is_person: bool) -> Node:
    """Say more of an object, after a comma: "a city in Norway", or "which lies in Norway"."""
    first, *rest = said
    if first.message.sort != TYPE or first.message.wording.verbatim:
        return _attached(said, "which", is_person)
    apposition = first._replace(dropped=1)
    return Modified(apposition, _attached(rest, "that", is_person)) if rest else apposition


def _attached(said: Sequence[Predicate], pronoun: str, is_person: bool) -> Node:
    """Hang predicates on the noun before them: "that is ...", "with a ...", "located in ...", "whose ..."."""
    verbs = [one for one in said if one.message.sort != POSSESSED]
    if not _all_possessed(said[len(verbs) :]):  # a verb after "whose ..." needs its pronoun again
        return Coordination(tuple(_attached([one], "which" if n else pronoun, is_person) for n, one in enumerate(said)))
    owned = [Relative("whose", one._replace(dropped=1)) for one in said[len(verbs) :]]
    if not verbs:
        return Coordination(tuple(owned))
    if pronoun == "that" and not owned and not any(one.message.wording.verbatim for one in verbs):
        if all(one.message.phrase.owns for one in verbs):
            return Relative("with", _coordinated([verbs[0]._replace(dropped=1), *verbs[1:]]))
        if len(verbs) == 1 and _is_passive(verbs[0].message):
            return verbs[0]._replace(dropped=1)
    return Coordination((Relative("who" if is_person else pronoun, _coordinated(verbs)), *owned))


def _is_passive(message: Message) -> bool:
    words = message.phrase.words
    return words[0] in ("is", "was") and (len(message.verb) == 2 or (TAIL in words[2:] and words[1].endswith("ed")))

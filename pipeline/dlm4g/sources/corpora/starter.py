"""The synthetic starter corpus is drawn from a phrasebook. Its texts come with the true place of every mention."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.graph import Example, Graph, Span, Triple
from dlm4g.sources.labels.values import MONTHS

MAX_TRIPLES = 7
TEXTS = 2  # for each graph
UNSEEN_SHARE = 0.04


class Entity(NamedTuple):
    label: str
    kind: str
    written: list[str]
    again: str = ""


class Fact(NamedTuple):
    head: Entity
    relation: str
    tail: Entity
    phrasing: dict[str, Any]


Phrase = list[str | Entity]


def draw(phrasebook: Path, graphs: int, seed: int) -> list[Example]:
    """Draw distinct graphs with their texts, split 80/10/10. Those of the unseen kind go only to dev and test."""
    book, rng = params.read_yaml(phrasebook), random.Random(seed)
    seen_kinds = [kind for kind in book["relations"] if kind != book["unseen"]]
    examples: dict[frozenset[Triple], Example] = {}
    while len(examples) < graphs:
        unseen = rng.random() < UNSEEN_SHARE
        kind = book["unseen"] if unseen else rng.choice(seen_kinds)
        split = rng.choice(["dev", "test"]) if unseen else {8: "dev", 9: "test"}.get(len(examples) % 10, "train")
        facts = _facts(book, kind, rng)
        triples = [Triple(fact.head.label, fact.relation, fact.tail.label) for fact in facts]
        rng.shuffle(triples)
        texts, gold = zip(*(_write(list(_sentences(facts, rng)), rng) for _ in range(TEXTS)), strict=True)
        graph = Graph(tuple(triples), f"synthetic-{len(examples) + 1}")
        examples.setdefault(frozenset(triples), Example(graph, texts, split, kind, gold=gold))
    return list(examples.values())


def _entity(book: dict[str, Any], kind: str | list[Any], rng: random.Random) -> Entity:
    if isinstance(kind, str):
        parts, forms = {name: rng.choice(words) for name, words in book["parts"].items()}, book["kinds"][kind]
        label, again, *written = (
            f.format(**parts) for f in (forms["label"], forms.get("again", ""), *forms["written"])
        )
        return Entity(label, kind, written, again)
    unit, n = kind[0], rng.randint(*kind[1:])
    if unit == "date":
        month, day = rng.randrange(12), rng.randint(1, 28)
        spelled = [f"{day} {MONTHS[month]} {n}", f"{MONTHS[month]} {day}, {n}"]
        return Entity(f"{n}-{month + 1:02}-{day:02}", unit, spelled)
    if unit in ("year", "number"):
        return Entity(str(n), unit, [str(n), f"{n:,}"] if unit == "number" else [str(n)])
    return Entity(f"{n}.0 ({unit})", unit, [f"{n}.0 {unit}", f"{n:,} {unit}"])


def _facts(book: dict[str, Any], kind: str, rng: random.Random) -> list[Fact]:
    """Draw the facts of one graph as a tree: each fact's head is the first entity or an earlier fact's tail."""
    entities = [_entity(book, kind, rng)]
    facts: list[Fact] = []
    size = rng.randint(1, MAX_TRIPLES)
    for _ in range(20 * size):
        head = entities[0] if rng.random() < 0.6 else rng.choice(entities)
        if len(facts) < size and head.kind in book["relations"]:
            relation, phrasing = rng.choice(list(book["relations"][head.kind].items()))
            tail = _entity(book, phrasing["tail"], rng)
            repeated = any(fact[:2] == (head, relation) for fact in facts)
            if not repeated and all(tail.label != entity.label for entity in entities):
                facts.append(Fact(head, relation, tail, phrasing))
                entities.append(tail)
    return sorted(facts, key=lambda fact: entities.index(fact.head))


def _verb(fact: Fact, rng: random.Random) -> Phrase:
    before, after = rng.choice(fact.phrasing["verbs"]).split("{}")
    if before.endswith(" a ") and fact.tail.label[0] in "aeiou":
        before = f"{before[:-1]}n "
    return [" ", before, fact.tail, after]


def _sentences(facts: list[Fact], rng: random.Random) -> Iterator[Phrase]:
    todo, topic = list(facts), None
    while todo:
        fact = todo.pop(0)
        head, tail, noun = fact.head, fact.tail, fact.phrasing.get("noun")
        by_pronoun = head == topic and head.kind != "person" and rng.random() < 0.6
        topic = head
        sentence: Phrase
        if noun and rng.random() < 0.35:
            frames: list[Phrase] = [[f"the {noun} of ", head, " is ", tail], [head, f"'s {noun} is ", tail]]
            sentence = [f"its {noun} is ", tail] if by_pronoun else rng.choice(frames)
        else:
            sentence = ["it" if by_pronoun else head, *_verb(fact, rng)]
            if todo and todo[0].head == head and rng.random() < 0.7:
                fact = todo.pop(0)
                sentence += [" and", *_verb(fact, rng)]
        about_tail = [other for other in todo if other.head == fact.tail]
        if about_tail and sentence[-1] in (fact.tail, "") and rng.random() < 0.6:
            todo.remove(about_tail[0])
            sentence += [", who" if fact.tail.kind == "person" else ", which", *_verb(about_tail[0], rng)]
        yield sentence


def _write(sentences: list[Phrase], rng: random.Random) -> tuple[str, tuple[Span, ...]]:
    text = ""
    spans: list[Span] = []
    for sentence in sentences:
        text += " " * bool(text)
        for index, part in enumerate(sentence):
            if isinstance(part, Entity):
                named = any(span.element == part.label for span in spans)
                words = part.again if named and part.again else rng.choice(part.written)
                end = len(text) + len(words)
                spans.append(Span(end - len(words.removeprefix("the ")), end, part.label, "entity", "name"))
            else:
                words = part
            text += words if index else words[0].upper() + words[1:]
        text += "." * (not text.endswith("."))
    return text, tuple(spans)

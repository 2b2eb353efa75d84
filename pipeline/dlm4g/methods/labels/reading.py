"""One task of the model: to read a column in its table, and give its topic and which attested sense it has, if any."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from dlm4g.diffusion.decoding.candidates import Request
from dlm4g.diffusion.decoding.marginals import marginals
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.methods.labels import pointers, wording
from dlm4g.methods.labels.attested import Attested, Sense, said_as, sense_key, senses, sort_of
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.methods.labels.wording import Label
from dlm4g.sources.labels.phrase import Phrase
from dlm4g.sources.labels.tags import TOPICS
from dlm4g.sources.labels.words import FUNCTION_WORDS, keys

ENOUGH = 2  # tables that have a whole label, for its opening word not to be left out when it is looked up
_TABLES, _SHARES = (2, 3, 5, 10, 30), (5, 15, 35, 60, 90)  # where each grade starts


class Offer(NamedTuple):
    """An attested sense, as the model rates it for one column."""

    chance: float
    phrase: Phrase
    tables: int  # that attest it
    shared: int  # rare labels that the column's table shares with those of the sense


class Reading(NamedTuple):
    topic: str = ""
    offers: tuple[Offer, ...] = ()  # the likeliest first
    other: float = 0.0  # the chance that the column needs words which neither its label nor a sense has


def offered(label: Label, attested: Attested) -> list[Sense]:
    """Return the senses that tables attest for a label or, if few do, for it without its spare words."""
    whole = senses(attested, sense_key(label.words, label.person, label.kind))
    if sum(sense.tables for sense in whole) >= ENOUGH:
        return whole
    return senses(attested, sense_key(label.words[label.spare :], label.person, label.kind)) or whole


def request(label: Label, found: Sequence[Sense], encoder: PointerEncoder, known: Sequence[bool] = ()) -> Request:
    """Ask for two tokens: one that points to a sense or is `OWN` or `OTHER`, and then a topic."""
    source = wording.source(label._replace(kind=sort_of(label.kind)), encoder, known, {"task": 0})
    cues, own = label.around.cues(encoder.glossary), {word.lower()[:4] for word in label.words}
    for token, sense in zip(encoder.ids(pointers.SENSES), found, strict=False):
        said = [word for word in keys(sense.predicate.partition(" / ")[0]) if word not in ("o", "th")]
        content = [word for word in said if word not in FUNCTION_WORDS]
        tags = {
            "tables": bisect(_TABLES, sense.tables),
            "share": bisect(_SHARES, sense.share),
            "cues": min(3, len(cues.intersection(sense.cues.split()))),
            "topic": TOPICS.index(sense.topic),
            "own": int(all(word[:4] in own for word in content)),
        }
        source.append(encoder.position(token, tags, " ".join(said if len(said) <= 4 else content)))
    return Request(tuple(source), words=encoder.ids([*_choices(found), *pointers.TOPIC_TOKENS]))


def read(model: Runnable, labels: Sequence[Label], encoder: PointerEncoder) -> list[Reading]:
    found = [offered(label, encoder.glossary.attested if encoder.settings.idioms else {}) for label in labels]
    requests = [request(label, some, encoder) for label, some in zip(labels, found, strict=True)]
    answers = marginals(model, requests, 2, [encoder.ids(_choices(some)) for some in found])
    topics = dict(zip(encoder.ids(pointers.TOPIC_TOKENS), TOPICS, strict=True))
    readings = []
    for label, some, answer in zip(labels, found, answers, strict=True):
        (_, other, *chances), cues = answer.first, label.around.cues(encoder.glossary)
        offers = []
        for chance, sense in zip(chances, some, strict=True):
            phrase = said_as(sense.predicate, sense.article, label.words, label.kind)
            offers.append(Offer(chance, phrase, sense.tables, len(cues.intersection(sense.cues.split()))))
        readings.append(Reading(topics.get(answer.tokens[1], ""), tuple(sorted(offers, reverse=True)), other))
    return readings


def _choices(found: Sequence[Sense]) -> list[str]:
    return [pointers.OWN, pointers.OTHER, *pointers.SENSES[: len(found)]]

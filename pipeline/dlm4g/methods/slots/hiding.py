"""What training hides behind a relation slot, so that the model can say a label that it has never met."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dlm4g.graph import Span, Triple
from dlm4g.methods.corpus.plans import Outline
from dlm4g.methods.corpus.units import Unit
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import key

_PREPOSITION = "(?:as|at|by|for|from|in|of|on|to|with)"
_PARTICIPLE = r"(?:[a-z]+ed|born|built|found|known|led|made|written)"
_BE = "(?:is|was|are|were)"
_PHRASES = (  # each marks what a user might have typed as the label
    rf"(?:{_BE} )?(?:also )?(?P<label>{_PARTICIPLE} {_PREPOSITION})(?: the| an?)?",
    rf"(?P<label>{_BE} (?:{_PARTICIPLE} )?{_PREPOSITION})(?: the| an?)?",
    rf"(?:also )?(?P<label>(?!is |was )[a-z]+s {_PREPOSITION})(?: the| an?)?",
    rf"{_BE} (?:the |an? )?(?P<label>(?!the |an? |one )(?:[a-z]+ )?[a-z]+ of)(?: the)?",
    rf"(?P<label>{_BE} (?:the |an? )?(?:[a-z]+ )?[a-z]+ of)(?: the)?",
    r"(?P<label>is) an?",
)
_BEFORE_A_DATE = rf"{_BE} (?P<label>{_PARTICIPLE}) (?:in|on)"
_OPENER = r"(?P<opener>,? (?:and|which|who|that)|It)? "
_ANY_NOUN = re.compile(  # frames that suit every noun, unlike "is a _ of" and "in the X _"
    rf"(?:\b(?:the|its|their|whose)|'s) _(?: (?:of|for|{_BE})\b| ?[.,])|\b(?:has|have|had|with) (?:an?|the) _", re.I
)


def is_verbatim(text: str, span: Span) -> bool:
    return span.kind == "relation" and key(text[span.start : span.end]) == key(names.relation_name(span.element))


def labels(text: str, links: Sequence[Span]) -> list[str]:
    """List the relations whose own label stands in the text, as a verb or in a frame that would suit another."""
    suits: dict[str, bool] = {}
    for span in (span for span in links if is_verbatim(text, span)):
        verb = re.search(rf"\b(?:{_PARTICIPLE}|{_PREPOSITION})$|^(?:has|{_BE}) ", text[span.start : span.end])
        frame = f"{text[max(0, span.start - 12) : span.start]}_{text[span.end : span.end + 6]}"
        suits[span.element] = suits.get(span.element, True) and bool(verb or _ANY_NOUN.search(frame))
    return [relation for relation, suited in suits.items() if suited]


def relabelled(unit: Unit) -> Iterator[tuple[Unit, str]]:
    """Yield the unit as if a triple's label were the words that say it, such as `plays for`, with that label.

    Corpora name nearly all relations by nouns, and users often do not.
    """
    pair, links = unit.pair, unit.links
    opening = Span(unit.start, unit.start, unit.group.topic or "")
    entities = [opening, *(span for span in links if span.kind == "entity")]
    for before, tail in pairwise(entities):
        if not re.match(r" ?[.,]| and ", pair.text[tail.end : tail.end + 5]):  # more words for the same fact
            continue
        for phrase in (*_PHRASES, _BEFORE_A_DATE) if names.kind(tail.element) in ("date", "year") else _PHRASES:
            if found := re.compile(f"{_OPENER}{phrase} ").fullmatch(pair.text, before.end, tail.start):
                label = Span(*found.span("label"), found["label"], "relation")
                head = None if (found["opener"] or "").endswith("and") else before.element
                sentences = tuple(_renamed(said, head, label.element, tail.element) for said in unit.group.sentences)
                if sentences != unit.group.sentences:
                    relinked = sorted([label, *(span for span in links if not span.overlaps(label))])
                    group = unit.group._replace(sentences=sentences)
                    yield unit._replace(pair=pair._replace(links=relinked), group=group), label.element


def _renamed(sentence: Outline, head: str | None, label: str, tail: str) -> Outline:
    """Give the triple between two entities a new label. With no `head`, that is the sentence's subject."""
    new = Triple(head or sentence.topic, label, tail)
    between = [triple for triple in sentence.triples if {triple.head, triple.tail} == {new.head, new.tail}]
    if len(between) != 1:
        return sentence
    triples = tuple(new if triple in between else triple for triple in sentence.triples)
    return Outline(triples, sentence.tail_first and triples[0] != new)

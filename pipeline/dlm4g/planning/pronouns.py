"""Gendered pronouns in training texts."""

import re

from dlm4g.graph import Pair, Span

GENDERED = re.compile(r"\b(?:he|she|him|his|her)\b", re.IGNORECASE)


def without_gender(pair: Pair) -> Pair:
    """Link each `he` or `she` to its likely antecedent. A model that sees no names must not learn to guess gender."""
    entities = sorted(span for span in pair.links if span.kind == "entity")
    heads = {triple.head for triple in pair.graph.triples}
    added = []
    for match in GENDERED.finditer(pair.text):
        earlier = [span.element for span in entities if span.end <= match.start() and span.element in heads]
        following = next((span.element for span in entities if span.start >= match.end()), None)
        subjects = {triple.head for triple in pair.graph.triples if triple.tail == following}
        method = "possessive" if match.group().lower() in ("his", "her") else "pronoun"
        span = Span(
            *match.span(), next((e for e in earlier if e in subjects), next(iter(earlier), "")), "entity", method
        )
        if span.element and not any(span.overlaps(link) for link in pair.links):
            added.append(span)
    return pair._replace(links=sorted([*pair.links, *added]))

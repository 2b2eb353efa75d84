"""Definite descriptions: `the airport` for an Aarhus Airport that the text has already named."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dlm4g.align.aliases import demonym
from dlm4g.graph import Span
from dlm4g.text import names
from dlm4g.text.words import FUNCTION_WORDS, keys, words


def _nouns(entity: str) -> set[str]:
    """What an entity's own label says that it is."""
    if demonym(entity):
        return {"country"}
    parts = keys(names.name(entity).split(",")[0])
    if len(parts) < 2 or names.kind(entity) != "name":
        return set()
    phrase = next((parts[:i] for i, part in enumerate(parts) if i and part in ("of", "for", "at", "in")), parts)
    return {noun for noun in (phrase[-1], parts[-1]) if noun.isalpha() and len(noun) > 3} - FUNCTION_WORDS


def descriptions(text: str, links: Sequence[Span]) -> Iterator[Span]:
    """Each points back to a link, so it can never make an entity count as named."""
    ordered = sorted(links)
    for article, noun in pairwise(words(text)):
        if article.key in ("the", "this"):
            place = Span(noun.start, noun.end, "")
            earlier = [span for span in ordered if span.end <= noun.start and noun.key in _nouns(span.element)]
            # `the country of Spain` introduces a name; it does not stand for one.
            introduces = text.startswith(" of ", noun.end) or any(span.start == noun.end + 1 for span in ordered)
            if earlier and not introduces and not any(place.overlaps(span) for span in ordered):
                yield Span(noun.start, noun.end, earlier[-1].element, "entity", "description")

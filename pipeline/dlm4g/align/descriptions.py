"""A definite description, such as `the airport`, links to an Aarhus Airport that the text has already named."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from dlm4g.align.aliases import demonym
from dlm4g.align.matches import Text
from dlm4g.graph import Span
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import FUNCTION_WORDS, keys


@lru_cache(maxsize=100_000)
def _nouns(entity: str) -> set[str]:
    """Return the nouns by which an entity's label says what it is, such as `airport` for Aarhus Airport."""
    if demonym(entity):
        return {"country"}
    parts = keys(names.name(entity).split(",")[0])
    if len(parts) < 2 or names.kind(entity) != "name":
        return set()
    phrase = next((parts[:i] for i, part in enumerate(parts) if i and part in ("of", "for", "at", "in")), parts)
    return {noun for noun in (phrase[-1], parts[-1]) if noun.isalpha() and len(noun) > 3} - FUNCTION_WORDS


def descriptions(text: Text, links: Sequence[Span]) -> Iterator[Span]:
    """Yield a link for each `the` or `this` and a noun that describes an entity linked earlier in the text.

    Since it needs that earlier link, a description never makes an entity count as named.
    """
    ordered = sorted(links)
    nouns = set().union(*[_nouns(span.element) for span in ordered])
    if not any(f"the{noun}" in text.joined or f"this{noun}" in text.joined for noun in nouns):
        return
    for article, noun, (start, end) in zip(text.keys, text.keys[1:], text.places[1:], strict=False):
        if noun in nouns and article in ("the", "this"):
            earlier = [span for span in ordered if span.end <= start and noun in _nouns(span.element)]
            # `the country of Spain` introduces a name; it does not stand for one.
            introduces = text.text.startswith(" of ", end) or any(span.start == end + 1 for span in ordered)
            if earlier and not introduces and not any(map(Span(start, end, "").overlaps, ordered)):
                yield Span(start, end, earlier[-1].element, "entity", "description")

"""Linking chooses, among all matches in a text, the spans that name its graph's entities and relations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dlm4g.align.aliases import FIXED_BUDGET, AliasTable, alias_table, expand
from dlm4g.align.context import context_similarity
from dlm4g.align.descriptions import descriptions
from dlm4g.align.matches import Match, Text, entity_matches, relation_matches, stem
from dlm4g.graph import Graph, Output, Span
from dlm4g.molecule import Molecule
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import FUNCTION_WORDS, key, keys
from dlm4g.sources.molecules import groups

SIMILARITY = 0.85


class Alignment(NamedTuple):
    links: list[Span]
    unlinked: list[Span]  # detected mentions of something that is not in the graph


def link(
    graph: Graph,
    text: str,
    mentions: Sequence[Span] = (),
    aliases: AliasTable | None = None,
    similarity: float = SIMILARITY,
) -> Alignment:
    """Link entities, then a detector's other `mentions`, then relations in what is left. Links never overlap."""
    aliases = aliases or alias_table([graph], FIXED_BUDGET)
    if isinstance(graph, Molecule):
        return Alignment(*groups.link(graph, text, {name: aliases["group", name] for name in graph.entities}))
    indexed = Text(text, 3 + max([len(keys(alias)) for e in graph.entities for alias in aliases["entity", e]]))
    matches = [m for e in graph.entities for m in entity_matches(indexed, e, aliases["entity", e], similarity)]
    links = _uncover(text, _choose(graph, text, matches, []), matches)
    if unexplained := [mention for mention in mentions if not any(map(mention.overlaps, links))]:
        links += _choose(graph, text, list(_mention_matches(graph, text, unexplained, aliases, similarity)), links)
    links += descriptions(indexed, links)
    unlinked = [m for m in unexplained if not any(map(m.overlaps, links)) and not _says_relation(graph, text, m)]
    return Alignment(sorted(links + _relations(graph, indexed, links, aliases)), unlinked)


def is_unexplained(graph: Graph, text: str) -> bool:
    """Say whether an entity of the graph stays unlinked with the fixed number of aliases and no detector."""
    return bool(Output.of(graph, text, link(graph, text).links).missing)


def link_relations(graph: Graph, text: str, taken: Sequence[Span], aliases: AliasTable | None = None) -> list[Span]:
    """Link the graph's relations in the parts of the text that the spans `taken` leave free."""
    aliases = aliases or {("relation", name): expand(name, "relation", FIXED_BUDGET) for name in graph.relations}
    return _relations(graph, Text(text, 0), taken, aliases)


def _relations(graph: Graph, text: Text, taken: Sequence[Span], aliases: AliasTable) -> list[Span]:
    matches = [m for r in graph.relations for m in relation_matches(text, r, aliases["relation", r])]
    return _choose(graph, text.text, matches, taken)


def _says_relation(graph: Graph, text: str, mention: Span) -> bool:
    """Say whether a detected mention holds only words of the graph's relations, and so invents no entity."""
    relation_stems = {stem(word) for relation in graph.relations for word in keys(names.relation_name(relation))}
    return relation_stems.issuperset(map(stem, _content(text[mention.start : mention.end])))


def _choose(graph: Graph, text: str, matches: Sequence[Match], taken: Sequence[Span]) -> list[Span]:
    """Choose matches greedily, the heaviest first, so that none overlaps another or a span in `taken`.

    Where several elements claim a span equally, one without a link wins, and then the one that fits the context.
    """
    claims: dict[tuple[float, int, int], dict[str, Span]] = defaultdict(dict)
    for span, weight in matches:
        claims[-round(weight), span.start, span.end].setdefault(span.element, span)
    chosen: list[Span] = []
    linked = {span.element for span in taken}
    covered = 0  # a bit for each character
    for span in taken:
        covered |= (1 << span.end) - (1 << span.start)
    for (_, start, end), claimants in sorted(claims.items(), key=lambda c: (c[0][0], len(c[1]), c[0][1], -c[0][2])):
        if not covered & (span_bits := (1 << end) - (1 << start)):
            rivals = [span for span in claimants.values() if span.element not in linked] or list(claimants.values())
            best = rivals[0]
            if len(rivals) > 1:
                weights = dict(sorted(matches, key=lambda match: match.weight))
                fit = context_similarity(graph, text, rivals)
                best = max(rivals, key=lambda span: weights[span] + fit[span])
            chosen.append(best)
            linked.add(best.element)
            covered |= span_bits
    return chosen


def _uncover(text: str, links: list[Span], matches: Sequence[Match]) -> list[Span]:
    """Where `Abilene, Texas` holds the only mention of Texas, shrink it to `Abilene` and link both.

    The hidden mention must be the name itself or its beginning: the end of one name is no mention of another.
    """
    linked = {span.element for span in links}
    if all(match.span.element in linked for match in matches):
        return links
    ranked = [match.span for match in sorted(matches, key=lambda match: -match.weight)]
    for hidden in ranked:
        if hidden.element in linked or not key(names.name(hidden.element)).startswith(
            key(text[hidden.start : hidden.end])
        ):
            continue
        covers = [span for span in links if span.overlaps(hidden)]
        if len(covers) == 1:
            cover = covers[0]
            inside = (s for s in ranked if s.element == cover.element and cover.start <= s.start and s.end <= cover.end)
            if rest := next((span for span in inside if not span.overlaps(hidden)), None):
                links = [span for span in links if span != cover] + [rest, hidden]
                linked.add(hidden.element)
    return links


def _content(text: str) -> list[str]:
    return [word for word in keys(text) if word not in FUNCTION_WORDS]


def _mention_matches(
    graph: Graph, text: str, mentions: Sequence[Span], aliases: AliasTable, similarity: float
) -> Iterator[Match]:
    """A detected span may name an entity if most of its words, and all of its numbers, are among the entity's."""
    for entity in graph.entities if mentions else ():
        if names.kind(entity) == "name":
            entity_words = {word for alias in aliases["entity", entity] for word in _content(alias)}
            for mention in mentions:
                found = _content(text[mention.start : mention.end])
                shared = [
                    w for w in found if w in entity_words or (w.isalpha() and _resembles(w, entity_words, similarity))
                ]
                if 2 * len(shared) > len(found) and all(word in shared or word.isalpha() for word in found):
                    yield Match(Span(mention.start, mention.end, entity, "entity", "detector"), sum(map(len, shared)))


def _resembles(word: str, others: Iterable[str], similarity: float) -> bool:
    from rapidfuzz.distance import Indel

    return any(stem(word) == stem(other) or Indel.normalized_similarity(word, other) >= similarity for other in others)

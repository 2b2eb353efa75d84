"""Learning a lexicon from the training texts: their articles, pronouns, capitals and spellings."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.graph import Pair
from dlm4g.methods.corpus.lexicon import Lexicon, article_keys
from dlm4g.methods.corpus.plans import GENDERED
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import key

MIN_MENTIONS = 3  # of one name, for its own habit to count
MIN_NAMES = 3  # that share a word or a shape, for theirs to count


def learn_lexicon(pairs: Iterable[Pair], vocabulary: Vocabulary) -> Lexicon:
    """Count how the texts write each relation, name and word."""
    relations: Counter[str] = Counter()
    after_the: dict[str, Counter[bool]] = defaultdict(Counter)
    cases: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    pronouns: dict[str, Counter[bool]] = defaultdict(Counter)
    for graph, text, links, _ in pairs:
        personal, impersonal = GENDERED.search(text), re.search(r"\b[Ii]ts?\b", text)
        if len({triple.head for triple in graph.triples}) == 1 and bool(personal) != bool(impersonal):
            for relation in graph.relations:
                pronouns[names.relation_name(relation)][bool(personal)] += 1
        relations.update(sorted({names.relation_name(relation) for relation in graph.relations}))
        entities = [span for span in links if span.kind == "entity" and span.method != "description"]
        for span in entities:
            written = text[span.start : span.end]
            after_the[written][text[max(0, span.start - 5) : span.start].lower().split()[-1:] == ["the"]] += 1
            plural = key(written).startswith(key(names.name(span.element)))
            if span.method in ("alias", "value") or (
                span.method == "near" and plural
            ):  # never a misspelling, however common
                spellings[span.element][written] += 1
        # Where names become slots, the capitals inside them say nothing about the model's own words.
        slotted = entities if vocabulary.slots else []
        for word, (start, _) in vocabulary.words(text):
            opens = text[max(0, start - 2) : start] in ("", ". ", "! ", "? ")
            if not opens and not any(span.start <= start < span.end for span in slotted):
                cases[vocabulary.normalize(word)][word] += 1
    return Lexicon(
        dict(relations),
        _article_shares(after_the),
        {token: word for token, counts in cases.items() if (word := _commonest(counts)) != token},
        {entity: word for entity, counts in spellings.items() if (word := _commonest(counts)) != names.name(entity)},
        {name: round(math.log((found[True] + 1) / (found[False] + 1)), 2) for name, found in pronouns.items()},
    )


def _commonest(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]


def _article_shares(after_the: dict[str, Counter[bool]]) -> dict[str, float]:
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    shares: dict[str, list[float]] = defaultdict(list)
    for name, found in after_the.items():
        whole, *shared = article_keys(name)
        counts[whole] += found
        for clue in shared:
            shares[clue].append(found[True] / found.total())
    table = {clue: found[True] / found.total() for clue, found in counts.items() if found.total() >= MIN_MENTIONS}
    table |= {clue: sum(found) / len(found) for clue, found in shares.items() if len(found) >= MIN_NAMES}
    return {clue: round(share, 3) for clue, share in table.items()}

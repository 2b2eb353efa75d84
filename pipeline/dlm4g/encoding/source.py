"""What the encoder reads. A position is a token, followed by the ids of features whose embeddings are added to it."""

from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate

import numpy as np

from dlm4g import params
from dlm4g.encoding.vocabulary import HEAD, REL, SEP, START, TAIL, UNKNOWN, Vocabulary
from dlm4g.graph import Graph, Triple
from dlm4g.labels import names
from dlm4g.labels.words import FUNCTION_WORDS, keys
from dlm4g.lexicon import predicates
from dlm4g.lexicon.lexicon import Lexicon
from dlm4g.planning.plan import Group

Source = tuple[tuple[int, ...], ...]
Position = tuple[int, dict[str, int]]

TYPICAL = 2  # the top third
LABEL_WORDS = 8  # later words of a label share the last index, and a hidden label shows its two ends alone
ENDINGS = ("ed", "ing", "s")  # of a hidden word: enough to tell `founded by` from `founder`


def entity_slots(graph: Graph, vocabulary: Vocabulary) -> dict[str, int]:
    return dict(zip(graph.entities, vocabulary.entity_slots, strict=False))


def relation_slots(graph: Graph, vocabulary: Vocabulary, hidden: Collection[str]) -> dict[str, int]:
    return {r: slot for r, slot in zip(graph.relations, vocabulary.relation_slots, strict=False) if r in hidden}


class SourceEncoder:
    vectors: np.ndarray | None = None  # of word pieces, for an encoder whose rows end in their ids

    def __init__(self, settings: params.Encode, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self.settings, self.vocabulary, self.lexicon = settings, vocabulary, lexicon
        triples = settings.max_triples
        sizes = {"position": settings.max_source}
        if settings.source == "compact":
            sizes = {"word": len(vocabulary) + len(ENDINGS) + 1, "index": LABEL_WORDS, "triple": triples}
            sizes |= {"head": 2 * triples, "tail": 2 * triples, "kind": len(names.KINDS)}
        if settings.plan == "learned":
            sizes |= {"plan": 3 * triples, "context": 3 * 3}
        if settings.articles:
            sizes["articles"] = 3 * 3
        if settings.typicality:
            sizes["typicality"] = 3
        self.offsets = dict(zip(sizes, accumulate(sizes.values(), initial=1), strict=False))  # 0 is "no feature"
        self.features = 1 + sum(sizes.values())

    def rebuilt(self, settings: params.Encode, vocabulary: Vocabulary, lexicon: Lexicon) -> "SourceEncoder":
        """Return an encoder of the same sort, with other words."""
        return type(self)(settings, vocabulary, lexicon)

    def encode(
        self, group: Group, written: Mapping[str, str], hidden: Collection[str] = (), typicality: int = TYPICAL
    ) -> Source:
        """`written` is how the text spells each entity. The words of `hidden` relations give way to slots."""
        graph = group.graph
        slots, hidden_slots = entity_slots(graph, self.vocabulary), relation_slots(graph, self.vocabulary, hidden)
        positions: list[Position] = [(START, {})]
        for number, (triple, tags) in enumerate(self._tagged(group, written)):
            label = self._label(triple.relation, hidden_slots.get(triple.relation))
            if self.settings.source == "compact":
                head, tail = (graph.entities.index(entity) for entity in (triple.head, triple.tail))
                tags |= {
                    "triple": number,
                    "head": head,
                    "tail": tail,
                    "kind": names.KINDS.index(names.kind(triple.tail)),
                }
                for index, (token, word) in enumerate(label):
                    positions.append((token, tags | {"word": word, "index": min(index, LABEL_WORDS - 1)}))
            else:
                head_ids, tail_ids = (
                    [slots[e]] if slots else self.vocabulary.encode(names.name(e)) for e in (triple.head, triple.tail)
                )
                tokens = [*[SEP] * bool(number), HEAD, *head_ids, REL, *(token for token, _ in label), TAIL, *tail_ids]
                positions += [(token, tags) for token in tokens]
        return tuple(
            self._row(token, tags | {"position": index, "typicality": typicality})
            for index, (token, tags) in enumerate(positions)
        )

    def hides(self, relation: str) -> bool:
        """Say whether a relation is so rare that it is said in its own words, through a slot."""
        rare = self.lexicon.relations.get(relation, 0) < self.settings.rare_relation
        return bool(self.settings.relation_slots) and (rare or UNKNOWN in self.vocabulary.encode(relation))

    def length(self, group: Group, hidden: Collection[str] = ()) -> int:
        """Of what `encode` gives, found with less work."""
        if self.settings.source != "compact":
            return len(self.encode(group, {}, hidden))
        slots = relation_slots(group.graph, self.vocabulary, hidden)
        return 1 + sum(len(self._label(t.relation, slots.get(t.relation))) for s in group.sentences for t in s.triples)

    def _row(self, token: int, tags: dict[str, int]) -> tuple[int, ...]:
        return token, *[offset + tags[name] if name in tags else 0 for name, offset in self.offsets.items()]

    def _tagged(self, group: Group, written: Mapping[str, str]) -> Iterator[tuple[Triple, dict[str, int]]]:
        def context(entity: str) -> int:
            return 2 if entity == group.topic else int(entity in group.mentioned)

        for number, sentence in enumerate(group.sentences):
            for index, triple in enumerate(sentence.triples):
                head, tail = (self.lexicon.article(written.get(e) or names.name(e)) for e in (triple.head, triple.tail))
                tags = {
                    "plan": 3 * number + (0 if index else 1 + sentence.tail_first),
                    "context": 3 * context(triple.head) + context(triple.tail),
                    "articles": 3 * head + tail,
                }
                yield triple, tags

    def _label(self, relation: str, slot: int | None) -> list[tuple[int, int]]:
        """A token and a word feature for each position. Of a hidden label only function words and endings show."""
        name = names.relation_name(relation)
        if slot is None:
            return [(token, token) for token in self.vocabulary.encode(name) or (REL,)]
        words = predicates.SHAPE if predicates.is_predicate(name) else keys(name) or ("",)
        if predicates.is_noun(name):  # all are said alike, but for their number
            words = predicates.noun_shape(words)
        if len(words) > LABEL_WORDS:
            words = words[: LABEL_WORDS // 2] + words[-LABEL_WORDS // 2 :]
        return [(slot, self._shape(word)) for word in words]

    def _shape(self, word: str) -> int:
        if word in FUNCTION_WORDS:
            return self.vocabulary.encode(word)[0]
        endings = (i for i, ending in enumerate(ENDINGS) if word.endswith(ending) and not word.endswith(("ss", "eed")))
        return len(self.vocabulary) + next(endings, len(ENDINGS))

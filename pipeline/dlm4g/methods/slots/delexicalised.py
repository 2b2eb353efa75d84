"""The source has slots in place of names, and of a rare relation only its shape."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from dlm4g.diffusion.vocabulary import REL, UNKNOWN, Vocabulary
from dlm4g.graph import Graph, Triple
from dlm4g.methods.corpus import verbs
from dlm4g.methods.corpus.plans import Group
from dlm4g.methods.corpus.source import CorpusEncoder, Position, Tags, marked, planned
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import FUNCTION_WORDS, keys

TYPICAL = 2  # the top third
LIST_FROM = 3  # values of one relation; of a hidden one, 2
LABEL_WORDS = 8  # later words of a label share the last index, and a hidden label shows its two ends alone
ENDINGS = ("ed", "ing", "s")  # of a hidden word: enough to tell `founded by` from `founder`


def entity_slots(graph: Graph, vocabulary: Vocabulary) -> dict[str, int]:
    return dict(zip(graph.entities, vocabulary.entity_slots, strict=False))


def relation_slots(graph: Graph, vocabulary: Vocabulary, hidden: Collection[str]) -> dict[str, int]:
    return {r: slot for r, slot in zip(graph.relations, vocabulary.relation_slots, strict=False) if r in hidden}


class SlotEncoder(CorpusEncoder):
    """The compact source has one position for each word of a relation, which sums the features of its whole triple."""

    def hides(self, relation: str) -> bool:
        """Say whether a relation is so rare that it is said in its own words, through a slot."""
        return bool(self.settings.relation_slots) and not self.knows(relation)

    def knows(self, relation: str) -> bool:
        """Say whether training had enough texts of a relation, and all the words of its label."""
        common = self.lexicon.relations.get(relation, 0) >= self.settings.rare_relation
        return common and UNKNOWN not in self.vocabulary.encode(relation)

    def lists(self, relation: str, values: int) -> bool:
        return values >= LIST_FROM or (values == 2 and self.hides(relation))

    def joins(self, triples: Sequence[Triple], hidden: Collection[str]) -> bool:
        """A hidden relation shares its sentence with at most one other fact.

        A hidden noun never shares one with a hidden verb, whose subject it would take.
        """
        unknown = [triple.relation for triple in triples if triple.relation in hidden]
        plain = len(triples) == 2 and len({t.tail for t in triples}) == 2 and len(Graph(tuple(triples)).entities) == 3
        return not unknown or (plain and len(set(map(verbs.is_verbal, unknown))) < 2)

    def length(self, group: Group, hidden: Collection[str] = ()) -> int:
        if self.settings.source != "compact":
            return super().length(group, hidden)
        slots = relation_slots(group.graph, self.vocabulary, hidden)
        return 1 + sum(len(self._label(t.relation, slots.get(t.relation))) for s in group.sentences for t in s.triples)

    def _sizes(self) -> Tags:
        triples, sizes = self.settings.max_triples, super()._sizes()
        if self.settings.source == "compact":
            sizes = {"word": len(self.vocabulary) + len(ENDINGS) + 1, "index": LABEL_WORDS, "triple": triples}
            sizes |= {"head": 2 * triples, "tail": 2 * triples, "kind": len(names.KINDS)} | self._plan_sizes()
        if self.settings.articles:
            sizes["articles"] = 3 * 3
        if self.settings.typicality:
            sizes["typicality"] = 3
        return sizes

    def _positions(self, group: Group, written: Mapping[str, str], hidden: Collection[str]) -> Iterator[Position]:
        graph = group.graph
        slots, hidden_slots = entity_slots(graph, self.vocabulary), relation_slots(graph, self.vocabulary, hidden)
        for number, ((head, relation, tail), tags) in enumerate(planned(group)):
            label = self._label(relation, hidden_slots.get(relation))
            of_head, of_tail = (self.lexicon.article(written.get(e) or names.name(e)) for e in (head, tail))
            tags["articles"] = 3 * of_head + of_tail
            if self.settings.source == "compact":
                tags |= {"triple": number, "head": graph.entities.index(head), "tail": graph.entities.index(tail)}
                tags["kind"] = names.KINDS.index(names.kind(tail))
                for index, (token, word) in enumerate(label):
                    yield token, tags | {"word": word, "index": min(index, LABEL_WORDS - 1)}
            else:
                tokens = marked(number, (slots[head],), tuple(token for token, _ in label), (slots[tail],))
                yield from ((token, tags) for token in tokens)

    def _label(self, relation: str, slot: int | None) -> list[tuple[int, int]]:
        """Return each position's token and word feature. Of a hidden label only function words and endings show."""
        name = names.relation_name(relation)
        if slot is None:
            return [(token, token) for token in self.vocabulary.encode(name) or (REL,)]
        words = verbs.SHAPE if verbs.is_predicate(name) else keys(name) or ("",)
        if verbs.is_noun(name):  # all are said alike, but for their number
            words = verbs.noun_shape(words)
        if len(words) > LABEL_WORDS:
            words = words[: LABEL_WORDS // 2] + words[-LABEL_WORDS // 2 :]
        return [(slot, self._shape(word)) for word in words]

    def _shape(self, word: str) -> int:
        if word in FUNCTION_WORDS:
            return self.vocabulary.encode(word)[0]
        endings = (i for i, ending in enumerate(ENDINGS) if word.endswith(ending) and not word.endswith(("ss", "eed")))
        return len(self.vocabulary) + next(endings, len(ENDINGS))

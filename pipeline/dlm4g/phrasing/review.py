"""Reviewing a model's wording: the phrases file for an input, and the refusal of a doubted text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from dlm4g import params
from dlm4g.errors import Doubted
from dlm4g.graph import Graph, Output, Triple
from dlm4g.labels import kinds, qualifiers
from dlm4g.lexicon.phrase import POSSESSIVE, TAIL
from dlm4g.phrasing.content import Content
from dlm4g.phrasing.teller import Teller
from dlm4g.planning.phrased import PhrasedFacts, Unworded
from dlm4g.runtime.files import decode
from dlm4g.sources.phrases import HEAD, OTHER, Phrases, relation_key

HEADER = """\
# How each relation is said: {s} is the subject, {o} the value, and (s) an ending that is dropped for 1.
# Correct a phrase or write skip in its place, then pass this file to `dlm4g generate --phrases`.
"""
SHOWN = 160  # characters of an example

Write = Callable[[list[Graph]], list[Output]]


def checked(output: Output) -> Output:
    """Return a text that has no doubted sentence and leaves nothing out, and refuse any other."""
    if reasons := output.doubts:
        raise Doubted(f"the text of graph {output.id} needs a look: {'; '.join(reasons)}")
    return output


class Review:
    """Counts the relations of a stream of graphs, keeping one example for each kind of subject and tail."""

    def __init__(self, teller: Teller, settings: params.Sample, content: Content) -> None:
        self.teller, self.settings, self.content = teller, settings, content
        self.counts: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        self.examples: dict[tuple[str, str, bool], tuple[Triple, Unworded | None]] = {}

    def count(self, graphs: Sequence[Graph]) -> None:
        for graph in graphs:
            facts = self.teller.unworded(graph, self.settings, self.content).facts
            for triple in facts.triples:
                fact, given = (
                    facts.unworded.get(triple) if isinstance(facts, PhrasedFacts) else None,
                    facts.cited(triple),
                )
                if given[0].relation not in self.content.phrases:
                    sort = (fact.kind, fact.person) if fact else (OTHER, False)
                    self.counts[relation := relation_key(given[0].relation)][sort] += len(given)
                    self.examples.setdefault((relation, *sort), (given[0], fact))

    def file(self, write: Write, existing: Path | None) -> str:
        """Return the file. `write` gives the model's texts, and the new entries follow those of an `existing` file."""
        sorts = {relation: [sort for sort, _ in counts.most_common()] for relation, counts in self.counts.items()}
        firsts = [self.examples[relation, *found[0]][0] for relation, found in sorts.items()]
        entries = []
        for (relation, found), triple, shown in zip(
            sorts.items(), firsts, write([Graph((t,)) for t in firsts]), strict=True
        ):
            forms, doubts = self._forms([self.examples[relation, *sort][1] for sort in found], triple, shown)
            count = self.counts[relation].total()
            comments = [
                f"{count:,} fact{'s' * (count > 1)}, such as: {shown.text[:SHOWN]}",
                *(f"CHECK: {why}" for why in doubts),
            ]
            lines = [f"# {' '.join(comment.split())}" for comment in comments] + list(
                _entry(qualifiers.split(triple.relation)[0], forms)
            )
            entries.append((not doubts, -count, relation, "\n" + "\n".join(lines) + "\n"))
        kept = decode(existing.read_bytes(), existing) if existing else HEADER
        return kept.rstrip("\n") + "\n" + "".join(entry for *_, entry in sorted(entries))

    def _forms(
        self, facts: Sequence[Unworded | None], triple: Triple, shown: Output
    ) -> tuple[dict[str, str], list[str]]:
        """Return a relation's sentence for each kind of tail, the commonest first, and the reasons to doubt them."""
        wanted = [fact for fact in facts if fact]
        if not (wanted and self.teller.phraser):
            return {OTHER: _slotted(shown, triple)}, [said.doubt for said in shown.sentences if said.doubt]
        for fact in [fact for fact in wanted if fact.kind in kinds.BOOLEANS][:1]:
            wanted += [fact._replace(kind=kind) for kind in kinds.BOOLEANS]
        for fact in [fact for fact in wanted if fact.kind in ("one", "integer")][:1]:
            wanted += [fact._replace(kind=kind) for kind in ("integer", "one")]
        forms, doubts = dict[str, str](), dict[str, None]()
        for number, said in enumerate(self.teller.phraser.word(wanted, self.settings, Phrases())):
            sentence = HEAD + " " * (said.phrase.words[0] != POSSESSIVE) + str(said.phrase)
            if forms.setdefault(said.kind, sentence) != sentence and number < len(facts):
                doubts["it is said of both people and things, and this phrase will be used for all"] = None
            doubts |= {said.doubt: None} if said.doubt and number < len(facts) else {}
        return _merged(forms, [fact.kind for fact in facts if fact]), list(doubts)


def _merged(forms: dict[str, str], present: Sequence[str]) -> dict[str, str]:
    """Let the commonest sentence stand for every kind of tail that it suits, with "(s)" where it differs for 1."""
    if "one" in forms:
        pairs = list(zip(forms["one"].split(), forms["integer"].split(), strict=False))
        both = " ".join(f"{one}(s)" if f"{one}s" == many and one.isalpha() else many for one, many in pairs)
        if both.replace("(s)", "") == forms["one"] and both.replace("(s)", "s") == forms["integer"]:
            forms = {
                kind: both if sentence in (forms["one"], forms["integer"]) else sentence
                for kind, sentence in forms.items()
            }
    forms = {kind: sentence for kind, sentence in forms.items() if kind in (*present, *kinds.BOOLEANS)}
    usual = next((sentence for kind, sentence in forms.items() if kind not in kinds.BOOLEANS), None)
    return {kind: sentence for kind, sentence in forms.items() if sentence != usual} | ({OTHER: usual} if usual else {})


def _slotted(shown: Output, triple: Triple) -> str:
    """Turn the text of one triple into a phrase, for a relation that the model learned from a corpus."""
    text = shown.text
    for span in reversed([span for span in shown.spans if span.kind == "entity"]):
        text = text[: span.start] + (HEAD if span.element == triple.head else TAIL) + text[span.end :]
    return re.sub(r"\b[Tt]he (?=\{[so]\}(?:$| is| has| was))", "", text.removesuffix("."))


def _entry(label: str, forms: dict[str, str]) -> Iterator[str]:
    """Yield YAML. An entry that could not be read back, since the model lost a name, is left as a comment."""
    plain = re.fullmatch(r"[A-Za-z][\w ]*\w", label) and label.lower() not in ("null", "true", "false")
    name = label if plain else json.dumps(label, ensure_ascii=False)
    whole = all(HEAD in sentence and (TAIL in sentence or kind in kinds.BOOLEANS) for kind, sentence in forms.items())
    quoted = {kind: json.dumps(sentence, ensure_ascii=False) for kind, sentence in forms.items()}
    lines = (
        [f"{name}: {quoted[OTHER]}"]
        if [*forms] == [OTHER]
        else [f"{name}:", *(f'  "{k}": {s}' for k, s in quoted.items())]
    )
    return (line if whole else f"# {line}" for line in lines)

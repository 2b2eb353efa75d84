"""Reviewing a model's wording: the phrases file for an input, and the refusal of a doubted text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dlm4g import params
from dlm4g.errors import Dlm4gError, Doubted
from dlm4g.graph import Graph, Output, Triple
from dlm4g.labels import kinds, qualifiers
from dlm4g.lexicon.phrase import POSSESSIVE, TAIL
from dlm4g.phrasing.content import Content
from dlm4g.phrasing.teller import Teller
from dlm4g.planning.phrased import PhrasedFacts, Unworded
from dlm4g.runtime.files import decode
from dlm4g.sources.phrases import HEAD, OTHER, RELATIONS, VALUES, VERSION, Phrases, relation_key
from dlm4g.sources.values import column_key, pin_entry

HEADER = """\
# How each relation is said: {s} is the subject, {o} the value, and (s) an ending that is dropped for 1.
# Correct a phrase or write skip in its place, then pass this file to `dlm4g generate --phrases`.
"""
SECTIONS = {
    VALUES: "# How each column was read. With these, a row's text does not depend on the other rows.",
    RELATIONS: "# The doubted relations come first.",
}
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
        self.examples: dict[tuple[str, str, bool], tuple[Triple, Unworded | None, Graph]] = {}
        self.columns: dict[str, str] = {}  # the entry of each, under `values`

    def count(self, graphs: Sequence[Graph]) -> None:
        for graph in graphs:
            [selection] = self.content.select(graph)
            self._pin(graph, {triple.relation for triple in selection.skipped})
            facts = self.teller.unworded(selection, self.settings, self.content).facts
            for triple in facts.triples:
                fact, given = (
                    facts.unworded.get(triple) if isinstance(facts, PhrasedFacts) else None,
                    facts.cited(triple),
                )
                if given[0].relation not in self.content.phrases:
                    sort = (fact.kind, fact.person) if fact else (OTHER, False)
                    self.counts[relation := relation_key(given[0].relation)][sort] += len(given)
                    self.examples.setdefault((relation, *sort), (given[0], fact, replace(graph, triples=(given[0],))))

    def _pin(self, graph: Graph, skipped: set[str]) -> None:
        """Keep the entry of each column that the file does not yet have."""
        for relation in graph.relations if graph.columns else ():
            key = column_key(relation)
            if key not in self.columns and key not in self.content.phrases.pinned and relation not in skipped:
                entry = json.dumps(pin_entry(graph.columns[key]), ensure_ascii=False)
                self.columns[key] = f"{_key(qualifiers.bare(relation))}: {entry}"

    def file(self, write: Write, existing: Path | None) -> str:
        """Return the file. `write` gives the model's texts, and the new entries follow those of an `existing` file."""
        sorts = {relation: [sort for sort, _ in counts.most_common()] for relation, counts in self.counts.items()}
        firsts = [self.examples[relation, *found[0]] for relation, found in sorts.items()]
        entries = []
        for (relation, found), (triple, *_), shown in zip(
            sorts.items(), firsts, write([graph for *_, graph in firsts]), strict=True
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
            entries.append((not doubts, -count, relation, ["", *lines]))
        new = [line for *_, lines in sorted(entries) for line in lines]
        kept = decode(existing.read_bytes(), existing).rstrip().splitlines() if existing else []
        if self.content.phrases.is_flat and self.content.phrases.entries:
            return "\n".join([*kept, *new, ""])
        if self.content.phrases.is_flat:
            kept = [*(kept or HEADER.splitlines()), f"version: {VERSION}"]
        return "\n".join([*_added(_added(kept, VALUES, list(self.columns.values())), RELATIONS, new), ""])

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


def _added(lines: list[str], section: str, new: Sequence[str]) -> list[str]:
    """Put lines at the end of a section of a YAML file, indented as its entries are. Comments stay where they are."""
    start = next((n for n, line in enumerate(lines) if re.match(rf"[\"']?{section}[\"']? *:", line)), None)
    if not new:
        return lines
    if start is None:
        return _added([*lines, "", SECTIONS[section], f"{section}:"], section, new)
    if lines[start].partition(":")[2].partition("#")[0].strip():
        raise Dlm4gError(f"nothing can be added to `{section}` in braces; give each entry an indented line of its own")
    stop = next((n for n in range(start + 1, len(lines)) if re.match(r"[^\s#]", lines[n])), len(lines))
    inside = [n for n in range(start + 1, stop) if lines[n].startswith(" ") and lines[n].strip()]
    indents = [len(lines[n]) - len(lines[n].lstrip()) for n in inside if not lines[n].lstrip().startswith("#")]
    indent, end = " " * min(indents, default=2), max(inside, default=start) + 1
    return [*lines[:end], *(line and indent + line for line in new), *lines[end:]]


def _key(label: str) -> str:
    """Write a relation as a YAML key, in quotes unless it is plain."""
    plain = re.fullmatch(r"[A-Za-z][\w ]*\w", label) and label.lower() not in ("null", "true", "false")
    return label if plain else json.dumps(label, ensure_ascii=False)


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
    name = _key(label)
    whole = all(HEAD in sentence and (TAIL in sentence or kind in kinds.BOOLEANS) for kind, sentence in forms.items())
    quoted = {kind: json.dumps(sentence, ensure_ascii=False) for kind, sentence in forms.items()}
    lines = (
        [f"{name}: {quoted[OTHER]}"]
        if [*forms] == [OTHER]
        else [f"{name}:", *(f'  "{k}": {s}' for k, s in quoted.items())]
    )
    return (line if whole else f"# {line}" for line in lines)

"""The text that the model writes for one row becomes sentences with slots, for a user to edit."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from dlm4g.graph import Graph, Output, Said, Span, Triple
from dlm4g.phrases.draft import Entry
from dlm4g.phrases.file import HEAD, MAX_ENTRY, OTHER
from dlm4g.phrases.keys import relation_key
from dlm4g.phrases.styles import ORDINAL
from dlm4g.phrases.template import MENTIONS
from dlm4g.sources.labels import kinds, qualifiers
from dlm4g.sources.labels.phrase import ORDINAL_TAIL, TAIL, with_plain_tail
from dlm4g.writing.casing import cased
from dlm4g.writing.formats import ordinal
from dlm4g.writing.selection import Selection

MOST_COLUMNS = 200  # an input with more is no table, and gets no text
_PERSONAL = {"he": "{he}", "she": "{he}", "his": "{his}", "her": "{his}"}


class Paragraph:
    """This finds the fullest row of a table. An input whose graphs have several subjects gets no text."""

    def __init__(self) -> None:
        self.rows, self.is_table = 0, True
        self.filled: Counter[str] = Counter()
        self.subjects: set[str] = set()
        self.fullest = Graph(())

    @property
    def subject(self) -> str:
        """Return the column that names the rows, if they all agree on one."""
        return next(iter(self.subjects)) if len(self.subjects) == 1 else ""

    def add(self, graph: Graph) -> None:
        """Take note of a row's selected facts."""
        self.rows += 1
        self.filled.update(dict.fromkeys(map(relation_key, graph.relations), 1))
        self.is_table &= len({triple.head for triple in graph.triples}) <= 1
        self.subjects.update(filter(None, (getattr(head, "column", "") for head in graph.names)))
        if len(graph.entities) > len(self.fullest.entities):
            self.fullest = graph

    def sentences(self, entries: Mapping[str, Entry], say: Callable[[Selection], Output]) -> list[str]:
        """Return the grammar's sentences for the columns that every row has, and then one for each other column."""
        if not self.is_table or len(entries) > MOST_COLUMNS:
            return []
        usable = {key: entry for key, entry in entries.items() if not re.search("[{}=]", entry.label)}
        facts = {fact.tail: fact for fact in self._plain_facts() if relation_key(fact.relation) in usable}
        joined, said = [], set[str]()
        if facts:
            output = say(Selection(replace(self.fullest, triples=tuple(facts.values())), ()))
            for sentence in output.sentences:
                spans = [s for s in output.spans if s.kind == "entity" and sentence.start <= s.start < sentence.end]
                slots = {s.element: self._slot(output.text[s.start : s.end], facts.get(s.element)) for s in spans}
                if all(slots.values()) and " will " not in output.text[sentence.start : sentence.end]:
                    joined.append(_slotted(output, sentence, spans, slots, usable))
                    said.update(relation_key(facts[tail].relation) for tail in slots if tail in facts)
        is_thing = any(sentence.startswith(("It ", "Its ")) for sentence in joined)
        own = (_alone(usable[key], is_thing) for key in self.filled if key in usable and key not in said)
        return [" ".join(sentence.split()) for sentence in (*joined, *own) if 0 < len(sentence) <= MAX_ENTRY]

    def _slot(self, written: str, fact: Triple | None) -> str:
        """Return the slot for the subject or a value, or nothing if no slot would write it as the grammar has."""
        if not fact:
            return HEAD
        name, items = _slot(fact.relation), self.fullest.values[fact].items
        if written in items:
            return f"{{{name}}}"
        styles = {cased(item, "lower"): "lower" for item in items} | {ordinal(item): ORDINAL for item in items}
        return f"{{{name}|{styles[written]}}}" if written in styles else ""

    def _plain_facts(self) -> Iterator[Triple]:
        """Yield the fullest row's facts that a slot can stand for in every row."""
        graph = self.fullest
        counts = Counter(relation_key(fact.relation) for fact in graph.triples)
        for fact in graph.triples:
            key, value = relation_key(fact.relation), graph.values[fact]
            is_plain = value.kind not in kinds.BOOLEANS and not qualifiers.split(value.label)[1]
            if is_plain and counts[key] == 1 and self.filled[key] == self.rows and fact.tail != fact.head:
                yield fact


def _slot(label: str) -> str:
    """Name a column so that it is not taken for the subject or a conjunction."""
    return label.upper() if label.lower() in (*MENTIONS, "and", "or") else label


def _escaped(text: str) -> str:
    return re.sub(r"[][{}|]", r"\g<0>\g<0>", text)


def _slotted(
    output: Output, said: Said, spans: Sequence[Span], slots: Mapping[str, str], entries: Mapping[str, Entry]
) -> str:
    """Put slots for a sentence's names, and "(s)" on the nouns that its numbers count."""
    forms = " ".join(form for fact in said.triples for form in entries[relation_key(fact.relation)].forms.values())
    counted = set(re.findall(r"(\w+)\(s\)", forms))

    def word(found: re.Match[str]) -> str:
        stem = found[0].removesuffix("s")
        return f"{stem}(s)" if stem in counted else _PERSONAL.get(found[0].lower(), found[0])

    text, at, last = "", said.start, None
    for span in spans:
        if span.element != last or slots[span.element] == HEAD:  # a list has a span for each of its items
            text += re.sub(r"\w+", word, _escaped(output.text[at : span.start]))
            text += slots[span.element]
        at, last = span.end, span.element
    text += re.sub(r"\w+", word, _escaped(output.text[at : said.end]))
    return text if text.endswith(".") else f"{text}."


def _alone(entry: Entry, is_thing: bool) -> str:
    """Turn a relation's phrase into a sentence. A yes or a no chooses between its two."""
    name = _slot(entry.label)

    def slotted(form: str) -> str:
        parts = re.split(r"(\{(?:s|o|o:th)\})", form.removesuffix("."))
        slots = {HEAD: HEAD, TAIL: f"{{{name}}}", ORDINAL_TAIL: f"{{{name}|{ORDINAL}}}"}
        return "".join(slots.get(part) or _escaped(part) for part in parts)

    if entry.forms.keys() >= set(kinds.BOOLEANS):
        yes, no = (slotted(entry.forms[kind]) for kind in kinds.BOOLEANS)
        shared = f"{HEAD} " if yes.startswith(f"{HEAD} ") and no.startswith(f"{HEAD} ") else ""
        sentence = f"{shared}[{{{name}=yes}}{yes.removeprefix(shared)}|{{{name}=no}}{no.removeprefix(shared)}]."
    elif TAIL in with_plain_tail(form := entry.forms.get(OTHER) or next(iter(entry.forms.values()), "")):
        sentence = f"{slotted(form)}."
    else:
        return ""
    if is_thing:
        return re.sub(r"^\{s\}('s)?", lambda found: "Its" if found[1] else "It", sentence)
    return sentence

"""An input's relations are counted and worded, for a phrases file that its user can correct."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dlm4g import params
from dlm4g.generation.paragraph import Paragraph
from dlm4g.generation.subjects import Subjects
from dlm4g.graph import Graph
from dlm4g.methods.writer import SentenceWriter, Use
from dlm4g.phrases import draft, template
from dlm4g.phrases.file import EXAMPLES
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.labels import kinds, qualifiers
from dlm4g.sources.values import column_key, pin_entry
from dlm4g.sources.values.context import context_of
from dlm4g.writing.selection import Content

BOTH = "it is said of both people and things, and this phrase will be used for all"
_COUNTS = ("integer", "one")


class Review:
    """This counts the relations of a stream of graphs, and keeps one example for each kind of subject and value."""

    def __init__(self, writer: SentenceWriter, settings: params.Sample, content: Content) -> None:
        self.writer, self.settings, self.content = writer, settings, content
        self.counts: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        self.examples: dict[tuple[str, str, bool], Use] = {}
        self.columns: dict[str, tuple[str, dict[str, object]]] = {}  # the label and the type of each
        self.paragraph, self.subjects = Paragraph(), Subjects()
        self.said = {relation_key(found.name) for one in content.phrases.text for found in template.columns(one.parts)}

    def count(self, graphs: Sequence[Graph]) -> None:
        """Take note of the relations and the columns that the user's file does not yet have."""
        phrases = self.content.phrases
        for graph in graphs:
            [(selected, skipped)] = self.content.select(graph)
            self.paragraph.add(selected)
            self.subjects.add(selected, self.writer.describe(selected))
            left_out = {triple.relation for triple in skipped}
            for label in graph.relations:
                key = column_key(label)
                if graph.columns and key not in self.columns and key not in phrases.pinned and label not in left_out:
                    examples = {EXAMPLES: list(context_of(graph).examples.get(key, ()))}
                    self.columns[key] = qualifiers.bare(label), pin_entry(graph.columns[key]) | examples
            for use in self.writer.uses(selected):
                key = relation_key(use.example.triples[0].relation)
                self.counts[key][use.kind, use.person] += len(use.example.triples)
                self.examples.setdefault((key, use.kind, use.person), use)

    def file(self) -> str:
        """Return the phrases file. The new entries follow those that it already has."""
        phrases = self.content.phrases
        entries, plain = {}, Content.of(phrases, locale=self.content.locale)
        for relation, counts in self.counts.items():
            uses = [self.examples[relation, *sort] for sort, _ in counts.most_common()]
            fact = uses[0].example.triples[0]
            [shown] = self.writer.write([replace(uses[0].example, triples=(fact,))], self.settings, plain)
            label = qualifiers.split(fact.relation)[0]
            entries[relation] = draft.Entry(label, counts.total(), shown.text, *self._forms(uses))
        worded = {key: entry._replace(forms=phrases.entries.get(key) or entry.forms) for key, entry in entries.items()}
        text = self.paragraph.sentences(worded, lambda facts: self.writer.say([facts], self.settings, plain)[0])
        new = [entry for key, entry in entries.items() if key not in phrases.spelled and key not in self.said]
        subject: dict[str, object] = {"column": self.paragraph.subject} if self.paragraph.subject else {}
        if self.writer.joins_phrases:
            subject |= self.subjects.entries(self.paragraph.is_table)
        return draft.written(draft.Draft(subject, text, dict(self.columns.values()), new), phrases)

    def _forms(self, uses: list[Use]) -> tuple[dict[str, str], list[str]]:
        """Return a relation's sentence for each kind of value, the commonest first, and the reasons to doubt them.

        A boolean gets both of its forms, and a count those for one and for many, whichever the input has.
        """
        others: list[Use] = []
        for pair in (kinds.BOOLEANS, _COUNTS):
            if use := next((use for use in uses if use.kind in pair), None):
                others += [use._replace(kind=kind) for kind in pair]
        forms, doubts = dict[str, str](), list[str]()
        phrases = self.writer.phrases([*uses, *others], self.settings)
        for use, (sentence, doubt) in zip(uses, phrases, strict=False):
            if forms.setdefault(use.kind, sentence) != sentence:
                doubts.append(BOTH)
            doubts.append(doubt)
        for use, (sentence, _) in zip(others, phrases[len(uses) :], strict=True):
            forms.setdefault(use.kind, sentence)
        return draft.merged(forms, [use.kind for use in uses]), list(dict.fromkeys(filter(None, doubts)))

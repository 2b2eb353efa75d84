"""A text is what the phrases file gives, and then what the model says of the other facts, if there are any."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, cast

from dlm4g.graph import Graph, Output, Triple
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.plain_rows import Form, PlainRow, as_graph
from dlm4g.writing.filling import Filled, Filler, doubted
from dlm4g.writing.selection import Content
from dlm4g.writing.stencils import Brief, Stencils, suits
from dlm4g.writing.subjects import is_nameless

if TYPE_CHECKING:
    from dlm4g import params
    from dlm4g.methods.writer import SentenceWriter

UNPROVIDED = "the phrases file does not say it"


class Composer:
    """`model` gives the writer and its settings. It is called only for facts that the file leaves to it."""

    def __init__(self, content: Content, model: Callable[[], tuple[SentenceWriter, params.Sample]]) -> None:
        self.content, self.model, self.filler = content, model, Filler(content.phrases)
        self._form, self._stencils = -1, cast(Stencils | None, None)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Leave the stencils behind, since a cache cannot be sent to another process."""
        return Composer, (self.content, self.model)

    def write(self, graphs: Sequence[Graph | PlainRow]) -> list[Output]:
        """Return the text of each graph or, per entity, of each subject."""
        return cast(list[Output], self.written(graphs, brief=False))

    def written(self, graphs: Sequence[Graph | PlainRow], brief: bool) -> list[Output | Brief]:
        """Do as `write` does. If it is to be `brief`, a text may come without its spans and its sentences' facts."""
        runs = groupby(graphs, lambda graph: graph.form if isinstance(graph, PlainRow) else None)
        parts = [part for form, run in runs for part in self._parts(list(run), self._stencils_of(form), brief)]
        if not (wanting := [part.rest for part in parts if isinstance(part, Filled)]):
            return cast(list[Output | Brief], parts)
        writer, settings = self.model()
        rests = iter(writer.say(wanting, settings, self.content))
        return [self._whole(part, next(rests)) if isinstance(part, Filled) else part for part in parts]

    def _parts(self, graphs: list[Any], stencils: Stencils | None, brief: bool) -> Iterator[Output | Brief | Filled]:
        """Yield each text or, if the model has to add to it, its first part. With `stencils`, these are plain rows."""
        outputs = stencils.write(graphs, brief) if stencils else [None] * len(graphs)
        has_learned = False
        for graph, output in zip(graphs, outputs, strict=True):
            if stencils and has_learned and not output:
                [output] = stencils.write([graph], brief)
            if output:
                yield output
                continue
            for filled in map(self.filler.fill, self.content.select(as_graph(graph))):
                if filled.rest.graph.triples:
                    yield filled
                    continue
                yield (whole := self._whole(filled, None))
                if stencils:
                    stencils.learn(graph, filled, whole)
                    has_learned = True

    def _stencils_of(self, form: Form | None) -> Stencils | None:
        """Return the stencils for a table's rows. Only the last table's are kept."""
        if form is None:
            return None
        if self._form != form.number:
            self._form = form.number
            self._stencils = Stencils(self.content, self.filler, form) if suits(self.content, form) else None
        return self._stencils

    def revise(self, before: Graph, after: Graph) -> list[Output]:
        """Return the texts of a graph before and after an edit."""
        old, new = (self.filler.fill(self.content.select(graph)[0]) for graph in (before, after))
        if not (old.rest.graph.triples or new.rest.graph.triples):
            return [self._whole(old, None), self._whole(new, None)]
        writer, settings = self.model()
        first, second = writer.say_again(old.rest, new.rest, settings, self.content)
        return [self._whole(old, first), self._whole(new, second)]

    def _whole(self, filled: Filled, rest: Output | None) -> Output:
        """Join the two parts, and doubt each fact that the file has not provided for."""
        output, graph, phrases = filled.output, filled.rest.graph, self.content.phrases
        reasons: dict[Triple, str] = {}
        if rest:
            output = _joined(output, rest)
            if phrases.text:
                unworded = (t for t in graph.triples if not phrases.sentence(t.relation, graph.values[t].kind))
                reasons = dict.fromkeys(unworded, UNPROVIDED)
        reasons |= {t: value.fault for t, value in graph.values.items() if value.fault and t not in filled.settled}
        if output.sentences and (fault := _misnamed(graph, phrases.subject.column, bool(phrases.text))):
            first = doubted(output.sentences[0], {phrases.subject.column: fault})
            output = replace(output, sentences=(first, *output.sentences[1:]))
        if not reasons:
            return output
        said = (doubted(s, {t.relation: reasons[t] for t in s.triples if t in reasons}) for s in output.sentences)
        return replace(output, sentences=tuple(said))


def _misnamed(graph: Graph, column: str, needs_name: bool) -> str:
    """Say so if a row is not named by the column that the phrases file expects."""
    for head in islice(graph.names, 1) if column else ():
        if (used := getattr(head, "column", "")) and relation_key(used) != relation_key(column):
            return f"the input lacks this column, so {used} names the row"
        if needs_name and is_nameless(head):
            return "the row has no name"
    return ""


def _joined(first: Output, second: Output) -> Output:
    text = f"{first.text} " if first.text and second.text else first.text
    spans = (span._replace(start=span.start + len(text), end=span.end + len(text)) for span in second.spans)
    said = (one._replace(start=one.start + len(text), end=one.end + len(text)) for one in second.sentences)
    return replace(
        first,
        text=text + second.text,
        spans=(*first.spans, *spans),
        missing=(*first.missing, *second.missing),
        sentences=(*first.sentences, *said),
    )

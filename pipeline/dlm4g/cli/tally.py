"""What a run of `generate` or `edit` tells its user on standard error."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

import typer

from dlm4g.graph import Graph, Output
from dlm4g.runtime.console import note
from dlm4g.sources.plain_rows import PlainRow
from dlm4g.writing.selection import Content, choosable
from dlm4g.writing.stencils import Brief

Item = TypeVar("Item", bound=Graph | PlainRow)

SHOWN = 10  # doubted relations that the summary names


class Tally:
    """Warns of each text that omits something, and counts doubts and skipped facts for the end."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.relations: set[str] = set()
        self.doubts: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()

    def reading(self, graphs: Iterable[Item]) -> Iterator[Item]:
        """Pass the input through, keeping the names of its relations."""
        known = None  # the form of plain rows that can have no new name
        for graph in graphs:
            if not isinstance(graph, PlainRow):
                self.relations.update(choosable(graph))
            elif graph.form is not known:
                self.relations.update(choosable(graph))
                known = graph.form if all(graph.cells) else None
            yield graph

    def counted(self, result: Output | Brief) -> Output | Brief:
        """Return a text after taking note of it."""
        if isinstance(result, Brief):
            self.counts["sentences"] += result.sentences
            self.counts["skipped"] += result.skipped
            return result
        if result.missing:
            note(f"warning: the text of graph {result.id} does not name {', '.join(result.missing)}")
            self.counts["faulty"] += 1
        self.doubts.update(label for said in result.sentences for label in said.doubted)
        self.counts.update(sentences=len(result.sentences), doubted=sum(bool(s.doubt) for s in result.sentences))
        self.counts.update(skipped=len(result.skipped), empty=bool(result.skipped) and not result.text)
        return result

    def close(self, source: object, strict: bool) -> None:
        """Print the summary and, if `strict`, end with status 1 where a text needs a look."""
        for unused in self.content.unused(self.relations):
            note(f"warning: {unused}")
        if self.counts["skipped"]:
            empty = f"; graphs that have none left, and so an empty text: {self.counts['empty']:,}"
            note(f"Facts left out on request: {self.counts['skipped']:,}{empty * bool(self.counts['empty'])}.")
        if self.doubts:
            named = [f"{label} ({count:,})" for label, count in self.doubts.most_common(SHOWN)]
            more = f" and {len(self.doubts) - SHOWN:,} more" if len(self.doubts) > SHOWN else ""
            share = f"{self.counts['doubted']:,} of {self.counts['sentences']:,} sentences"
            note(f"{share} are doubted, for {', '.join(named)}{more}.")
            if self.content.phrases.text or self.content.phrases.pinned:
                note(f"To see why: dlm4g phrases {source} --check {self.content.phrases.name}")
            else:
                note(f"To see why, and to correct each relation once: dlm4g phrases {source} --output phrases.yaml")
        if strict and (self.doubts or self.counts["faulty"]):
            raise typer.Exit(1)

"""The public face of a model: graphs in, texts out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from dlm4g import params
from dlm4g.align.link import link, link_relations
from dlm4g.bundle import Bundle
from dlm4g.console import progress
from dlm4g.errors import Dlm4gError
from dlm4g.generation import captions
from dlm4g.generation.candidates import SETTLED
from dlm4g.generation.draft import Draft, Part, Plan
from dlm4g.generation.editing import Revision, reused, revised
from dlm4g.generation.request import Request
from dlm4g.generation.sampling import winners, write
from dlm4g.graph import Graph, Output
from dlm4g.model.device import device as checked_device
from dlm4g.sources import objects
from dlm4g.sources.objects import Graphs
from dlm4g.text import names, render
from dlm4g.text.plan import Sentence
from dlm4g.text.render import Piece
from dlm4g.text.words import key

REMEMBERED = 20_000  # parts whose tokens are kept for later graphs
AT_ONCE = 1000  # graphs of a stream


class Verbalizer:
    """`dlm4g.load` makes one."""

    def __init__(self, bundle: Bundle, device: str = "cpu") -> None:
        on = checked_device(device)
        self.bundle = replace(bundle, model=bundle.model.to(on), schedule=bundle.schedule.to(on))
        self._settings: params.Sample | None = None
        self._written: dict[Request, tuple[int, ...]] = {}

    def generate(
        self,
        graphs: Graphs,
        *,
        steps: int | None = None,
        candidates: int | None = None,
        seed: int | None = None,
        spellings: bool = False,
    ) -> list[Output]:
        """A text for each graph, in order.

        `graphs` is one graph or many. A graph is a list of (head, relation, tail), a `Graph` or an rdflib graph.
        A pandas or polars data frame is read as a CSV file with its rows would be.

        `steps`, `candidates` and `seed` default to the bundle's. With `spellings`, an entity that the training
        texts know is written as they most often write it, in place of its own name.
        """
        return list(self.stream(graphs, steps=steps, candidates=candidates, seed=seed, spellings=spellings))

    def stream(self, graphs: Graphs, **options: Any) -> Iterator[Output]:
        """As `generate`, with its options, holding only a thousand graphs at a time."""
        settings, each = self._chosen(**options), objects.graphs(graphs)
        return chain.from_iterable(self.run(own, settings) for own in iter(lambda: list(islice(each, AT_ONCE)), []))

    def edit(self, before: Graphs, after: Graphs, **options: Any) -> Revision:
        """The text of one graph, and that text revised for the edited graph. The options are those of `generate`.

        Sentences about untouched facts stay word for word, unless a pronoun or a surname in them would be unclear.
        """
        settings, graphs = self._chosen(**options), [list(objects.graphs(given)) for given in (before, after)]
        if list(map(len, graphs)) != [1, 1]:
            raise Dlm4gError(
                f"an edit takes one graph before and one after; found {len(graphs[0])} and {len(graphs[1])}"
            )
        if self._are_molecules([graph for [graph] in graphs]):
            return Revision(*self.run([graph for [graph] in graphs], settings))
        old, new = (self._draft(graph, settings) for [graph] in graphs)
        [old_parts] = self._write([old], [old.plan(old.triples)], settings)
        [new_parts] = self._write([new], [revised(old_parts, new)], settings, old_parts)
        sentences = _sentences(old, old_parts)
        return Revision(
            _output(old, old_parts, sentences), _output(new, new_parts, _sentences(new, new_parts, sentences))
        )

    def run(self, graphs: Sequence[Graph], settings: params.Sample) -> list[Output]:
        """As `generate`, with every sampling parameter given."""
        if self._are_molecules(graphs):
            encoder = self.bundle.encoder
            [whole] = self._fill([[captions.part(graph, encoder) for graph in graphs]], settings, ())
            return [captions.output(graph, part, encoder) for graph, part in zip(graphs, whole, strict=True)]
        drafts = [self._draft(graph, settings) for graph in graphs]
        plans = [draft.plan(draft.triples) for draft in progress(drafts, "planning", leave=False)]
        written = zip(drafts, self._write(drafts, plans, settings), strict=True)
        return [_output(draft, parts, _sentences(draft, parts)) for draft, parts in written]

    def trace(self, graph: Graph, settings: params.Sample) -> list[list[tuple[str, bool]]]:
        """How the graph's text is denoised: after each step, every token as a word, and whether it is final."""
        spelled = self.bundle.encoder.vocabulary.tokens
        if self._are_molecules([graph]):
            parts = [captions.part(graph, self.bundle.encoder)]
        else:
            draft = self._draft(graph, settings)
            [parts] = self._write([draft], [draft.plan(draft.triples)], settings)
        rows: list[list[tuple[str, bool]]] = [[] for _ in range(settings.steps)]
        for part, best in zip(parts, winners(self.bundle, [p.request for p in parts], settings, True), strict=True):
            after = [*best.steps[1:], [SETTLED] * len(best.tokens)]
            for row, guesses, following in zip(rows, best.steps, after, strict=True):
                for final, guess, later in zip(best.tokens, guesses, following, strict=True):
                    token = final if later == SETTLED else guess
                    row.append((part.slots[token].text if token in part.slots else spelled[token], later == SETTLED))
        return rows

    def _are_molecules(self, graphs: Sequence[Graph]) -> bool:
        for graph in graphs:
            params.check_domain(self.bundle.params.encode, bool(graph.smiles), graph.id)
        return self.bundle.params.encode.domain == "molecule"

    def _draft(self, graph: Graph, settings: params.Sample) -> Draft:
        return Draft(graph, self.bundle.encoder, self.bundle.planner, settings.spellings)

    def _chosen(self, spellings: bool = False, **options: Any) -> params.Sample:
        values = self.bundle.params.model_dump()
        values["sample"] |= {name: v for name, v in options.items() if v is not None} | {"spellings": spellings}
        return params.parse(values, "options").sample

    def _write(
        self, drafts: Sequence[Draft], plans: Sequence[Plan], settings: params.Sample, before: Sequence[Part] = ()
    ) -> list[list[Part]]:
        """The parts of each plan, written. One with an omission or a fault is written again, a triple at a time."""
        written = self._fill([draft.parts(plan) for draft, plan in zip(drafts, plans, strict=True)], settings, before)
        again = [
            draft.parts(_loosened(draft, parts)) if any(map(draft.failed, parts)) else parts
            for draft, parts in zip(drafts, written, strict=True)
        ]
        return self._fill(again, settings, before)

    def _fill(self, parts: list[list[Part]], settings: params.Sample, before: Sequence[Part]) -> list[list[Part]]:
        """Parts that look alike to the model are written once."""
        if settings != self._settings or len(self._written) > REMEMBERED:
            self._settings, self._written = settings, {}
        parts = [[part._replace(tokens=part.tokens or reused(part, before)) for part in own] for own in parts]
        wanted = {part.request for own in parts for part in own if not part.tokens} - self._written.keys()
        requests = sorted(wanted, key=lambda request: (len(request.source), request))
        self._written.update(zip(requests, write(self.bundle, requests, settings), strict=True))
        return [[part._replace(tokens=part.tokens or self._written[part.request]) for part in own] for own in parts]


def _loosened(draft: Draft, parts: Sequence[Part]) -> Plan:
    plan: Plan = []
    for part in parts:
        singles = [[Sentence((triple,))] for triple in part.group.graph.triples]
        plan += singles if draft.failed(part) else [list(part.group.sentences)]
    return plan


def _sentences(draft: Draft, parts: Sequence[Part], earlier: Sequence[list[Piece]] = ()) -> list[list[Piece]]:
    return list(draft.referents.refer(list(map(draft.pieces, parts)), earlier))


def _output(draft: Draft, parts: Sequence[Part], sentences: Sequence[list[Piece]]) -> Output:
    graph, (text, spans) = draft.graph, render.join(list(chain.from_iterable(sentences)))
    if not draft.encoder.vocabulary.slots:
        return _with_true_names(graph, text)
    output = Output.of(graph, text, spans + link_relations(graph, text, spans))
    relations = dict.fromkeys(piece.element for part in parts for piece in part.unsaid if piece.kind == "relation")
    return replace(output, missing=(*output.missing, *relations))


def _with_true_names(graph: Graph, text: str) -> Output:
    """Word pieces lose accents, case and spacing. Where the model spelled a whole name, write the name itself."""
    for span in reversed(link(graph, text).links):
        name = names.name(span.element)
        if span.kind == "entity" and span.method == "alias" and key(text[span.start : span.end]) == key(name):
            text = text[: span.start] + name + text[span.end :]
    return Output.of(graph, text, link(graph, text).links)

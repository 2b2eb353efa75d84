"""The public face of a model: graphs in, texts out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from dlm4g import params
from dlm4g.bundle import Bundle
from dlm4g.decoding.candidates import SETTLED
from dlm4g.decoding.sampling import winners
from dlm4g.decoding.writer import Writer, failed
from dlm4g.encoding.parts import encode_plan
from dlm4g.encoding.request import Part
from dlm4g.errors import Dlm4gError
from dlm4g.generation.editing import Revision
from dlm4g.graph import Graph, Output
from dlm4g.molecules import captions
from dlm4g.planning.facts import Facts
from dlm4g.planning.revising import revised
from dlm4g.planning.sentences import Plan, plan, singly
from dlm4g.realize import text
from dlm4g.runtime.console import progress
from dlm4g.runtime.device import device as checked_device
from dlm4g.sources import objects
from dlm4g.sources.objects import Graphs

AT_ONCE = 1000  # graphs of a stream


class Verbalizer:
    """Takes graphs through planning, encoding, decoding and realizing. `dlm4g.load` makes one."""

    def __init__(self, bundle: Bundle, device: str = "cpu") -> None:
        on = checked_device(device)
        self.bundle = replace(bundle, model=bundle.model.to(on), schedule=bundle.schedule.to(on))
        self._writer = Writer(self.bundle)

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
        return chain.from_iterable(self.run(chunk, settings) for chunk in iter(lambda: list(islice(each, AT_ONCE)), []))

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
        encoder, weights = self.bundle.encoder, self.bundle.planner
        old, new = (Facts(graph, encoder, settings.spellings) for [graph] in graphs)
        [old_parts] = self._write([old], [plan(old, weights)], settings)
        [new_parts] = self._write([new], [revised([p.group for p in old_parts], new, weights)], settings, old_parts)
        old_sentences = text.sentences(old, old_parts, encoder.vocabulary)
        new_sentences = text.sentences(new, new_parts, encoder.vocabulary, old_sentences)
        return Revision(text.output(old, old_parts, old_sentences), text.output(new, new_parts, new_sentences))

    def run(self, graphs: Sequence[Graph], settings: params.Sample) -> list[Output]:
        """As `generate`, with every sampling parameter given."""
        encoder = self.bundle.encoder
        if self._are_molecules(graphs):
            [whole] = self._writer.fill([[captions.part(graph, encoder) for graph in graphs]], settings)
            return [captions.output(graph, part, encoder) for graph, part in zip(graphs, whole, strict=True)]
        told = [Facts(graph, encoder, settings.spellings) for graph in graphs]
        plans = [plan(facts, self.bundle.planner) for facts in progress(told, "planning", leave=False)]
        written = zip(told, self._write(told, plans, settings), strict=True)
        return [text.output(facts, parts, text.sentences(facts, parts, encoder.vocabulary)) for facts, parts in written]

    def trace(self, graph: Graph, settings: params.Sample) -> list[list[tuple[str, bool]]]:
        """How the graph's text is denoised: after each step, every token as a word, and whether it is final."""
        spelled = self.bundle.encoder.vocabulary.tokens
        if self._are_molecules([graph]):
            parts = [captions.part(graph, self.bundle.encoder)]
        else:
            facts = Facts(graph, self.bundle.encoder, settings.spellings)
            [parts] = self._write([facts], [plan(facts, self.bundle.planner)], settings)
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

    def _chosen(self, spellings: bool = False, **options: Any) -> params.Sample:
        values = self.bundle.params.model_dump()
        values["sample"] |= {name: v for name, v in options.items() if v is not None} | {"spellings": spellings}
        return params.parse(values, "options").sample

    def _write(
        self, told: Sequence[Facts], plans: Sequence[Plan], settings: params.Sample, before: Sequence[Part] = ()
    ) -> list[list[Part]]:
        """Encode and decode each plan. A part that fails is written once more, a triple at a time."""
        texts = [encode_plan(facts, runs, self.bundle.encoder) for facts, runs in zip(told, plans, strict=True)]
        written = self._writer.fill(texts, settings, before)
        return self._writer.fill(list(map(self._split_failures, told, written)), settings, before)

    def _split_failures(self, facts: Facts, parts: list[Part]) -> list[Part]:
        failures = [failed(part, self.bundle.encoder.vocabulary) for part in parts]
        if not any(failures):
            return parts
        runs: Plan = []
        for part, failure in zip(parts, failures, strict=True):
            runs += singly(part.group.graph.triples) if failure else [list(part.group.sentences)]
        return encode_plan(facts, runs, self.bundle.encoder)

"""The public face of a model: graphs in, texts out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.align.link import link, link_relations
from dlm4g.bundle import Bundle
from dlm4g.console import progress
from dlm4g.errors import Dlm4gError
from dlm4g.generation.candidates import SETTLED
from dlm4g.generation.groups import runs
from dlm4g.generation.planner import plan
from dlm4g.generation.sampling import Request, winners, write
from dlm4g.graph import Graph, Output
from dlm4g.model.device import device as checked_device
from dlm4g.text import names, render
from dlm4g.text.plan import Group, Sentence, fits, in_context
from dlm4g.text.render import Piece
from dlm4g.text.source import entity_slots, relation_slots
from dlm4g.text.vocabulary import UNKNOWN
from dlm4g.text.words import key

REMEMBERED = 50_000  # parts whose tokens are kept for later calls


class _Part(NamedTuple):
    request: Request
    slots: dict[int, Piece]


class Verbalizer:
    def __init__(self, bundle: Bundle, device: str = "cpu") -> None:
        on = checked_device(device)
        self.bundle = replace(bundle, model=bundle.model.to(on), schedule=bundle.schedule.to(on))
        self._settings: params.Sample | None = None
        self._written: dict[Request, tuple[int, ...]] = {}

    def generate(
        self,
        graphs: Iterable[Graph | Iterable[Sequence[object]]],
        *,
        steps: int | None = None,
        candidates: int | None = None,
        seed: int | None = None,
        spellings: bool = False,
    ) -> list[Output]:
        """A text for each graph, in order. A graph is a `Graph` or a list of (head, relation, tail).

        `steps`, `candidates` and `seed` default to the bundle's. With `spellings`, an entity that the training
        texts know is written as they most often write it, in place of its own name.
        """
        chosen: dict[str, Any] = {"steps": steps, "candidates": candidates, "seed": seed, "spellings": spellings}
        values = self.bundle.params.model_dump()
        values["sample"] |= {name: value for name, value in chosen.items() if value is not None}
        checked = []
        for number, graph in enumerate(graphs, 1):
            try:
                checked.append(graph if isinstance(graph, Graph) else Graph.of(graph, str(number)))
            except Dlm4gError as error:
                raise Dlm4gError(f"graph {number}: {error}") from None
        return self.run(checked, params.parse(values, "options").sample)

    def run(self, graphs: Sequence[Graph], settings: params.Sample) -> list[Output]:
        """As `generate`, with every sampling parameter given. Parts that look alike to the model are written once."""
        parts = [list(self._parts(graph, settings.spellings)) for graph in progress(graphs, "planning", leave=False)]
        if settings != self._settings or len(self._written) > REMEMBERED:
            self._settings, self._written = settings, {}
        tokens = self._written
        requests = sorted(
            {part.request for own in parts for part in own} - tokens.keys(), key=lambda r: (len(r.source), r)
        )
        tokens.update(zip(requests, write(self.bundle, requests, settings), strict=True))
        vocabulary, lexicon = self.bundle.encoder.vocabulary, self.bundle.encoder.lexicon
        outputs = []
        for graph, own in zip(graphs, parts, strict=True):
            pieces = [p for part in own for p in render.pieces(tokens[part.request], vocabulary, lexicon, part.slots)]
            text, spans = render.join(pieces)
            if vocabulary.slots:
                outputs.append(Output.of(graph, text, spans + link_relations(graph, text, spans)))
            else:
                outputs.append(_with_true_names(graph, text))
        return outputs

    def trace(self, graph: Graph, settings: params.Sample) -> list[list[tuple[str, bool]]]:
        """How the graph's text is denoised: after each step, every token as a word, and whether it is final."""
        parts, spelled = list(self._parts(graph, settings.spellings)), self.bundle.encoder.vocabulary.tokens
        rows: list[list[tuple[str, bool]]] = [[] for _ in range(settings.steps)]
        for part, best in zip(parts, winners(self.bundle, [p.request for p in parts], settings, True), strict=True):
            after = [*best.steps[1:], [SETTLED] * len(best.tokens)]
            for row, guesses, following in zip(rows, best.steps, after, strict=True):
                for final, guess, later in zip(best.tokens, guesses, following, strict=True):
                    token = final if later == SETTLED else guess
                    row.append((part.slots[token].text if token in part.slots else spelled[token], later == SETTLED))
        return rows

    def _parts(self, graph: Graph, spellings: bool) -> Iterator[_Part]:
        encoder = self.bundle.encoder
        settings, vocabulary = encoder.settings, encoder.vocabulary
        written = names.distinct_names(graph.entities)
        if spellings:
            usual = {entity: encoder.lexicon.spellings.get(entity, name) for entity, name in written.items()}
            written = usual if len(set(usual.values())) == len(usual) else written
        # Training texts seldom have a tail that is its own head, so it gets a slot of its own, under a twin label.
        twins = {f"{tail} ": tail for head, _, tail in graph.triples if head == tail}
        written |= {twin: written[entity] for twin, entity in twins.items()}
        graph = Graph(tuple(t._replace(tail=f"{t.tail} ") if t.head == t.tail else t for t in graph.triples))
        hidden = {relation for relation in graph.relations if self._is_rare(relation)}

        def takes(run: list[Sentence]) -> bool:
            return (
                fits(run, settings) and len(encoder.encode(Group(tuple(run)), written, hidden)) <= settings.max_source
            )

        if settings.plan == "learned":
            groups = in_context(runs(plan(graph, self.bundle.planner, settings.max_triples), takes))
        else:
            groups = (Group(tuple(run)) for run in runs([Sentence(graph.triples)], takes))
        for group in groups:
            entities, relations = entity_slots(group.graph, vocabulary), relation_slots(group.graph, vocabulary, hidden)
            slots = {slot: Piece(written[e], twins.get(e, e)) for e, slot in entities.items()}
            slots |= {slot: Piece(names.relation_name(r), r, "relation") for r, slot in relations.items()}
            required = tuple(slot for slot in slots if group.topic is None or slot != entities.get(group.topic))
            yield _Part(Request(encoder.encode(group, written, hidden), tuple(slots), required), slots)

    def _is_rare(self, relation: str) -> bool:
        """Such a relation is said in its own words, through a slot."""
        encoder, name = self.bundle.encoder, names.relation_name(relation)
        rare = encoder.lexicon.relations.get(name, 0) < encoder.settings.rare_relation
        return bool(encoder.settings.relation_slots) and (rare or UNKNOWN in encoder.vocabulary.encode(name))


def _with_true_names(graph: Graph, text: str) -> Output:
    """Word pieces lose accents, case and spacing. Where the model spelled a whole name, write the name itself."""
    for span in reversed(link(graph, text).links):
        name = names.name(span.element)
        if span.kind == "entity" and span.method == "alias" and key(text[span.start : span.end]) == key(name):
            text = text[: span.start] + name + text[span.end :]
    return Output.of(graph, text, link(graph, text).links)

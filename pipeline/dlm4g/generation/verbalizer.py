"""The public face of a model: graphs in, texts out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from dlm4g import params
from dlm4g.bundle import Bundle
from dlm4g.decoding.nearest import Editor
from dlm4g.decoding.runnable import Runnable
from dlm4g.decoding.writer import Writer, failed
from dlm4g.encoding.parts import encode_plan
from dlm4g.encoding.request import Part
from dlm4g.errors import Dlm4gError
from dlm4g.generation import tracing
from dlm4g.generation.editing import Revision
from dlm4g.graph import Graph, Output
from dlm4g.model.onnx_network import OnnxNetwork
from dlm4g.molecules import captions
from dlm4g.phrasing.content import Content, choosable
from dlm4g.phrasing.review import Review, checked
from dlm4g.phrasing.teller import Teller, Told
from dlm4g.planning.facts import Facts
from dlm4g.planning.revising import revised
from dlm4g.planning.sentences import Plan, as_given, plan, singly
from dlm4g.realize import text
from dlm4g.realize.render import Piece
from dlm4g.runtime.console import progress
from dlm4g.runtime.parallel import mapped
from dlm4g.sources import objects
from dlm4g.sources.choice import Columns
from dlm4g.sources.objects import Graphs

AT_ONCE = 500  # graphs of a stream, in one process
SHARE = 500  # triples that one of several processes takes at a time; with more, the last would keep the others waiting
_CONTENT = ("phrases", "only", "skip", "about", "order", "per", "locale")  # the options that `Content` takes


class Verbalizer:
    """Takes graphs through planning, encoding, decoding and realizing. `dlm4g.load` makes one."""

    def __init__(self, bundle: Bundle | Path, device: str = "cpu") -> None:
        """Take a bundle's folder, whose ONNX form then runs on a CPU, or a bundle that is loaded in PyTorch."""
        self._given = bundle.resolve() if isinstance(bundle, Path) else bundle
        self.model = Runnable.load(bundle, device) if isinstance(bundle, Path) else Runnable.of(bundle, device)
        self._writer, self._teller, self._editor = Writer(self.model), Teller(self.model), Editor(self.model)

    @cached_property
    def bundle(self) -> Bundle:
        """Return the bundle in PyTorch."""
        return Bundle.load(self._given) if isinstance(self._given, Path) else self._given

    def generate(
        self,
        graphs: Graphs,
        *,
        steps: int | None = None,
        candidates: int | None = None,
        seed: int | None = None,
        spellings: bool = False,
        phrases: Mapping[str, Any] | str | Path | None = None,
        only: str | Iterable[str] | None = None,
        skip: str | Iterable[str] | None = None,
        about: str | None = None,
        order: str = "planned",
        per: str = "graph",
        locale: str = "en-GB",
        strict: bool = False,
        columns: Columns = None,
        jobs: int = 1,
    ) -> list[Output]:
        """Return a text for each graph, in order.

        `graphs` is one graph or many. A graph is a list of (head, relation, tail), a `Graph`, or a graph of rdflib
        or networkx. A pandas or polars data frame, or a list of records, is read as a CSV file with its rows would
        be, and `columns` is then the value of `--columns`, or a mapping such as `{"head": "name"}`.

        `steps`, `candidates` and `seed` default to the bundle's. With `spellings`, an entity that the training
        texts know is written as they most often write it, in place of its own name.

        `phrases` is a phrases file, or a mapping like its content. `only` and `skip` choose relations, and `about`
        the facts of one entity. With `order="input"` the facts are said as they come. With `strict`, a doubted
        sentence or an unsaid fact raises `Doubted`. With `per="entity"` each subject of a graph gets a text of its
        own. `locale` is "en-GB" or "en-US".

        With `jobs` above 1, so many processes share a large input, if the model runs in ONNX Runtime.
        """
        sampling = {"steps": steps, "candidates": candidates, "seed": seed, "spellings": spellings}
        content = {"phrases": phrases, "only": only, "skip": skip, "about": about, "order": order}
        content |= {"per": per, "locale": locale}
        return list(self.stream(graphs, strict=strict, columns=columns, jobs=jobs, **sampling, **content))

    def stream(
        self, graphs: Graphs, strict: bool = False, *, columns: Columns = None, jobs: int = 1, **options: Any
    ) -> Iterator[Output]:
        """As `generate`, with its options, holding only a few hundred graphs at a time."""
        settings, content = self._chosen(**options)
        each = objects.graphs(graphs, columns, content.phrases.pins)
        if jobs < 1:
            raise Dlm4gError(f"jobs is {jobs}; it must be 1 or more")
        jobs = jobs if isinstance(self.model.network, OnnxNetwork) else 1  # PyTorch has threads, or a GPU
        work = partial(self.run, settings=settings, content=content)
        chunks = _checked_names(_shares(each) if jobs > 1 else _chunks(each), content)
        outputs = chain.from_iterable(mapped(work, chunks, jobs, forking=True))
        return map(checked, outputs) if strict else outputs

    def phrases(
        self, graphs: Graphs, phrases: str | Path | None = None, *, columns: Columns = None, **options: Any
    ) -> str:
        """Return a phrases file for the graphs' relations, as the model says them, the doubted first.

        The entries of an existing file, `phrases`, stay as they are, and the new relations follow them.
        """
        settings, content = self._chosen(phrases=phrases, **options)
        review = Review(self._teller, settings, content)
        for chunk in _chunks(objects.graphs(graphs, columns, content.phrases.pins)):
            self._are_molecules(chunk)
            review.count(chunk)
        return review.file(lambda chunk: self.run(chunk, settings), Path(phrases) if phrases else None)

    def edit(
        self, before: Graphs, after: Graphs, strict: bool = False, *, columns: Columns = None, **options: Any
    ) -> Revision:
        """Return the text of one graph, and that text revised for the edited graph. The options are `generate`'s.

        Sentences about untouched facts stay word for word, unless a pronoun or a surname in them would be unclear.
        """
        settings, content = self._chosen(**options)
        if content.per != "graph":
            raise Dlm4gError("an edit compares the texts of two whole graphs, so it takes no `per`")
        graphs = [list(objects.graphs(given, columns, content.phrases.pins)) for given in (before, after)]
        if list(map(len, graphs)) != [1, 1]:
            raise Dlm4gError(
                f"an edit takes one graph before and one after; found {len(graphs[0])} and {len(graphs[1])}"
            )
        if self._are_molecules([graph for [graph] in graphs]):
            return Revision(*self.run([graph for [graph] in graphs], settings, content))
        encoder, weights = self.model.encoder, self.model.planner
        old, new = self._teller.tell([graph for [graph] in graphs], settings, content)
        [old_parts] = self._write([old.facts], [self._plan(old.facts, content)], settings)
        kept = (
            as_given(new.facts)
            if content.order == "input"
            else revised([p.group for p in old_parts], new.facts, weights)
        )
        [new_parts] = self._write([new.facts], [kept], settings, old_parts)
        old_sentences = text.sentences(old.facts, old_parts, encoder)
        new_sentences = text.sentences(new.facts, new_parts, encoder, old_sentences)
        first = self._output(old, old_parts, old_sentences, settings)
        second = self._output(new, new_parts, new_sentences, settings)
        return Revision(first, checked(second) if strict else second)

    def run(self, graphs: Sequence[Graph], settings: params.Sample, content: Content | None = None) -> list[Output]:
        """As `generate`, with every sampling parameter given."""
        encoder, content = self.model.encoder, content or Content.of()
        if self._are_molecules(graphs):
            if content.phrases.entries or content[1:-1] != Content.of()[1:-1]:
                raise Dlm4gError(
                    f"a molecule's caption is written whole, so it takes none of {', '.join(_CONTENT[:-1])}"
                )
            if settings.start == "nearest":
                whole = self._editor.parts(graphs, settings)
            else:
                [whole] = self._writer.fill([[captions.part(graph, encoder) for graph in graphs]], settings)
            return [captions.output(graph, part, encoder) for graph, part in zip(graphs, whole, strict=True)]
        told = self._teller.tell(graphs, settings, content)
        plans = [self._plan(one.facts, content) for one in progress(told, "planning", leave=False)]
        written = zip(told, self._write([one.facts for one in told], plans, settings), strict=True)
        return [self._output(one, parts, text.sentences(one.facts, parts, encoder), settings) for one, parts in written]

    def trace(self, graph: Graph, settings: params.Sample) -> list[list[tuple[str, bool]]]:
        """Show how the graph's text is denoised: after each step, every token as a word, and whether it is final."""
        if self._are_molecules([graph]):
            if settings.start == "nearest":
                return self._editor.trace(graph, settings)
            return tracing.steps(self.model, None, [captions.part(graph, self.model.encoder)], settings)
        [(facts, *_)] = self._teller.tell([graph], settings, Content.of())
        [parts] = self._write([facts], [plan(facts, self.model.planner)], settings)
        return tracing.steps(self.model, facts, parts, settings)

    def _are_molecules(self, graphs: Sequence[Graph]) -> bool:
        for graph in graphs:
            params.check_domain(self.model.params.encode, bool(graph.smiles), graph.id)
        return self.model.params.encode.domain == "molecule"

    def _chosen(self, spellings: bool = False, **options: Any) -> tuple[params.Sample, Content]:
        content = Content.of(**{name: options.pop(name) for name in _CONTENT if name in options})
        values = self.model.params.model_dump()
        values["sample"] |= {name: v for name, v in options.items() if v is not None} | {"spellings": spellings}
        return params.parse(values, "options").sample, content

    def _plan(self, facts: Facts, content: Content) -> Plan:
        return as_given(facts) if content.order == "input" else plan(facts, self.model.planner)

    def _output(
        self, told: Told, parts: Sequence[Part], sentences: Sequence[list[Piece]], settings: params.Sample
    ) -> Output:
        alone = [text.alone(*one) for one in told.alone]
        output = text.output(told.facts, parts, sentences, self.model.encoder, alone, settings.repair)
        return replace(output, skipped=told.skipped)

    def _write(
        self, told: Sequence[Facts], plans: Sequence[Plan], settings: params.Sample, before: Sequence[Part] = ()
    ) -> list[list[Part]]:
        """Encode and decode each plan. A part that fails is written once more, a triple at a time."""
        texts = [encode_plan(facts, runs, self.model.encoder) for facts, runs in zip(told, plans, strict=True)]
        written = self._writer.fill(texts, settings, before)
        return self._writer.fill(list(map(self._split_failures, told, written)), settings, before)

    def _split_failures(self, facts: Facts, parts: list[Part]) -> list[Part]:
        failures = [failed(part, self.model.encoder.vocabulary) for part in parts]
        if not any(failures):
            return parts
        runs: Plan = []
        for part, failure in zip(parts, failures, strict=True):
            runs += singly(part.group.graph.triples) if failure else [list(part.group.sentences)]
        return encode_plan(facts, runs, self.model.encoder)


def _checked_names(chunks: Iterator[list[Graph]], content: Content) -> Iterator[list[Graph]]:
    """Refuse a mistyped relation to skip, before the graphs that have it are written."""
    relations: set[str] = set()
    for chunk in chunks:
        if content.names_relations and (new := set[str]().union(*map(choosable, chunk)) - relations):
            relations |= new
            content.check_names(relations, whole=False)
        yield chunk


def _chunks(graphs: Iterator[Graph]) -> Iterator[list[Graph]]:
    return iter(lambda: list(islice(graphs, AT_ONCE)), [])


def _shares(graphs: Iterator[Graph]) -> Iterator[list[Graph]]:
    share, size = list[Graph](), 0
    for graph in graphs:
        share.append(graph)
        if (size := size + len(graph.triples)) >= SHARE:
            yield share
            share, size = [], 0
    if share:
        yield share

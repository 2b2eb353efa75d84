"""The pipeline scores the model's whole captions. A user gets only what the molecule's structure bears out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import Request, Trace
from dlm4g.diffusion.decoding.reranking import Decoder, winners
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph, Output
from dlm4g.methods.molecules.fragments import MoleculeEncoder
from dlm4g.methods.molecules.nearest import Editor
from dlm4g.methods.writer import Writer
from dlm4g.molecule import Molecule, as_molecule
from dlm4g.sources.labels.words import brackets_pair
from dlm4g.sources.molecules import groups
from dlm4g.writing.selection import Content


@dataclass(frozen=True, order=True)
class CaptionRequest(Request):
    def is_faulty(self, tokens: Sequence[int], vocabulary: Vocabulary) -> bool:
        return not brackets_pair(vocabulary.decode(tokens))


class CaptionWriter(Writer):
    def __init__(self, model: Runnable, encoder: MoleculeEncoder) -> None:
        self.model, self.encoder = model, encoder
        self._decoder, self._editor = Decoder(model), Editor(model, encoder)

    def write(self, graphs: Sequence[Graph], settings: params.Sample, content: Content) -> list[Output]:
        molecules = list(map(as_molecule, graphs))
        if settings.start == "nearest":
            written = [caption.tokens for caption in self._editor.captions(molecules, settings)]
        else:
            requests = [CaptionRequest(self.encoder.encode(molecule)) for molecule in molecules]
            written = list(map(self._decoder(requests, settings).__getitem__, requests))
        return list(map(_linked, molecules, map(self.encoder.vocabulary.decode, written)))

    def publish(self, graphs: Sequence[Graph], settings: params.Sample, content: Content) -> list[Output]:
        """The model's caption borrows names and roles from other molecules, so the structure is described instead."""
        from dlm4g.writing.structure import caption  # this needs RDKit

        if content.phrases.entries or content[1:] != Content.of(locale=content.locale)[1:]:
            raise Dlm4gError(
                "a molecule's caption is written whole, so it takes no phrases, only, skip, about, order or per"
            )
        return [caption(as_molecule(graph)) for graph in graphs]

    def trace(self, graph: Graph, settings: params.Sample) -> Trace:
        """Show how the caption is denoised. What it keeps of its neighbours' captions is final from the start."""
        molecule = as_molecule(graph)
        if settings.start == "nearest":
            [best] = self._editor.captions([molecule], settings)
        else:
            [best] = winners(self.model, [CaptionRequest(self.encoder.encode(molecule))], settings, trace=True)
        return best.trace(self.encoder.vocabulary.tokens)


def _linked(molecule: Molecule, text: str) -> Output:
    """Find the groups that a caption names rightly and wrongly."""
    links, absent = groups.link(molecule, text)
    return replace(Output.of(molecule, text, links), invented=tuple(dict.fromkeys(span.element for span in absent)))

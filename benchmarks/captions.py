"""How much of a molecule's caption is the denoiser's work, in a workspace whose model keeps training captions."""

from pathlib import Path

import typer

import dlm4g
from dlm4g import params
from dlm4g.bundle import load_parts
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics.estimates import compare, values
from dlm4g.evaluation.metrics.grounding import grounding
from dlm4g.evaluation.metrics.overlap import overlap
from dlm4g.methods.molecules.consensus import Consensus
from dlm4g.methods.molecules.fragments import Library
from dlm4g.methods.molecules.neighbours import Neighbours
from dlm4g.molecule import as_molecule
from dlm4g.runtime.console import guarded, progress
from dlm4g.sources.molecules.sentences import sentences

SHOWN = ("bleu", "groups_present", "garbled")


def main(model: Path = Path("out/bundle"), cases: Path = Path("out/cases"), noise_steps: int = 16) -> None:
    examples, writer = Cases.load(cases).examples, dlm4g.load(model)
    graphs, library = [as_molecule(example.graph) for example in examples], Library(**load_parts(model)["library"])
    neighbours, settings = Neighbours(library), writer.model.params.sample
    noise = settings.model_copy(update={"start": "noise", "steps": noise_steps, "candidates": 1})
    found = [neighbours.of(graph) for graph in progress(graphs, "searching")]
    votes = [Consensus(near, graph.groups) for near, graph in zip(found, graphs, strict=True)]
    systems = {
        "edited": [output.text for output in writer.run(graphs, settings.model_copy(update={"start": "nearest"}))],
        "the draft alone": [" ".join(vote.draft()) for vote in progress(votes, "drafting")],
        "the nearest caption": [near[0].caption for near in found],
        "from noise": [output.text for output in writer.run(graphs, noise)],
    }
    scores = {n: overlap(examples, t, ["bleu"]) | grounding(examples, t, None, [], ["fgt"]) for n, t in systems.items()}
    whole, said = set(library.captions), {sentence for text in library.captions for sentence in sentences(text)}
    for name, texts in systems.items():
        own, paired = (
            values(scores[name], examples),
            compare(scores["edited"], scores[name], examples, params.Intervals()),
        )
        print(f"{name}:", ", ".join(f"{key} {own[key]:.3f} (p {paired[f'{key}_p']:.3f})" for key in SHOWN))
        copied = sum(text in whole for text in texts) / len(texts)
        new = sum(not said.issuperset(sentences(text)) for text in texts) / len(texts)
        print(f"  {copied:.1%} are a training caption, and {new:.1%} have a sentence that none has")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))

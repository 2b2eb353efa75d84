"""Prepare the data for `make gpu` on a connected machine, and train on it on a node that has no network."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dlm4g import bundle, methods, params
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.schedule import Schedule
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Pair
from dlm4g.params import presets
from dlm4g.runtime.console import guarded
from dlm4g.runtime.files import atomic_folder, write_lines
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset
from dlm4g.training.loop import train

ROOT = Path(__file__).parents[1]
DATA = ROOT / "build/gpu-kit/data"  # a folder for each preset: its units, its vocabulary and a few graphs
PRESET = "paper-63m"
TESTED = ("starter", "paper-small")  # the presets of tests/test_cuda.py
GRAPHS = 3_000

Settings = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE")]
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def prepare(settings: Settings = None) -> None:
    """Encode a sample of WebNLG, or of the data that --set names, and small synthetic corpora for the tests."""
    _encode(PRESET, ["data.name=webnlg", *(settings or [])])
    for preset in TESTED:
        _encode(preset, ["data.name=starter", "data.graphs=200"])


def _encode(preset: str, settings: list[str]) -> None:
    """Texts are linked by their aliases alone, without a detector. The node lacks what is imported here."""
    from dlm4g.align.link import link
    from dlm4g.runtime import tables
    from dlm4g.sources.corpora.catalogue import source
    from dlm4g.sources.corpora.ingest import ingest

    p = presets.resolve(presets.read(preset), settings)
    with TemporaryDirectory() as scratch:
        corpus, kept = Path(scratch, "corpus"), Path(scratch, "kept")
        ingest(source(p.data, Path(params.Data().path)), p.data.seed, corpus, kept, p.data.held_out, p.data.max_triples)
        examples = list(tables.read_examples(corpus, "train", GRAPHS))
    pairs = [Pair(e.graph, text, link(e.graph, text).links) for e in examples for text in e.texts]
    encoder, (dataset, _), _ = methods.of(p).learn(pairs, None, {})
    with atomic_folder(DATA / preset) as folder:
        dataset.save(folder / "units.safetensors")
        bundle.save_parts(folder, encoder.parts())
        write_lines(folder / "graphs.jsonl", (json.dumps({"triples": e.graph.triples}) for e in examples[:20]))
    print(f"{preset}: {len(dataset):,} units from {len(pairs):,} pairs of {p.data.name}")


def untrained(preset: str, settings: list[str]) -> tuple[bundle.Bundle, Dataset, Checkpoint]:
    """Return a bundle with random weights, the preset's prepared data, and the checkpoint to start from."""
    if not (DATA / preset).is_dir():
        raise Dlm4gError(f"{DATA / preset} is missing; run `make gpu-kit` on a machine with a network")
    p = presets.resolve(presets.read(preset), settings)
    encoder, dataset = bundle.load_encoder(DATA / preset, p), Dataset.load(DATA / preset / "units.safetensors")
    schedule = Schedule.baseline(p.diffusion.timesteps, p.encode.max_target)
    return (
        bundle.Bundle(p, Denoiser(p, encoder.shape), schedule, encoder, {}),
        dataset,
        Checkpoint.initial(p, encoder.shape),
    )


@app.command()
def trial(seconds: float = 300, device: str = "cuda", settings: Settings = None) -> None:
    """Train paper-63m for a while, in one process, and print its losses and its pace. Nothing is kept."""
    new, dataset, start = untrained(PRESET, [*(settings or []), f"device={device}"])
    history = train(new.params, new.model, dataset, new.schedule, start, 1, seconds=seconds).history
    for step, loss in history.losses:
        print(f"step {step:6}  loss {loss:.4f}")
    print(f"{history.step:,} steps in {history.seconds:.0f} seconds, with any compiling.")
    hours = history.seconds / history.step * new.params.train.steps / 3600
    print(f"At that pace, all {new.params.train.steps:,} steps take {hours:.1f} hours.")


if __name__ == "__main__":
    guarded(app)

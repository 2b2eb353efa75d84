from pathlib import Path

import pytest

from dlm4g import methods, params
from dlm4g.align.link import link
from dlm4g.bundle import Bundle
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.schedule import Schedule
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph, Pair
from dlm4g.params import presets
from dlm4g.runtime import pretrained, resume, tables
from dlm4g.sources.corpora.catalogue import source
from dlm4g.sources.corpora.ingest import ingest
from dlm4g.training.checkpoint import Checkpoint

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"
BUNDLE = FIXTURES / "v1/bundle"
TINY = [
    "model.width=32",
    "model.heads=2",
    "model.feed_forward=64",
    "model.encoder_layers=1",
    "model.decoder_layers=2",
    "model.latent=16",
    "train.precision=fp32",
]


def public_data(name):
    path = ROOT.parent / "shared/data" / name
    if not path.exists():
        pytest.skip(f"needs the public data set {name}, which is not part of this repository")
    return path


def hub_model(name):
    try:
        pretrained.load("AutoConfig", name)
    except Dlm4gError as error:
        pytest.skip(str(error))
    return name


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def ingested(folder, catalogue=ROOT / "data/datasets.yaml", **data):
    """The examples of the table that ingesting writes to `folder`, and its report."""
    settings = params.Data(**{"name": "own"} | data | {"path": str(data.get("path", catalogue))})
    with resume.scratch(folder.with_name("kept"), settings, []) as kept:
        report = ingest(
            source(settings, catalogue), settings.seed, folder, kept, settings.held_out, settings.max_triples
        )
    return list(tables.read_examples(folder)), report


def graph(*lines):
    return Graph.of([line.split(" | ") for line in lines])


def pair(text, *lines):
    return Pair(graph(*lines), text, link(graph(*lines), text).links)


def tiny(*settings, preset="starter"):
    return presets.resolve(presets.read(preset), [*TINY, *settings])


def learned(p, pairs):
    return methods.of(p).learn(pairs, None, {})


def untrained(p, pairs):
    """A bundle with random weights, its training data, and the checkpoint to start from."""
    encoder, (dataset, _), _ = learned(p, pairs)
    schedule = Schedule.baseline(p.diffusion.timesteps, p.encode.max_target)
    return (
        Bundle(p, Denoiser(p, encoder.shape).eval(), schedule, encoder, {}),
        dataset,
        Checkpoint.initial(p, encoder.shape),
    )

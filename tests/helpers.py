from pathlib import Path

import pytest

from dlm4g import presets, pretrained
from dlm4g.align.link import link
from dlm4g.bundle import Bundle, new_model
from dlm4g.diffusion.schedule import Schedule
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph, Pair
from dlm4g.text.source import SourceEncoder
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.encode import encode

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


def graph(*lines):
    return Graph.of([line.split(" | ") for line in lines])


def pair(text, *lines):
    return Pair(graph(*lines), text, link(graph(*lines), text).links)


def tiny(*settings, preset="starter"):
    return presets.resolve(presets.read(preset), [*TINY, *settings])


def untrained(p, pairs):
    """A bundle with random weights, its training data, and the checkpoint to start from."""
    dataset, vocabulary, lexicon, _ = encode(pairs, p.encode)
    encoder = SourceEncoder(p.encode, vocabulary, lexicon)
    schedule = Schedule.baseline(p.diffusion.timesteps, p.encode.max_target)
    return Bundle(p, new_model(p, encoder).eval(), schedule, encoder, {}), dataset, Checkpoint.initial(p, encoder)

"""How often a model words a label that it never saw exactly as the phrasebook does.

    python benchmarks/frames.py [--set KEY=VALUE]

One label in twenty is held out, and a model of the `shipped` preset's size trains on the rest. Many a miss is another
right frame, so the share is for comparing settings, and is no measure of truth.
"""

import zlib
from pathlib import Path
from typing import Annotated

import typer

from dlm4g.bundle import Bundle
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.schedule import Schedule
from dlm4g.methods.labels.phrasebook import lines as files
from dlm4g.methods.labels.phrasebook.compose import compose, own_words
from dlm4g.methods.labels.phraser import LabelWriter
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.methods.labels.wording import Label
from dlm4g.params import presets
from dlm4g.sources.labels.words import key
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.loop import train

PHRASEBOOK = Path(__file__).parents[1] / "phrasebook"
QUICK = ["train.steps=4000", "train.rounds=1", "schedule.kind=sqrt", "encode.composed=60000", "encode.idioms=false"]


def main(settings: Annotated[list[str] | None, typer.Option("--set")] = None, misses: bool = False) -> None:
    p = presets.resolve(presets.read("shipped"), [*QUICK, *(settings or ())])
    lines = [line for block in files.blocks(PHRASEBOOK / "lines") for line in block.lines]
    held_out = [line for line in lines if zlib.crc32(key(line.labels[0]).encode()) % 20 == 0]
    banned = [label for line in held_out for label in line.labels]
    encoder, (dataset, _), _ = compose(PHRASEBOOK, [], p.encode, banned)
    assert isinstance(encoder, PointerEncoder)
    model, schedule = Denoiser(p, encoder.shape), Schedule.baseline(p.diffusion.timesteps, p.encode.max_target)
    train(p, model, dataset, schedule, Checkpoint.initial(p, encoder.shape), 1)
    asked = [(line, Label(words, line.kinds[-1], line.person)) for line, words in own_words(held_out, encoder)]
    writer = LabelWriter(Bundle(p, model, schedule, encoder, {}).opened().model, encoder)
    worded, right = writer.worded([(label, "") for _, label in asked], p.sample), 0
    for line, label in asked:
        said = worded[label, ""]
        wanted, written = (f" {one} ".lower().replace(" an ", " a ") for one in (line.phrase(label.kind), said.phrase))
        right += wanted == written
        if misses and wanted != written:
            print(f"{' '.join(label.words)} |{wanted}|{written}| {said.doubt}")
    print(f"{right / len(asked):.3f} of {len(asked)} held-out labels get their line's predicate.")


if __name__ == "__main__":
    typer.run(main)

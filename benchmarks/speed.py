"""Quality against speed: a built workspace's model and a fine-tuned T5, in turn, on the same graphs and threads."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Annotated, NamedTuple

import torch
import typer
from typer import Option

from dlm4g import params
from dlm4g.bundle import Bundle
from dlm4g.evaluation.baselines.finetune import prompt
from dlm4g.evaluation.baselines.peer import Peer
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.metrics.overlap import overlap
from dlm4g.evaluation.systems import System
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Graph
from dlm4g.params import presets
from dlm4g.runtime.console import guarded
from dlm4g.runtime.device import has_bf16
from dlm4g.runtime.files import write_lines

SETTINGS = {
    "the default": [],
    "1 candidate": ["candidates=1"],
    "1 candidate, 4 steps": ["candidates=1", "steps=4", "sure=0.8"],
}
WARM_UP = 48  # graphs

Writer = Callable[[Sequence[Graph]], list[str]]


class Point(NamedTuple):
    name: str
    speed: float
    bleu: dict[str, float]


def ours(folder: Path) -> Iterator[tuple[str, Writer]]:
    """Each call has a new verbalizer, which remembers no sentence from the one before."""
    bundle = Bundle.load(folder)

    def write(settings: params.Sample, graphs: Sequence[Graph]) -> list[str]:
        return [output.text for output in Verbalizer(bundle).run(graphs, settings)]

    for name, changes in SETTINGS.items():
        chosen = presets.resolve(bundle.params.model_dump(), [f"sample.{change}" for change in changes])
        yield f"dlm4g, {name}", partial(write, chosen.sample)


def peers(folder: Path) -> Iterator[tuple[str, Writer]]:
    """Greedy, in batches of like length."""

    def write(peer: Peer, graphs: Sequence[Graph]) -> list[str]:
        return peer.write([prompt(peer, graph) for graph in graphs], params.Decoding(), precision="fp32")

    for name in ("fp32", "int8", *["bf16"] * has_bf16(torch.device("cpu"))):  # emulated bf16 is never the fastest
        peer = Peer(str(folder))
        if name == "bf16":
            peer.model.to(torch.bfloat16)
        elif name == "int8":
            peer.model = torch.ao.quantization.quantize_dynamic(peer.model, {torch.nn.Linear})
        yield f"{folder.name}, {name}", partial(write, peer)


def measured(name: str, write: Writer, cases: Cases) -> Point:
    write(cases.graphs[:WARM_UP])
    began = time.perf_counter()
    texts = write(cases.graphs)
    speed = len(texts) / (time.perf_counter() - began)
    return Point(name, speed, values(overlap(cases.examples, texts, ["bleu_lc"]), cases.examples))


def plot(points: Sequence[Point]) -> Iterator[str]:
    """SVG, with speed on a logarithmic axis."""
    scores = [point.bleu["bleu_lc"] for point in points]
    low, high = math.floor(min(scores)), math.ceil(max(scores))
    slowest = min(point.speed for point in points)

    def place(speed: float, bleu: float) -> tuple[int, int]:
        return round(50 + 230 * math.log10(speed / 3)), round(250 - 235 * (bleu - low) / (high - low))

    yield '<svg xmlns="http://www.w3.org/2000/svg" width="760" height="295" font-family="sans-serif" font-size="12">'
    yield '<rect width="760" height="295" fill="white"/><path d="M50 15V250H750" fill="none" stroke="gray"/>'
    yield '<text x="400" y="287" text-anchor="middle">Graphs a second</text>'
    yield '<text transform="translate(16 130) rotate(-90)" text-anchor="middle">BLEU, lower-cased</text>'
    for speed in (10, 30, 100, 300, 1000):
        yield f'<text x="{place(speed, low)[0]}" y="267" text-anchor="middle">{speed}</text>'
    for bleu in range(low, high + 1, math.ceil((high - low) / 8)):
        yield f'<text x="43" y="{place(3, bleu)[1] + 4}" text-anchor="end">{bleu}</text>'
    for point, score in zip(points, scores, strict=True):
        (x, y), colour = place(point.speed, score), "#0b57d0" if point.name.startswith("dlm4g") else "#b3541e"
        yield f'<g fill="{colour}"><circle cx="{x}" cy="{y}" r="4"/>'
        side, anchor = (-8, "end") if point.speed == slowest else (8, "start")
        yield f'<text x="{x + side}" y="{y + 4}" text-anchor="{anchor}">{escape(point.name)}</text></g>'
    yield "</svg>"


def main(
    t5: Annotated[Path, Option(help="What a finetune stage wrote.")] = Path("out/finetuned/t5-small"),
    model: Path = Path("out/bundle"),
    cases: Path = Path("out/cases"),
    published: Annotated[Path | None, Option(help="A `file` baseline: that T5's texts when fully trained.")] = None,
    svg: Annotated[Path | None, Option(help="Write the plot here.")] = None,
) -> None:
    given = Cases.load(cases)
    theirs, own = ([measured(*writer, given) for writer in writers] for writers in (peers(t5), ours(model)))
    fastest = max(theirs, key=lambda point: point.speed)
    if published:  # the same network, so it is given the same speed
        bleu = values(overlap(given.examples, System.load(published).texts, ["bleu_lc"]), given.examples)
        theirs.append(Point(published.name, fastest.speed, bleu))
    print(f"{len(given.graphs)} graphs on {torch.get_num_threads()} threads; ratios are to {fastest.name}")
    for name, speed, bleu in (*theirs, *own):
        scores = ", ".join(f"{score} {value:.1f}" for score, value in bleu.items())
        print(f"{name:32}{speed:7.1f} graphs a second{speed / fastest.speed:6.1f} times; {scores}")
    if svg:
        write_lines(svg, plot([*theirs, *own]))


if __name__ == "__main__":
    guarded(lambda: typer.run(main))

"""From a sample of a real corpus, the time that aligning all of it would take, detection included."""

import random
import time
from pathlib import Path

import typer
from joblib import cpu_count

from dlm4g.align import detect
from dlm4g.align.link import is_unexplained, link
from dlm4g.align.pairs import linearize
from dlm4g.runtime.console import guarded
from dlm4g.sources.read import read


def main(sample: Path, pairs: int = 5_850_000, detector: str = "out/detector", device: str = "cpu") -> None:
    """Real texts are longer than synthetic ones, and their names seldom recur, so they cost more."""
    own = [(example.graph, text) for example in read(sample) for text in example.texts]
    random.Random(0).shuffle(own)
    link(*own.pop())
    began, unexplained = time.perf_counter(), 0
    for graph, text in own:
        linearize(graph)
        unexplained += is_unexplained(graph, text)
    linking = (time.perf_counter() - began) / len(own) / cpu_count()
    print(f"linearize, aliases and link: {1 / linking:,.0f} pairs a second on {cpu_count()} cores, if they scale")
    print(f"  {pairs:,} pairs: {pairs * linking / 3600:.1f} hours")
    if model := detect.load(detector, device=device):
        began = time.perf_counter()
        model.detect([text for _, text in own])
        detecting, share = (time.perf_counter() - began) / len(own), unexplained / len(own)
        print(f"detect: {1 / detecting:,.0f} pairs a second, {detecting / linking:.0f} times the cost of those three")
        print(f"  all pairs: {pairs * detecting / 3600:.1f} hours")
        print(f"  the {share:.0%} that are unexplained: {pairs * (linking + share * detecting) / 3600:.1f} hours")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))

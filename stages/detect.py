from collections.abc import Iterable
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from dlm4g.align import detect, shards
from dlm4g.graph import Span
from dlm4g.runtime import resume, tables
from dlm4g.runtime.parallel import mapped
from stages.common import RESUME, read_params, run

CHUNK = 2000


def main(pairs: Path, detector: Path, out: Path) -> None:
    """The detector's mentions in each text."""
    p, sizes = read_params(), tables.sizes(pairs, "pairs")
    model = detect.load(str(detector), device=p.device)
    with resume.scratch(RESUME / "detect", p.detect, [pairs, detector]) as kept:
        found: Iterable[list[Any]] = repeat([], sum(sizes))
        if model:
            each = tables.shards(pairs, "pairs")
            texts = map(shards.texts, each) if p.detect.pairs == "all" else mapped(shards.unexplained_texts, each)
            work = partial(model.detect, threshold=p.detect.threshold)
            found = resume.in_chunks(chain.from_iterable(texts), sum(sizes), CHUNK, work, kept)
        rows = ({"pair": number, "mentions": [Span(*span) for span in spans]} for number, spans in enumerate(found))
        tables.write(out, "mentions", rows, sizes)


if __name__ == "__main__":
    run(main)

from pathlib import Path

from dlm4g import resume, tables
from dlm4g.align import detect
from dlm4g.graph import Span
from stages.common import RESUME, read_params, run

CHUNK = 2000


def main(pairs: Path, detector: Path, out: Path) -> None:
    """The detector's mentions in each text."""
    p = read_params()
    model = detect.load(str(detector), device=p.device)

    def work(texts: list[str]) -> list[list[Span]]:
        return model.detect(texts, p.detect.threshold) if model else [[] for _ in texts]

    with resume.scratch(RESUME / "detect", p.detect, [pairs, detector]) as kept:
        texts = (row["text"] for row in tables.read(pairs, "pairs"))
        counted = enumerate(resume.in_chunks(texts, tables.size(pairs, "pairs"), CHUNK, work, kept))
        tables.write(out, "mentions", ({"pair": n, "mentions": [Span(*s) for s in spans]} for n, spans in counted))


if __name__ == "__main__":
    run(main)

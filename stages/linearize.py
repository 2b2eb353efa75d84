from pathlib import Path

from dlm4g import tables
from dlm4g.text.linearize import linearize
from stages.common import read_params, run


def main(corpus: Path, out: Path) -> None:
    """A row for each training and dev text, with its graph in the paper's linear form. Test texts are never aligned."""
    read_params()
    pairs = ((e, text) for e in tables.read_examples(corpus) if e.split != "test" for text in e.texts)
    rows = (
        {
            "pair": n,
            "id": e.graph.id,
            "split": e.split,
            "triples": e.graph.triples,
            "text": text,
            "linear": linearize(e.graph),
        }
        for n, (e, text) in enumerate(pairs)
    )
    tables.write(out, "pairs", rows)


if __name__ == "__main__":
    run(main)

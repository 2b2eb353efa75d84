from collections import Counter
from pathlib import Path

from dlm4g import tables
from dlm4g.console import note
from dlm4g.sources.catalogue import corpus
from stages.common import read_params, run


def ingest(catalogue: Path, out: Path) -> None:
    """Read or draw the corpus, and split it."""
    examples = corpus(read_params().data, catalogue)
    tables.write_examples(out, examples)
    note(f"Graphs: {', '.join(f'{n} {split}' for split, n in Counter(e.split for e in examples).most_common())}.")


if __name__ == "__main__":
    run(ingest)

from pathlib import Path

from dlm4g import resume
from dlm4g.sources.pairs import write_pairs
from stages.common import RESUME, read_params, run


def linearize(corpus: Path, out: Path) -> None:
    """A row for each training and dev text, with its graph in the paper's linear form."""
    read_params()
    with resume.scratch(RESUME / "linearize", None, [corpus]) as kept:
        write_pairs(corpus, out, kept)


if __name__ == "__main__":
    run(linearize)

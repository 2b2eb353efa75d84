from pathlib import Path

from dlm4g import methods
from dlm4g.align.pairs import first_of_each_domain, write_pairs
from dlm4g.runtime import resume, tables
from stages.common import RESUME, read_params, run


def linearize(corpus: Path, out: Path) -> None:
    """A row for each training and dev text, with its graph in the paper's linear form."""
    method = methods.of(read_params())
    for shard in tables.shards(corpus, "corpus"):
        for is_molecule, graph in first_of_each_domain(shard).items():
            method.check_input(is_molecule, graph)
    with resume.scratch(RESUME / "linearize", None, [corpus]) as kept:
        write_pairs(corpus, out, kept)


if __name__ == "__main__":
    run(linearize)

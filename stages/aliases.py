from functools import partial
from pathlib import Path

from dlm4g.align import shards
from dlm4g.runtime import resume, tables
from stages.common import RESUME, read_params, run


def aliases(pairs: Path, out: Path) -> None:
    """At most aliases.k surface forms for each entity and relation."""
    k = read_params().aliases.k
    with resume.scratch(RESUME / "aliases", k, [pairs]) as kept:
        tables.build(out, "aliases", partial(shards.aliases, k), tables.shards(pairs, "pairs"), kept)


if __name__ == "__main__":
    run(aliases)

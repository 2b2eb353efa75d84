from pathlib import Path

from dlm4g import tables
from dlm4g.align.aliases import alias_table
from stages.common import read_params, run


def aliases(pairs: Path, out: Path) -> None:
    """At most aliases.k surface forms for each entity and relation."""
    table = alias_table(map(tables.graph, tables.read(pairs, "pairs")), read_params().aliases.k)
    tables.write(out, "aliases", ({"kind": kind, "element": e, "aliases": forms} for (kind, e), forms in table.items()))


if __name__ == "__main__":
    run(aliases)

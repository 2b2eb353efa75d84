from pathlib import Path

from dlm4g import tables
from dlm4g.align.link import link
from dlm4g.console import progress
from stages.common import read_params, run


def main(pairs: Path, aliases: Path, mentions: Path, out: Path) -> None:
    """The alignment map of each text."""
    similarity = read_params().link.similarity
    table = {(row["kind"], row["element"]): tuple(row["aliases"]) for row in tables.read(aliases, "aliases")}
    rows = zip(tables.read(pairs, "pairs"), tables.read(mentions, "mentions"), strict=True)
    linked = (
        row | link(tables.graph(row), row["text"], tables.spans(found["mentions"]), table, similarity)._asdict()
        for row, found in progress(rows, "linking", total=tables.size(pairs, "pairs"))
    )
    tables.write(out, "alignment", linked)


if __name__ == "__main__":
    run(main)

from functools import partial
from pathlib import Path

from dlm4g.align import shards
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import resume, tables
from stages.common import RESUME, read_params, run


def link(pairs: Path, aliases: Path, mentions: Path, out: Path) -> None:
    """The alignment map of each text."""
    settings, inputs = read_params().link, {"pairs": pairs, "aliases": aliases, "mentions": mentions}
    each = [tables.shards(folder, table) for table, folder in inputs.items()]
    if len(set(map(len, each))) > 1 or tables.sizes(pairs, "pairs") != tables.sizes(mentions, "mentions"):
        raise Dlm4gError(f"{aliases} and {mentions} were not both made from {pairs}; run `dvc repro link`")
    with resume.scratch(RESUME / "link", settings, inputs.values()) as kept:
        tables.build(out, "alignment", partial(shards.links, settings.similarity), list(zip(*each, strict=True)), kept)


if __name__ == "__main__":
    run(link)

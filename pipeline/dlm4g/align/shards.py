"""Each step of the alignment takes one shard of a table and gives the matching shard of the next table."""

from collections import Counter
from pathlib import Path

from dlm4g.align.aliases import alias_table, expand
from dlm4g.align.link import is_unexplained, link
from dlm4g.align.quality import tally
from dlm4g.molecule import WHOLE
from dlm4g.runtime import tables


def aliases(k: int, pairs: Path) -> tables.Columns:
    """List the aliases of each distinct element of a shard, so that linking never needs those of the whole corpus."""
    data = tables.frame(pairs, "pairs", "triples")
    fields = data["triples"].explode().struct.unnest()
    heads, relations, tails = (field.unique(maintain_order=True).to_list() for field in fields)
    if WHOLE in heads:
        table = alias_table(tables.graphs(data), k)
    else:
        table = {("entity", entity): expand(entity, "entity", k) for entity in heads + tails}
        table |= {("relation", relation): expand(relation, "relation", k) for relation in relations}
    return {"kind": [kind for kind, _ in table], "element": [name for _, name in table], "aliases": [*table.values()]}


def texts(pairs: Path) -> list[str]:
    return tables.frame(pairs, "pairs", "text")["text"].to_list()


def unexplained_texts(pairs: Path) -> list[str]:
    """Return a shard's texts, with an empty string in place of each whose entities aliases alone can link."""
    both = zip(tables.graphs(tables.frame(pairs, "pairs", "triples")), texts(pairs), strict=True)
    return [text if is_unexplained(graph, text) else "" for graph, text in both]


def links(similarity: float, shards: tuple[Path, ...]) -> tables.Columns:
    """Link each pair of a shard. `shards` are the matching shards of the pairs, aliases and mentions tables."""
    pairs, forms, mentions = map(tables.frame, shards, ("pairs", "aliases", "mentions"))
    table = {(kind, element): tuple(found) for element, kind, found in forms.iter_rows()}
    rows = zip(tables.graphs(pairs), pairs["text"], mentions["mentions"].to_list(), strict=True)
    linked = [link(graph, text, tables.spans(spans), table, similarity) for graph, text, spans in rows]
    return tables.columns(pairs) | {
        "links": [alignment.links for alignment in linked],
        "unlinked": [alignment.unlinked for alignment in linked],
    }


def coverage(alignment: Path) -> Counter[str]:
    return tally(map(tables.pair, tables.load(alignment, "alignment", split="train").to_pylist()))

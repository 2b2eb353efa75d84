"""After an edit to a graph, as much of its plan stays as still holds."""

from collections.abc import Sequence

from dlm4g.graph import Triple

_LIKENESSES = (("head", "relation"), ("relation", "tail"), ("head", "tail"), ("relation",))


def successors(old: Sequence[Triple], new: Sequence[Triple]) -> tuple[dict[Triple, Triple], list[Triple]]:
    """Return the triple that takes each old one's place, itself or the most like it, and the triples that are added."""
    found = {triple: triple for triple in set(old).intersection(new)}
    added = [triple for triple in new if triple not in found]
    for same in _LIKENESSES:
        for triple in old:
            if triple not in found and (like := next((t for t in added if _alike(t, triple, same)), None)):
                found[triple] = like
                added.remove(like)
    return found, added


def _alike(a: Triple, b: Triple, fields: Sequence[str]) -> bool:
    return all(getattr(a, field) == getattr(b, field) for field in fields)

"""The template baseline writes, by rule, a sentence for each relation of each head."""

import re
from collections import defaultdict

from dlm4g.graph import Graph
from dlm4g.sources.labels.names import distinct_names, relation_name

_VERB = re.compile(r"(is|was|are|were|has|have|had)\b")
_NEEDS_IS = re.compile(r"\b(at|by|for|from|in|of|on|to|with)$")


def verbalize(graph: Graph, frame: str) -> str:
    """Write a graph's text, with `frame` as the sentence for a relation that is a noun.

    A relation such as `isPartOf` or `foundedBy` stands between its head and tail instead.
    """
    written = distinct_names(graph.entities)
    tails: dict[tuple[str, str], list[str]] = defaultdict(list)
    for head, relation, tail in graph.triples:
        tails[head, relation].append(written[tail])
    return " ".join(_sentence(frame, written[h], relation_name(r), listed) for (h, r), listed in tails.items())


def _sentence(frame: str, head: str, relation: str, tails: list[str]) -> str:
    if _VERB.match(relation):
        frame = "{head} {relation} {tail}."
    elif _NEEDS_IS.search(relation):
        frame = "{head} is {relation} {tail}."
    tail = " and ".join(filter(None, [", ".join(tails[:-1]), tails[-1]]))
    fields = {"head": head, "relation": relation, "tail": tail}
    sentence = re.sub(r"\{(head|relation|tail)\}", lambda match: fields[match[1]], frame)
    return sentence[:-1] if sentence.endswith("..") else sentence

"""A unit that a text adds to a bare number is found by rule, because NLI models let about half of them pass."""

import re
from functools import cache

from dlm4g.evaluation.metrics.meteor import wordnet
from dlm4g.evaluation.metrics.statements import PREPOSITIONS
from dlm4g.graph import Graph
from dlm4g.sources.labels import values
from dlm4g.sources.labels.names import name, relation_name
from dlm4g.sources.labels.words import FUNCTION_WORDS

ROOTS = frozenset({"unit_of_measurement.n.01", "time_unit.n.01"})
PERIODS = frozenset({"week", "month", "year"})  # WordNet does not count these as units
SIGNS = {"$": "dollar", "usd": "dollar", "£": "pound", "gbp": "pound", "€": "euro", "eur": "euro", "¥": "yen"}
SIGNS |= {"jpy": "yen", "%": "percent", "pct": "percent", "percentage": "percent", "°": "degree"}

_WORD = r"[$£€¥%°]|[^\W\d_]+"
_AFTER = re.compile(rf"[ -]?(?!years?[ -](?:old|of age))(?:square |cubic )?({_WORD})")


def added_units(graph: Graph, text: str) -> list[str]:
    """Return the units that a text puts beside a bare number of its graph, and that none of its labels names."""
    parsed = (values.parse(triple.tail) for triple in graph.triples)
    bare = {value.value for value in parsed if value and value.kind in ("number", "year")}
    labels = " ".join([*map(name, graph.entities), *map(relation_name, graph.relations)])
    known = {unit for word in re.findall(_WORD, labels) for unit in _meanings(word)}
    found = []
    for start, end, number in values.find_numbers(text):
        if number in bare:
            beside = re.findall(r"([$£€¥]) ?$", text[:start])
            if after := _AFTER.match(text, end):
                beside.append(after[1])
            found += [word for word in beside if _meanings(word) and known.isdisjoint(_meanings(word))]
    return found


@cache
def _meanings(word: str) -> frozenset[str]:
    """Return the units that a word can stand for, so that `kg` and `kilos` have one in common."""
    word = SIGNS.get(word.lower(), word.lower())
    if word in FUNCTION_WORDS | PREPOSITIONS:
        return frozenset()
    if (singular := word.removesuffix("s")) in PERIODS | {"percent"}:
        return frozenset({singular})
    senses = wordnet().synsets(word, "n")
    return frozenset(s.name() for s in senses if any(up.name() in ROOTS for path in s.hypernym_paths() for up in path))

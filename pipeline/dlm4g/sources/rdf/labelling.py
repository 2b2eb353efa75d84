"""Of all the labels that a file gives a node, one is chosen as its name."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from dlm4g.graph import MAX_LABEL
from dlm4g.sources.labels.names import relation_name
from dlm4g.sources.labels.words import key, keys
from dlm4g.sources.rdf.tally import Tally
from dlm4g.sources.rdf.terms import BASE, Literal, Node, Statement, Term, is_blank, local, spelling
from dlm4g.sources.rdf.vocabulary import listed, short, table

FOREIGN = "some things have no English label, so they go by one in another language"


def chosen(statements: Sequence[Statement]) -> dict[Node, Statement]:
    """Return the statement that names each node. English comes first, and then the better predicate."""
    common = table("common")
    ranks = {name: rank for rank, name in enumerate([*common["labels"], *common["fallback labels"]])}
    best: dict[Node, tuple[tuple[bool, int, bool, str], Statement]] = {}
    for statement in statements:
        subject, predicate, value = statement[:3]
        if not (isinstance(value, Literal) and 0 < len(value.text.strip()) <= MAX_LABEL):
            continue
        if short(predicate) in ranks or local(predicate) in listed("own labels"):
            rank = (value.is_foreign, ranks.get(short(predicate), len(ranks)), value.language != "en", value.text)
            if subject not in best or rank < best[subject][0]:
                best[subject] = rank, statement
    return {node: statement for node, (_, statement) in best.items()}


def separated(
    statements: Sequence[Statement], classes: Collection[Term], tally: Tally
) -> tuple[dict[Node, str], list[Statement]]:
    """Return each node's label, and the statements that are no labels."""
    naming, labels, facts = chosen(statements), {}, []
    predicates = {statement.predicate for statement in statements}
    for statement in statements:
        node, value = statement.subject, statement.value
        if isinstance(value, Literal) and naming.get(node) == statement:
            labels[node] = _in_english(node, value, node in classes or node in predicates, tally)
        elif not (isinstance(value, Literal) and short(statement.predicate) in listed("labels")):
            facts.append(statement)
        elif node not in naming or value.text != spelling(naming[node].value):
            tally.passed("further labels", local(statement.predicate))
    return _full_names(facts) | labels, facts


def _full_names(facts: Sequence[Statement]) -> dict[Node, str]:
    """Join the given name and the family name of each node that has one of each.

    The given name will do alone where the IRI holds no name, as `<>` and `#me` do not.
    """
    parts: dict[str, dict[Node, set[str]]] = {"given names": defaultdict(set), "family names": defaultdict(set)}
    for subject, predicate, value, *_ in facts:
        for kind, found in parts.items():
            if isinstance(value, Literal) and local(predicate) in listed(kind):
                found[subject].add(value.text.strip())
    given, family = parts.values()
    names = {}
    for node in given:
        is_nameless = is_blank(node) or node == BASE or local(node) == "me"
        if len(given[node]) == 1 and (len(family[node]) == 1 or (is_nameless and not family[node])):
            names[node] = " ".join([*given[node], *family[node]]).strip()
    return {node: name for node, name in names.items() if 0 < len(name) <= MAX_LABEL}


def _in_english(node: Node, label: Literal, is_term: bool, tally: Tally) -> str:
    """Prefer the words of an IRI to a foreign label, if the node is a class or a property.

    Any other node may have a proper name, so its IRI must hold several words, and the label none of them.
    """
    if not label.is_foreign:
        return label.text.strip()
    words = relation_name(local(node))
    is_wordy = not is_blank(node) and re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]*)*", local(node))
    is_unlike = " " in words and set(keys(words)).isdisjoint(keys(f"{relation_name(label.text)} {label.text}"))
    if is_wordy and (is_unlike or (is_term and key(words) != key(label.text))):
        tally.passed("labels in another language, for the words of the IRI", label.language)
        return words
    tally.warn(FOREIGN, label.language)
    return label.text.strip()

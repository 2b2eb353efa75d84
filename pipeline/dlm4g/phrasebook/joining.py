"""Examples of joining: phrases coordinated, put in apposition, hung on a tail, and made to agree with a list."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from dlm4g.encoding import pointers
from dlm4g.encoding.joining import Clause, Subject, shared_words, tokens_of
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.labels import inflection, kinds
from dlm4g.lexicon.phrase import BE, PREPOSITIONS, TAIL

Names = list[str]  # of tokens
SUBJECT = "<e0>"


class _Said(NamedTuple):
    """A clause, with the tokens of each of its words."""

    clause: Clause
    words: list[Names]

    def between(self, start: int = 0, stop: int | None = None) -> Names:
        return [name for word in self.words[start:stop] for name in word]


def target(subject: Subject, clauses: Sequence[Clause], encoder: PointerEncoder) -> list[int]:
    """Return the tokens of the sentence that joins the clauses."""
    spelled = encoder.vocabulary.tokens
    said = [_Said(c, [[spelled[token]] for token in tokens_of(n, c, encoder)]) for n, c in enumerate(clauses)]
    for one in said:
        _agree(one, subject.many)
    main, relative = ([one for one in said if one.clause.relative == wanted] for wanted in (False, True))
    return [spelled.index(name) for name in (*_main(subject, main), *_relative(relative), ".")]


def _agree(said: _Said, plural_subject: bool) -> None:
    """Add the modifiers that a plural subject or a list of tails calls for."""
    words, phrase = said.clause.words, said.clause.phrase
    if plural_subject and not phrase.is_possessive:
        for n in [n for n, word in enumerate(words[:2]) if word.endswith("s") and word != "always"][:1]:
            said.words[n].append(pointers.FOR_PLURAL)
    if said.clause.again and phrase.is_possessive and words[-2] in BE:
        said.words[-2].append("also")
    if not said.clause.many or phrase.is_type:
        return
    at = words.index(TAIL)
    words = words[:-1] if words[-1].startswith("(") else words  # a note
    if phrase.is_possessive and words[at - 1] in ("is", "was"):
        nouns, singular = range(1, at - 1), [at - 1]
    elif words[at + 1 : at + 2] == ["as"] and words[at + 2 : at + 3] in (["a"], ["an"], ["its"], ["the"]):
        nouns, singular = range(at + 3, len(words)), [at + 2] * (words[at + 2] in ("a", "an"))
    elif words[at - 1] in ("a", "an", "the"):
        nouns, singular = range(at + 1, len(words)), [at - 1] * (words[at - 1] != "the")
    elif "the" in words[:at] and words[at - 1] not in PREPOSITIONS:
        nouns, singular = range(words.index("the") + 1, at), []
    else:
        return
    head = next((n - 1 for n in nouns if words[n] in PREPOSITIONS and n > nouns.start), nouns.stop - 1)
    if nouns and not words[head].endswith("ed"):
        said.words[head] += [pointers.WITH_S] * (
            inflection.without_s(words[head]) == words[head] and words[head] != "data"
        )
        for n in singular:
            said.words[n].insert(1, pointers.FOR_PLURAL)


def _listed(items: Sequence[Names], last: Names) -> Names:
    """A, B and C."""
    names = list(items[0])
    for number, item in enumerate(items[1:], 2):
        names += [*(last if number == len(items) else [","]), *item]
    return names


def _predicates(said: Sequence[_Said]) -> Names:
    """Coordinate verb phrases, saying once a "has" or a verb that two of them share."""
    groups = [[said[0].between()]]
    for before, one in pairwise(said):
        if shared := shared_words(before.clause, one.clause):
            groups[-1][-1] += one.between(shared)
        elif before.clause.phrase.owns and one.clause.phrase.owns and not one.clause.verbatim:
            groups[-1].append(one.between(1))
        else:
            groups.append([one.between()])
    truths = [one.clause.kind for one in said[-2:]]
    contrast = len(groups) > 1 and truths == [kinds.TRUE, kinds.FALSE]
    comma = len(groups[0]) > 1 or (contrast and len(groups) > 2)
    if contrast and len(groups) == 3:
        return [*groups[0][0], "and", *groups[1][0], ",", "but", *groups[2][0]]
    return _listed([_listed(group, ["and"]) for group in groups], [*[","] * comma, "but" if contrast else "and"])


def _attached(said: Sequence[_Said], relative: str) -> Names:
    """Hang clauses on the noun before them: "that is ...", "with a ...", "located in ...", "whose ..."."""
    verbs = [one for one in said if not one.clause.phrase.is_possessive]
    if verbs != list(said[: len(verbs)]):  # a verb after "whose ..." needs its pronoun again
        return _listed([_attached([one], pointers.WHICH if n else relative) for n, one in enumerate(said)], ["and"])
    items = [["whose", *one.between(1)] for one in said[len(verbs) :]]
    if verbs:
        names, first = _predicates(verbs), verbs[0].clause
        short = relative == pointers.THAT and not items and not any(one.clause.verbatim for one in verbs)
        participle = len(first.phrase.verb) == 2 or (TAIL in first.words[2:] and first.words[1].endswith("ed"))
        passive = first.words[0] in ("is", "was") and participle
        if short and all(one.clause.phrase.owns for one in verbs):
            items.insert(0, ["with", *names[1:]])
        else:
            items.insert(0, names[1:] if short and passive and len(verbs) == 1 else [relative, *names])
    return _listed(items, ["and"])


def _main(subject: Subject, said: Sequence[_Said]) -> Names:
    first, rest = said[0], said[1:]
    if first.clause.phrase.is_type and rest:
        if not any(one.clause.phrase.is_possessive for one in rest) or len(rest) == 1:
            return [SUBJECT, *first.between(), *_attached(rest, pointers.THAT)]
        if not rest[0].clause.phrase.is_possessive:
            return [*_main(subject, said[:2]), ",", "and", SUBJECT, *rest[1].between()]
    if _is_fronted(subject, said):
        return [*first.between(1), ",", SUBJECT, *_predicates(rest)]
    clauses: list[Names] = []
    for possessive, group in groupby(said, lambda one: one.clause.phrase.is_possessive):
        if not possessive:
            clauses.append([SUBJECT, *["also"] * (subject.also and not clauses), *_predicates(list(group))])
            continue
        for one in group:
            stop = 1 + len(one.clause.phrase.noun)
            turned = (
                not clauses
                and stop > 1
                and not one.clause.verbatim
                and (subject.many or (subject.new and not subject.person))
            )
            clauses.append(
                ["the", *one.between(1, stop), "of", SUBJECT, *one.between(stop)]
                if turned
                else [SUBJECT, *one.between()]
            )
    return _listed(clauses, [",", "and"])


def _is_fronted(subject: Subject, said: Sequence[_Said]) -> bool:
    """Say whether a dated event opens the sentence: "Founded in 1990, Acme is based in Oslo"."""
    first, *rest = (one.clause for one in said)
    event = len(first.phrase.verb) == 2 and first.words[0] == "was" and first.kind in kinds.TIMES and not first.verbatim
    verbs = not any(clause.phrase.is_possessive for clause in rest)
    return bool(subject.new and event and rest and verbs and not shared_words(first, rest[0]))


def _relative(said: Sequence[_Said]) -> Names:
    if not said:
        return []
    if said[0].clause.phrase.is_type and not said[0].clause.verbatim:
        return [",", *said[0].between(1), *(_attached(said[1:], pointers.THAT) if said[1:] else ())]
    return [",", *_attached(said, pointers.WHICH)]

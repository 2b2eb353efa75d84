"""Lines that people wrote: a corpus's sentences about one triple, where they have the shape of a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dlm4g.graph import Example, Triple
from dlm4g.methods.labels.glossary import Glossary, idiom_key
from dlm4g.methods.labels.phrasebook.lines import Line, Name
from dlm4g.sources.labels import kinds, names
from dlm4g.sources.labels.phrase import PREPOSITIONS, TAIL
from dlm4g.sources.labels.words import keys

_HEAD, _TAIL = r"(?:[Tt]he )?\{s\}", r"(?:(?P<article>[Tt]he|an?) )?\{o\}"
_SHAPES = {
    rf"{_HEAD}(?P<before>(?:'s)? [a-z][^{{]*? |'s [^{{]+? ){_TAIL}(?P<after>[^{{]*)\.": "{before}{o}{after}",
    rf"The (?P<noun>[\w ]+) (?:of|for) {_HEAD} (?P<be>is|are) {_TAIL}\.": "'s {noun} {be} {o}",
    rf"{_TAIL} (?P<be>is|are) the (?P<noun>[\w ]+) (?:of|for) {_HEAD}\.": "'s {noun} {be} {o}",
}
_PRONOUNS = {"It ": "{s} ", "He ": "{s} ", "She ": "{s} ", "Its ": "{s}'s ", "His ": "{s}'s ", "Her ": "{s}'s "}


def lines(examples: Iterable[Example]) -> Iterator[Line]:
    """Yield a line for each sentence that says one triple, with its names as they are."""
    for example in examples:
        for triple, sentence in (found for text in example.texts for found in _sentences(example.graph.triples, text)):
            if truth := _truth(triple):
                if found := re.fullmatch(rf"{_HEAD}((?:'s)? [^{{]+)\.", sentence):
                    forms = [found[1].strip() if kind == truth else "" for kind in kinds.BOOLEANS]
                    yield Line((triple.relation,), (), " / ".join(forms))
                continue
            for shape, predicate in _SHAPES.items():
                if found := re.fullmatch(shape, sentence):
                    yield _line(triple, predicate, found)


def _line(triple: Triple, predicate: str, found: re.Match[str]) -> Line:
    """An article belongs to the name, unless it is a noun's that follows: "a 5-year warranty"."""
    article, after = (found["article"] or "").lower(), found.groupdict().get("after", "").split()
    of_noun = article and after and after[0] not in PREPOSITIONS
    said = predicate.format(o=f"{article} {TAIL}" if of_noun else TAIL, **found.groupdict())
    return Line((triple.relation,), (Name(triple.tail, "" if of_noun else article.removesuffix("n")),), said.strip())


def _truth(triple: Triple) -> str:
    kind = kinds.kind(triple.tail, keys(names.relation_name(triple.relation)))
    return kind if kind in kinds.BOOLEANS else ""


def _sentences(triples: Sequence[Triple], text: str) -> Iterator[tuple[Triple, str]]:
    """Yield each triple that has a sentence to itself, and that sentence with {s} and {o} for the names.

    A boolean has no name to be found by. It counts only where it is the one triple without a sentence, and one
    sentence names no tail. Otherwise any sentence might say it, so none is used.
    """
    entities = dict.fromkeys(e for t in triples for e in ((t.head,) if _truth(t) else (t.head, t.tail)))
    numbers = {spelled: n for n, entity in enumerate(entities) for spelled in (entity, names.name(entity))}
    either = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
    marked = re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: f"{{{numbers[found[0]]}}}", text.replace("’s ", "'s "))
    sentences = re.split(r"(?<=\.) ", marked.removesuffix(".") + ".")
    unnamed = [triple for triple in triples if _truth(triple) or f"{{{numbers[triple.tail]}}}" not in marked]
    tails = [{t for t in triples if t not in unnamed and f"{{{numbers[t.tail]}}}" in s} for s in sentences]
    if len(unnamed) != tails.count(set()) or len(unnamed) > 1 or not all(map(_truth, unnamed)):
        return
    for sentence, said in zip(sentences, tails, strict=True):
        if len(said) <= 1:
            [triple] = said or unnamed
            for pronoun, head in _PRONOUNS.items() if len({t.head for t in triples}) == 1 else ():
                sentence = head + sentence.removeprefix(pronoun) if sentence.startswith(pronoun) else sentence
            sentence = sentence.replace(f"{{{numbers[triple.head]}}}", "{s}")
            yield triple, sentence if _truth(triple) else sentence.replace(f"{{{numbers[triple.tail]}}}", TAIL)


def idioms(found: Iterable[Line], glossary: Glossary) -> dict[str, list[str]]:
    """Return the commonest predicate of each label and sort of tail, as the glossary keeps its idioms."""
    votes: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for line in found:
        for kind in _akin(line):
            if (phrase := line.phrase(kind)).words:
                counted = (
                    re.sub(r"(?<=\{o\} )([a-z]{3,})s\b", r"\1(s)", str(phrase))
                    if kind in kinds.NUMBERS
                    else str(phrase)
                )
                for person in (False, True):
                    key = idiom_key(glossary.label_words(line.labels[0]), person, kind)
                    votes[key][counted, phrase.article] += 10 if kind in line.kinds else 1
    return {key: list(counts.most_common(1)[0][0]) for key, counts in sorted(votes.items())}


def _akin(line: Line) -> Sequence[str]:
    """Return the kinds of tail that a line is taken to hold for. "Has 1 bed" does not show how to say "3 beds"."""
    if line.kinds == ["one"] and not line.predicate.endswith(TAIL):
        return []
    dated = line.kinds[0] in ("date", "year", "period") and line.predicate.endswith((f" in {TAIL}", f" on {TAIL}"))
    return ["date", "year"] if dated else ["integer", "year"] if line.kinds[0] in kinds.NUMBERS else line.kinds


def is_plain(line: Line) -> bool:
    """Say whether a line has a frame that suits any subject. People also write "had 4 lifts" and "has a head Jo"."""
    label, phrase = keys(names.relation_name(line.labels[0])), line.phrase(line.kinds[0])
    if TAIL not in phrase.words or phrase.is_possessive:
        return bool(line.objects)
    first, before = phrase.words[0], phrase.words[phrase.words.index(TAIL) - 1]
    if line.kinds == [kinds.WORDS]:
        return first in ("is", "was", *label[:1]) and before == label[-1] and "a" not in phrase.words[2:]
    return first in ("has", *label[:1]) or (first == "was" and line.kinds[0] in kinds.TIMES)

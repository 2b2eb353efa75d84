"""Examples of wording: a label, and its line's predicate in pointers and frame words."""

import random
import re
from collections.abc import Iterator, Sequence

from dlm4g.methods.labels import pointers, wording
from dlm4g.methods.labels.phrasebook.lines import Line
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.methods.labels.surroundings import Surroundings
from dlm4g.methods.labels.word_classes import Dictionary
from dlm4g.methods.labels.wording import UNPOINTED, Label
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import ARTICLES, BE, POSSESSIVE, TAIL, Phrase
from dlm4g.sources.labels.qualifiers import NOT

_FRAME_WORDS = {word: word for word in pointers.FRAME_WORDS.split()} | {"an": "a"}
_ARTICLES = {"none": [], "the": [pointers.THE], "any": [pointers.ANY]}
OTHER_KIND = 0.3  # how often a draw takes a kind of tail that the line's examples lack, if its frame suits one
OTHER_SPELLING = 0.2  # how often it adds or drops an opening "is" or "has"
NEGATED = 0.04  # how often "not" goes before its label, as a reader puts it before a negated fact's
OTHER_SUBJECT = 0.1  # how often it says a thing's line of a person, or the reverse


def target(label: Label, phrase: Phrase, encoder: PointerEncoder) -> list[int] | None:
    """Return the tokens that say a phrase, or None unless it is exactly the label's own words."""
    if phrase.ordinal and not (encoder.reads_tables and label.kind in ("one", "integer")):
        return None
    unused = {
        n: word for n, (word, need) in enumerate(zip(label.pointed, label.needs, strict=True)) if need != UNPOINTED
    }
    words = [part for word in phrase.words for part in _parts(word, [*unused.values()], encoder)]
    names: list[str] = []
    verb = [n + 2 + 2 * (words[n + 3 : n + 4] == ["-"]) for n, word in enumerate(words) if word in ("does", "did")]
    for at, word in enumerate(words):
        if word == TAIL:
            names += [
                *([pointers.ORDINAL] if phrase.ordinal else _ARTICLES[phrase.article]),
                encoder.vocabulary.tokens[encoder.tail],
            ]
        elif found := next(_pointers_to(word, unused, at in verb, encoder), None):
            del unused[found[0]]
            names += [pointers.POINTERS[found[0]], *found[1]]
        elif word in _FRAME_WORDS:
            names.append(_FRAME_WORDS[word])
        else:
            return None
    tokens = [encoder.vocabulary.tokens.index(name) for name in names]
    return (
        None
        if wording.request(label._replace(around=Surroundings()), encoder).is_faulty(tokens, encoder.vocabulary)
        else tokens
    )


def _parts(word: str, label: Sequence[str], encoder: PointerEncoder) -> list[str]:
    """Spell a predicate's word as a label's would be, and split it at hyphens that the label lacks."""
    if word.lower() in map(str.lower, label):
        return [word]
    if word == "cannot":
        return ["can", "not"]
    spelled = encoder.glossary.spellings.get(word.lower(), "").split()
    return spelled if spelled and set(spelled) <= set(label) else [part for part in re.split("(-)", word) if part]


def _pointers_to(
    word: str, unused: dict[int, str], is_verb: bool, encoder: PointerEncoder
) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each label word that gives this word, with the modifier that it needs."""
    for number, typed in unused.items():
        if typed.lower() == word.lower():
            yield number, [pointers.CAPITALS] if word.isupper() and typed.islower() and word != "M" else []
    for modifier in [pointers.INFINITIVE] if is_verb else [pointers.WITH_S, pointers.WITHOUT_S, pointers.PRESENT]:
        yield from ((n, [modifier]) for n, typed in unused.items() if encoder.modified(typed, modifier) == word)


def drawn(line: Line, words: tuple[str, ...], dictionary: Dictionary, rng: random.Random) -> tuple[Label, Phrase]:
    """Draw one use of a line's label. It may differ from the line in ways that keep the predicate exact."""
    kind = rng.choice(line.kinds)
    phrase = line.phrase(kind)
    measure = phrase.words[0] == "has" and phrase.words[1] in ARTICLES and "of" in phrase.words[:-1]
    if rng.random() < OTHER_KIND and not phrase.ordinal:
        if kind in kinds.TIMES and kind != "clock" and set(line.kinds) <= set(kinds.TIMES):
            kind = rng.choice(["date", "year", "period"])
        elif measure and phrase.words[-2:] == ("of", TAIL) and rng.random() < 0.2:
            return Label(words, kinds.WORDS, line.person), Phrase((POSSESSIVE, *phrase.words[2:-2], "is", TAIL), "the")
        elif measure and kind != kinds.WORDS:
            bare = phrase.words[-1] == TAIL
            kind = rng.choice([*kinds.NUMBERS, *kinds.AMOUNTS] if bare else ["integer", "decimal", "year", "quantity"])
            kind = "one" if "(s)" in line.predicate and rng.random() < 0.4 else kind
        elif kind in ("integer", "one") and "(s)" in line.predicate:
            kind = rng.choice(["one", "one", "integer", "year", "decimal"])
        elif kind == "integer":
            kind = rng.choice(["year", "decimal"])
        phrase = line.phrase(kind)
    if kind not in kinds.BOOLEANS and rng.random() < NEGATED and (negated := _negated(phrase, dictionary)):
        return Label((NOT, *words), kind, line.person), negated
    if rng.random() < OTHER_SPELLING:
        words = _respelled(words, line.phrase(kinds.TRUE) if kind in kinds.BOOLEANS else phrase, kind)
    return Label(words, kind, line.person ^ (rng.random() < OTHER_SUBJECT)), phrase


def _respelled(words: tuple[str, ...], phrase: Phrase, kind: str) -> tuple[str, ...]:
    """`hasSupplier` is `supplier`, and `is_refundable` is `refundable`."""
    verb = "has" if phrase.is_possessive and kind not in kinds.BOOLEANS else phrase.words[0]
    if words[0] == verb and verb in ("is", "has") and len(words) > 1:
        return words[1:] if kind in kinds.BOOLEANS and verb == "has" and not words[1].endswith("ed") else words
    return (verb, *words) if verb in ("is", "has") and words[0] not in ("is", "has", "number") else words


def _negated(phrase: Phrase, dictionary: Dictionary) -> Phrase | None:
    """Return the phrase with "not", if it is plain where that goes."""
    first, *rest = words = phrase.words
    if {NOT, "never", "no", "cannot"}.intersection(words):
        return None
    if be := next((n + 1 for n, word in enumerate(words) if word in BE and (not n or phrase.is_possessive)), 0):
        return phrase._replace(words=(*words[:be], NOT, *words[be:]))
    if phrase.owns:
        return phrase._replace(words=("does", NOT, "have", *rest))
    if first not in ("has", "had", POSSESSIVE) and (verb := dictionary.infinitive(first)) != first:
        return phrase._replace(words=("does" if first.endswith("s") else "did", NOT, verb, *rest))
    return None

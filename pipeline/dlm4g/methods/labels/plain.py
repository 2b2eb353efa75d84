"""Where the model's phrase may say something false, and the frames that are true whatever a label means."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from dlm4g.methods.labels.word_classes import PAST, WITH_ING, WITH_S, Dictionary
from dlm4g.methods.labels.wording import Label
from dlm4g.sources.labels import inflection, kinds
from dlm4g.sources.labels.phrase import ARTICLES, BE, POSSESSIVE, PREPOSITIONS, TAIL, Phrase
from dlm4g.sources.labels.qualifiers import NOT
from dlm4g.sources.labels.values import SCALES
from dlm4g.sources.values import units
from dlm4g.sources.values.vocabulary import QUANTITIES, word_set
from dlm4g.writing.plain import plain_phrase, quoted

COMMON_NOUN = 4  # the least grade of a noun's use, in the dictionary
FAR_COMMONER = 5  # grades by which a noun outdoes its verb, as `game` does
VERY_COMMON = 8  # the grade of a word that has many senses, as `action` and `need` do
ACT, ARTIFACT, FOOD, GROUP, PERSON, SUBSTANCE = 4, 6, 13, 14, 18, 27  # the dictionary's fields of nouns
_NUMBER = re.compile(r"\d[\d.,]*")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_MEASURES = QUANTITIES | word_set("voltage current force torque load thickness range point wingspan")
_AUXILIARIES = word_set("is are was were has have had does did")
_MODIFIERS = word_set(
    "average mean median maximum minimum min high low front rear final overall male female other full current largest"
)
_HEADS = word_set("type name place identity dimensions demographics")
_IDENTIFIERS = word_set("id ids code codes")
_CLASSES = word_set("category group class division department sector industry series league zone district tier band")
_PERIODS = word_set("second minute hour day week month quarter year")
_DURATIONS = word_set("duration time length runtime interval delay wait timeout prep cook walk drive lead")
_LENGTHS = word_set("height length width depth diameter radius size thickness rain rainfall snowfall precipitation")
_NO_UNITS = word_set("out off up on use cap end net new old low top tax fee age")  # as short as most units are
_SHORTENED = word_set("fed led lit met sat")  # past forms that are also federal, LED, litre, metallic and satellite


def safe(label: Label, dictionary: Dictionary) -> Phrase:
    """Return "its X is" for a label that is a noun phrase, and quote any other."""
    (*words, last), is_number = label.words, label.kind in kinds.NUMBERS
    if label.kind in kinds.BOOLEANS or not is_noun_phrase(label.words, dictionary):
        return quoted(label.words, label.kind)
    if _has_unit(label.words):
        return Phrase((POSSESSIVE, *words, "is", TAIL, last)) if is_number else quoted(label.words, label.kind)
    if dictionary.entry(last).form == WITH_S or last == "people":
        return (
            Phrase((POSSESSIVE, *label.words, "are", TAIL))
            if label.kind == kinds.WORDS
            else quoted(label.words, label.kind)
        )
    return plain_phrase(label.words, label.kind)


def is_noun_phrase(words: Sequence[str], dictionary: Dictionary) -> bool:
    """Say whether a few words, less any unit, end in a noun. `price average` and `date added` are out of order."""
    *before, last = (word.lower() for word in words)
    if _has_unit(words):
        *before, last = before
    if len(before) > 3 or last in _MODIFIERS or not all(word.replace("-", "").isalpha() for word in (*before, last)):
        return False
    if not (PREPOSITIONS | _AUXILIARIES).isdisjoint(
        word for n, word in enumerate([*before, last]) if not n or word != "of"
    ):
        return False
    entry = dictionary.entry(last)
    if entry.form == WITH_ING and entry.noun < COMMON_NOUN:
        return False
    return words[-1].isupper() or entry.noun >= max(entry.verb - 2, entry.adjective, 1)


def is_out_of_order(label: Label, said: Phrase) -> bool:
    """Say whether a phrase keeps a label's words as they stand, where no English noun has them so: `type store`."""
    words = [word.lower() for word in label.words[label.spare :]]
    if len(words) < 2 or " ".join(words) not in " ".join(said.words).lower() or label.kind in kinds.BOOLEANS:
        return False
    has_head_first = any(word in _HEADS and after not in PREPOSITIONS for word, after in pairwise(words))
    return has_head_first or words[-1] in _MODIFIERS


def _has_unit(words: Sequence[str]) -> bool:
    *before, last = (word.lower() for word in words)
    if last in ("in", "min"):
        return not (_LENGTHS if last == "in" else _DURATIONS).isdisjoint(before)
    return bool(before) and units.is_in_label(last) and last not in _PERIODS and before[-1] not in PREPOSITIONS


def keeps_the_noun(label: Label, said: Phrase, dictionary: Dictionary) -> bool:
    """Say whether a phrase is "has an X of 3" or "has 3 X", where X opens with a noun phrase, in the label's order."""
    if label.kind == kinds.WORDS or said.words[0] not in ("has", "had"):
        return False
    stems = iter(word.lower()[:4] for word in said.words)
    in_order = all(word.lower()[:4] in stems for word in label.words[label.spare :] if word not in ("number", "of"))
    after_verb = (word for word in said.words[1:] if word not in (*ARTICLES, TAIL))
    noun = list(takewhile(lambda word: word not in PREPOSITIONS, after_verb))
    return in_order and bool(noun) and is_noun_phrase(noun, dictionary)


def without_false_article(label: Label, said: Phrase, dictionary: Dictionary) -> Phrase:
    """Let "its X is" take no "a", where X is a concrete thing: an amenity may be a sauna, but milk is no cow."""
    is_concrete = dictionary.entry(label.words[-1].lower()).noun_field in (ARTIFACT, FOOD, SUBSTANCE)
    is_equated = said.is_possessive and said.words[-2:] == ("is", TAIL)
    return said._replace(article="the") if is_equated and said.article == "any" and is_concrete else said


def risk(label: Label, said: Phrase, dictionary: Dictionary) -> str:
    """Give the reason why a phrase may be false to its label, or nothing."""
    own = [word.lower() for word in label.words]
    words = [word.lower() for word in said.words if word != "-"]
    if mark := _moved_mark(label, words):
        return f'it is unclear what "{mark}" means in its label'
    if word := _false_unit(own, words, dictionary):
        return f'"{word}" may be no unit'
    if word := _false_verb(own, words, label.kind, dictionary):
        return f'"{word}" may be no verb'
    if _turns_passive(label, said):
        return "its passive may change who does what"
    if words[:4] == ["is", "in", "the", TAIL] and own[-1] not in _CLASSES:
        return f'it may be no "{own[-1]}" that the subject is in'
    if words[0] in BE and not {"have", "has"}.isdisjoint(words[1:3]):
        return "its phrase has two verbs"
    if own[-1] in _IDENTIFIERS and TAIL in words and own[-1] in words[words.index(TAIL) :]:
        return "its value may be an identifier, and no count"
    if label.kind in kinds.BOOLEANS and "-" not in said.words and _lacks_an_article(words, dictionary):
        return f'"{words[-1]}" may be no adjective'
    if label.kind in kinds.BOOLEANS and not label.person:
        if _is_what_it_may_have(own, words, dictionary):
            return "it is unclear whether the subject is one or has one"
        if _is_or_has_a_person(own, words, dictionary):
            return "it is unclear whether the subject is one, has one or is for one"
    return ""


def misreads_a_verb(label: Label, phrase: Phrase, dictionary: Dictionary) -> bool:
    """Say whether a phrase turns a verb passive, or takes one that is never a noun for one: "its owns are"."""
    entry = dictionary.entry(label.words[-1].lower())
    is_no_noun = entry.form == WITH_S and entry.verb > 0 and not entry.noun
    dates_a_count = label.kind in ("one", "integer") and phrase.words == ("was", *label.words, "in", TAIL)
    return _turns_passive(label, phrase) or dates_a_count or (is_no_noun and phrase.is_possessive)


def _turns_passive(label: Label, phrase: Phrase) -> bool:
    """Say whether `acquired`, before a name, has become "was acquired {o}", which changes who does what."""
    bare = label.kind == kinds.WORDS and phrase.words[-2:] == (label.words[-1], TAIL) and label.words[-1].endswith("ed")
    return bare and phrase.words[:1] == ("was",) and "was" not in label.words


def _moved_mark(label: Label, words: Sequence[str]) -> str:
    """Find a number or a letter of the label that has left its word, or that runs into the value.

    A lone year may date the fact, and a letter after a measure is its unit.
    """
    own, last = [word.lower() for word in label.words], label.words[-1]
    marks = [at for at, word in enumerate(own) if _NUMBER.fullmatch(word)]
    if len(own) == 1 or (len(marks) == 1 and _YEAR.fullmatch(own[marks[0]]) and own[marks[0]] in words):
        return ""
    if len(last) == 1 and (last.isupper() or last in "abe") and _MEASURES.isdisjoint(own):
        marks.append(len(own) - 1)
    line = f" {' '.join(words)} "
    is_dated = label.kind in kinds.BOOLEANS and words[0] == "had" and "had" not in own
    for at in marks:
        pair = own[at - 1 : at + 1] if at else own[:2]
        runs_on = f" {own[at]} {TAIL} " in line or f" {TAIL} {own[at]} " in line
        if runs_on or is_dated or f" {' '.join(pair)} " not in line:
            return label.words[at]
    return ""


def _false_unit(own: Sequence[str], words: Sequence[str], dictionary: Dictionary) -> str:
    """Find a label's last word that stands as the value's unit and is none: "a top speed of {o} year"."""
    last = own[-1]
    if len(own) == 1 or list(words[-2:]) != [TAIL, last] or words[-3:-2] != ["of"]:
        return ""
    if words[-4] in ("sq", "square", "cubic", "in") or (len(own) > 2 and units.is_in_label(words[-4])):
        return last  # it is only half of the unit: `lot sq ft`, `rate l ha`
    if last == "min":
        return last if _DURATIONS.isdisjoint(own) else ""
    if last == "in":
        return last if _LENGTHS.isdisjoint(own) else ""
    if last in _PERIODS or last in _NO_UNITS:
        return last
    is_singular = len(last) > 3 and inflection.without_s(last) == last and last not in SCALES
    return last if is_singular and dictionary.entry(last).noun and not units.is_in_label(last) else ""


def _false_verb(own: Sequence[str], words: Sequence[str], kind: str, dictionary: Dictionary) -> str:
    """Find a word of a label that has become the verb, and may be a noun, an adjective or an abbreviation."""
    first, entry = own[0], dictionary.entry(own[0])
    if first in _AUXILIARIES or not PREPOSITIONS.isdisjoint(own):
        return ""
    if len(own) > 1 and first in _SHORTENED and kind in kinds.BOOLEANS:
        return first if words[0] not in (*BE, "has") and "have" not in words else ""
    base = dictionary.infinitive(first)
    is_present = words[0] == inflection.with_s(base) or list(words[:3]) == ["does", NOT, base]
    if is_present and len(own) > 2 and entry.noun >= entry.verb + FAR_COMMONER:  # a path, such as `games nl sources`
        return first
    is_plural_pair = len(own) == 2 and all(inflection.without_s(word) != word for word in own)
    if is_present and is_plural_pair and entry.noun >= COMMON_NOUN and entry.verb < VERY_COMMON:  # `honors contracts`
        return first
    is_described = len(own) == 2 and entry.adjective > entry.verb and inflection.without_s(own[1]) != own[1]
    if is_described and list(words) == [*own, TAIL]:  # `common uses`
        return own[1]
    if own == ["date"] and is_present:  # which need not be the day on which the subject came to be
        return first
    if first in words:
        return ""
    if entry.form == PAST:  # `powered windows` as "does not power windows"
        return first if is_present else ""
    is_noun = entry.noun >= COMMON_NOUN and kind == kinds.WORDS
    return first if is_noun and list(words[:2]) == [inflection.with_s(first), TAIL] else ""


def _lacks_an_article(words: Sequence[str], dictionary: Dictionary) -> bool:
    """Say whether a flag has "is" before a bare noun or verb: "is free coupon", "is include"."""
    first, *rest = (word for word in words if word != NOT)
    if first not in BE or not rest or not PREPOSITIONS.union(ARTICLES).isdisjoint(rest):
        return False
    is_participle = any(dictionary.entry(word).form in (PAST, WITH_ING) for word in (rest[0], rest[-1]))
    return rest[-1] in dictionary and not dictionary.entry(rest[-1]).adjective and not is_participle


def _is_or_has_a_person(own: Sequence[str], words: Sequence[str], dictionary: Dictionary) -> bool:
    """Say whether a flag that only names a sort of person has become "is a wizard" or "has a wizard"."""
    entry = dictionary.entry(own[0])
    is_person = len(own) == 1 and entry.noun_field == PERSON
    return is_person and not set(ARTICLES).isdisjoint(words)


def _is_what_it_may_have(own: Sequence[str], words: Sequence[str], dictionary: Dictionary) -> bool:
    """Say whether a flag makes its subject a device, a food or an act, as `CD player` does in "is a CD player"."""
    affirmed = [word for word in words if word != NOT]
    if own[0] in BE or affirmed[0] not in BE or set(affirmed[1:2]).isdisjoint(ARTICLES):
        return False
    field = dictionary.entry(words[-1]).noun_field
    # The dictionary takes a player or an opener for a person. Alone, such a word mostly is one.
    is_device = field == PERSON and len(affirmed) > 3 and words[-1].endswith("er")
    is_vague = field in (ACT, GROUP) and dictionary.entry(words[-1]).noun >= VERY_COMMON  # a journal's `society`
    return is_device or is_vague or field in (ARTIFACT, FOOD, SUBSTANCE) or words[-1] not in dictionary

"""How a value stands in its phrase: with an article, in quotes, as an ordinal, or as it is."""

from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.inflection import without_s
from dlm4g.sources.labels.phrase import PREPOSITIONS
from dlm4g.sources.labels.words import FUNCTION_WORDS
from dlm4g.sources.values.vocabulary import word_set
from dlm4g.writing import articles, nouns
from dlm4g.writing.entities import TaggedEntities
from dlm4g.writing.formats import ordinal
from dlm4g.writing.messages import Item, Message
from dlm4g.writing.trees import Reference, Word

QUOTES = ("“", "”")
_SAYINGS = word_set("slogan motto tagline catchphrase quote quotation headline caption")
_TITLES = nouns.WORKS | word_set("name nickname alias brand")
_DETERMINERS = word_set("no not any each every some one this that his her their per")
_TOWNS = word_set("city town village hometown birthplace county")


def mention(item: Item, message: Message, entities: TaggedEntities, repeats: bool = False) -> Reference:
    """Refer to a value. Running text and slogans are quoted, or they would read as the text's own."""
    written, around = ordinal(item.written) if message.phrase.ordinal else item.written, message.phrase.around
    if message.kind != kinds.WORDS:
        return Reference(Word(written, item.entity, around=around))
    noun = without_s(message.label_words[-1]) if message.words else ""
    is_saying = noun in _SAYINGS or "".join(message.label_words[-2:]) in _SAYINGS  # a label may be split: tag line
    is_saying = is_saying and not message.wording.verbatim and not any(map(str.isdigit, written[:12]))
    if (is_saying or is_running_text(written)) and written[0] not in "\"“'‘":
        return Reference(Word(written, item.entity, around=max(around, QUOTES, key=any)))
    article = "" if noun in _TITLES or message.is_bare else _article(item, message, entities, noun)
    return Reference(Word(written, item.entity, around=around), article, repeats=repeats)


def _article(item: Item, message: Message, entities: TaggedEntities, noun: str) -> str:
    """Give "the" only where it is sure, and "a" only to a common noun. A user's phrase gives a common noun neither."""
    name, phrase, tagger = item.written, message.phrase, entities.tagger
    if entities.is_person(item.entity) or message.topic in ("code", "contact") or message.classifies:
        return ""
    if articles.takes_the(name.title() if name.islower() and len(name) > 3 else name):
        return "the" if phrase.takes_article or phrase.article != "none" else ""
    if phrase.article == "none":
        return ""
    if item.entity in entities.facts:
        return entities.article(item.entity) if name[0].isupper() or not message.wording.verbatim else ""
    if name[0].isupper() and articles.is_institution(name):
        return "" if noun in _TOWNS else "the"
    if message.wording.verbatim or not name.rpartition(" ")[2].islower():
        return ""
    if (phrase.is_possessive or noun == "ingredient") and nouns.is_class_label(message.label_words):
        return ""
    wanted, first = tagger.name_tags(name).article, name.partition(" ")[0]
    if first[0].isupper():  # the Kettering depot, but no "the Full service"
        is_proper = not tagger.is_word(first) or nouns.is_place_name(first, tagger) or any(map(str.isdigit, name))
        is_named = wanted == "the" and is_proper and not phrase.is_possessive
        return "the" if is_named and nouns.is_kind(name, tagger) else ""
    if noun in _TOWNS or noun == "country" or first in PREPOSITIONS:
        return ""
    if not tagger.dictionary.entry(nouns.head_word(name)).noun:
        return ""
    if message.topic == "place" and not nouns.is_kind_of_place(name, tagger):
        return ""
    if not wanted and " " in name and _is_one_thing(name, entities):
        wanted = "a"
    return wanted if wanted == "the" or phrase.article == "any" else ""


def _is_one_thing(name: str, entities: TaggedEntities) -> bool:
    """Say whether a name of plain words ends in a thing that can be counted: ceramic teapot."""
    *before, word = name.split()
    is_plain = all(other.isalpha() and other not in FUNCTION_WORDS | _DETERMINERS for other in before)
    return is_plain and entities.tagger.is_countable(word) and nouns.is_concrete(word, entities.tagger)


def is_running_text(name: str) -> bool:
    """Say whether a value is a sentence or more, and so no name. `Orb Ltd.` ends in a capitalised word."""
    words = name.split()
    if len(words) > 1 and name.endswith(("!", "?")) and "/" not in name:
        return True
    if len(words) > 2 and words[-1].islower() and name.endswith("."):
        return True
    return len(words) >= (4 if name.endswith(".") else 7) and sum(word.islower() for word in words) > 0.7 * len(words)

"""Referring expressions: a name, a surname or a pronoun for each mention. Gender comes from the graph or not at all."""

from collections.abc import Sequence

from dlm4g.writing.entities import Entities
from dlm4g.writing.trees import Reference, Sentence, references

POSSESSIVES = {"she": "her", "he": "his", "it": "its"}
LONGEST_RUN = 2  # sentences in a row that open with a pronoun


def refer(sentences: Sequence[Sentence], entities: Entities, before: Sequence[Sentence] = ()) -> None:
    """Shorten the references of a text. One that stood `before` an edit stays as it was, if it is still clear."""
    earlier = {sentence.facts: sentence for sentence in before}
    named: set[str] = set()
    topic, run = "", 0
    for sentence in sentences:
        mentions, opener, old = list(references(sentence.tree)), sentence.opener, earlier.get(sentence.facts)
        unshortened = {m.entity for m in references(old.tree) if not (m.surname or m.pronoun)} if old else set()
        for mention in mentions:
            if mention.entity in named and mention.entity not in unshortened:
                mention.surname = entities.surname(mention.entity) or ""
        _within_sentence(mentions, entities)
        wanted = bool(old.opener and old.opener.pronoun) if old else run < LONGEST_RUN
        if opener and opener.entity == topic and wanted:
            opener.pronoun = _pronoun(opener, entities)
        run = run + 1 if sentence.topic is None or (opener and opener.pronoun) else 0
        topic = topic if sentence.topic is None else sentence.topic
        named.update(mention.entity for mention in mentions)


def _within_sentence(mentions: Sequence[Reference], entities: Entities) -> None:
    """Turn a subject's later mentions into pronouns or, where none is sure, its surname. So too a repeated object."""
    subjects: set[str] = set()
    for number, mention in enumerate(mentions):
        if mention.repeats and entities.is_thing(mention.entity):
            mention.pronoun = "it"
        elif mention.is_subject and mention.entity in subjects:
            mention.pronoun = _pronoun(mention, entities) or _their(mention, mentions[:number], entities)
            mention.surname = entities.surname(mention.entity) or ""
        elif mention.is_subject:
            subjects.add(mention.entity)


def _pronoun(mention: Reference, entities: Entities) -> str:
    pronoun = entities.pronoun(mention.entity) or ""
    return POSSESSIVES[pronoun] if pronoun and mention.possessive else pronoun


def _their(mention: Reference, earlier: Sequence[Reference], entities: Entities) -> str:
    """Return "their" for what a person of no stated gender owns, unless it could take in someone else too."""
    others = (other.name.text for other in earlier if other.entity != mention.entity)
    is_owner = mention.possessive and entities.is_person(mention.entity)
    return "their" if is_owner and not any(map(entities.may_be_person, others)) else ""

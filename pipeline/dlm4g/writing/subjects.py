"""What a text calls its subject when no model is asked: what the phrases file and the row state, and no more."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dlm4g.graph import Graph, Triple, Value
from dlm4g.phrases.keys import relation_key
from dlm4g.phrases.subject import Subject
from dlm4g.sources.labels.people import GENDERS
from dlm4g.writing.articles import takes_the
from dlm4g.writing.names import PARTICLES

_PRONOUNS = {
    "he": {"he": "he", "his": "his", "him": "him"},
    "she": {"he": "she", "his": "her", "him": "her"},
    "it": {"he": "it", "his": "its", "him": "it"},
    "they": {"he": "they", "his": "their", "him": "them"},
}
_GENDER = re.compile(r"(?:demographics|person|employee|customer)?(?:gender|sex)|sexorgender")
_GENERATION = re.compile(r"(?<=\S) [JS]r\.?$")
_NUMBERED = re.compile(r"Row \d+")


def is_nameless(head: str) -> bool:
    """Say whether a row goes by its number, since no cell names it."""
    return bool(_NUMBERED.fullmatch(head))


def is_gender(relation: str) -> bool:
    return bool(_GENDER.fullmatch(relation_key(relation)))


def pronoun_for(gender: Value) -> str:
    return "" if gender.fault else GENDERS.get(gender.items[0].lower(), "")


class Referent(NamedTuple):
    """The subject of one text. `gender` is the fact that its pronoun comes from, if any."""

    head: str
    name: str
    subject: Subject
    pronoun: str
    gender: Triple | None

    @classmethod
    def of(cls, graph: Graph, facts: Sequence[Triple], subject: Subject) -> "Referent":
        """Describe the head of these facts."""
        head, pronoun, gender = facts[0].head, "", None
        if subject.plural:
            pronoun = "they"
        elif subject.person is False:
            pronoun = "it"
        else:
            genders = [fact for fact in facts if is_gender(fact.relation)]
            if len(genders) == 1:
                pronoun = pronoun_for(graph.values[genders[0]])
                gender = genders[0] if pronoun else None
        return cls(head, graph.names[head], subject, pronoun, gender)

    def mention(self, form: str, is_again: bool) -> tuple[str, str, str]:
        """Return the words before the name, the name and its ending. A pronoun stands before an empty name.

        A mention `is_again` if its sentence has already had one.
        """
        noun, ending = self.subject.noun, "'s" if form == "his" else ""
        if form == "name":
            if noun and is_nameless(self.head):
                return f"this {noun}", "", ""
            wants_the = self.subject.article == "the" or (not self.subject.article and takes_the(self.name))
            return "the " if wants_the and not self.name.lower().startswith("the ") else "", self.name, ""
        if self.pronoun:
            return _PRONOUNS[self.pronoun][form], "", ""
        if form == "his" and is_again and self.subject.person:
            return "their", "", ""
        if surname := self._surname():
            return "", surname, ending
        if noun:
            return f"the {noun}", "", ending
        return *self.mention("name", is_again)[:2], ending

    def _surname(self) -> str:
        """Return the last word of a plain name, if the file says that it is a surname."""
        *given, last = _GENERATION.sub("", self.name).split()
        is_plain = last.replace("-", "").replace("'", "").isalpha() and not last.isupper()
        if not (self.subject.surname and given and is_plain) or "," in self.name:
            return ""
        while len(given) > 1 and given[-1].lower() in PARTICLES:
            last = f"{given.pop()} {last}"
        return last

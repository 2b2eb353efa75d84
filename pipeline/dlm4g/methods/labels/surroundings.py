"""What the model sees of a label's table: the noun for a row, the naming column, some values and other labels."""

from typing import NamedTuple

from dlm4g.diffusion.vocabulary import HEAD, REL, SEP, TAIL, Tokens
from dlm4g.methods.labels.glossary import Glossary
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.sources.labels.words import keys

SHOWN = 4  # of the other labels
_NAMING = ("name", "title", "id", "number", "code", "full")


class Surroundings(NamedTuple):
    noun: str = ""
    subject: str = ""  # the naming column's label, as typed
    examples: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()

    def row_words(self, glossary: Glossary) -> set[str]:
        """Return the words by which the table speaks of its rows."""
        subject = glossary.label_words(self.subject) if self.subject else ()
        return {word.lower() for word in (*self.noun.split(), *subject)}.difference(_NAMING)

    def cues(self, glossary: Glossary) -> set[str]:
        """Return what two tables about the same thing are likely to share."""
        return self.row_words(glossary).union(cue(label, glossary) for label in self.neighbours)

    def source(self, encoder: PointerEncoder, shared: dict[str, int]) -> list[Tokens]:
        """Return a position for each of these. Its token tells which it is."""
        glossary = encoder.glossary
        named = [(HEAD, self.subject), *((REL, label) for label in self.neighbours[:SHOWN])]
        rows = [encoder.position(SEP, shared, self.noun)] if self.noun else []
        rows += [
            encoder.position(role, shared, " ".join(glossary.label_words(label))) for role, label in named if label
        ]
        for value in self.examples:
            rows.append(encoder.position(TAIL, shared | {"look": _look(value, glossary)}, value))
        return rows


def cue(label: str, glossary: Glossary) -> str:
    return "".join(keys(" ".join(glossary.label_words(label))))


def _look(value: str, glossary: Glossary) -> int:
    """Tell what word vectors lose: a value's capitals and digits, and whether it is a person or a countable noun."""
    if any(map(str.isdigit, value)):
        return int(any(map(str.isalpha, value)))
    if value.isupper():
        return 2
    if glossary.name_tags(value).person > 0:
        return 3
    return 4 + 2 * glossary.is_countable(value) + value[:1].isupper()

"""How a text refers to an entity that it has already named. Gender comes from the graph or not at all."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dlm4g.labels.words import key, keys
from dlm4g.planning.people import People
from dlm4g.realize.render import Piece

POSSESSIVES = {"she": "her", "he": "his", "it": "its"}
VERBS = ("is", "was", "has", "had")  # before one of these, a name is surely the whole subject
LONGEST_RUN = 2  # sentences in a row that open with a pronoun


class Referents:
    """Chooses between an entity's name, its surname and a pronoun, sentence by sentence."""

    def __init__(self, people: People) -> None:
        self.people, self.written = people, people.written
        self.words = Counter(word for name in self.written.values() for word in set(keys(name)))

    def surname(self, entity: str) -> str | None:
        """Of a person with two plain names, if no other name in the graph holds it."""
        parts = self.written[entity].split()
        plain = len(parts) == 2 and all(part.isalpha() and part[0].isupper() and not part.isupper() for part in parts)
        return parts[1] if plain and self.people.is_person(entity) and self.words[key(parts[1])] == 1 else None

    def refer(self, sentences: Sequence[list[Piece]], earlier: Sequence[list[Piece]] = ()) -> Iterator[list[Piece]]:
        """The sentences with shorter references. One that stood in an `earlier` text stays so, if it is still clear."""
        named: set[str] = set()
        subject, run, stood = "", 0, set(map(tuple, earlier))
        for sentence in sentences:
            short = self._with_surnames(sentence, named)
            start = int(len(sentence) > 1 and sentence[0] == Piece("the"))
            opener = sentence[start].element if sentence else ""
            pronominal = self._with_pronoun(short[start:]) if opener and opener == subject else None
            forms = [pronominal] * (run < LONGEST_RUN) + [short, pronominal, sentence]
            clear = [form for form in forms if form is not None]
            chosen = next((form for form in clear if tuple(form) in stood), clear[0])
            if chosen is pronominal or sentence[:1] in ([Piece("it")], [Piece("its")]):
                subject, run = self._topic(sentence, subject), run + 1
            else:
                subject, run = self._topic(sentence, opener), 0
            named.update(piece.element for piece in sentence if piece.kind == "entity")
            yield chosen

    def _topic(self, sentence: list[Piece], opener: str) -> str:
        """Return the entity that a pronoun may stand for in the next sentence."""
        return opener

    def _with_surnames(self, sentence: list[Piece], named: set[str]) -> list[Piece]:
        return [
            piece._replace(text=self.surname(piece.element) or piece.text)
            if piece.element and piece.kind == "entity" and piece.element in named
            else piece
            for piece in sentence
        ]

    def _with_pronoun(self, sentence: list[Piece]) -> list[Piece] | None:
        if sentence[0].kind == "entity" and (pronoun := self.people.pronoun(sentence[0].element)):
            if sentence[1:3] == [Piece("'"), Piece("s")]:
                return [Piece(POSSESSIVES[pronoun]), *sentence[3:]]
            if sentence[1] in map(Piece, VERBS):
                return [Piece(pronoun), *sentence[1:]]
        return None

"""How a sentence of phrases refers to its subject: by its name, its family name or a pronoun."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dlm4g.labels.inflection import without_s
from dlm4g.labels.words import key
from dlm4g.lexicon.phrase import POSSESSIVE
from dlm4g.planning.people import TaggedPeople
from dlm4g.realize.references import POSSESSIVES, Referents
from dlm4g.realize.render import LINK, SUBJECT, Piece

TITLES = ("Dr", "Prof", "Professor", "Mr", "Mrs", "Ms", "Judge", "Justice", "Mayor", "Senator", "Captain")


class Mentions(Referents):
    """Such a sentence marks its subject, so any verb can follow a pronoun."""

    people: TaggedPeople

    def surname(self, entity: str) -> str | None:
        """Shorten a name only after a given name that is sure to stand first. A title stays: Dr. Achebe."""
        first, *rest = self.written[entity].split() or [""]
        if first.removesuffix(".") in TITLES and len(rest) == 2 and self.people.glossary.is_given_name(rest[0]):
            return f"{first} {rest[1]}" if self.people.is_person(entity) and self.words[key(rest[1])] == 1 else None
        return super().surname(entity) if self.people.glossary.is_given_name(first) else None

    def refer(self, sentences: Sequence[list[Piece]], earlier: Sequence[list[Piece]] = ()) -> Iterator[list[Piece]]:
        return super().refer([list(self._possessives(self._named_once(sentence))) for sentence in sentences], earlier)

    def _named_once(self, sentence: list[Piece]) -> list[Piece]:
        """Turn the subject's later mentions in a sentence into pronouns or, where none is sure, its family name."""
        result: list[Piece] = []
        rest, seen = list(sentence), set[str]()
        while rest:
            piece, possessive = rest.pop(0), rest[:1] == [Piece(POSSESSIVE)]
            if piece.role != SUBJECT or piece.element not in seen:
                result.append(piece)
                seen |= {piece.element} if piece.role == SUBJECT else set()
            elif pronoun := self._pronoun(piece.element, possessive, result):
                result[len(result) - (result[-1] == Piece("the")) :] = [Piece(pronoun)]
                del rest[:possessive]
            else:
                result.append(piece._replace(text=self.surname(piece.element) or piece.text))
        return result

    def _pronoun(self, entity: str, possessive: bool, before: Sequence[Piece]) -> str | None:
        if pronoun := self.people.pronoun(entity):
            return POSSESSIVES[pronoun] if possessive else pronoun
        others = (piece.text for piece in before if piece.element not in ("", entity) and piece.kind == "entity")
        alone = all(self.people.glossary.name_tags(name).person < 0 for name in others)  # or "their" could mean both
        return "their" if possessive and alone and self.people.is_person(entity) else None

    def _possessives(self, sentence: list[Piece]) -> Iterator[Piece]:
        """Spell each possessive: Orb's, but Orion Holdings'."""
        for owner, piece in pairwise([Piece(""), *sentence]):
            plural = piece == Piece(POSSESSIVE) and self._is_plural(owner)
            yield from (Piece("'"), *[Piece("s")] * (not plural)) if piece == Piece(POSSESSIVE) else (piece,)

    def _is_plural(self, name: Piece) -> bool:
        last = name.text.rpartition(" ")[2].lower()
        known = last in self.people.glossary.dictionary and without_s(last) != last
        return known and last.endswith("s") and not self.people.is_person(name.element)

    def _topic(self, sentence: list[Piece], opener: str) -> str:
        """A pronoun is clear only after a sentence that says all of its facts of one subject."""
        marked = {piece.element for piece in sentence if piece.role in (SUBJECT, LINK)}
        return opener if not marked else marked.pop() if len(marked) == 1 else ""

    def _with_pronoun(self, sentence: list[Piece]) -> list[Piece] | None:
        if sentence[0].role != SUBJECT:
            return super()._with_pronoun(sentence)
        pronoun = self.people.pronoun(sentence[0].element)
        if not pronoun or sentence[1] in (Piece(","), Piece(";"), Piece("and")):
            return None
        if sentence[1] == Piece("'"):
            return [Piece(POSSESSIVES[pronoun]), *sentence[2 + (sentence[2] == Piece("s")) :]]
        return [Piece(pronoun), *sentence[1:]]

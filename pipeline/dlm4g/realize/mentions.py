"""How a sentence of phrases refers to its subject: by its name, its family name or a pronoun."""

from collections.abc import Iterator, Sequence

from dlm4g.lexicon.phrase import POSSESSIVE
from dlm4g.planning.people import TaggedPeople
from dlm4g.realize.references import POSSESSIVES, Referents
from dlm4g.realize.render import LINK, SUBJECT, Piece


class Mentions(Referents):
    """Such a sentence marks its subject, so any verb can follow a pronoun."""

    people: TaggedPeople

    def surname(self, entity: str) -> str | None:
        """Shorten a name only after a given name that is sure to stand first."""
        first = self.written[entity].partition(" ")[0]
        return super().surname(entity) if self.people.glossary.is_given_name(first) else None

    def refer(self, sentences: Sequence[list[Piece]], earlier: Sequence[list[Piece]] = ()) -> Iterator[list[Piece]]:
        return super().refer([list(self._named_once(sentence)) for sentence in sentences], earlier)

    def _named_once(self, sentence: list[Piece]) -> Iterator[Piece]:
        """Turn the subject's later mentions in a sentence into pronouns, and spell each possessive."""
        seen, skip = set[str](), False
        for at, (piece, after) in enumerate(zip(sentence, [*sentence[1:], Piece("")], strict=True)):
            if skip or (piece == Piece("the") and after.role == SUBJECT and self._again(sentence, at + 1, seen)):
                skip = False
            elif piece.role == SUBJECT and (pronoun := self._again(sentence, at, seen)):
                skip = after == Piece(POSSESSIVE)
                yield Piece(pronoun)
            elif piece == Piece(POSSESSIVE):
                owner = sentence[at - 1]
                plural = owner.text.endswith("s") and not (
                    owner.text.endswith("ss") or self.people.is_person(owner.element)
                )
                yield from (Piece("'"), *[Piece("s")] * (not plural))
            else:
                yield (
                    piece._replace(text=self.surname(piece.element) or piece.text)
                    if piece.role == SUBJECT and piece.element in seen
                    else piece
                )
            seen |= {piece.element} if piece.role == SUBJECT else set()

    def _again(self, sentence: list[Piece], at: int, seen: set[str]) -> str | None:
        """Return the pronoun for the subject at a place, if the sentence has named it and one is sure."""
        entity, possessive = sentence[at].element, sentence[at + 1] == Piece(POSSESSIVE)
        if entity not in seen:
            return None
        if pronoun := self.people.pronoun(entity):
            return POSSESSIVES[pronoun] if possessive else pronoun
        return "their" if possessive and self.people.is_person(entity) else None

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

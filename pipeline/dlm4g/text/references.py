"""How a text refers to an entity that it has already named. Gender comes from the graph or not at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from dlm4g.graph import Triple
from dlm4g.text.lexicon import Lexicon
from dlm4g.text.render import Piece
from dlm4g.text.words import key, keys

GENDERS = {"female": "she", "woman": "she", "f": "she", "male": "he", "man": "he", "m": "he"}
POSSESSIVES = {"she": "her", "he": "his", "it": "its"}
VERBS = ("is", "was", "has", "had")  # before one of these, a name is surely the whole subject
LONGEST_RUN = 2  # sentences in a row that open with a pronoun

Pieces = list[Piece]


class Referents:
    def __init__(self, triples: Sequence[Triple], written: Mapping[str, str], lexicon: Lexicon) -> None:
        self.written, self.lexicon = written, lexicon
        self.facts: dict[str, list[Triple]] = defaultdict(list)
        for triple in triples:
            self.facts[triple.head].append(triple)
        self.words = Counter(word for name in written.values() for word in set(keys(name)))
        self.people = {entity: self._is_person(entity) for entity in self.facts}

    def _values(self, entity: str, *relations: str) -> set[str]:
        return {key(fact.tail) for fact in self.facts.get(entity, ()) if key(fact.relation) in relations}

    def _genders(self, entity: str) -> set[str | None]:
        return set(map(GENDERS.get, self._values(entity, "gender", "sex", "sexorgender")))

    def _is_person(self, entity: str) -> bool | None:
        """None where the graph gives no sign either way."""
        if self._genders(entity) or self._values(entity, "type", "isa") & {"person", "human"}:
            return True
        odds = [self.lexicon.people.get(relation, 0.0) for relation in {fact.relation for fact in self.facts[entity]}]
        if abs(sum(odds)) >= 2:
            return sum(odds) > 0
        return False if re.search(r"\d", self.written[entity]) else None

    def pronoun(self, entity: str) -> str | None:
        if self.people.get(entity) is False:
            return "it"
        return next(iter(genders)) if len(genders := self._genders(entity)) == 1 else None

    def surname(self, entity: str) -> str | None:
        """Of a person with two plain names, if no other name in the graph holds it."""
        parts = self.written[entity].split()
        plain = len(parts) == 2 and all(part.isalpha() and part[0].isupper() and not part.isupper() for part in parts)
        return parts[1] if plain and self.people.get(entity) and self.words[key(parts[1])] == 1 else None

    def refer(self, sentences: Sequence[Pieces], earlier: Sequence[Pieces] = ()) -> Iterator[Pieces]:
        """The sentences with shorter references. One that stood in an `earlier` text stays so, if it is still clear."""
        named: set[str] = set()
        subject, run, stood = None, 0, set(map(tuple, earlier))
        for sentence in sentences:
            short = self._with_surnames(sentence, named)
            start = int(len(sentence) > 1 and sentence[0] == Piece("the"))
            opener = sentence[start].element if sentence else ""
            pronominal = self._with_pronoun(short[start:]) if opener and opener == subject else None
            forms = [pronominal] * (run < LONGEST_RUN) + [short, pronominal, sentence]
            clear = [form for form in forms if form is not None]
            chosen = next((form for form in clear if tuple(form) in stood), clear[0])
            if chosen is pronominal or sentence[:1] in ([Piece("it")], [Piece("its")]):
                run += 1
            else:
                subject, run = opener, 0
            named.update(piece.element for piece in sentence if piece.kind == "entity")
            yield chosen

    def _with_surnames(self, sentence: Pieces, named: set[str]) -> Pieces:
        return [
            piece._replace(text=self.surname(piece.element) or piece.text)
            if piece.element and piece.kind == "entity" and piece.element in named
            else piece
            for piece in sentence
        ]

    def _with_pronoun(self, sentence: Pieces) -> Pieces | None:
        if sentence[0].kind == "entity" and (pronoun := self.pronoun(sentence[0].element)):
            if sentence[1:3] == [Piece("'"), Piece("s")]:
                return [Piece(POSSESSIVES[pronoun]), *sentence[3:]]
            if sentence[1] in map(Piece, VERBS):
                return [Piece(pronoun), *sentence[1:]]
        return None

"""From the tokens of a sentence that joins phrases to its pieces: words for pointers, and names with their articles."""

from collections.abc import Iterator, Sequence

from dlm4g.decoding.writer import failed
from dlm4g.encoding import pointers
from dlm4g.encoding.joining import Clause, tokens_of
from dlm4g.encoding.parts import clauses
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.request import Part
from dlm4g.encoding.wording import spelled
from dlm4g.graph import Triple
from dlm4g.labels.words import FUNCTION_WORDS
from dlm4g.lexicon.phrase import POSSESSIVE, Article
from dlm4g.planning import topics
from dlm4g.planning.phrased import PhrasedFacts
from dlm4g.realize.render import LINK, SUBJECT, Piece, listed

_PLAIN = FUNCTION_WORDS | {POSSESSIVE, "does", "not", "been", *",%-"}  # words of a phrase that name no relation


def pieces(facts: PhrasedFacts, part: Part, encoder: PointerEncoder) -> list[Piece]:
    """Fill a written part. A lone phrase that the model failed to copy follows its subject as it is."""
    said, triples = clauses(facts, part.group), part.group.graph.triples
    owners = {token: n for n, (_, clause) in enumerate(said) for token in tokens_of(n, clause, encoder)}
    words = {t: w for n, (_, c) in enumerate(said) for t, w in zip(tokens_of(n, c, encoder), c.words, strict=True)}
    subject, tokens = encoder.vocabulary.entity_slots[0], part.tokens
    if failed(part, encoder.vocabulary):
        tokens = (subject, *owners, *encoder.ids(["."]))
    heads = [triple.head for triple in triples] if topics.is_shared(triples) else [triples[0].head]
    link = next((triple.head for triple, clause in said if clause.relative), None)
    antecedent, result = heads[0], list[Piece]()
    for token, word in spelled(tokens, words, encoder):
        if token == subject:
            result += listed([list(named(facts, head, facts.written[head], "the", SUBJECT)) for head in heads])
        elif word in (pointers.THAT, pointers.WHICH) and token not in owners:
            result.append(Piece("who" if facts.people.is_person(antecedent) else word.strip("<>")))
        elif token not in owners:
            result.append(Piece(word))
        elif token in encoder.vocabulary.slots:
            triple, clause = said[owners[token]]
            linking = triple.tail == link and not clause.relative
            antecedent = triple.tail if linking else antecedent
            result += (
                [Piece("it")]
                if _is_repeated(facts, triple, clause) and not linking
                else _tail(facts, triple, LINK * linking)
            )
        elif word:
            triple, clause = said[owners[token]]
            plain = word in (_PLAIN if not clause.verbatim else (POSSESSIVE, "a", "an"))
            result.append(Piece(word) if plain else Piece(word, facts.unworded[triple].label, "relation"))
    return _tidied(result, [facts.unworded[triple].label for triple, clause in said if clause.verbatim])


def named(facts: PhrasedFacts, entity: str, name: str, article: Article, role: str = "") -> Iterator[Piece]:
    """Yield an entity's name, after the article that it takes where the place allows one. A subject is definite."""
    if role != SUBJECT and _is_sentence(name):
        yield Piece(name, entity, "entity", role, ("“", "”"))
        return
    wanted = "" if article == "none" or facts.people.is_person(entity) else facts.glossary.name_tags(name).article
    if wanted == "the" or (wanted and name[0].islower() and (article == "any" or role == SUBJECT)):
        yield Piece("the" if role == SUBJECT else wanted)
    yield Piece(name, entity, "entity", role)


def _is_sentence(name: str) -> bool:
    """Say whether a value is running text, such as a comment, which reads as the text's own unless it is quoted."""
    words = name.split()
    return len(words) >= (4 if name.endswith(".") else 7) and sum(word.islower() for word in words) > 0.7 * len(words)


def _is_repeated(facts: PhrasedFacts, triple: Triple, clause: Clause) -> bool:
    """Say whether a tail is a thing that the clause before has just named: "bid on Lot 4 and won it"."""
    if not (clause.again and clause.phrase.links) or clause.phrase.is_possessive or clause.verbatim:
        return False
    name = facts.written.get(triple.tail, "")
    return name[:1].isupper() and not facts.people.is_person(triple.tail) and facts.glossary.name_tags(name).person < -2


def _tail(facts: PhrasedFacts, triple: Triple, role: str) -> Iterator[Piece]:
    phrase, _, verbatim, *_ = facts.worded[triple]
    names = []
    for tail, name in facts.items[triple]:
        bare = verbatim and not name[:1].isupper()  # a user's phrase gets an article only before a proper name
        names.append(list(named(facts, tail, name, "none" if bare else phrase.article, role)))
    return listed(
        [[*name[:-1], name[-1]._replace(around=max(phrase.around, name[-1].around, key=any))] for name in names]
    )


def _tidied(sentence: Sequence[Piece], verbatim: Sequence[str]) -> list[Piece]:
    """Close up "can not" and a label's "?", and say a unit or noun once where label and tail both end in it."""
    result: list[Piece] = []
    for piece in sentence:
        last = result[-1] if result else Piece("")
        if piece.element in verbatim:
            result.append(piece)
        elif last.kind == "relation" and (piece.text == "?" or (last.text, piece.text) == ("can", "not")):
            result[-1] = last._replace(text=last.text + piece.text)
        elif not (last.element and last.kind == "entity" and not last.role and _repeats(last.text, piece)):
            result.append(piece)
    return result


def _repeats(tail: str, piece: Piece) -> bool:
    if piece.text == "%":
        return tail.endswith("%")
    return piece.kind == "relation" and tail.lower().rpartition(" ")[2].lstrip("0123456789.,") == piece.text.lower()

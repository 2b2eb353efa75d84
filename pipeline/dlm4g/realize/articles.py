"""Articles before names. The model cannot see a name, and often guesses wrong."""

from dlm4g.labels import names
from dlm4g.lexicon.lexicon import ARTICLE_BINS, Lexicon
from dlm4g.lexicon.predicates import IS_A
from dlm4g.lexicon.wording import FREE
from dlm4g.realize.render import Piece

THE = Piece("the")


def fitted(sentence: list[Piece], lexicon: Lexicon) -> list[Piece]:
    """`the` is removed before a value or a name that mostly lacks it, unless a noun follows: "the Jalisco region"."""
    result: list[Piece] = []
    for piece, after in zip(sentence, [*sentence[1:], Piece(".")], strict=False):
        if piece.kind == "relation" and piece.text == IS_A:
            result += [piece._replace(text="is"), Piece("a")]
        elif result[-1:] == [Piece("a")] and piece in (THE, Piece("a"), Piece("an")):
            continue
        else:
            alone = after.text in FREE - {"-"} if not after.element else after.text.startswith("is ")
            if result[-1:] == [THE] and alone and _is_bare(piece, lexicon):
                result.pop()
            result.append(piece)
    return result


def _is_bare(piece: Piece, lexicon: Lexicon) -> bool:
    if not piece.element or piece.kind != "entity":
        return False
    if names.kind(piece.element) != "name" or piece.text.rpartition(" ")[2].isdigit():  # 5 out of 5, Apollo 11
        return True
    return bool(lexicon.articles and lexicon.article(piece.text) < len(ARTICLE_BINS))

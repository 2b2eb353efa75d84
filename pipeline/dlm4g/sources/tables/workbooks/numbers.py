"""A number is written as a section of its format shows it: from 15 decimal digits, with a half rounded up."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from dlm4g.sources.tables.workbooks.codes import Section, Token

_WIDE = Context(prec=2000, rounding=ROUND_HALF_UP)  # room for every double, under any format


def decimal(number: float) -> Decimal:
    """Return the number that a spreadsheet means, such as 3.3 for 3.3000000000000003."""
    return Decimal(number if isinstance(number, int) else f"{number:.15g}")


def rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), context=_WIDE)


def written(number: Decimal, section: Section) -> str:
    """Write a number that is not negative."""
    tokens = section.tokens
    number = number.scaleb(2 * _count(tokens, "percent"), _WIDE)
    if "general" in section.kinds:
        return "".join(f"{number.normalize(_WIDE):f}" if kind == "general" else text for kind, text in tokens)
    if "exponent" in section.kinds:
        return _scientific(number, tokens)
    slash = _index(tokens, "slash")
    if 0 < slash < len(tokens) - 1 and tokens[slash - 1].kind == "digit" and _is_figure(tokens[slash + 1]):
        return _fraction(number, tokens[:slash], tokens[slash + 1 :])
    return _fixed(number, tokens)


def is_code(section: Section) -> bool:
    """Say whether a format pads with zeros or parts the digits, as those of postal codes and phone numbers do."""
    if not section.kinds.isdisjoint(("point", "comma", "slash", "exponent", "percent")):
        return False
    places = [at for at, token in enumerate(section.tokens) if token.kind == "digit"]
    between = section.tokens[places[0] : places[-1] + 1] if places else []
    is_parted = any(token.kind == "literal" for token in between) and not _groups_by_spaces(between)
    return is_parted or between.count(Token("digit", "0")) > 1


def _groups_by_spaces(tokens: Sequence[Token]) -> bool:
    return "".join(text for _, text in tokens).replace("\xa0", " ").endswith("# ##0")


def _fixed(number: Decimal, tokens: Sequence[Token]) -> str:
    """Fill the places on both sides of the point. A comma among them groups digits, and one after them scales."""
    point, is_grouped, after_digit = _index(tokens, "point"), False, False
    kept = []
    for at, token in enumerate(tokens):
        if token.kind != "comma" or not after_digit:
            kept.append(token)
            after_digit = token.kind == "digit"
        elif _count(tokens[at:point], "digit"):
            is_grouped = True
        else:
            number = number.scaleb(-3, _WIDE)
    point = _index(kept, "point")
    if point and kept[point - 1].kind != "digit" and not _count(kept[point:], "digit"):  # a full stop after a word
        point = len(kept)
    before, after = kept[:point], kept[point + 1 :]
    whole, _, decimals = f"{rounded(number, _count(after, 'digit')):f}".partition(".")
    least = "".join(text for kind, text in after if kind == "digit").rfind("0") + 1
    decimals = decimals.rstrip("0").ljust(least, "0")
    digits = iter(decimals)
    end = "".join(next(digits, "") if kind == "digit" else text for kind, text in after)
    return _whole(whole, before, is_grouped) + ("." if decimals else "") + end


def _whole(digits: str, tokens: Sequence[Token], is_grouped: bool = False) -> str:
    """Fill the places from the right. The first takes every digit that is left."""
    places = "".join(text for kind, text in tokens if kind == "digit").lstrip("#?")
    left = list(digits.zfill(len(places)))
    if is_grouped:
        left = [digit + "," if at and at % 3 == 0 else digit for at, digit in enumerate(reversed(left))][::-1]
    first, pieces = _index(tokens, "digit"), []
    for kind, text in reversed(tokens[first + 1 :]):
        if kind != "digit":
            pieces.append(text)
        elif left:
            pieces.append(left.pop())
    return _joined(tokens[:first]) + "".join([*left, *reversed(pieces)])


def _scientific(number: Decimal, tokens: Sequence[Token]) -> str:
    """The exponent is a multiple of the number of places before the point."""
    at = _index(tokens, "exponent")
    mantissa, letter, plus = tokens[:at], tokens[at].text[0], tokens[at].text[1]
    point = _index(mantissa, "point")
    step = _count(mantissa[:point], "digit") or 1
    exponent = number.adjusted() // step * step if number else 0
    if rounded(number.scaleb(-exponent), _count(mantissa[point:], "digit")) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else plus.strip("-")
    return _fixed(number.scaleb(-exponent), mantissa) + letter + sign + _whole(str(abs(exponent)), tokens[at + 1 :])


def _fraction(number: Decimal, above: Sequence[Token], below: Sequence[Token]) -> str:
    """Write the nearest fraction whose denominator is the one given, or has no more digits than there are places."""
    length = next((at for at, token in enumerate(below) if not _is_figure(token)), len(below))
    given = _joined(below[:length])
    if given.isdecimal() and int(given):
        numerator, denominator = int(rounded(number * int(given), 0)), int(given)
    else:
        numerator, denominator = Fraction(number).limit_denominator(10**length - 1).as_integer_ratio()
    first = _index(above, "digit")
    text = f"{numerator}/{denominator}"
    if _count(above[first:], "literal"):  # it parts a whole number from the fraction
        whole, numerator = divmod(numerator, denominator)
        text = f"{whole or ''} {numerator}/{denominator}".strip() if numerator else str(whole)
    return _joined(above[:first]) + text + _joined(below[length:])


def _is_figure(token: Token) -> bool:
    return token.kind == "digit" or token.text.isdecimal()


def _index(tokens: Sequence[Token], kind: str) -> int:
    """Return the place of the first token of a kind, or the end if there is none."""
    return next((at for at, token in enumerate(tokens) if token.kind == kind), len(tokens))


def _count(tokens: Sequence[Token], kind: str) -> int:
    return sum(token.kind == kind for token in tokens)


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens)

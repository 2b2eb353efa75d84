"""A cell that holds HTML becomes the text that a reader would see."""

import re
from html import unescape

_INLINE = "a abbr b big cite code del em font i img ins mark meta s small span strike strong sub sup u wbr"
_BLOCKS = """article blockquote body br center dd div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr html li ol p pre
    section table tbody td th thead tr ul"""
_UNSEEN = ("script", "style", "head", "iframe", "template")
_VOID = ("br", "hr", "img", "meta", "wbr")
_STRUCK = ("del", "s", "strike")
_BREAKING = frozenset(_BLOCKS.split())
_NAMES = "|".join([*_INLINE.split(), *_BREAKING, *_UNSEEN])
_TAG = re.compile(rf"<(/?)({_NAMES})(\s[^<>=]*+=[^<>]*+|\s+hidden\s*+|\s*+/?)>", re.IGNORECASE)
_HIDING = re.compile(r"display: ?none|visibility: ?hidden|\shidden(?:[\s=]|$)", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_RAISED = {"sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"), "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}


def shown(text: str) -> str:
    """Return a cell on one line, without tags and entities. `a < b`, and a tag that is only mentioned, stay."""
    if "<!--" in text:
        text = _without_comments(text)
    if "<" in text and _is_markup(text):
        text = _without_tags(text)
    if "&" in text:
        text = _ENTITY.sub(lambda found: unescape(found[0]), text)
    return " ".join(text.split())


def _without_comments(text: str) -> str:
    *closed, last = text.split("-->")
    return "".join(part.partition("<!--")[0] if "<!--" in part else f"{part}-->" for part in closed) + last


def _is_markup(text: str) -> bool:
    tags = list(_TAG.finditer(text))
    if len(tags) == 1 and tags[0][0] == text:
        return False
    return any(tag[1] or "=" in tag[0] or tag[2].lower() in ("br", "li", "p") for tag in tags)


def _without_tags(text: str) -> str:
    blocks: list[list[str]] = [[]]
    at, last, unseen, depth = 0, "", "", 0
    for tag in _TAG.finditer(text):
        closes, name = bool(tag[1]), tag[2].lower()
        if not depth:
            blocks[-1].append(text[at : tag.start()].translate(_RAISED.get(last, {})))
        at, last = tag.end(), "" if closes else name
        if depth:
            if name == unseen:
                depth += -1 if closes else 1
        elif not closes and (name in _UNSEEN or (name not in _VOID and _HIDING.search(tag[3]))):
            unseen, depth = name, 1
        elif name in _BREAKING:
            blocks.append([])
        elif closes and name in _STRUCK:
            blocks[-1].append(" (struck out)")
    if not depth:
        blocks[-1].append(text[at:])
    lines = [line for block in blocks if (line := "".join(block).replace("&nbsp;", " ").strip())]
    return " ".join([*(line if line[-1] in ".!?:;," else f"{line};" for line in lines[:-1]), *lines[-1:]])

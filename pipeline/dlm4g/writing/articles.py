"""A name gets "the" only where that is sure, since a wrong article reads worse than a missing one."""

import re
from functools import lru_cache

from dlm4g.sources.values.vocabulary import word_set

_WITH_THE = re.compile(
    r"US|USA|U\.S\.(?:A\.)?|UK|U\.K\.|UAE|EU|USSR|Netherlands|Philippines|Bahamas|Gambia|Maldives|Seychelles|Comoros"
    r"|Andes|Alps|Himalayas|Hague|Vatican|Caribbean|Middle East|(?:Soviet|European) Union|Russian Federation"
    r"|Isle of \w+|District of Columbia"
    r"|United (?:States(?: of America)?|Kingdom|Arab Emirates|Nations)|(?:[A-Z][\w'.]++ ){1,3}(?:Republic|Islands)"
    r"|(?:[A-Z][\w'.]++ ){0,2}(?:Republic|Kingdom|Department|Ministry) of [A-Zt].*"
    r"|(?:(?:State|City|National|Federal|Technical|Medical|Catholic|Free|Autonomous) ){0,2}University of [A-Zt].*"
)
# A name that ends in one of these takes "the", and so does one that has it before "of".
_HEADS = word_set(
    """Team Department Division Office Ministry Commission Committee Authority Administration Foundation Institute
    Society Association Federation Union Party Museum Gallery Library Orchestra Army Navy Force Corps Senate
    Parliament River Sea Ocean Canal Desert Mountains Alps Peninsula Coast Empire Dynasty Era Period Prize Award Awards
    Medal Trophy Cup League Championship Championships Olympics Tournament Conference Festival Final Prix Stakes Act
    Treaty Convention Agreement War Revolution Programme Program Project Scholarship Bursary Fund Trust Wing Collection
    Exchange Syndicate Lease Region Area Confederation Journal"""
)
_BEFORE_OF = word_set(
    """School College Faculty Academy Bank Port City State Province County Borough Town Church Cathedral Battle Order
    Council Board Bureau Court Gulf Bay Strait Commonwealth Diocese Annals Proceedings"""
)
_COMMON_HEADS = word_set("dynasty era period river region")
_WORD = re.compile(r"[A-Z\d][\w.&-]*|Men's|Women's|and|&")


def takes_the(name: str) -> bool:
    """Say whether a name is that of a country or a body which surely has "the" before it."""
    return bool(_WITH_THE.fullmatch(name))


@lru_cache(maxsize=20_000)
def is_institution(name: str) -> bool:
    """Say whether a name's main word shows that it takes "the", unless it is a title or a town's."""
    before, *after = re.split(r" (?:of|for) ", name, maxsplit=1)
    *modifiers, head = before.split() or [""]
    if "The" in modifiers[:1] or not all(map(_WORD.fullmatch, modifiers)):
        return False
    return head in _HEADS | _BEFORE_OF if after else bool(modifiers) and (head in _HEADS or head in _COMMON_HEADS)

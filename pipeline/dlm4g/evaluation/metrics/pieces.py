"""A model that writes word pieces cannot show case, accents or spacing, so all that it is scored with lose them too."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dlm4g.diffusion import wordpiece
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.systems import System

SIGNATURE = "form:uncased-pieces"

# The spaces that are taken out again, so that words are counted much as BLEU counts them in written text.
_CLOSED = re.compile(
    r"""(?<=\d)[ ][.:][ ](?=\d)        # 1.5 and 12:30
      | (?<=\d)[ ],[ ](?=\d{3}\b)      # 1,000
      | (?<=[^\Ws])[ ]['’][ ](?=\w)    # o'neill's
      | (?<=s)[ ]['’](?:[ ](?=s\b))?   # james's and martyrs'
      | (?<=\w)[ ]-[ ](?=[^\W\d])      # hunt-class
      | (?<=\d)[ ][-–/][ ](?=\d)       # 1990-01-05
      | (?<=[ ])[-−][ ](?=\d)          # -6
      | [ ][.,?!)] | \([ ]""",
    re.VERBOSE,
)
_SPLIT_WORD = re.compile(r"\w [-'] \w|\d\. \d| \( ")


def in_pieces(text: str) -> str:
    """Return the form that a text shares with its own word pieces: lower-cased, unaccented, and spaced by rule."""
    return _CLOSED.sub(lambda found: found[0].replace(" ", ""), _spaced(text))


def _spaced(text: str) -> str:
    return " ".join(word for word, _ in wordpiece.words(wordpiece.normalized(text, lowercase=True)))


def are_pieces(texts: Sequence[str]) -> bool:
    """Say whether all of the texts are just as such a model writes them, with some word split as no person would."""
    known = [text.replace("[UNK]", "unknown") for text in texts]
    joined = (re.sub(r" (?=[.,?!])", "", _spaced(text)) == text for text in known)
    return all(joined) and any(map(_SPLIT_WORD.search, known))


def alike(cases: Cases, systems: Mapping[str, System]) -> tuple[Cases, dict[str, System]]:
    """Return the references and every system's texts as they are scored, which is in pieces if the cases say so."""
    if not cases.in_pieces:
        return cases, dict(systems)
    examples = [replace(example, texts=tuple(map(in_pieces, example.texts))) for example in cases.examples]
    treated = {
        name: System([*map(in_pieces, system.texts)], [*map(in_pieces, system.edited)], system.facts)
        for name, system in systems.items()
    }
    return cases._replace(examples=examples), treated

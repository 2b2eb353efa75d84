"""Reference texts are checked and normalised here, in the same way for every metric that reads them."""

from collections.abc import Sequence
from unicodedata import normalize

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example

NO_REFERENCES = "the graphs have no reference texts"

_tokenize = Tokenizer13a()


def have_references(examples: Sequence[Example]) -> bool:
    """Say whether the graphs have reference texts, and raise an error if only some of them do."""
    bare = [example.graph.id for example in examples if not example.texts]
    if 0 < len(bare) < len(examples):
        raise Dlm4gError(f"graph {bare[0]} has no reference text ({len(bare)} in all), but others have")
    return not bare


def prepared(text: str, lowercase: bool = False) -> str:
    """Normalise a text to NFC and strip it.

    With `lowercase` it is also lower-cased and split as BLEU splits it, so that tokenised outputs and plain ones look
    alike.
    """
    text = normalize("NFC", text).strip()
    return _tokenize(text.lower()) if lowercase else text

"""Our word pieces are those of the `tokenizers` package."""

import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from dlm4g.diffusion import wordpiece

PIECES = ["[UNK]", "a", "b", "ab", "abb", "##a", "##b", "##ba", "A", "##B", "e", "##e", "é", "σ", "##σ", "-", "“", "日"]
IDS = {piece: number for number, piece in enumerate(PIECES)}
# The package's Unicode tables are older than Python's, so they are compared on the characters that have not changed.
OLD = unicodedata.ucd_3_2_0
SETTLED = [c for c in map(chr, range(0x10000)) if OLD.category(c) == unicodedata.category(c) not in ("Cn", "Cs")]


def theirs(lowercase):
    tokenizer = Tokenizer(models.WordPiece(IDS, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


@pytest.mark.parametrize("lowercase", [True, False])
@given(st.text("abABeéΣ-“日 \t\x1c\u200b\u0301\xa0", max_size=12))
@example("a" * 100 + " " + "a" * 101)
def test_a_text_gets_the_same_pieces(lowercase, text):
    assert wordpiece.encode(text, IDS, 0, lowercase) == theirs(lowercase).encode(text).ids


def test_every_character_is_normalised_and_split_alike():
    tokenizer = theirs(True)
    for first in range(0, len(SETTLED), 128):
        text = "a".join(SETTLED[first : first + 128])
        assert wordpiece.normalized(text, True) == tokenizer.normalizer.normalize_str(text)
        assert list(wordpiece.words(text)) == tokenizer.pre_tokenizer.pre_tokenize_str(text)

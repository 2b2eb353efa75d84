"""What keeps a wrong article, a lost subject or a garbled chemical name out of a text."""

import pytest
import torch

from dlm4g.diffusion.samplers import Prediction, Process, settle
from dlm4g.generation.candidates import Candidate, choose
from dlm4g.generation.faults import is_broken
from dlm4g.text import articles, render
from dlm4g.text.lexicon import Lexicon
from dlm4g.text.pieces import Pieces
from dlm4g.text.render import Piece
from dlm4g.text.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("words", "name", "text"),
    [
        ("born on the _ .", "10 December 1815", "Born on 10 December 1815."),
        ("the _ is here .", "Jalisco", "Jalisco is here."),
        ("in the _ region .", "Jalisco", "In the Jalisco region."),
        ("by the _ .", "Yellow River", "By the Yellow River."),
        ("it = the _ .", "Album", "It is an Album."),
        ("it = an _ .", "Song", "It is a Song."),
        ("it has an postal _ .", "code", "It has a postal code."),
        ("it is _ .", "Yahoo!", "It is Yahoo!"),
    ],
)
def test_articles_and_stops_fit_the_name(words, name, text):
    slots = {"_": Piece(name, name), "=": Piece("is a", "rdf:type", "relation")}
    sentence = [slots.get(word, Piece(word)) for word in words.split()]
    assert render.join(articles.fitted(sentence, Lexicon(articles={"last river": 0.9})))[0] == text


@pytest.mark.parametrize(
    ("words", "broken"),
    [
        ("the area of <e0> is <e1> and has a rating of <e2> .", True),
        ("<e0> ' s <r0> is the <e1> and is near <e2> .", True),
        ("the <r0> of <e0> is <e1> and <r1> <e2> .", True),
        ('<e0> is " <e1> .', True),
        ("<e0> ( born <e1> is here .", True),
        ('<e0> ( or " <e1> " ) is here .', False),
        ("the area of <e0> is <e1> and its rating is <e2> .", False),
        ("the <e0> is <e1> and has a rating of <e2> .", False),
    ],
)
def test_a_lost_subject_or_an_open_quote_is_a_fault(words, broken):
    vocabulary = Vocabulary(sorted({word for word in words.split() if word[0] != "<"}), True, 3)
    assert is_broken([vocabulary.tokens.index(word) for word in words.split()], vocabulary) == broken


@pytest.mark.parametrize(("text", "broken"), [("2-{[(3S)-yl]oxy}(1-)", False), ("(3S-yl", True), ("([)]", True)])
def test_a_bracket_without_its_partner_is_a_fault(text, broken):
    pieces = Pieces(sorted({" ", *text}))
    assert is_broken(pieces.encode(text), pieces) == broken


def test_a_sound_candidate_beats_a_likelier_broken_one():
    assert choose([Candidate((8, 9), -0.1, broken=True), Candidate((8, 7), -0.6)], (), range(0)).tokens == (8, 7)


@pytest.mark.parametrize("sure", [0, 1])
def test_settling_avoids_neighbours_that_training_never_had(sure):
    """Alone, the first token would be 1 and the second 2, but only `1 3` and `3 2` were seen."""
    logits = torch.tensor([[[-9.0, 2, -9, 1], [-9, -9, 2, 1]]])
    logits[0, sure, 3] = -9
    unseen = torch.ones(4, 4, dtype=torch.bool)
    unseen[[1, 3], [3, 2]] = False
    process = Process(
        lambda z, t, previous: Prediction(z, logits.clone()),
        torch.eye(4).__getitem__,
        lambda: torch.zeros(1, 2, 4),
        torch.ones(1, 2, dtype=torch.bool),
    )
    assert settle(process, 10, 2).tokens.tolist() == [[1, 2]]
    assert settle(process._replace(unseen=unseen), 10, 2).tokens.tolist() == [[[1, 3], [3, 2]][sure]]

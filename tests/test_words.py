"""What the method `words` adds to the paper's, where it has a plan: digits, and a check of the names."""

import pytest
from helpers import graph, learned, tiny

from dlm4g.align.link import link
from dlm4g.diffusion.decoding.candidates import Candidate
from dlm4g.diffusion.decoding.reranking import choose
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.graph import Pair
from dlm4g.methods.words.decoding import WordRequest

FACTS = graph("Orb | population | 1777")


@pytest.mark.slow
@pytest.mark.parametrize(("digits", "pieces"), [("true", ["1", "##7", "##7", "##7"]), ("false", ["1777"])])
def test_a_number_may_be_spelled_digit_by_digit(digits, pieces):
    text = "Orb has a population of 1777."
    p = tiny(f"encode.digits={digits}", "encode.tokenizer=google-bert/bert-base-uncased", preset="first-run")
    vocabulary = learned(p, [Pair(FACTS, text, link(FACTS, text).links)]).encoder.vocabulary
    assert [vocabulary.tokens[token] for token in vocabulary.encode("1777")] == pieces


@pytest.mark.parametrize(
    ("text", "new", "faulty"),
    [
        ("orb has 1 , 777 people", ("Orb", "1777"), False),
        ("orb has 177 people", ("Orb", "1777"), True),
        ("it has 1777 people", ("Orb", "1777"), True),
        ("it has 1777 people", ("1777",), False),
        ("orb has 1777", ("Orb", "1777"), True),
        ("orb has 1777 people and 12 cats", ("Orb", "1777"), True),
        ("orb has ( 1777 people", ("Orb", "1777"), True),
    ],
)
def test_a_candidate_is_faulty_unless_it_has_each_new_entity_some_other_word_and_no_other_number(text, new, faulty):
    vocabulary = Vocabulary(sorted(set(text.split())), True)
    assert WordRequest((), triples=FACTS.triples, new=new).is_faulty(vocabulary.encode(text), vocabulary) == faulty


def test_likelihood_can_outweigh_agreement():
    rivals = [Candidate((8, 9, 10), -0.5), Candidate((8, 9, 10), -0.5), Candidate((11, 12, 13), -0.1)]
    assert [choose(rivals, (), range(0), weight).tokens[0] for weight in (0.5, 5.0)] == [8, 11]

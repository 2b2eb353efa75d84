"""Names, dates and numbers that a graph lacks lower FGT, with no detector and with or without capitals."""

from types import SimpleNamespace

import pytest
from helpers import graph

from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.metrics.grounding import grounding, marks
from dlm4g.evaluation.metrics.pieces import in_pieces
from dlm4g.graph import Example, Span

BEAN = graph(
    "Alan_Bean | birthPlace | Wheeler,_Texas",
    "Alan_Bean | birthDate | 1932-03-15",
    "Alan_Bean | nationality | United_States",
    "Alan_Bean | timeInSpace | 100305.4 (minutes)",
    "Alan_Bean | mission | Apollo_12",
    "Alan_Bean | mission | Skylab_3",
)
FORMS = pytest.mark.parametrize("form", [str, in_pieces])


def invented(text, mentions=()):
    return [text[span.start : span.end] for span in marks(text, BEAN, mentions) if not span.element]


@FORMS
@pytest.mark.parametrize(
    ("frame", "planted"),
    [
        ("Alan Bean was born in Wheeler and died in {}.", "Tokyo"),
        ("Alan Bean was born in Wheeler and married {}.", "Napoleon Bonaparte"),
        ("Alan Bean married {}.", "Ilse Nyberg"),
        ("{} is where Alan Bean lived.", "Oslo"),
        ("Alan Bean lived in {}.", "New York"),
        ("Alan Bean was {}.", "French"),
        ("Alan Bean was born on {}.", "15 May 1932"),
        ("Alan Bean was born on {}.", "12 March 1932"),
        ("Alan Bean retired in {}.", "1981"),
        ("Alan Bean earned {} dollars.", "1,250.50"),
        ("Alan Bean had {} children.", "seven"),
        ("Alan Bean was the {} to go.", "4th"),
        ("Alan Bean flew on Apollo {}.", "13"),
    ],
)
def test_a_planted_name_date_or_number_is_marked(form, frame, planted):
    assert invented(form(frame.format(planted))) == [form(planted)]


@pytest.mark.parametrize("name", ["Baker", "Apple", "Reading"])
def test_a_capital_shows_a_name_that_is_also_an_ordinary_word(name):
    assert invented(f"Alan Bean went to {name}.") == [name]
    assert invented(f"{name} is what Alan Bean liked.") == []


@FORMS
@pytest.mark.parametrize(
    "text",
    [
        "Alan Bean, an American, was born in Wheeler, Texas, on March 15th, 1932.",
        "Born in March 1932, Bean is a Texan. His birthplace wasn't far.",
        "He was born in 1932, and spent 100,305 minutes in space on two missions.",
        "Mr. Bean's Birth Place is in Texas, and he flew on Apollo 12 and Skylab 3.",
    ],
)
def test_a_true_text_is_not_marked(form, text):
    assert invented(form(text)) == []


def test_what_a_detector_and_the_rules_both_find_counts_once():
    assert invented("Alan Bean saw Tokyo and the moon.", [Span(14, 19, ""), Span(28, 32, "")]) == ["Tokyo", "moon"]


def test_a_detected_mention_of_the_graphs_own_words_is_no_invention():
    assert invented("Alan Bean flew in March.", [Span(18, 23, "")]) == []


@pytest.mark.parametrize("detector", [None, SimpleNamespace(name="blind", detect=lambda texts: [[] for _ in texts])])
def test_fgt_falls_whatever_the_detector_knows(detector):
    examples = [Example(graph("Ann | birthPlace | Oslo"))]
    scores = grounding(examples, ["Ann was born in Oslo and died in Tokyo."], detector)
    assert values(scores, examples)["fgt_05"] == pytest.approx(4 / 5 * (1 - 0.5 / 9))
    assert "inventions:1" in scores.signatures["fgt_05"]

"""A label that the model may misread keeps its own words, in a frame that is always true."""

import pytest

import dlm4g
from dlm4g.methods.labels import risks
from dlm4g.methods.labels.wording import Label
from dlm4g.sources.labels.phrase import Phrase


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


@pytest.mark.parametrize(
    ("relation", "tail", "expected"),
    [
        ("stage_density_2", "2.1", "“stage density 2” is 2.1"),
        ("Age_03_07", "23", "“age 03 07” is 23"),
        ("sales_2018_2019", "40", "“sales 2018 2019” is 40"),
        ("vehicle_type_code_1", "Van", "“vehicle type code 1” is Van"),
        ("Zone_A", "7", "zone A is 7"),
        ("temp_min", "4", "“temp min” is 4"),
        ("CD_Player", "true", "is marked yes for “CD player”"),
        ("dishwasher", "false", "is marked no for “dishwasher”"),
        ("Met_Color", "false", "is marked no for “met color”"),
        ("alt", "22.5", "“alt” is 22.5"),
        ("games nl orderable", "false", "is marked no for “games nl orderable”"),
        ("No_of_siblings_plus_spouses_on_board", "2", "“number of siblings plus spouses on board” is 2"),
    ],
)
def test_a_label_keeps_its_words_and_is_doubted(model, relation, tail, expected):
    [output] = model.generate([[("Orb", relation, tail), ("Orb", "size", "5"), ("Orb", "owner", "Fen")]])
    assert expected in output.text
    assert any(relation in reason for reason in output.doubts)
    assert not output.missing


@pytest.mark.parametrize(
    ("relation", "tail", "expected"),
    [
        ("revenue_2023", "$40M", "Orb had revenue of $40M in 2023."),
        ("rate_per_1000", "12", "Orb has a rate of 12 per 1000."),
        ("duration_min", "90", "Orb has a duration of 90 min."),
        ("Exchange", "Kelmouth", "The exchange of Orb is Kelmouth."),
        ("cover", "hardback", "Orb has a hardback cover."),
        ("powered_windows", "false", "Orb does not have powered windows."),
        ("record_max_temp_year", "1980", "Orb's record maximum temperature year is 1980."),
        ("owns", "Pinecrest", "Orb owns Pinecrest."),
        ("hosts", "Pinecrest", "Orb hosts Pinecrest."),
        ("bestseller", "true", "Orb is a bestseller."),
        ("has_power_curve", "false", "Orb does not have a power curve."),
        ("passed_inspection", "false", "Orb did not pass inspection."),
    ],
)
def test_a_clear_label_keeps_its_fluent_phrase(model, relation, tail, expected):
    assert model.generate([[("Orb", relation, tail)]])[0].text == expected


@pytest.mark.parametrize(
    ("words", "said", "is_risky"),
    [
        ("ie 1", "has an ie of {o} 1", True),
        ("ie 1", "has an ie 1 of {o}", False),
        ("3 pointers", "has {o} 3 pointers", True),
        ("deck D", "has a deck of {o} D", True),
        ("power W", "has a power of {o} W", False),
        ("cost flow in", "has a cost flow of {o} in", True),
        ("height in", "has a height of {o} in", False),
        ("cost area use", "has a cost area of {o} use", True),
    ],
)
def test_a_number_or_a_letter_stays_with_its_word(model, words, said, is_risky):
    label = Label(tuple(words.split()), "integer")
    assert bool(risks.risk(label, Phrase.of(said), model.writer.glossary.dictionary)) == is_risky


@pytest.mark.parametrize("word", ["colour", "color", "flavour", "licence", "license", "speciality"])
def test_an_idiom_is_spelled_as_its_label_is(model, word):
    [output] = model.generate([[("Orb", word, "Fen")]])
    assert word in output.text
    assert not output.doubts

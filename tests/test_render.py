import pytest
from helpers import pair

from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.methods.corpus.drafting import Part, finished, whole_words
from dlm4g.methods.corpus.habits import learn_lexicon
from dlm4g.methods.slots.rendering import without_second_units
from dlm4g.sources.labels import names
from dlm4g.writing.orthography import join
from dlm4g.writing.trees import Word


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.pretrained("google-bert/bert-base-uncased")


@pytest.mark.parametrize(
    ("label", "name", "kind"),
    [
        ("Castle_(novel)", "Castle", "name"),
        ("1984_(novel)", "1984", "name"),
        ("Mercury (planet)", "Mercury (planet)", "name"),
        ('"1932-03-15"', "15 March 1932", "date"),
        ("2023-02-30", "2023-02-30", "name"),
        ("15.03.1932", "15 March 1932", "date"),
        ("3/15/1932", "15 March 1932", "date"),
        ("01/02/2024", "01/02/2024", "name"),
        ("1963", "1963", "year"),
        ("01234", "01234", "number"),
        ('"52.0"(minutes)', "52.0 minutes", "quantity"),
        ("18.44 (kilometrePerSeconds)", "18.44 kilometres per second", "quantity"),
        ("2.8 (gramPerCubicCentimetres)", "2.8 grams per cubic centimetre", "quantity"),
        ("-71 (degreeCelsius)", "-71 degrees Celsius", "quantity"),
        ("9 (squareKilometres)", "9 square kilometres", "quantity"),
        ("75 (kWh)", "75 kWh", "quantity"),
        ("first_last@example.org", "first_last@example.org", "name"),
    ],
)
def test_a_label_is_written_as_a_reader_would(label, name, kind):
    assert (names.name(label), names.kind(label)) == (name, kind)


def test_two_entities_never_share_a_name():
    assert list(names.distinct_names(["Dune_(novel)", "Dune_(film)", "Emma_(novel)"]).values()) == [
        "Dune (novel)",
        "Dune (film)",
        "Emma",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Its population is 1,777,539 (up 2.5%), says O'Neil's well-known U.S. report.",
        'The ISBN of "this book" is unknown; São Paulo has a copy. It is in the Smiths\' house.',
    ],
)
@pytest.mark.slow
def test_words_come_back_with_their_case_and_spacing(vocabulary, text):
    lexicon = learn_lexicon([pair(text, "a | b | c")], vocabulary)
    assert (
        join(finished(whole_words(Part(None, None, {}, vocabulary.encode(text)), vocabulary), lexicon.cases))[0] == text
    )


@pytest.mark.parametrize(
    ("words", "name", "text"),
    [
        ("it is in the _ .", "The Hague", "It is in The Hague."),
        ("she wrote the _ .", "A Severed Wasp", "She wrote A Severed Wasp."),
        ("a copy of _ is here .", "Of What It Is", "A copy of Of What It Is is here."),
        ("they speak the _ language .", "English language", "They speak the English language."),
        ("it is in _ .", "Washington, D.C.", "It is in Washington, D.C."),
        ("it has a _ .", "apoapsis", "It has an apoapsis."),
        ("it is an _ .", "University", "It is a University."),
        ("it has a _ .", "LCCN number", "It has an LCCN number."),
        ("_ ' s maker . it sells .", "iPhone", "iPhone's maker. It sells."),
        ("_ is here .", "<b> [SEP] .", "<b> [SEP] . is here."),
    ],
)
def test_words_fit_around_a_name_that_the_model_could_not_see(words, name, text):
    found, [span] = join([Word(name, name) if word == "_" else Word(word) for word in words.split()])
    assert (found, found[span.start : span.end]) == (text, name)


@pytest.mark.parametrize(
    ("label", "text"),
    [("12 (knots)", "It does 12 knots in a race."), ("12", "It does 12 km per second in a race.")],
)
@pytest.mark.slow
def test_a_quantity_gets_no_second_unit(vocabulary, label, text):
    tokens = vocabulary.encode("it does x km per second in a race.")
    slots = {vocabulary.ids["x"]: Word(names.name(label), label)}
    assert join(without_second_units(whole_words(Part(None, None, slots, tokens), vocabulary)))[0] == text


@pytest.mark.slow
def test_a_common_misspelling_never_becomes_a_spelling(vocabulary):
    lexicon = learn_lexicon([pair("Robert Eehoorn grows tomatoes.", "Robert_Eenhoorn | grows | Tomato")], vocabulary)
    assert lexicon.spellings == {"Tomato": "tomatoes"}


@pytest.mark.slow
def test_articles_back_off_to_the_words_of_a_name(vocabulary):
    known = [
        pair(f"It is by the {n} River and {n} Airport.", f"{n}_River | near | {n}_Airport")
        for n in ("Red", "Snake", "Ohio")
    ]
    lexicon = learn_lexicon(known, vocabulary)
    assert (lexicon.article("Yellow River"), lexicon.article("Yellow Airport")) == (2, 0)

"""What a model that reads labels is told of a label, a value and a name."""

import pytest
from helpers import ROOT

from dlm4g.methods.labels.phrasebook.lines import spellings
from dlm4g.sources.facts import Fact
from dlm4g.sources.labels import inflection, kinds, names
from dlm4g.sources.labels.spellings import label_words

SPELLINGS = spellings(ROOT / "phrasebook/spellings.txt")


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("avg_price_usd", "average price USD"),
        ("BIRTH_PLACE", "birth place"),
        ("Birth Place", "birth place"),
        ("distanceToBeach", "distance to beach"),
        ("ISBN_number", "ISBN number"),
        ("part-of", "part of"),
        ("Check-in time", "check-in time"),
        ("capacity_kwh", "capacity kWh"),
        ("order no", "order number"),
        ("no smoking", "no smoking"),
        ("Weight (kg)", "weight kg"),
        ("height %", "height %"),
        ("# of beds", "number of beds"),
        ("not LOCATED_IN", "not located in"),
        ("owns [from 2009]", "owns"),
    ],
)
def test_a_label_is_split_and_spelled(label, words):
    assert " ".join(label_words(label, SPELLINGS)) == words


@pytest.mark.parametrize(
    ("label", "tail", "kind"),
    [
        ("in stock", "Yes", "true"),
        ("is active", "0", "false"),
        ("insured", "N", "false"),
        ("first aider", "Y", "true"),
        ("wind direction", "N", "words"),
        ("in flood zone", "N", "false"),
        ("flood zone", "N", "words"),
        ("floors", "1", "one"),
        ("grade", "F", "words"),
        ("country code", "NO", "words"),
        ("title", "True", "words"),
        ("price", "$1,200.50", "money"),
        ("share", "4.9%", "percent"),
        ("height", "300 feet", "quantity"),
        ("opened", "2024-03-01", "date"),
        ("opened", "March 2024", "period"),
        ("opens", "07:30", "clock"),
        ("version", "2024.1.2", "words"),
        ("zip", "01234", "words"),
        ("film", "1917 (film)", "words"),
        ("address", "14 Elm Street", "words"),
    ],
)
def test_the_kind_of_a_tail(label, tail, kind):
    assert kinds.kind(tail, label.split()) == kind


@pytest.mark.parametrize("label", ["2024.1.2", "my_file.py", r"C:\my_dir\a_b", "/var/log_files", "1917 (film)"])
def test_a_version_file_or_title_stays_as_typed(label):
    assert names.name(label) == label


@pytest.mark.parametrize(
    "phrase",
    [
        "an unidentified object",
        "a Ukrainian",
        "an MP3 player",
        "an 18th-century house",
        "a 180",
        "an 8",
        "a URL",
        "an hour",
        "an Île",
    ],
)
def test_a_or_an(phrase):
    article, _, rest = phrase.partition(" ")
    assert inflection.indefinite(rest) == article


@pytest.mark.parametrize(
    ("one", "many"), [("bed", "beds"), ("story", "stories"), ("child", "children"), ("SKU", "SKUs")]
)
def test_plurals(one, many):
    assert (inflection.with_s(one), inflection.without_s(many)) == (many, one)


def test_a_singular_that_ends_in_s_keeps_it():
    assert [inflection.without_s(word) for word in ("address", "status", "analysis")] == [
        "address",
        "status",
        "analysis",
    ]


def test_qualifiers_go_into_the_triple():
    fact = Fact("A", "owns", "B", start="2009", end="2015-06-30", share="4.9%")
    assert fact.triple() == ("A", "owns [a share of 4.9%, from 2009 to 30 June 2015]", "B")
    assert Fact("A", "weighs", "3", negated=True, unit="kg").triple() == ("A", "not weighs", "3 kg")

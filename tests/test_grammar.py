"""The grammar writes prose from phrases. Most cases give their own phrases, so that they hold for any model."""

import re
from datetime import date

import pytest
from helpers import ROOT, saved
from hypothesis import given
from hypothesis import strategies as st

import dlm4g
from dlm4g.methods.labels import phraser
from dlm4g.sources.labels.phrase import Phrase
from dlm4g.writing import tense
from dlm4g.writing.entities import TaggedEntities
from dlm4g.writing.messages import Wording

PROSE = ROOT / "tests/inputs/prose"


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


@pytest.fixture(scope="module")
def write(model):
    """Give a function that writes one row, whose columns are lines of `label | value | topic | phrase`.

    A row is `column: name`, and its noun ends in `*` if it is a person. With no phrase, a label has its own words.
    """

    def output(row, noun, lines, **options):
        columns = [[part.strip() for part in f"{line} |".split("|")] for line in lines.strip().splitlines()]
        wordings = {}
        for label, _, topic, predicate, *_ in columns:
            phrase = Phrase.of(predicate or f"'s {label} is {{o}}")
            wordings[label] = Wording(phrase._replace(article="any" if phrase.takes_article else "none"), topic=topic)

        def describe(graph):
            found = described(graph)
            nouns = dict.fromkeys(graph.names, noun.removesuffix("*")) if noun.removesuffix("*") else {}
            persons = dict.fromkeys(graph.names, noun.endswith("*"))
            return TaggedEntities(found.triples, found.written, {}, found.tagger, nouns, persons)

        column, name = row.split(": ") if ": " in row else ("name", row)
        record = {column: name} | {label: value for label, value, *_ in columns}
        described, overruled = model.writer.describe, phraser._overruled
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(model.writer, "describe", describe)
            patch.setattr(phraser, "_overruled", lambda _, said, own: overruled(wordings[said.label], said, own))
            patch.setattr(tense, "today", lambda: date(2030, 6, 15))
            [written] = model.generate([record], columns={"head": column}, **options)
        cited = [triple.relation for said in written.sentences for triple in said.triples]
        assert (written.missing, sorted(cited)) == ((), sorted(wordings))
        return written

    return output


OPENINGS = [
    (
        "Night Ferry",
        "film",
        """year | 1946 | time | was released in {o}
        director | Ann Vale | maker | was directed by {o}
        writer | Ann Vale | maker | was written by {o}
        genre | Crime | type""",
        "Night Ferry is a 1946 crime film written and directed by Ann Vale.",
    ),
    (
        "Groppa",
        "volcano",
        """type | Stratovolcano | type
        country | Ethiopia | place | is in {o}
        elevation | 930 | size | has an elevation of {o} m""",
        "Groppa is a stratovolcano in Ethiopia. It has an elevation of 930 m.",
    ),
    ("Orb", "product", "code | X9 | code | has the code {o}", "Orb has the code X9."),
    ("Orb", "wine", "winery | Hollin | maker", "Orb is a wine whose winery is Hollin."),
    ("Lake Kel", "lake", "state | Idaho | place | is in {o}", "Lake Kel is in Idaho."),
    ("Orb", "item", "state | Idaho | place | is in {o}", "Orb is in Idaho."),
    ("Bix", "cereal", "type | Cold | type\nmaker | Orb | maker | is made by {o}", "Bix is a cold cereal made by Orb."),
    ("Orb", "", "type | French Restaurant | type", "Orb is a French restaurant."),
    (
        "Ann Vale",
        "*",
        "job | Astronomer | type | was a {o}\nborn | 1915 | time | was born in {o}",
        "Ann Vale was an astronomer born in 1915.",
    ),
    ("Orb", "", "type | Outdoor | type | is a {o}", "The type of Orb is outdoor."),
    ("Orb", "", "room type | Suite | type", "The room type of Orb is suite."),
    ("Zorn", "pokemon", "type | Fire | type", "Zorn is a pokemon whose type is fire."),
    (
        "Ann Vale",
        "employee*",
        "gender | F | feature\nsalary | 500 | money | earns {o}\nteam | Sales | relation",
        "Ann Vale is a female employee who earns 500. Her team is Sales.",
    ),
    ("order_id: 10490", "order", "freight | 12.5 | money | costs {o}", "Order 10490 costs 12.5."),
    ("storenum: 148", "store", "city | Paris | place | is in {o}", "Store 148 is in Paris."),
    ("Order ID: CA-1643", "order", "freight | 12.5 | money | costs {o}", "Order CA-1643 costs 12.5."),
]
MERGES = [
    (
        "Orb",
        "meat plant",
        """state | Idaho | place | is in {o}
        city | Boise | place
        country | United States | place
        founded | 1990 | time | was founded in {o}""",
        "Orb is a meat plant in Boise, Idaho, United States, founded in 1990.",
    ),
    (
        "Orb",
        "",
        """billing city | Oslo | place
        billing country | Norway | place
        shipping street | 3 Elm Row | place
        shipping zip | 02110 | code | has the shipping ZIP code {o}
        shipping state | MA | place
        shipping city | Boston | place""",
        "Orb's billing city is Oslo, Norway. Its shipping address is 3 Elm Row, Boston, MA 02110.",
    ),
    (
        "Ann Vale",
        "*",
        "city | Oslo | place | lives in {o}\ncountry | Peru | place | is from {o}",
        "Ann Vale is from Peru and lives in Oslo.",
    ),
    (
        "Ann Vale",
        "*",
        "birth city | Milan | place\nbirth country | Italy | place\ndob | 1950-05-03 | time | was born on {o}",
        "Ann Vale was born in Milan, Italy, on 3 May 1950.",
    ),
    (
        "Orb",
        "",
        "address | 3 Elm Row, Leeds | place | is at {o}\ncity | Leeds | place | is in {o}",
        "Orb is at 3 Elm Row, Leeds.",
    ),
    ("Orb", "", "latitude | 41.5 | place\nlongitude | 2.25 | place", "Orb is at latitude 41.5 and longitude 2.25."),
    (
        "Orb",
        "",
        "price | 5 | money | costs {o}\nfee | 2 | money | has a fee of {o}\ncurrency | EUR | money",
        "Orb costs 5 EUR and has a fee of 2 EUR.",
    ),
    (
        "Ruritania",
        "",
        "GDP | 500 | money | has a GDP of {o}\ncurrency | EUR | money",
        "Ruritania has a GDP of 500, and its currency is EUR.",
    ),
    ("Orb", "", "weight | 3 | size | weighs {o}\nweight unit | kg | size", "Orb weighs 3 kg."),
    ("Orb", "", "start date | 2019-05-27 | time\nend date | 2019-06-10 | time", "Orb ran from 27 May to 10 June 2019."),
    ("Orb", "", "start year | 2019 | time\nend year | 2035 | time", "Orb runs from 2019 to 2035."),
    (
        "Ann Vale",
        "*",
        "term start | 2001 | time\nterm end | 2005 | time",
        "Ann Vale's term ran from 2001 to 2005.",
    ),
    (
        "Orb",
        "",
        "valid from | 2019 | time | is valid from {o}\nvalid to | 2035 | time | is valid until {o}",
        "Orb is valid from 2019 until 2035.",
    ),
    (
        "Orb",
        "",
        """min salary | 30 | money | has a minimum salary of {o}
        max salary | 40 | money | has a maximum salary of {o}""",
        "Orb's salary ranges from 30 to 40.",
    ),
    (
        "Orb",
        "",
        """min players | 2 | size | has a minimum of {o} players
        max players | 4 | size | has a maximum of {o} players""",
        "Orb has 2 to 4 players.",
    ),
    (
        "Orb",
        "",
        "height | 75 | size | has a height of {o} cm\nwidth | 90 cm | size | has a width of {o}",
        "Orb is 90 cm wide and 75 cm high.",
    ),
    ("Orb", "", "height | 75 | size\nlength | 90 | size", "Orb has a length of 90 and a height of 75."),
    (
        "Orb",
        "",
        "manager first name | Jo | people\nmanager last name | Kerr | people",
        "Orb's manager is Jo Kerr.",
    ),
    (
        "LastName: Tremblay",
        "*",
        "first name | Luc | feature\ncity | Laval | place | lives in {o}",
        "Luc Tremblay lives in Laval.",
    ),
    (
        "Orb",
        "",
        "year | 2019 | time | opened in {o}\nmonth | 3 | time\nday | 4 | time",
        "Orb opened on 4 March 2019.",
    ),
    ("Orb", "", "date | 2019-03-04 | time | opened on {o}\nyear | 2019 | time", "Orb opened on 4 March 2019."),
    ("Orb", "", "title | ORB | feature\nprice | 5 | money | costs {o}", "Orb costs 5."),
    ("Monaco", "", "capital | Monaco | place", "The capital of Monaco is Monaco."),
]
SENTENCES = [
    (
        "Zed",
        "",
        "displacement | 70 | size | has a displacement of {o}\nhp | 90 | size | has {o} horsepower",
        "Zed has 90 horsepower and a displacement of 70.",
    ),
    (
        "Zed",
        "wine",
        """sku | K9 | code | has the SKU {o}
        phone | 555-0101 | contact | has the phone number {o}
        price | 12 | money | costs {o}
        organic | no | status | is not organic
        vegan | no | status | is not vegan
        country | France | place | is from {o}
        winery | Hollin | maker | is made by {o}""",
        "Zed is a wine from France, made by Hollin. It costs 12 and is not organic or vegan. "
        "Its phone number is 555-0101, and its SKU is K9.",
    ),
]
TIMES = [
    (
        "Ann Vale",
        "*",
        """died | 1922 | time | died in {o}
        instrument | Viola | feature | plays {o}
        grave | Leeds | place | is buried in {o}""",
        "Ann Vale is buried in Leeds, played Viola and died in 1922.",
    ),
    (
        "Ann Vale",
        "*",
        "alive | no | status | is not alive\nsubject | Latin | relation | teaches {o}",
        "Ann Vale taught Latin and is not alive.",
    ),
    (
        "Zorn",
        "",
        "deaths | 15 | result | caused {o} deaths\nbasin | Fiji | place | is in {o}",
        "Zorn is in Fiji and caused 15 deaths.",
    ),
    (
        "Orb",
        "",
        "dissolved | 1999 | time | was dissolved in {o}\nstaff | 9 | size | has {o} employees",
        "Orb was dissolved in 1999 and had 9 employees.",
    ),
    (
        "Ann Vale",
        "*",
        "status | deceased | status\nemployer | Orb | relation | works for {o}",
        "Ann Vale, whose status is deceased, worked for Orb.",
    ),
    ("Orb", "", "opened | 2030-06-16 | time | opened on {o}", "Orb will open on 16 June 2030."),
    ("Orb", "", "opened | 2030-06-15 | time | opened on {o}", "Orb opened on 15 June 2030."),
    ("Orb", "", "held | 2031 | time | was held on {o}", "Orb will be held in 2031."),
    ("Orb", "", "built | circa 1500 | time | was built in {o}", "Orb was built circa 1500."),
    ("Orb", "", "built | late 14th century | time | was built in {o}", "Orb was built in the late 14th century."),
]
NAMES_AND_VALUES = [
    ("Harwick Otters", "team", "wins | 9 | result | has {o} wins", "The Harwick Otters are a team with 9 wins."),
    ("The Otters", "film", "runtime | 90 | size | runs for {o}", "The Otters is a film that runs for 90."),
    ("Trail Boots", "", "price | 9 | money | costs {o}", "Trail Boots cost 9."),
    ("Battle of Kel", "book", "pages | 9 | size | has {o} pages", "Battle of Kel is a book with 9 pages."),
    ("Orb", "", "lender | Kel Museum | maker | is lent by {o}", "Orb is lent by the Kel Museum."),
    ("Orb", "", "lender | Skyreach Plant | maker | is lent by {o}", "Orb is lent by Skyreach Plant."),
    ("Orb", "", "city | Fall River | place | is in {o}", "Orb is in Fall River."),
    ("Orb", "", "country code | US | code", "The country code of Orb is US."),
    ("Orb", "", "tagline | Go far | feature", "The tagline of Orb is “Go far”."),
    ("Orb", "", "allergens | None | feature | contains {o}", "Orb has no allergens."),
    ("Orb", "", "director | Unknown | maker | was directed by {o}", "The director of Orb is unknown."),
    ("Orb", "", "composers | Ann Vale | maker | 's composers are {o}", "The composer of Orb is Ann Vale."),
    ("Orb", "", "author | Vale, Ann | maker | was written by {o}", "Orb was written by Ann Vale."),
    ("Orb", "", "office | Atlanta, Georgia | relation | is based in {o}", "Orb is based in Atlanta, Georgia."),
    ("Scott, David R.", "*", "team | Orb | relation | flies for {o}", "David R. Scott flies for Orb."),
    ("KING, ANN", "*", "team | Orb | relation | flies for {o}", "ANN KING flies for Orb."),
    ("Orb", "", "odds | 5/2 | result", "The odds of Orb are 5/2."),
    ("Orb", "", "birthplace | york | place | was born in {o}", "Orb was born in york."),
    ("Vale, Rask", "", "staff | 9 | size | has {o} employees", "Vale, Rask has 9 employees."),
]
MISFITS = [
    ("size | M | size | is {o}", "The size of Orb is M."),
    ("color | multiple | feature | is {o}", "The color of Orb is multiple."),
    ("frame | Steel | feature | is {o}", "The frame of Orb is steel."),
    ("status | OPEN | status | is {o}", "Orb is open."),
    ("status | Under offer | status | is {o}", "Orb is under offer."),
    ("diet | vegetarian | type | is {o}", "Orb is vegetarian."),
    ("type | sheriff | type | is a {o}", "The type of Orb is sheriff."),
    ("type | local_police | type", "The type of Orb is local police."),
    ("construction | Steel | feature", "The construction of Orb is steel."),
    ("processor | Snapdragon | feature | has a {o} processor", "Orb has a Snapdragon processor."),
    ("cleavage | Distinct | feature | has {o} cleavage", "Orb has distinct cleavage."),
    ("priority | Medium | rating | has {o} priority", "Orb has medium priority."),
    ("lyricists | Ann Ilves | maker | 's lyricists are {o}", "The lyricist of Orb is Ann Ilves."),
    ("heating | Forced air, Gas | feature | has {o} heating", "The heating of Orb is Forced air, Gas."),
    ("region | WR | place | is in {o}", "The region of Orb is WR."),
    ("region | NA + PAL | place | is in {o}", "The region of Orb is NA + PAL."),
    ("country | UK | place | is in {o}", "Orb is in the UK."),
    ("county | Albany County | place | is in {o} County", "Orb is in Albany County."),
    ("county | Orleans Parish | place | is in {o} County", "Orb is in Orleans Parish."),
    ("video | https://e.org/1 | contact | has the video {o}", "The video of Orb is https://e.org/1."),
    ("display | AMOLED Display | feature | has a display {o}", "The display of Orb is AMOLED Display."),
    ("weight | 2.5 | size | has {o} weight", "The weight of Orb is 2.5."),
    ("staff | 12 | size | has {o} staff", "Orb has 12 staff."),
    ("to country | Peru | place", "Orb's value for “to country” is Peru."),
    ("riders | 45.3 | size | has a ridership of {o} millions", "Orb has a ridership of 45.3 million."),
    ("pop 2020 | 70 | size | had a population of {o} 2020", "Orb had a population of 70 in 2020."),
    ("MPAA | G | rating | has a MPAA rating of {o}", "Orb has an MPAA rating of G."),
    ("NATO | K9 | rating | has a NATO rating of {o}", "Orb has a NATO rating of K9."),
    ("internet | no | feature | does not have an internet", "Orb has no internet."),
    ("founder | Al Oh, Bo Li, Cy Wu | maker | was founded by {o}", "Orb was founded by Al Oh, Bo Li and Cy Wu."),
    ("owner | Oh, Li, Inc. | maker | is owned by {o}", "Orb is owned by Oh, Li, Inc."),
    ("journal | Journal of Kel | relation | appeared in {o}", "Orb appeared in the Journal of Kel."),
    ("item | ceramic teapot | relation | contains {o}", "Orb contains a ceramic teapot."),
]
PROSE_ROWS = [
    (
        "Orb",
        "",
        """city | Boise | place | is in {o}
        beds | 3 | size | has {o} beds
        baths | 2 | size | has {o} baths
        price | $9 | money | has a price of {o}""",
        "Orb is in Boise and has 2 baths, 3 beds and a price of $9.",
    ),
    (
        "Orb",
        "",
        "covers | fire | feature | covers {o}\nexcludes | theft | feature | does not cover {o}",
        "Orb covers fire but does not cover theft.",
    ),
    (
        "Orb",
        "",
        "city | Boise | place | is in {o}\nlatitude | 41.5 | place\nlongitude | 2.25 | place",
        "Orb is in Boise, at latitude 41.5 and longitude 2.25.",
    ),
    (
        "Ann Vale",
        "*",
        "employer | Orb | relation | works for {o}\noffice | Leeds | place",
        "Ann Vale, whose office is Leeds, works for Orb.",
    ),
    (
        "Ann Vale",
        "*",
        "born | 1932 | time | was born in {o}\nage | 34 | size | is {o} years old",
        "Born in 1932, Ann Vale has a recorded age of 34.",
    ),
    ("Ann Vale", "*", "position | Chief Technology Officer | type", "Ann Vale is Chief Technology Officer."),
    ("file: 24-015513", "", "city | Boise | place | is in {o}", "File 24-015513 is in Boise."),
    ("title: 20/20", "", "city | Boise | place | is in {o}", "20/20 is in Boise."),
    (
        "Trees and income in the cities of the north",
        "",
        "pages | 9 | size | has {o} pages",
        "“Trees and income in the cities of the north” has 9 pages.",
    ),
]


@pytest.mark.parametrize(("line", "text"), MISFITS)
def test_a_phrase_gives_way_to_a_value_that_does_not_fit_it(write, line, text):
    assert write("Orb", "", line).text == text


def test_a_users_phrase_keeps_any_value_as_it_is(write):
    assert write("Orb", "", "status | OPEN | status", phrases={"status": "{s} is {o}"}).text == "Orb is OPEN."
    assert write("Orb", "", "size | M | size", phrases={"size": "{s} is {o}"}).text == "Orb is M."


def test_a_surname_keeps_its_particle(write):
    lines = "\n".join(
        f"{verb} | Kel{n} | relation | {verb} {{o}}" for n, verb in enumerate(("owns", "runs", "funds", "leads"))
    )
    assert ". De Waele " in write("Maurice De Waele", "*", lines).text


@pytest.mark.parametrize(
    ("row", "noun", "lines", "text"), [*OPENINGS, *MERGES, *SENTENCES, *TIMES, *NAMES_AND_VALUES, *PROSE_ROWS]
)
def test_a_row(write, row, noun, lines, text):
    assert write(row, noun, lines).text == text


def test_a_merged_date_follows_the_locale(write):
    lines = "year | 2019 | time | opened in {o}\nmonth | 3 | time\nday | 4 | time"
    assert write("Orb", "", lines, locale="en-US").text == "Orb opened on March 4, 2019."


def test_each_part_of_a_merged_message_has_its_own_span(write):
    output = write(*MERGES[0][:3])
    spans = {span.element: output.text[span.start : span.end] for span in output.spans}
    assert spans == {name: name for name in ("Orb", "Boise", "Idaho", "United States", "1990", "founded")}


def test_a_users_phrase_is_neither_merged_nor_put_in_the_past(write):
    lines = (
        "city | Oslo | place | lives in {o}\ncountry | Norway | place | lives in {o}\ndied | 1922 | time | died in {o}"
    )
    text = write("Ann Vale", "*", lines, phrases={"city": "{s} resides in {o}"}).text
    assert ("resides in Oslo" in text, "lived in Norway" in text) == (True, True)


@pytest.mark.parametrize(
    ("order", "text"),
    [((0, 1), "Orb is in Oslo, Norway."), ((1, 0), "Orb is in Norway and in Oslo.")],
)
def test_in_the_inputs_order_only_neighbours_in_order_are_merged(write, order, text):
    lines = ["city | Oslo | place | is in {o}", "country | Norway | place | is in {o}"]
    assert write("Orb", "", "\n".join(lines[n] for n in order), order="input").text == text


def test_a_long_row_names_its_subject_once_and_strings_nothing(write):
    words = ("ash", "birch", "cedar", "elm", "fir", "gorse")
    lines = [f"{word} | Kel{n} | feature" for n, word in enumerate(words)]
    lines += [f"{word} mass | {n + 2} | size | has a {word} mass of {{o}}" for n, word in enumerate(words)]
    text = write("Orb", "wine", "\n".join(lines)).text
    assert text.count("Orb") == 1
    assert all(len(re.findall(r"\b[Ii]ts\b", sentence)) < 3 for sentence in text.split(". "))


COLUMNS = sorted({line.strip() for case in (*OPENINGS, *MERGES, *TIMES) for line in case[2].splitlines()})


@given(
    st.lists(st.sampled_from(COLUMNS), min_size=1, max_size=12, unique_by=lambda line: line.split(" |")[0].lower()),
    st.sampled_from(["", "film", "player*"]),
)
def test_any_columns_in_any_order_give_one_text_that_cites_each_once(write, lines, noun):
    texts = {write("Quill", noun, "\n".join(ordered)).text for ordered in (lines, lines[::-1])}
    assert len(texts) == 1
    assert "{o}" not in texts.pop()


@pytest.mark.parametrize(
    ("name", "holds", "lacks"),
    [
        ("and-in-items.json", ["Hale and Sons, and Finch and Webb"], []),
        ("approximate-date.csv", ["Ludlow c. 1788", "died in the 1850s"], ["in c."]),
        ("dead-tense.csv", ["was a botanist", "lived in Durham"], ["lives", "works", " is "]),
        ("film.csv", ["House of Moss"], ["he House", "their"]),
        ("future-date.csv", ["will be released on 4 May 2041"], []),
        ("gender.csv", ["navy, and its gender", "white, and its gender"], [" her ", " his "]),
        ("inverted-name.csv", ["Grace Okafor", "Ben Okafor"], ["Okafor, "]),
        ("lowercase-name.csv", ["in utrecht", "the netherlands"], ["an utrecht", "a netherlands", " its "]),
        ("none-value.csv", ["has no side effects"], ["none"]),
        ("ordinal.csv", ["finished 2nd"], []),
        ("plural-subject.csv", ["The Velvet Herons are", "have 4 members"], [" has ", "Its ", " its "]),
        ("pronoun-column.csv", ["Their "], [" her ", "Her ", "She "]),
        ("title-value.csv", ["“Why wait?”", "“Eat well”", "“Go Now!”"], ["the Eat", "the “"]),
        ("warranty.csv", ["12 reviews", "a warranty of 1 year"], ["1 year and 12"]),
    ],
)
def test_a_file_that_read_badly(model, monkeypatch, name, holds, lacks):
    monkeypatch.setattr(tense, "today", lambda: date(2030, 6, 15))
    text = " ".join(output.text for output in model.generate(dlm4g.read(PROSE / name)))
    assert [part for part in holds if part not in text] + [part for part in lacks if part in text] == [], text


def test_stated_pronouns_take_their_own_verbs(model):
    facts = [("works for", "Orb"), ("reports to", "Pin"), ("manages", "Zed"), ("speaks", "Dutch"), ("lives in", "Oslo")]
    [output] = model.generate([("Alex Moreau", *fact) for fact in [*facts, ("pronouns", "they/them")]])
    assert re.search(r"They (?:work|report|manage|speak|live) ", output.text), output.text


def test_an_edit_to_a_part_of_a_place_changes_only_its_sentence(model):
    facts = [("Orb", "city", "Boise"), ("Orb", "weight", "3 kg"), ("Orb", "price", "$4"), ("Orb", "sku", "K9")]
    revision = model.edit([*facts, ("Orb", "state", "Idaho")], [*facts, ("Orb", "state", "Iowa")])
    assert revision.after.text == revision.before.text.replace("Boise, Idaho", "Boise, Iowa") != revision.before.text


@pytest.mark.parametrize("others", [[], [("Pin", "weight", "3 kg")]], ids=["table", "graph"])
def test_a_saved_file_keeps_a_renamed_subject_a_person(model, tmp_path, others):
    def facts(name):
        return [(name, "country", "Peru"), (name, "location", "Lima"), *others]

    def text(name, **options):
        return model.generate(facts(name), **options)[0].text.replace(name, "X")

    phrases = saved(tmp_path / "p.yaml", model.phrases(facts("Maria Gonzalez")))
    assert text("Harbour Crane 4") != text("Maria Gonzalez")
    assert text("Harbour Crane 4", phrases=phrases) == text("Maria Gonzalez", phrases=phrases) == text("Maria Gonzalez")


def test_the_subject_section_gives_the_grammar_its_noun_and_number(model):
    phrases = {"version": 2, "subject": {"noun": "choir", "plural": True, "article": "the"}}
    [output] = model.generate([("Kel Voices", "based in", "Leeds")], phrases=phrases)
    assert output.text == "The Kel Voices are a choir based in Leeds."


def test_an_edit_leaves_a_renamed_item_in_its_place(model):
    revision = model.edit(*([("Orb", "owns", name) for name in (first, "Kel")] for first in ("Ash", "Zed")))
    assert (revision.before.text, revision.after.text) == ("Orb owns Ash and Kel.", "Orb owns Zed and Kel.")

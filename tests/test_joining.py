"""The grammar joins phrases into sentences, whatever the model makes of their labels."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dlm4g
from dlm4g.graph import Graph, Triple
from dlm4g.sources.labels.phrase import Phrase
from dlm4g.writing.entities import TaggedEntities
from dlm4g.writing.joining import Context, join
from dlm4g.writing.messages import Item, Message, Wording
from dlm4g.writing.realization import spelled
from dlm4g.writing.referring import refer

VALUES = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Gorse")


@pytest.fixture(scope="module")
def glossary():
    return dlm4g.load("shipped").writer.glossary


def message(predicate, kind="words", head="Orb", items=1, verbatim=False):
    """Describe a message. Its values follow from its place in the sentence."""
    return predicate, kind, head, items, verbatim


def sentence(glossary, described, new=True, person=False, shared=False):
    messages = []
    for number, (predicate, kind, head, count, verbatim) in enumerate(described):
        items = tuple(Item(value, value) for value in VALUES[0 if shared else number :][:count])
        fact = Triple(head, predicate, items[0].entity)
        messages.append(Message(fact, (fact,), items, kind, (), "", Wording(Phrase.of(predicate), verbatim)))
    triples = [Triple(one.head, "person" if person else "thing", one.key.tail) for one in messages]
    written = {name: name for name in (*VALUES, *Graph(tuple(triples)).entities)}
    entities = TaggedEntities(triples, written, {"person": 9, "thing": -9}, glossary)
    joined = join(Context(tuple(messages), new), entities)
    refer([joined], entities)
    return spelled(joined.tree).text


@pytest.mark.parametrize(
    ("described", "options", "expected"),
    [
        ([message("'s capital is {o}")], {}, "The capital of Orb is Ash."),
        ([message("'s father is {o}")], {"person": True}, "Orb's father is Ash."),
        ([message("'s size is {o}", items=2)], {"new": False}, "Orb's sizes are Ash and Birch."),
        ([message("has {o} as a part", items=2)], {}, "Orb has Ash and Birch as parts."),
        ([message("uses the {o} library", items=2)], {}, "Orb uses the Ash and Birch libraries."),
        ([message("needs {o}"), message("needs {o}", head="Pin")], {"shared": True}, "Orb and Pin need Ash."),
        ([message("has a mass of {o}"), message("has {o} doors")], {}, "Orb has a mass of Ash and has Birch doors."),
        ([message("has {o} doors"), message("has a mass of {o}")], {}, "Orb has Ash doors and a mass of Birch."),
        ([message("is a {o}"), message("has a mass of {o}")], {}, "Orb is an Ash with a mass of Birch."),
        ([message("is a {o}"), message("is located in {o}")], {}, "Orb is an Ash located in Birch."),
        ([message("is a {o}"), message("sings {o}")], {"person": True}, "Orb is an Ash who sings Birch."),
        ([message("is owned by {o}"), message("is run by {o}")], {}, "Orb is owned by Ash and run by Birch."),
        ([message("is not new", "false"), message("is not open", "false")], {}, "Orb is not new or open."),
        ([message("was built in {o}", "year"), message("owns {o}")], {}, "Built in Ash, Orb owns Birch."),
        ([message("is new", "true"), message("is not open", "false")], {}, "Orb is new but is not open."),
        ([message("owns {o}"), message("is a {o}", head="Ash")], {}, "Orb owns Ash, a Birch."),
        ([message("owns {o}"), message("sells {o}", head="Ash")], {}, "Orb owns Ash, which sells Birch."),
        ([message("owns {o}"), message("'s CEO is {o}", head="Ash")], {}, "Orb owns Ash, whose CEO is Birch."),
        ([message("owns {o}"), message("'s CEO is {o}")], {}, "Orb owns Ash, and its CEO is Birch."),
        (
            [message("has a mass of {o}"), message("has {o} doors", verbatim=True)],
            {},
            "Orb has a mass of Ash and has Birch doors.",
        ),
        (
            [message(f"{verb} {{o}}") for verb in ("owns", "sells", "hosts", "funds", "needs")],
            {},
            "Orb owns Ash, sells Birch, hosts Cedar, funds Elm and needs Fir.",
        ),
    ],
)
def test_how_phrases_are_joined(glossary, described, options, expected):
    assert sentence(glossary, described, **options) == expected


FRAMES = ("is a {o}", "has a w# of {o}", "w#s {o}", "was w#ed in {o}", "'s w# is {o}", "has {o} as a w#")


@given(st.lists(st.tuples(st.sampled_from(FRAMES), st.booleans()), min_size=1, max_size=5), st.booleans())
def test_any_sentence_says_each_value_and_each_label_once_and_in_order(glossary, frames, new):
    described = [message(frame.replace("#", "xyzuv"[n]), verbatim=own) for n, (frame, own) in enumerate(frames)]
    text = sentence(glossary, described, new)
    wanted = [*VALUES[: len(frames)]]
    assert sorted(wanted, key=text.index) == wanted
    wanted += [f"w{'xyzuv'[n]}" for n, (frame, _) in enumerate(frames) if "#" in frame]
    assert [text.count(word) for word in [*wanted, "Orb"]] == [1] * (len(wanted) + 1)


@pytest.mark.parametrize(
    ("value", "is_quoted"),
    [("A sturdy stool. It folds flat.", True), ("Keep it dry!", True), ("Vale and Rask Ltd.", False)],
)
def test_a_value_that_is_a_sentence_is_quoted(value, is_quoted):
    [output] = dlm4g.load("shipped").generate([("Orb", "description", value)])
    assert (f"“{value}”" in output.text, value in output.text) == (is_quoted, True)


def test_a_phrase_can_say_its_value_as_an_ordinal():
    assert str(Phrase.of("ranks {o:th}")) == str(Phrase.typed("ranks {o:th}")) == "ranks {o:th}"
    model = dlm4g.load("shipped")
    for phrase, said in [("{s} came {o:th}", "Orb came 22nd."), ("In {o:th} place is {s}", "In 22nd place is Orb.")]:
        assert model.generate([("Orb", "rank", 22)], phrases={"rank": phrase})[0].text == said
    phrases = {"version": 2, "text": ["{s} is {colour}."], "relations": {"rank": "{s} came {o:th}"}}
    [output] = model.generate([("Orb", "colour", "red"), ("Orb", "rank", 3)], phrases=phrases)
    assert output.text == "Orb is red. Orb came 3rd."

"""What keeps a wrong article, a lost subject or a garbled chemical name out of a text."""

import pytest

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import Candidate
from dlm4g.diffusion.decoding.reranking import choose
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.graph import Graph, Triple
from dlm4g.methods.corpus import verbs
from dlm4g.methods.corpus.drafting import Part, finished, whole_words
from dlm4g.methods.corpus.fitting import groups, plan
from dlm4g.methods.corpus.lexicon import Lexicon
from dlm4g.methods.corpus.told import Facts
from dlm4g.methods.molecules.captioning import CaptionRequest
from dlm4g.methods.molecules.pieces import CaptionVocabulary
from dlm4g.methods.slots import cues
from dlm4g.methods.slots.checks import Noun, SlotRequest, is_broken, request
from dlm4g.methods.slots.delexicalised import SlotEncoder
from dlm4g.methods.slots.rendering import with_fitting_articles, without_echoes, without_stutters
from dlm4g.writing.orthography import join
from dlm4g.writing.trees import Word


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
        ("it is the _ .", "4 out of 5", "It is 4 out of 5."),
    ],
)
def test_articles_and_stops_fit_the_name(words, name, text):
    slots = {"_": Word(name, name), "=": Word("is a", "rdf:type", "relation")}
    sentence = [slots.get(word, Word(word)) for word in words.split()]
    assert join(with_fitting_articles(sentence, Lexicon(articles={"last river": 0.9, "last 5": 0.9})))[0] == text


@pytest.mark.parametrize(
    ("words", "broken"),
    [
        ("the area of <e0> is <e1> and has a rating of <e2> .", True),
        ("<e0> ' s <r0> is the <e1> and is near <e2> .", True),
        ("the <r0> of <e0> is <e1> and <r1> <e2> .", True),
        ("<e0> an area of <e1> .", True),
        ("<e0> , a town , is in <e1> .", False),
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


@pytest.mark.parametrize(
    ("words", "faulty"),
    [
        ("the <r0> of <e0> is <e1> .", False),
        ("<e1> is the <r0> of <e0> .", False),
        ("<e0> has a <r0> of <e1> .", "of a name"),
        ("<e0> has the <r0> <e1> .", False),
        ("<e0> is here , the <r0> <e1> .", True),
        ("<e0> ' s <r0> is <e1> .", False),
        ("<e0> <r0> <e1> .", True),
        ("<e0> is a <r0> of <e1> .", True),
        ("<e0> is the <r0> of <e1> .", True),
        ("<e0> is in the <r0> <e1> .", True),
    ],
)
def test_a_hidden_noun_needs_a_frame_that_suits_every_noun(words, faulty):
    vocabulary = Vocabulary(sorted({word for word in words.split() if word[0] != "<"}), True, 3)
    tokens = [vocabulary.tokens.index(word) for word in words.split()]
    name, value = (Noun(vocabulary.relation_slots[0], vocabulary.entity_slots[1], own) for own in (False, True))
    assert SlotRequest((), nouns=(name,)).is_faulty(tokens, vocabulary) == bool(faulty)
    assert SlotRequest((), nouns=(value,)).is_faulty(tokens, vocabulary) == (faulty is True)


@pytest.mark.parametrize(
    ("words", "chain", "star"),
    [
        ("<e0> is run by <e1> and is in <e2> .", True, False),
        ("it is run by <e1> , and is in <e2> .", True, False),
        ("the owner of <e0> is <e1> and the city is <e2> .", True, False),
        ("<e0> is run by <e1> and <e2> .", True, False),
        ("<e0> is run by <e1> , which is in <e2> .", False, False),
        ("<e0> is run by <e1> and <e1> is in <e2> .", False, False),
        ("<e0> is run by <e1> and <e2> is its city .", False, False),
        ("<e1> runs <e0> and is in <e2> .", False, True),
    ],
)
def test_and_goes_on_about_the_subject(words, chain, star):
    """The second fact is about <e1> in the chain, and about <e0> in the star."""
    vocabulary = Vocabulary(sorted({word for word in words.split() if word[0] != "<"}), True, 3)
    tokens, (a, b, c) = [vocabulary.tokens.index(word) for word in words.split()], vocabulary.entity_slots[:3]
    found = [SlotRequest((), facts=((a, b), (head, c))).is_faulty(tokens, vocabulary) for head in (b, a)]
    assert found == [chain, star]


def test_a_relation_that_always_had_a_word_needs_one():
    said = [cues.Usage({"birth place"}, {"born", "in"})] * 9 + [cues.Usage({"country"}, {"from"})] * 2
    said += [cues.Usage({"country"}, {"located"})] * 2 + [cues.Usage({"country", "birth place"}, {"born"})]
    assert cues.learn(said) == ({"birth place": ["born"], "country": ["located"]}, {"birth place": ["born"]})
    vocabulary = Vocabulary(["born", "in"], True, 3)
    born, within = vocabulary.ids["born"], vocabulary.ids["in"]
    assert [SlotRequest((), cues=((born,),)).is_faulty(own, vocabulary) for own in ([born], [within])] == [False, True]


@pytest.mark.parametrize(
    ("words", "faulty"),
    [("<e0> was created by the <e1>", False), ("<e1> created <e0>", False), ("<e0> was created in the <e1>", True)],
)
def test_a_tail_follows_only_the_prepositions_that_are_usual_for_its_relation(words, faulty):
    leads = cues.learn_leads([("creator", "by")] * 60 + [("creator", "is")] * 39 + [("creator", "in")])
    assert leads == {"creator": ["by"]}
    vocabulary = Vocabulary(["was", "created", "creator", "by", "in", "the"], True, 3)
    encoder = SlotEncoder(params.Encode(), vocabulary, Lexicon({"creator": 100}, leads=leads))
    facts = Facts(Graph((Triple("Bolt", "creator", "Gary Cohn"),)), encoder)
    [group] = groups(facts, plan(facts, {}))
    assert request(facts, group).is_faulty(list(map(vocabulary.tokens.index, words.split())), vocabulary) == faulty


@pytest.mark.parametrize(
    ("label", "shape"),
    [
        *[(label, "leader") for label in ("governing body", "number of members", "status", "top speed", "address")],
        *[(label, "ingredients") for label in ("champions", "parts of speech")],
        *[(label, None) for label in ("established", "was selected by NASA", "owns shares", "works at")],
    ],
)
def test_every_noun_has_one_of_two_shapes(label, shape):
    assert (verbs.noun_shape(label.split())[-1] if verbs.is_noun(label) else None) == shape


@pytest.mark.parametrize(
    ("words", "slots", "text"),
    [
        ("in in <e0> , known as as the the town", True, "In Walla Walla, known as the town."),
        ("it had 1 1 at a . a . a .", True, "It had 1 1 at a.a.a."),
        ("it is walla walla", False, "It is walla walla."),
    ],
)
def test_a_word_is_not_written_twice_running_unless_it_may_be_a_name(words, slots, text):
    vocabulary = Vocabulary(sorted({word for word in words.split() if word[0] != "<"}), True, 3 if slots else 0)
    tokens = [vocabulary.tokens.index(word) for word in words.split()]
    filled = {token: Word("Walla Walla", "Walla_Walla") for token in vocabulary.entity_slots}
    said = whole_words(Part(None, None, filled, tokens), vocabulary)
    assert join(finished(without_stutters(said) if slots else said, {}))[0] == text


def test_a_place_is_not_followed_by_its_own_ending():
    town, state = Word("Abilene, Texas", "Abilene,_Texas"), Word("Texas", "Texas")
    assert join(without_echoes([town, Word(","), state]))[0] == "Abilene, Texas"
    assert join(without_echoes([town, Word("in"), state]))[0] == "Abilene, Texas in Texas"


@pytest.mark.parametrize(("text", "broken"), [("2-{[(3S)-yl]oxy}(1-)", False), ("(3S-yl", True), ("([)]", True)])
def test_a_bracket_without_its_partner_is_a_fault(text, broken):
    pieces = CaptionVocabulary(sorted({" ", *text}))
    assert CaptionRequest(()).is_faulty(pieces.encode(text), pieces) == broken


def test_a_sound_candidate_beats_a_likelier_broken_one():
    assert choose([Candidate((8, 9), -0.1, broken=True), Candidate((8, 7), -0.6)], (), range(0)).tokens == (8, 7)

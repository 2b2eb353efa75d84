import pytest
from helpers import graph, learned, pair, tiny

from dlm4g.align.pairs import linearize
from dlm4g.diffusion.vocabulary import UNKNOWN, Vocabulary
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Span
from dlm4g.methods.corpus.plans import Group, Outline, whole_plan
from dlm4g.methods.slots.typicality import Typicality

BEAN = ("Alan_Bean | birthPlace | Wheeler,_Texas", "Alan_Bean | employer | NASA")
SOUND = pair("Lima is in Peru.", "Lima | country | Peru")


def encoded(pairs, *settings, preset="starter"):
    """Each distinct unit as (source tokens, target tokens), with aligned target tokens in capitals."""
    encoder, (data, report), _ = learned(tiny("encode.relation_slots=0", *settings, preset=preset), pairs)
    units, vocabulary = [], encoder.vocabulary
    for i in range(len(data)):
        source, target = slice(*data.source_offsets[i : i + 2]), slice(*data.target_offsets[i : i + 2])
        words = zip(data.target[target], data.aligned[target], strict=True)
        written = " ".join(vocabulary.tokens[t].upper() if aligned else vocabulary.tokens[t] for t, aligned in words)
        units.append((" ".join(vocabulary.tokens[t] for t in data.source[source, 0]), written))
    return list(dict.fromkeys(units)), report


@pytest.mark.parametrize("preset", ["starter", "paper-small"])
@pytest.mark.parametrize("hidden", [(), ("birthPlace",)])
@pytest.mark.slow
def test_the_length_of_a_source_is_known_without_making_it(preset, hidden):
    encoder = learned(tiny(preset=preset), [SOUND]).encoder
    group = Group((Outline(graph(*BEAN).triples),))
    assert encoder.length(group, hidden) == len(encoder.encode(group, {}, hidden)) > 2


@pytest.mark.slow
def test_the_paper_method_reads_the_linear_graph_and_writes_words():
    units, _ = encoded([pair("Alan Bean, born in Wheeler, joined NASA.", *BEAN)], preset="paper-small")
    source = (
        "[HEAD] Alan Bean [REL] birth place [TAIL] Wheeler, Texas [SEP] [HEAD] Alan Bean [REL] employer [TAIL] NASA"
    )
    assert linearize(graph(*BEAN)) == source
    assert units == [
        (
            "[START] [HEAD] alan bean [REL] birth place [TAIL] wheeler , texas"
            " [SEP] [HEAD] alan bean [REL] employer [TAIL] nasa",
            "ALAN BEAN , BORN in WHEELER , joined NASA .",
        )
    ]


@pytest.mark.slow
def test_slots_are_numbered_in_the_order_of_the_text_and_hide_every_name():
    units, _ = encoded([pair("Alan Bean worked for NASA and came from Wheeler, Texas.", *BEAN)])
    assert units == [("[START] employer birth place", "<E0> worked for <E1> and came from <E2> .")]


@pytest.mark.parametrize(
    ("second", "target"),
    [("He joined NASA.", "<E0> joined <E1> ."), ("Her boss was NASA.", "<E0> ' s boss was <E1> .")],
)
@pytest.mark.slow
def test_gendered_pronouns_never_reach_the_model(second, target):
    units, _ = encoded([pair(f"Alan Bean came from Wheeler. {second}", *BEAN)])
    assert units[1] == ("[START] employer", target)


@pytest.mark.slow
def test_a_relation_that_stands_verbatim_becomes_a_slot():
    units, _ = encoded([pair("The birth place of Alan Bean is Wheeler.", BEAN[0])], "encode.relation_slots=1")
    assert units == [("[START] <r0>", "the <R0> of <E0> is <E1> .")]


@pytest.mark.parametrize(
    ("text", "fact", "target"),
    [
        ("Ann Lee plays for Ajax.", "Ann_Lee | club | Ajax", "<E0> <R0> <E1> ."),
        ("Ann Lee was born in 1990.", "Ann_Lee | birthYear | 1990", "<E0> was <R0> in <E1> ."),
        ("Ann Lee is the mayor of Lima.", "Lima | leader | Ann_Lee", "<E0> is the <R0> <E1> ."),
        ("Ann Lee is a pilot.", "Ann_Lee | occupation | Pilot", "<E0> <R0> a <E1> ."),
    ],
)
@pytest.mark.slow
def test_a_phrase_is_hidden_as_if_it_were_the_label(text, fact, target):
    units, _ = encoded([pair(text, fact)] * 20, "encode.relation_slots=1")
    assert target in [written for _, written in units]


@pytest.mark.slow
def test_a_noun_is_not_hidden_in_a_frame_that_suits_few_nouns():
    units, _ = encoded([pair("Mole is from the Puebla region.", "Mole | region | Puebla")], "encode.relation_slots=1")
    assert units == [("[START] region", "<E0> is from the <E1> REGION .")]


@pytest.mark.slow
def test_a_word_belongs_to_the_relation_that_it_most_often_goes_with():
    born = pair("Alan Bean was born in Wheeler.", BEAN[0])
    both = pair("Alan Bean was born in Wheeler and joined NASA.", *BEAN)
    joined = pair("Alan Bean joined NASA.", BEAN[1])
    encoder = learned(tiny(), [born, both, both, joined]).encoder
    assert encoder.lexicon.wording == {"birth place": ["born"], "employer": ["joined"]}


@pytest.mark.slow
def test_a_stop_that_ends_both_a_name_and_its_sentence_is_kept():
    units, _ = encoded(
        [pair("Peru trades with the U.S. The U.S. is in NATO.", "Peru | partner | USA", "USA | in | NATO")]
    )
    assert [target for _, target in units] == ["<E0> trades with the <E1> .", "the <E0> is IN <E1> ."]


@pytest.mark.parametrize(
    ("unfit", "cause"),
    [
        (pair("Alan Bean came from Wheeler in 1932.", BEAN[0]), "holds a name, number or pronoun that is not linked"),
        (pair("Alan Bean came from a town.", BEAN[0]), "says no linked triple"),
        (pair("Pisco is Peruvian.", "Pisco | country | Peru"), "names a country by its adjective"),
        (pair("Lima is " + "very " * 70 + "much in Peru.", "Lima | country | Peru"), "encode.max_target"),
        (SOUND._replace(unlinked=[Span(5, 7, "entity")]), "not linked"),
    ],
)
@pytest.mark.slow
def test_what_is_left_out_is_counted_by_cause(unfit, cause):
    _, report = encoded([SOUND, unfit])
    assert (report["pairs_used"], [cause in found for found in report["parts_left_out"]]) == (1, [True])
    with pytest.raises(Dlm4gError, match=cause):
        encoded([unfit])


def test_the_plan_follows_the_text():
    text = "St. Louis is where Elliot See died. Dr. See, born in Dallas, worked for NASA."
    lines = ("Elliot_See | employer | NASA", "Elliot_See | birthPlace | Dallas", "Elliot_See | deathPlace | St._Louis")
    plan = whole_plan(pair(text, *lines))
    assert [([t.relation for t in s.triples], s.tail_first) for s in plan] == [
        (["deathPlace"], True),
        (["birthPlace", "employer"], False),
    ]


def test_typicality_ranks_the_usual_phrasing_highest():
    typicality = Typicality([["r"]] * 3, [[1, 2, 3], [7, 8, 9], [1, 2, 3, 4]])
    assert typicality.ranks == [2, 0, 1]
    assert [typicality.rank(["r"], target) for target in ([1, 2], [5, 6])] == [2, 0]


@pytest.mark.slow
def test_with_slots_the_vocabulary_is_whole_words_and_otherwise_pieces():
    pairs = [pair("The demonym of Peru is Inca.", "Peru | demonym | Inca")]
    assert learned(tiny(), pairs).encoder.vocabulary.pieces == [".", "demonym", "is", "of", "the"]
    assert {"demon", "##ym"} < set(learned(tiny(preset="paper-small"), pairs).encoder.vocabulary.pieces)


@pytest.mark.slow
def test_markers_and_slots_in_a_text_stay_text():
    vocabulary = Vocabulary.pretrained("google-bert/bert-base-uncased", triples=2)
    assert min(vocabulary.encode("[SEP] [HEAD] [PAD] [UNK] <e0> <r1>")) >= vocabulary.slots.stop > UNKNOWN


@pytest.mark.parametrize(
    ("name", "cause"), [("openai-community/gpt2", "not a WordPiece"), ("./absent", "could not load")]
)
@pytest.mark.slow
def test_an_unusable_tokenizer_is_refused(name, cause):
    with pytest.raises(Dlm4gError, match=cause):
        Vocabulary.pretrained(name)

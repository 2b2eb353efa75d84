"""From the phrasebook's lines to the examples that the model trains on."""

import random
import shutil

import pytest
from helpers import ROOT, graph, saved, tiny

import dlm4g
from dlm4g.decoding.exactness import is_exact
from dlm4g.encoding import joining, wording
from dlm4g.encoding.joining import Clause, Subject
from dlm4g.encoding.wording import Label
from dlm4g.graph import Example
from dlm4g.lexicon.phrase import Phrase
from dlm4g.lexicon.vectors import SCALE
from dlm4g.phrasebook import corpus, learning, sentences
from dlm4g.phrasebook import joining as joined
from dlm4g.phrasebook import lines as files
from dlm4g.phrasebook import wording as worded
from dlm4g.phrasebook.compose import compose

FOLDER = ROOT / "phrasebook"


@pytest.fixture(scope="module")
def encoder():
    return dlm4g.load("shipped").bundle.encoder


@pytest.fixture(scope="module")
def lines():
    return [line for name in ("idioms", "lines") for block in files.blocks(FOLDER / name) for line in block.lines]


def sentence(encoder, tokens, clauses):
    fillers = {
        t: w for n, c in enumerate(clauses) for t, w in zip(joining.tokens_of(n, c, encoder), c.words, strict=True)
    }
    return " ".join(word for _, word in wording.spelled(tokens, fillers, encoder) if word).replace("<e0>", "S")


def clause(predicate, kind="words", **options):
    return Clause(Phrase.of(predicate), kind, **options)


def test_the_phrasebook_is_large_and_every_file_reads(lines, encoder):
    assert len(lines) >= 15_000
    assert all(tokens for _, tokens in list(sentences.written(FOLDER / "sentences.txt", encoder))[:20])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("owner | Jo", "line 2: expected"),
        ("owner | Jo | is owned", "line 2: a predicate"),
        ("open | bool | is open", "line 2: a predicate"),
    ],
)
def test_a_faulty_line_is_refused(tmp_path, row, cause):
    saved(tmp_path / "a.txt", f"## shop | thing | Orb\n{row}\n")
    with pytest.raises(dlm4g.Dlm4gError, match=cause):
        list(files.blocks(tmp_path))


@pytest.mark.parametrize(
    ("label", "kind", "predicate", "exact"),
    [
        ("bed count", "integer", "has {o} beds", True),
        ("number of beds", "one", "has {o} bed", True),
        ("involves minors", "false", "does not involve minors", True),
        ("broke even", "false", "did not break even", True),
        ("permit required", "true", "requires a permit", True),
        ("approved at", "date", "was approved on {o}", True),
        ("room number", "integer", "has {o} rooms", False),  # a word is lost
        ("acquired", "words", "was acquired by {o}", False),  # the direction turns
        ("parent", "words", "is the parent of {o}", False),
        ("height", "integer", "has a height of {o} m", False),  # a unit is added
        ("former owner", "words", "'s owner is {o}", False),  # the hedge is lost
        ("in stock", "false", "is in stock", False),
        ("in stock", "true", "is not in stock", False),
    ],
)
def test_only_a_labels_own_words_are_learned(encoder, label, kind, predicate, exact):
    asked, phrase = Label(tuple(label.split()), kind), Phrase.of(predicate, "any" if kind == "words" else "none")
    tokens = worded.target(asked, phrase, encoder)
    assert (tokens and wording.phrase(tokens, asked, encoder)) == (phrase if exact else None)


@pytest.mark.parametrize(
    ("subject", "clauses", "expected"),
    [
        (Subject(), [clause("'s capital is {o}")], "the capital of S is {o} ."),
        (Subject(person=True), [clause("'s father is {o}")], "S 's father is {o} ."),
        (Subject(False), [clause("'s size is {o}", many=True)], "S 's sizes are {o} ."),
        (Subject(many=True), [clause("depends on {o}")], "S depend on {o} ."),
        (Subject(), [clause("has a mass of {o}"), clause("has {o} doors")], "S has a mass of {o} and {o} doors ."),
        (Subject(), [clause("is a {o}"), clause("has a mass of {o}")], "S is a {o} with a mass of {o} ."),
        (Subject(), [clause("was born in {o}"), clause("was born on {o}", "date")], "S was born in {o} on {o} ."),
        (Subject(), [clause("was built in {o}", "year"), clause("owns {o}")], "built in {o} , S owns {o} ."),
        (Subject(), [clause("is new", "true"), clause("is not open", "false")], "S is new but is not open ."),
        (Subject(), [clause("owns {o}"), clause("is a {o}", relative=True)], "S owns {o} , a {o} ."),
        (Subject(), [clause("owns {o}"), clause("'s CEO is {o}", relative=True)], "S owns {o} , whose CEO is {o} ."),
        (
            Subject(),
            [clause("has a mass of {o}"), clause("has {o} doors", verbatim=True)],
            "S has a mass of {o} and has {o} doors .",
        ),
    ],
)
def test_how_phrases_are_joined(encoder, subject, clauses, expected):
    assert sentence(encoder, joined.target(subject, clauses, encoder), clauses) == expected


def test_every_drawn_sentence_passes_the_check_that_the_model_is_held_to(encoder, lines):
    draw = sentences.Drawer(
        (Clause(line.phrase(kind), kind) for line in lines[::7] for kind in line.kinds), random.Random(0)
    )
    for subject, clauses in (draw() for _ in range(300)):
        tokens = joined.target(subject, clauses, encoder)
        assert is_exact(tokens, joining.request(subject, clauses, encoder), encoder.vocabulary), sentence(
            encoder, tokens, clauses
        )


@pytest.mark.parametrize(
    ("second", "written"),
    [
        (clause("sells {o}", relative=True), "<e0> <w0.0> <e1> and <w1.0> <e2> ."),  # it would be the subject's
        (clause("sells {o}"), "<e0> <w0.0> <e1> , <which> <w1.0> <e2> ."),  # it would be the tail's
        (clause("sells {o}"), "<e0> <w0.0> <e2> and <w1.0> <e1> ."),  # the tails are swapped
        (clause("sells {o}"), "<e0> <w0.0> <e1> and <e2> ."),
        (clause("sells {o}"), "<e0> <w0.0> <e1> <w1.0> <e2> ."),
        (clause("is not open", "false"), "<e0> <w0.0> <e1> and <w1.0> <w1.2> ."),
        (clause("'s CEO is {o}"), "<e0> <w0.0> <e1> , and <e0> <w1.1> <w1.2> <e2> ."),
    ],
)
def test_a_sentence_that_changes_a_fact_is_not_exact(encoder, second, written):
    tokens = [encoder.vocabulary.tokens.index(name) for name in written.split()]
    assert not is_exact(tokens, joining.request(Subject(), [clause("owns {o}"), second], encoder), encoder.vocabulary)


def test_a_sentence_names_its_subject_once_before_its_first_fact_ends(encoder):
    request = joining.request(Subject(), [clause("'s genre is {o}")], encoder)
    for opening, exact in (("the", True), ("<e0>", False)):
        tokens = [encoder.vocabulary.tokens.index(name) for name in f"{opening} <w0.1> of <e0> <w0.2> <e1> .".split()]
        assert is_exact(tokens, request, encoder.vocabulary) == exact


def test_an_idiom_needs_one_sense_for_its_subject_and_tail():
    said = [
        ("language", "is written in {o}", False),
        ("language", "is spoken in {o}", False),
        ("language", "speaks {o}", True),
    ]
    found = [files.Line((label,), (files.Name("French"),), predicate, person) for label, predicate, person in said]
    assert learning.unambiguous(found, {}) == {"language | person | words": ["speaks {o}", "any"]}


def test_a_corpus_gives_a_line_for_each_sentence_about_one_triple():
    facts = graph("Orb | office | St. Louis", "Orb | beds | 12", "Orb | sso | no")
    examples = [Example(facts, ("Orb is based in St. Louis. It sleeps 12 guests. It lacks single sign-on.",))]
    examples.append(Example(graph("Orb | wty | 5"), ("Orb comes with a 5-year warranty.",)))
    examples.append(Example(graph("Orb | am | Jo"), ("Orb's account is managed by Jo.",)))
    examples.append(Example(graph("Orb | a | Pin", "Orb | b | Zed"), ("Orb likes Pin and loves Zed.",)))
    assert [(line.labels[0], line.predicate) for line in corpus.lines(examples)] == [
        ("office", "is based in {o}"),
        ("beds", "sleeps {o} guests"),
        ("sso", " / lacks single sign-on"),
        ("wty", "comes with a {o}-year warranty"),
        ("am", "'s account is managed by {o}"),
    ]


def test_no_line_with_a_banned_label_is_composed(tmp_path, encoder):
    saved(
        tmp_path / "lines/a.txt",
        "## a | thing | Orb\nbirth place; born in | Oslo | 's birth place is {o}\nhosts | Pin | hosts {o}\n",
    )
    shutil.copy(FOLDER / "sentences.txt", tmp_path)
    settings = tiny("encode.composed=8", preset="shipped").encode
    whole, less = (compose(tmp_path, [], settings, banned, encoder.glossary) for banned in ([], ["birthPlace"]))
    piece = encoder.glossary.vectors.ids("birth")[0]
    assert (whole.report["lines"], less.report["lines"]) == (2, 1)
    assert [bool((found.dataset.source[:, -4] == piece).any()) for found in (whole, less)] == [True, False]


@pytest.mark.slow
def test_a_glossary_is_learned_from_an_encoder_wordnet_and_the_files(tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *"abcdefghijklmnopqrstuvwxyz",
        *(f"##{c}" for c in "abcdefghijklmnopqrstuvwxyz"),
    ]
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(tmp_path / "bert")
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path / "bert")
    settings = tiny(f"encode.vectors={tmp_path / 'bert'}", "encode.vector_size=4", preset="shipped").encode
    blocks = list(files.blocks(FOLDER / "idioms"))
    glossary = learning.glossary(FOLDER, blocks, [line for block in blocks for line in block.lines], settings)
    assert (glossary.vectors.table[1:] / SCALE).std(0) == pytest.approx(1, abs=0.05)
    assert [glossary.name_tags(name).article for name in ("Orvane Fishing Museum", "Oslo")] == ["the", ""]
    assert glossary.label_tags(("spouse",)).person > 0 > glossary.label_tags(("manufacturer",)).person
    assert str(glossary.idiom(("dob",), True, "date", "1 May 1990")) == "was born on {o}"
    assert [glossary.dictionary.infinitive(verb) for verb in ("won", "rents", "stopped")] == ["win", "rent", "stop"]
    verb, noun = (glossary.dictionary.classes(word).uses % 27 for word in ("disrupts", "kettles"))
    assert (verb, noun) == (3 * 2, 9 * 2)

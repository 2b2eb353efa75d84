"""From the phrasebook's lines to the examples that the model trains on."""

import pytest
from helpers import ROOT, graph, saved, tiny

import dlm4g
from dlm4g.diffusion.vectors import SCALE
from dlm4g.graph import Example
from dlm4g.methods.labels import wording
from dlm4g.methods.labels.phrasebook import glossing, harvest, targets
from dlm4g.methods.labels.phrasebook import lines as files
from dlm4g.methods.labels.phrasebook.compose import compose
from dlm4g.methods.labels.wording import Label
from dlm4g.sources.labels.phrase import Phrase

FOLDER = ROOT / "phrasebook"


@pytest.fixture(scope="module")
def encoder():
    return dlm4g.load("shipped").bundle.encoder


@pytest.fixture(scope="module")
def lines():
    return [line for name in ("idioms", "lines") for block in files.blocks(FOLDER / name) for line in block.lines]


def test_the_phrasebook_is_large_and_every_file_reads(lines):
    assert len(lines) >= 15_000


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
    tokens = targets.target(asked, phrase, encoder)
    assert (tokens and wording.phrase(tokens, asked, encoder)) == (phrase if exact else None)


def test_an_idiom_needs_one_sense_for_its_subject_and_tail():
    said = [
        ("language", "is written in {o}", False),
        ("language", "is spoken in {o}", False),
        ("language", "speaks {o}", True),
    ]
    found = [files.Line((label,), (files.Name("French"),), predicate, person) for label, predicate, person in said]
    assert glossing.unambiguous(found, str.split) == {"language | person | words": ["speaks {o}", "any"]}


def test_a_corpus_gives_a_line_for_each_sentence_about_one_triple():
    facts = graph("Orb | office | St. Louis", "Orb | beds | 12", "Orb | sso | no")
    examples = [Example(facts, ("Orb is based in St. Louis. It sleeps 12 guests. It lacks single sign-on.",))]
    examples.append(Example(graph("Orb | wty | 5"), ("Orb comes with a 5-year warranty.",)))
    examples.append(Example(graph("Orb | am | Jo"), ("Orb's account is managed by Jo.",)))
    examples.append(Example(graph("Orb | a | Pin", "Orb | b | Zed"), ("Orb likes Pin and loves Zed.",)))
    assert [(line.labels[0], line.predicate) for line in harvest.lines(examples)] == [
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
    settings = tiny("encode.composed=8", preset="shipped").encode
    whole, less = (compose(tmp_path, [], settings, banned, encoder).encoded for banned in ([], ["birthPlace"]))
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
    glossary = glossing.glossary(FOLDER, [], blocks, [line for block in blocks for line in block.lines], settings)
    assert (glossary.vectors.table[1:] / SCALE).std(0) == pytest.approx(1, abs=0.05)
    assert [glossary.name_tags(name).article for name in ("Orvane Fishing Museum", "Oslo")] == ["the", ""]
    assert glossary.label_tags(("spouse",)).person > 0 > glossary.label_tags(("manufacturer",)).person
    assert str(glossary.idiom(glossary.label_words("dob"), True, "date", "1 May 1990")) == "was born on {o}"
    assert [glossary.dictionary.infinitive(verb) for verb in ("won", "rents", "stopped")] == ["win", "rent", "stop"]
    verb, noun = (glossary.dictionary.classes(word).uses % 27 for word in ("disrupts", "kettles"))
    assert (verb, noun) == (3 * 2, 9 * 2)

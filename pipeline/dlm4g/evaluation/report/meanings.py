"""Each figure in the report has a label, and a sentence or two that tell a newcomer what it measures."""

from typing import NamedTuple


class Meaning(NamedTuple):
    label: str
    text: str


def _meanings(**entries: tuple[str, str]) -> dict[str, Meaning]:
    return {name: Meaning(*entry) for name, entry in entries.items()}


_CEILING = "The same for the reference texts, which shows how often the judging model errs."
_POOLED = "with the counts of all texts added up first, as the paper does."

# In the order of the tables' rows.
SCORES = _meanings(
    bleu=("BLEU", "How many runs of one to four words the texts share with the references, from 0 to 100."),
    bleu_lc=("BLEU, lower-cased", "BLEU without regard to capital letters."),
    bleu_wrong_molecules=(
        "BLEU, given the wrong molecules",
        "BLEU when each caption is that of another molecule. The gap to BLEU is what reading the molecule is worth.",
    ),
    chrf=("chrF++", "How many runs of letters and of words the texts share with the references, from 0 to 100."),
    chrf_lc=("chrF++, lower-cased", "chrF++ without regard to capital letters."),
    meteor=("METEOR", "Words shared with the best reference, counting synonyms and other word forms, from 0 to 1."),
    bertscore=(
        "BERTScore-F1",
        "How alike a language model finds a text's words and its best reference's, up to 1. Even unrelated texts "
        "score high, so read the differences.",
    ),
    mauve=("MAUVE", "How much the texts, as a set, resemble the references, from 0 to 1. It does not look at facts."),
    entailment=(
        "Triples entailed",
        "The share of sampled facts that, to a judging model, follow from their text. False texts can score high too.",
    ),
    entailment_references=("Triples entailed by the references", _CEILING),
    truth=("Truth", "A judging model's probability that a text says all of its graph and nothing else, on a sample."),
    truth_stated=("Truth: every fact is stated", "The part of truth that falls when a fact is left out or misplaced."),
    truth_supported=(
        "Truth: every sentence is supported",
        "The part of truth that falls when a text claims something that its graph does not.",
    ),
    truth_references=("Truth of the references", _CEILING),
    truth_stated_references=("Truth of the references: every fact is stated", _CEILING),
    truth_supported_references=("Truth of the references: every sentence is supported", _CEILING),
    entity_recall=(
        "Entity recall",
        "The share of the graphs' entities that their texts name. It does not see what is said of them.",
    ),
    groups_present=(
        "Named groups that the molecule has",
        "Of the chemical groups that the captions name, the share that their molecules really have.",
    ),
    garbled=(
        "Garbled captions",
        "The share of captions that have a bracket without its partner, or the same sentence twice. Lower is better.",
    ),
    fgt_0=(
        "FGT@0",
        "Factual grounding: 1 if a text names all of its graph's entities and no others, and less for each that is "
        "missing or invented. It is a mean over texts.",
    ),
    fgt_05=("FGT@0.5", "Factual grounding, cut further by half the number of invented entities per word of the text."),
    fgt_1=("FGT@1", "Factual grounding, cut further by the number of invented entities per word of the text."),
    fgt_0_micro=("FGT@0, micro-averaged", f"FGT@0 {_POOLED} Large graphs weigh more."),
    fgt_05_micro=("FGT@0.5, micro-averaged", f"FGT@0.5 {_POOLED}"),
    fgt_1_micro=("FGT@1, micro-averaged", f"FGT@1 {_POOLED}"),
    invented_entities=(
        "Invented entities per text",
        "How many names, dates and numbers a text has that are not in its graph. Lower is better.",
    ),
    esr=(
        "ESR, all edits",
        "Edit sensitivity: the graph is edited and its text written anew. Of the entities that came or went in the "
        "graph or in the text, this is the share that did so in both. An ignored edit scores 0.",
    ),
    esr_substitute=("ESR, substituting", "Edit sensitivity when one entity is replaced by another."),
    esr_add=("ESR, adding", "Edit sensitivity when a fact is added."),
    esr_delete=("ESR, deleting", "Edit sensitivity when a fact is removed."),
    esr_micro=(
        "ESR, micro-averaged",
        "Edit sensitivity when one entity is replaced, with the counts of all edits added up first.",
    ),
    esr_published=(
        "ESR, as published",
        "The paper's formula, when one entity is replaced: the share of the text's changes that the edit asked for. "
        "A text that drops the old name and leaves out the new one also scores 1.",
    ),
    locality=(
        "Locality, all edits",
        "The share of a text's other words that stay when its graph is edited. Ignoring the edit also scores 1, so "
        "read it beside ESR.",
    ),
    locality_substitute=("Locality, substituting", "The share of words that stay when one entity is replaced."),
    locality_add=("Locality, adding", "The share of the old text's words that stay when a fact is added."),
    locality_delete=("Locality, deleting", "The share of the new text's words that were there before a fact went."),
)

COSTS = _meanings(
    parameters=("Parameters", "The number of the model's weights; M is a million."),
    train_seconds=("Training, seconds", "How long the system trained in this run, not counting any pretraining."),
    graphs_per_second=("Graphs a second", "How fast it wrote these texts on this run's machine, once it was loaded."),
)

COVERAGE = _meanings(
    pairs=("Pairs", "The training texts, each with its graph."),
    links_per_pair=("Links per pair", "The places in a text that are linked to an entity or a relation."),
    tokens_aligned=("Words aligned", "The share of the texts' words that lie in a link."),
    elements_aligned=("Elements aligned", "The share of the graphs' entities and relations that have a link."),
    entities_aligned=("Entities aligned", "The same for entities alone."),
    pairs_with_every_entity=("Pairs with every entity", "The share of texts in which all of the entities are found."),
)

LINKERS = _meanings(
    without_detector=("Without the detector", "Links that are found from each entity's known names."),
    with_detector=("With the detector", "Those, and the links from mentions that a trained model detects."),
    detector_alone=("The detector alone", "Its mentions, whichever entity they name."),
)

"""Scores and a few texts are written as plain text, for a terminal."""

import random
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from dlm4g.evaluation.metrics.results import Result
from dlm4g.evaluation.report.examples import lines
from dlm4g.evaluation.report.figures import endings, figure, interval, scored
from dlm4g.evaluation.report.meanings import COSTS, SCORES
from dlm4g.graph import Example, Output

SHOWN = 5
WIDTH = 120
HEADLINES = ("bleu", "bleu_lc", "bleu_wrong_molecules", "chrf_lc", "meteor", "bertscore", "mauve")
INFERRED = ("entailment", "truth")
GROUNDING = ("groups_present", "garbled", "fgt_05", "esr", "locality")
BY_CONSTRUCTION = (
    "With slots, entity recall, FGT and ESR are near 1 by construction: they do not show that a text is true."
)


def score_table(values: Mapping[str, float], folded: Collection[str] = ()) -> Iterator[str]:
    """Yield the lines of a table that gives each score, its interval, and its value for each subset."""
    parts = endings(values)[1:]
    rows = [["", "all", "95% interval", *(part[1:].replace("_", " ") for part in parts)]]
    for name in _shown(SCORES, values, folded):
        cells = (figure(name, values[name + part]) if name + part in values else "" for part in parts)
        rows.append([name, figure(name, values[name]), interval(name, values), *cells])
    return _aligned(rows)


def paired_table(paired: Mapping[str, float]) -> Iterator[str]:
    rows = [["", "difference", "95% interval", "p"]]
    for name in (score + part for score in SCORES for part in ("", "_seen", "_unseen")):
        if (key := f"{name}_difference") in paired:
            rows.append([name, figure(name, paired[key]), interval(key, paired), f"{paired[f'{name}_p']:.4f}"])
    return _aligned(rows)


def system_table(results: Mapping[str, Result], folded: Collection[str] = ()) -> Iterator[str]:
    """Yield the lines of a table that gives the systems' main scores side by side."""
    results = scored(results, [name for name in (*HEADLINES, *INFERRED, *GROUNDING) if name not in folded])
    figures = {name: result.values | result.facts for name, result in results.items()}
    rows = [["", *results]]
    for name in (*HEADLINES, *INFERRED, *GROUNDING, *COSTS):
        if name not in folded and any(name in column for column in figures.values()):
            rows.append([name, *(figure(name, column[name]) if name in column else "-" for column in figures.values())])
    return _aligned(rows)


def explanations(ours: Result, folded: Collection[str]) -> Iterator[str]:
    """Yield the lines that say what each row of the tables measures, and which rows were left out."""
    known = SCORES | COSTS
    yield from headed({name: known[name].text for name in _shown(known, ours.values | ours.facts, folded)})
    if folded:
        why = "The model writes slots that the graph's names then fill, so these are perfect or nearly, and not shown"
        yield from ("", *textwrap.wrap(f"{why}: {', '.join(folded)}.", WIDTH))


def headed(texts: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines that give each text, wrapped, beside its heading."""
    indent = max(map(len, texts), default=0) + 2
    for heading, text in texts.items():
        wrapped = textwrap.wrap(text, WIDTH - indent, break_long_words=False, break_on_hyphens=False)
        yield from (("" if number else heading).ljust(indent) + line for number, line in enumerate(wrapped))


def _shown(names: Iterable[str], values: Collection[str], folded: Collection[str]) -> list[str]:
    return [name for name in names if name in values and name not in folded]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def samples(examples: Sequence[Example], texts: Sequence[str]) -> Iterator[str]:
    """Yield the lines that show a few graphs with their texts. A fixed seed draws them, so that nobody picks them."""
    for number in sorted(random.Random(0).sample(range(len(examples)), min(SHOWN, len(examples)))):
        example = examples[number]
        yield f"{example.graph.id} ({'seen' if example.seen else 'unseen'})"
        yield from (f"    {line}" for line in lines(example.graph))
        yield f"  > {texts[number]}"
        yield ""


def link_list(output: Output) -> str:
    lines = [f"{output.id}: {output.text}"]
    lines += [f"  {output.text[span.start : span.end]} -> {span.element} ({span.kind})" for span in output.spans]
    return "\n".join([*lines, *(f"  missing: {entity}" for entity in output.missing)])

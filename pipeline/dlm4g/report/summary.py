"""Scores and a few texts, as plain text."""

import random
from collections.abc import Iterator, Mapping, Sequence

from dlm4g.graph import Example, Output

SHOWN = 5
BY_CONSTRUCTION = (
    "With slots, entity recall, FGT and ESR are near 1 by construction: they do not show that a text is true."
)


def score_table(values: Mapping[str, float]) -> Iterator[str]:
    endings = ["", "_seen", "_unseen"] if any(name.endswith("_unseen") for name in values) else [""]
    yield " " * 24 + "".join(f"{ending[1:] or 'all':>10}" for ending in endings)
    for name in values:
        if not name.endswith(("_seen", "_unseen")):
            digits = 0 if isinstance(values[name], int) else 2 if name.startswith(("bleu", "chrf")) else 4
            cells = (f"{values[name + e]:10.{digits}f}" if name + e in values else " " * 10 for e in endings)
            yield f"{name:24}{''.join(cells)}".rstrip()


def samples(examples: Sequence[Example], texts: Sequence[str]) -> Iterator[str]:
    """Drawn with a fixed seed, so that nobody picks them."""
    for number in sorted(random.Random(0).sample(range(len(examples)), min(SHOWN, len(examples)))):
        example = examples[number]
        yield f"{example.graph.id} ({'seen' if example.seen else 'unseen'})"
        yield from (f"    {' | '.join(triple)}" for triple in example.graph.triples)
        yield f"  > {texts[number]}"
        yield ""


def link_list(output: Output) -> str:
    lines = [f"{output.id}: {output.text}"]
    lines += [f"  {output.text[span.start : span.end]} -> {span.element} ({span.kind})" for span in output.spans]
    return "\n".join([*lines, *(f"  missing: {entity}" for entity in output.missing)])

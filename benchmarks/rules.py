"""What each hand-written rule is worth to a model with `encode.labels: tokens`, which is all that they serve.

    python benchmarks/rules.py BUNDLE DATA [--release NAME] [--split dev]

Each rule is switched off in turn. The table gives the BLEU that is lost, and how many texts change.
"""

import re
from itertools import zip_longest
from pathlib import Path
from typing import Any
from unittest.mock import patch

import sacrebleu
import typer

import dlm4g
from dlm4g.sources.read import read

NEVER = re.compile("(?!)")
# A rule's place in the library, what stands in for it, and whether the texts must then be decoded again.
RULES: dict[str, tuple[str, Any, bool]] = {
    "fitting articles": ("realize.articles._is_bare", lambda *_: False, False),
    "no word twice running": ("realize.render._without_stutters", lambda parts: parts, False),
    "no word that a name has too": ("realize.render._doubled", lambda *_: False, False),
    "no second unit": ("realize.render._without_second_units", lambda parts: parts, False),
    "the list of verbs": ("lexicon.predicates._PREDICATE", NEVER, True),
    "the frames of nouns": ("decoding.faults._WRONG_FRAME", NEVER, True),
}


def main(bundle: Path, data: Path, release: str | None = None, split: str | None = None) -> None:
    examples, model = read(data, release, split), dlm4g.load(bundle)
    graphs, references = [example.graph for example in examples], list(zip_longest(*(e.texts for e in examples)))
    texts = [output.text for output in model.generate(graphs)]
    bleu = sacrebleu.corpus_bleu(texts, references).score
    print(f"BLEU {bleu:.2f} on {len(graphs)} graphs")
    for name, (place, stand_in, decodes) in RULES.items():
        with patch(f"dlm4g.{place}", stand_in):
            without = [output.text for output in (dlm4g.load(bundle) if decodes else model).generate(graphs)]
        gain, changed = bleu - sacrebleu.corpus_bleu(without, references).score, sum(map(str.__ne__, texts, without))
        print(f"{name}: {gain:+.2f} BLEU, {changed} texts changed")


if __name__ == "__main__":
    typer.run(main)

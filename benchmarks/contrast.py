"""This measures how often each score that needs no reference ranks a true text strictly above its false twin."""

import json
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

import dlm4g
from dlm4g.align import detect
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import request, scores
from dlm4g.evaluation.metrics.evaluate import FAMILIES, evaluate
from dlm4g.evaluation.systems import System
from dlm4g.runtime import resume
from dlm4g.runtime.console import guarded, note
from dlm4g.sources.read import read

CACHE = Path("out/contrast")
KINDS = ("reverse", "subject", "negation", "relation", "unit", "fact")
SHOWN = {
    "recall": ("entity_recall",),
    "fgt": ("fgt_05",),
    "entailment": ("entailment",),
    "truth": ("truth_stated", "truth_supported", "truth"),
}


def tables(found: dict[str, scores.Scores], keys: Sequence[str]) -> Iterator[str]:
    """Yield two Markdown tables: the pairs that are ordered rightly, with ties as failures, and the mean scores."""

    def each(system: str, key: str) -> list[float]:
        rows = found[system].measures[key].rows
        if None in rows:
            raise Dlm4gError(f"{key} left out some graphs; raise entailment.triples and entailment.graphs")
        return [row[0] / row[1] for row in rows if row]

    def line(*cells: str) -> str:
        return f"| {' | '.join(cells)} |"

    yield from (line("Ordered rightly", *KINDS, "worst"), "|---" * (len(KINDS) + 2) + "|")
    for key in keys:
        true = each("true", key)
        wins = [sum(a > b for a, b in zip(true, each(kind, key), strict=True)) for kind in KINDS]
        yield line(f"`{key}`", *(f"{won}/{len(true)}" for won in wins), f"{min(wins) / len(true):.0%}")
    yield from ("", line("Mean score", "true", *KINDS), "|---" * (len(KINDS) + 2) + "|")
    for key in keys:
        yield line(f"`{key}`", *(f"{fmean(each(system, key)):.2f}" for system in ("true", *KINDS)))


def main(
    data: Annotated[Path, typer.Argument(help="A line for each graph: triples, its true text, and twins by kind.")],
    metrics: str = ",".join(SHOWN),
    detector: Annotated[str, typer.Option(help="A GLiNER's hub name or folder.")] = "none",
    settings: Annotated[list[str] | None, typer.Option("--set", help="A parameter under entailment.")] = None,
    cache: Annotated[Path, typer.Option(help="Verdicts are kept here, by data, settings and code.")] = CACHE,
    device: str = "cpu",
) -> None:
    """Score each true text and its twins, and print the tables."""
    wanted, p = request.chosen(metrics, settings or [], device)
    if not wanted <= SHOWN.keys():
        raise Dlm4gError(f"--metrics is {metrics!r}; choose from {', '.join(SHOWN)}")
    cases = Cases(read(data), [])
    rows = [json.loads(line) for line in data.read_text(encoding="utf-8").splitlines() if line.strip()]
    if not all("text" in row and set(KINDS) <= set(row.get("twins", ())) for row in rows):
        raise Dlm4gError(f"each line of {data} needs a text, and twins of these kinds: {', '.join(KINDS)}")
    systems = {"true": System([row["text"] for row in rows])}
    systems |= {kind: System([row["twins"][kind] for row in rows]) for kind in KINDS}
    code = [Path(dlm4g.__file__).parent / folder for folder in ("evaluation/metrics", "labels", "align")]
    files = []
    for metric in (name for name in SHOWN if name in wanted):
        model = detector if metric == "fgt" else "none"
        kept = cache / resume.fingerprint((metric, model, p.entailment, device), [data, *code])
        files.append(kept / "scores.json")
        if not files[-1].exists():
            family = next(family for family, names in FAMILIES.items() if metric in names)
            loader, start = partial(detect.load, model, device=device), time.perf_counter()
            scores.save(files[-1], evaluate(family, cases, systems, p, loader, {metric}, kept))
            note(f"{metric}: {(time.perf_counter() - start) / len(rows) / len(systems):.2f} s a text, with loading")
    found = scores.load(files)
    for name, reason in found["true"].absent.items():
        note(f"{name} is absent: {reason}.")
    keys = [key for names in SHOWN.values() for key in names if key in found["true"].measures]
    print(*tables(found, keys), "", *(f"{key}: {found['true'].signatures[key]}" for key in keys), sep="\n")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))

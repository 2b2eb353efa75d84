"""This module lists the runs that each of the paper's ablations needs, and sets their figures in a table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

from scipy import stats

from dlm4g import params

Changes = dict[str, Any]  # how a run differs from params.yaml, by dotted parameter name
Metrics = Mapping[str, float]


class Variant(NamedTuple):
    """A variant is one of the settings that a study compares. It fills one row of the study's table."""

    label: str
    runs: list[Changes]  # one for each seed
    against: list[Changes] | None = None  # the runs of the same seeds to compare with


class Study(NamedTuple):
    """A study is one ablation: the variants that it compares, and the metrics that it reports for each."""

    title: str
    variants: list[Variant]
    columns: tuple[str, ...] = ("bleu_lc", "chrf_lc", "entity_recall")


def studies(p: params.Params, seeds: int) -> dict[str, Study]:
    """Return every study by name, each as changes to the parameters `p`.

    `steps` comes first: it is timed, so it runs alone, and the others then find the base run in DVC's cache.
    """
    aligned, ddim = {"schedule.kind": "aligned"}, {"sample.sampler": "ddim"}
    steps = sorted({min(p.diffusion.timesteps, max(1, p.sample.steps * n // 6)) for n in (0, 1, 2, 6, 12)})
    mappings = ("linear", "polynomial", "exponential", "cosine")
    return {
        "steps": Study(
            f"Sampling steps ({p.sample.sampler})",
            [Variant(str(count), [{"sample.steps": count}]) for count in steps],
            ("bleu_lc", "chrf_lc", "entity_recall", "graphs_per_second"),
        ),
        "schedules": Study(f"Schedules, {seeds} seeds", list(_schedules(p, seeds)), ("bleu_lc", "chrf_lc")),
        "mappings": Study(
            f"Mappings, on a grid of {p.schedule.grid} times",
            [Variant(mapping, [aligned | {"schedule.mapping": mapping}]) for mapping in mappings],
        ),
        "blend": Study(
            "The blend (ddim)",
            [Variant(label, [aligned | ddim | {"sample.blend": label == "on"}]) for label in ("off", "on")],
        ),
        "aliases": Study(
            "Alias budget",
            [Variant(str(k), [{"aliases.k": k}]) for k in (2, 3, 4, 5)],
            ("bleu_lc", "chrf_lc", "link_precision", "link_recall", "links_per_pair"),
        ),
    }


def _schedules(p: params.Params, seeds: int) -> Iterator[Variant]:
    """Yield each schedule under each sampler, to be compared with the sqrt schedule under the same sampler."""
    for sampler in ("settling", "ddim") if p.diffusion.noise == "per_token" else ("ddim",):
        baseline = None
        for kind in ("sqrt", "all", "aligned"):
            blend = kind == "aligned" and sampler == "ddim"  # the paper's way to sample that schedule
            changes = {"schedule.kind": kind, "sample.sampler": sampler, "sample.blend": blend}
            runs = [changes | {"train.seed": p.train.seed + number} for number in range(seeds)]
            yield Variant(f"{kind}, {sampler}", runs, baseline)
            baseline = baseline or runs


def interval(values: Sequence[float]) -> tuple[float, float]:
    """Return the mean, and half the width of Student's 95% interval."""
    return fmean(values), stats.t.ppf(0.975, len(values) - 1) * stdev(values) / len(values) ** 0.5


def table(study: Study, metrics: Callable[[Changes], Metrics]) -> list[str]:
    """Return the lines of a study's table in Markdown.

    Runs of one seed share their first round, so differences are taken seed by seed.
    """
    headline, paired = study.columns[0], any(variant.against for variant in study.variants)
    lines = [[study.title, *study.columns, *[f"{headline} less sqrt's"] * paired]]
    lines.append(["---"] * len(lines[0]))
    for variant in study.variants:
        runs, baselines = list(map(metrics, variant.runs)), map(metrics, variant.against or ())
        cells = [_cell([run[name] for run in runs if name in run]) for name in study.columns]
        differences = [run[headline] - baseline[headline] for run, baseline in zip(runs, baselines, strict=False)]
        lines.append([variant.label, *cells, *[_cell(differences, "+")] * paired])
    return [f"| {' | '.join(line)} |" for line in lines]


def _cell(values: Sequence[float], sign: str = "") -> str:
    """Format several values as their mean and its interval, one value as itself, and none as an empty cell."""
    if len(values) > 1:
        mean, half = interval(values)
        return f"{mean:{sign}.2f} ± {half:.2f}"
    return "".join(f"{value:{sign}.{3 if 0 <= value <= 1 and not sign else 2}f}" for value in values)

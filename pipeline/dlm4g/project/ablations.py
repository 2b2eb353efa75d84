"""The paper's ablations: which runs each needs, as changes to a base, and the table of their figures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

from scipy import stats

from dlm4g import params

Changes = dict[str, Any]
Metrics = Mapping[str, float]


class Row(NamedTuple):
    label: str
    runs: list[Changes]  # one for each seed
    against: list[Changes] | None = None  # the runs of the same seeds to compare with


class Study(NamedTuple):
    title: str
    rows: list[Row]
    columns: tuple[str, ...] = ("bleu_lc", "chrf_lc", "entity_recall")


def studies(p: params.Params, seeds: int) -> dict[str, Study]:
    """`steps` comes first: it is timed, so it runs alone, and the others then find the base run in DVC's cache."""
    aligned, ddim = {"schedule.kind": "aligned"}, {"sample.sampler": "ddim"}
    steps = sorted({min(p.diffusion.timesteps, max(1, p.sample.steps * n // 6)) for n in (0, 1, 2, 6, 12)})
    mappings = ("linear", "polynomial", "exponential", "cosine")
    return {
        "steps": Study(
            f"Sampling steps ({p.sample.sampler})",
            [Row(str(count), [{"sample.steps": count}]) for count in steps],
            ("bleu_lc", "chrf_lc", "entity_recall", "graphs_per_second"),
        ),
        "schedules": Study(f"Schedules, {seeds} seeds", list(_schedules(p, seeds)), ("bleu_lc", "chrf_lc")),
        "mappings": Study(
            f"Mappings, on a grid of {p.schedule.grid} times",
            [Row(mapping, [aligned | {"schedule.mapping": mapping}]) for mapping in mappings],
        ),
        "blend": Study(
            "The blend (ddim)",
            [Row(label, [aligned | ddim | {"sample.blend": label == "on"}]) for label in ("off", "on")],
        ),
        "aliases": Study(
            "Alias budget",
            [Row(str(k), [{"aliases.k": k}]) for k in (2, 3, 4, 5)],
            ("bleu_lc", "chrf_lc", "link_precision", "link_recall", "links_per_pair"),
        ),
    }


def _schedules(p: params.Params, seeds: int) -> Iterator[Row]:
    for sampler in ("settling", "ddim") if p.diffusion.noise == "per_token" else ("ddim",):
        baseline = None
        for kind in ("sqrt", "all", "aligned"):
            blend = kind == "aligned" and sampler == "ddim"  # the paper's way to sample that schedule
            own = {"schedule.kind": kind, "sample.sampler": sampler, "sample.blend": blend}
            runs = [own | {"train.seed": p.train.seed + number} for number in range(seeds)]
            yield Row(f"{kind}, {sampler}", runs, baseline)
            baseline = baseline or runs


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of Student's 95% interval."""
    return fmean(values), stats.t.ppf(0.975, len(values) - 1) * stdev(values) / len(values) ** 0.5


def table(study: Study, metrics: Callable[[Changes], Metrics]) -> list[str]:
    """In Markdown. Runs of one seed share their first round, so differences are taken seed by seed."""
    main, paired = study.columns[0], any(row.against for row in study.rows)
    lines = [[study.title, *study.columns, *[f"{main} less sqrt's"] * paired]]
    lines.append(["---"] * len(lines[0]))
    for row in study.rows:
        found = list(map(metrics, row.runs))
        cells = [_cell([own[name] for own in found if name in own]) for name in study.columns]
        differences = [own[main] - metrics(other)[main] for own, other in zip(found, row.against or (), strict=False)]
        lines.append([row.label, *cells, *[_cell(differences, "+")] * paired])
    return [f"| {' | '.join(line)} |" for line in lines]


def _cell(values: Sequence[float], sign: str = "") -> str:
    if len(values) > 1:
        mean, half = interval(values)
        return f"{mean:{sign}.2f} ± {half:.2f}"
    return "".join(f"{value:{sign}.{3 if 0 <= value <= 1 and not sign else 2}f}" for value in values)

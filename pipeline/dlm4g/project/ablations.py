"""This module lists the runs that each of the paper's ablations needs, and the metrics that its table shows."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.params import presets

Changes = dict[str, Any]  # how a run differs from params.yaml, by dotted parameter name
Metrics = Mapping[str, float]

QUALITY = ("bleu_lc", "chrf_lc", "entity_recall")
GROUNDED = (*QUALITY, "fgt_05", "fgt_05_micro", "esr", "esr_micro", "esr_published")
LINKS = ("link_precision", "link_recall", "link_f1", "links_per_pair", "tokens_aligned", "elements_aligned")
BASELINES = ("SeqDiffuSeq", "DiffuSeq", "FlowSeq")  # each has a preset


class Study(NamedTuple):
    """A study is one ablation. The runs that agree on the `varied` parameters are a variant, and fill one row."""

    title: str
    varied: tuple[str, ...]  # the first is the one under study, and the others go with it
    runs: list[Changes]
    columns: tuple[str, ...] = QUALITY
    control: Changes | None = None  # the change that makes of a variant the one to compare it with
    named: Mapping[str, Changes] = {}  # the variants, if each has a name of its own

    def label(self, settings: Mapping[str, Any]) -> str:
        """Name the variant that these settings belong to, such as "aligned, ddim, blend"."""
        for name, changes in self.named.items():
            if all(settings[key] == value for key, value in changes.items()):
                return name
        first, *others = self.varied
        words = [{"True": "on", "False": "off"}.get(str(settings[first]), str(settings[first]))]
        words += [key.partition(".")[2] if settings[key] is True else settings[key] for key in others if settings[key]]
        return ", ".join(words)


def studies(p: params.Params, seeds: int) -> dict[str, Study]:
    """Return every study by name, each as changes to the parameters `p`.

    `steps` comes first: it is timed, so it runs alone, and the others then find the base run in DVC's cache.
    """
    aligned, ddim = {"schedule.kind": "aligned"}, {"sample.sampler": "ddim"}
    steps = sorted({min(p.diffusion.timesteps, max(1, p.sample.steps * n // 6)) for n in (0, 1, 2, 6, 12)})
    mappings = ("linear", "polynomial", "exponential", "cosine")
    ablations = {
        "steps": Study(
            f"Sampling steps ({p.sample.sampler})",
            ("sample.steps",),
            [{"sample.steps": count} for count in steps],
            (*QUALITY, "graphs_per_second"),
        ),
        "schedules": Study(
            "Schedule",
            ("schedule.kind", "sample.sampler", "sample.blend"),
            list(_schedules(p, seeds)),
            GROUNDED,
            {"schedule.kind": "sqrt", "sample.blend": False},
        ),
        "mappings": Study(
            f"Mapping, on a grid of {p.schedule.grid} times",
            ("schedule.mapping",),
            [aligned | {"schedule.mapping": mapping} for mapping in mappings],
            GROUNDED,
        ),
        "blend": Study(
            "The blend (ddim)", ("sample.blend",), [aligned | ddim | {"sample.blend": on} for on in (False, True)]
        ),
        "aliases": Study(
            "Alias budget", ("aliases.k",), [{"aliases.k": k} for k in (2, 3, 4, 5)], ("bleu_lc", "chrf_lc", *LINKS)
        ),
    }
    if (p.diffusion.loss, p.model.layout, p.encode.length) == ("squared_error", "separate", "padded"):
        return ablations | _systems(p, seeds, steps)
    return ablations


def _systems(p: params.Params, seeds: int, steps: list[int]) -> dict[str, Study]:
    """Return the studies that set the paper's method against its baselines, with equal parameters, data and steps."""
    own = {label: params.flatten(params.read_yaml(presets.FOLDER / f"{label.lower()}.yaml")) for label in BASELINES}
    varied = tuple(dict.fromkeys(key for changes in own.values() for key in changes if key != "extends"))
    base = params.flatten(p.model_dump()) | {"schedule.kind": "aligned", "sample.blend": True}
    named = {
        label: {key: changes.get(key, base[key]) for key in varied} for label, changes in {"DLM4G": {}, **own}.items()
    }
    for changes in named.values():
        if changes["model.layout"] == "joint":
            changes["model.feed_forward"] = _joint_feed_forward(p.model)
    seeded = [changes | {"train.seed": p.train.seed + number} for changes in named.values() for number in range(seeds)]
    stepped = {
        f"{label}, {count}": changes | {"sample.steps": count} for label, changes in named.items() for count in steps
    }
    columns = ("bleu_lc", "chrf_lc", "meteor", "fgt_05", "esr")
    return {
        "systems": Study("Diffusion systems", varied, seeded, columns, named["DLM4G"], named),
        "systems-steps": Study("Diffusion systems by sampling steps", varied, list(stepped.values()), named=stepped),
    }


def _joint_feed_forward(model: params.Model) -> int:
    """Return the size, to the nearest 16, that gives a joint stack the weights of the decoder's cross-attention too."""
    more = 2 * model.width * model.decoder_layers / (model.encoder_layers + model.decoder_layers)
    return 16 * round((model.feed_forward + more) / 16)


def _schedules(p: params.Params, seeds: int) -> Iterator[Changes]:
    """Yield each schedule under each sampler, for each seed."""
    for sampler in ("settling", "ddim") if p.diffusion.noise == "per_token" else (p.sample.sampler,):
        for kind in ("sqrt", "all", "aligned"):
            blend = kind == "aligned" and sampler != "settling"  # the paper's way to sample that schedule
            changes = {"schedule.kind": kind, "sample.sampler": sampler, "sample.blend": blend}
            yield from (changes | {"train.seed": p.train.seed + number} for number in range(seeds))

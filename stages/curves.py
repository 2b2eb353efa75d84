from pathlib import Path
from typing import Any

from dlm4g import bundle
from dlm4g.diffusion.schedule import Schedule
from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.metrics.overlap import overlap
from dlm4g.generation.snapshots import dev_texts
from dlm4g.runtime import tables
from dlm4g.runtime.files import atomic_folder, read_json, write_json
from dlm4g.training.checkpoint import Checkpoint
from stages.common import read_params, run

POINTS = 100
POSITIONS = (1, 4, 12)  # of the target, whose own schedules are shown


def curves(
    corpus: Path, encoded: Path, planner: Path, units: Path, trained: Path, schedules: Path, out: Path, summary: Path
) -> None:
    """The curves of the plots, and the figures of the training run. The earlier rounds lie beside TRAINED."""
    p, end = read_params(), Checkpoint.load(trained / "checkpoint.safetensors")
    history, schedule = end.history, Schedule.load(trained / "schedule.safetensors")[0]
    dev = list(tables.read_examples(corpus, "dev", p.train.dev_graphs))
    encoder, weights = bundle.load_encoder(encoded, p), bundle.load_planner(planner)
    written: list[dict[str, Any]] = []
    for number in range(1, p.train.rounds + 1) if dev else ():
        written += dev_texts(p, encoder, weights, trained.with_name(str(number)), [example.graph for example in dev])
    measured = {k: Schedule.load(schedules / f"{k}.safetensors")[1] for k in range(1, p.train.rounds + 1)}
    levels = {"baseline": schedule.base, "learned": schedule.anchor}
    levels |= {f"position {i}": schedule.learned[i - 1] for i in POSITIONS if i <= len(schedule.learned)}
    times = range(0, schedule.timesteps + 1, max(1, schedule.timesteps // POINTS))
    profiles = {f"round {k}": dict(found["difficulty"]) for k, found in measured.items() if "difficulty" in found}
    grid = next(iter(profiles.values()), {})
    plots = {
        "loss": [{"step": step, "loss": loss} for step, loss in history.losses],
        "dev_bleu": [{"step": at["step"]} | values(overlap(dev, at["texts"], ["bleu_lc"]), dev) for at in written],
        "schedule": [{"t": t} | {name: level[t].item() for name, level in levels.items()} for t in times],
        "difficulty": [{"t": t} | {name: profile[t] for name, profile in profiles.items()} for t in grid],
    }
    with atomic_folder(out) as folder:
        for name, rows in plots.items():
            write_json(folder / f"{name}.json", rows)
    seconds = round(history.seconds) + read_json(units / "report.json")["seconds"]  # with the teacher's
    figures = {"parameters": sum(w.numel() for w in end.weights.values()), "train_seconds": seconds}
    write_json(summary, figures | {name: v for name, v in measured[p.train.rounds].items() if name == "attention_auc"})


if __name__ == "__main__":
    run(curves)

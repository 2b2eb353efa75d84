from pathlib import Path

from dlm4g import bundle, tables
from dlm4g.files import atomic_folder, write_json
from dlm4g.metrics.overlap import overlap
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dev import dev_examples
from stages.common import read_params, run

POINTS = 100


def curves(corpus: Path, trained: Path, measured: Path, out: Path, summary: Path) -> None:
    """The curves of `dvc plots`, scoring the dev texts that training wrote, and the figures of the training run."""
    end = Checkpoint.load(trained / "checkpoint.safetensors")
    history, schedule = end.history, bundle.load_schedule(trained / "schedule.safetensors")[0]
    dev = dev_examples(tables.read_examples(corpus, "dev"), read_params().train.dev_graphs)
    found = bundle.load_schedule(measured)[1]
    times = range(0, schedule.timesteps + 1, max(1, schedule.timesteps // POINTS))
    base, anchor = schedule.base.tolist(), schedule.anchor.tolist()
    plots = {
        "loss": [{"step": step, "loss": loss} for step, loss in history.losses],
        "dev_bleu": [{"step": at["step"]} | overlap(dev, at["texts"], ["bleu_lc"]).values for at in history.dev],
        "schedule": [{"t": t, "baseline": base[t], "learned": anchor[t]} for t in times],
        "difficulty": [{"t": t, "difficulty": loss} for t, loss in found.get("difficulty", [])],
    }
    with atomic_folder(out) as folder:
        for name, rows in plots.items():
            write_json(folder / f"{name}.json", rows)
    figures = {"parameters": sum(w.numel() for w in end.weights.values()), "train_seconds": round(history.seconds)}
    write_json(summary, figures | {name: value for name, value in found.items() if name == "attention_auc"})


if __name__ == "__main__":
    run(curves)

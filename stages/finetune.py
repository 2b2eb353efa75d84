from pathlib import Path

from dlm4g.evaluation.baselines.finetune import finetune
from dlm4g.runtime import resume, tables
from dlm4g.runtime.files import atomic_folder, write_json
from stages.common import RESUME, read_params, run


def main(name: str, corpus: Path, out: Path) -> None:
    """Fine-tune the baseline NAME on the training pairs, choosing its learning rate on dev."""
    p = read_params()
    model = p.baselines.finetuned[name]
    train, dev = (list(tables.read_examples(corpus, split, tables.SAMPLE)) for split in ("train", "dev"))
    with resume.scratch(RESUME / f"finetune-{name}", (model, p.finetune), [corpus]) as kept:
        peer, facts = finetune(model, train, dev, p.finetune, p.device, kept)
        with atomic_folder(out) as folder:
            peer.model.save_pretrained(folder)
            peer.tokenizer.save_pretrained(folder)
            write_json(folder / "training.json", facts)


if __name__ == "__main__":
    run(main)

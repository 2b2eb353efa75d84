from pathlib import Path

from dlm4g.bundle import load_text, save_text
from dlm4g.runtime import resume
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder, write_json
from dlm4g.training.shards import encode_table
from dlm4g.training.start import starting_bundle
from stages.common import RESUME, read_params, run


def main(alignment: Path, out: Path, composed: Path = Path("out/composed")) -> None:
    """The training pairs as token ids, with the vocabulary and the lexicon."""
    p = read_params()
    bundle = starting_bundle(p)
    start = bundle.encoder if bundle else None
    if p.encode.labels == "pointers":
        base = load_text(composed, p.encode)
        start = base.rebuilt(p.encode, start.vocabulary, start.lexicon) if start else base
    with (
        resume.scratch(RESUME / "encode", (p.encode, p.start), [alignment, composed]) as kept,
        atomic_folder(out) as folder,
    ):
        dataset, learned, report = encode_table(alignment, p.encode, kept, start=start)
        dataset.save(folder / "units.safetensors")
        save_text(folder, learned.encoder)
        write_json(folder / "report.json", report)
    note(f"{report['pairs_used']} of {report['pairs']} pairs gave {report['units']} units to train on.")
    for cause, count in report["parts_left_out"].items():
        note(f"  left out: {count} times a part that {cause}")


if __name__ == "__main__":
    run(main)

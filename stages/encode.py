from pathlib import Path

from dlm4g import methods
from dlm4g.bundle import load_parts, save_parts
from dlm4g.methods.start import starting_encoder
from dlm4g.runtime import resume
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder, write_json
from stages.common import RESUME, read_params, run


def main(alignment: Path, composed: Path, out: Path) -> None:
    """The training pairs as token ids, with what the method learned of their words."""
    p = read_params()
    with (
        resume.scratch(RESUME / "encode", (p.method, p.encode, p.start), [alignment, composed]) as kept,
        atomic_folder(out) as folder,
    ):
        encoder, (dataset, report), _ = methods.of(p).encode(alignment, starting_encoder(p), load_parts(composed), kept)
        dataset.save(folder / "units.safetensors")
        encoder.shape.save(folder)
        save_parts(folder, encoder.parts())
        write_json(folder / "report.json", report)
    note(f"{report['pairs_used']} of {report['pairs']} pairs gave {report['units']} units to train on.")
    for cause, count in report["parts_left_out"].items():
        note(f"  left out: {count} times a part that {cause}")


if __name__ == "__main__":
    run(main)

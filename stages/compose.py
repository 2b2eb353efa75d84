from pathlib import Path

from dlm4g import methods
from dlm4g.bundle import save_parts
from dlm4g.methods.start import starting_encoder
from dlm4g.runtime.files import atomic_folder, write_json
from stages.common import read_params, run


def main(phrasebook: Path, corpus: Path, out: Path) -> None:
    """The glossary and the examples of wording, if the method learns from the phrasebook."""
    p = read_params()
    composed = methods.of(p).compose(phrasebook, corpus, starting_encoder(p))
    with atomic_folder(out) as folder:
        if composed:
            composed.encoded.dataset.save(folder / "units.safetensors")
            save_parts(folder, composed.encoder.parts())
        write_json(folder / "report.json", composed.encoded.report if composed else {"units": 0})


if __name__ == "__main__":
    run(main)

"""One folder that restores a model whole: safetensors and JSON, read offline and without pickle."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from dlm4g import params
from dlm4g.diffusion.schedule import Schedule
from dlm4g.encoding.source import SourceEncoder
from dlm4g.encoding.vocabulary import Vocabulary
from dlm4g.errors import Dlm4gError, first_line
from dlm4g.lexicon.lexicon import Lexicon
from dlm4g.model.denoiser import Denoiser
from dlm4g.molecules.encoding.fragments import MoleculeEncoder
from dlm4g.molecules.encoding.vocabulary import CaptionVocabulary
from dlm4g.runtime import tensors
from dlm4g.runtime.files import atomic_folder, read_stamped, write_stamped

VERSION = 1
SECTIONS = {"version", "encode", "model", "diffusion", "sample"}  # the parameters that generating reads
SHIPPED = Path(__file__).parent / "shipped"


def located(name: str | Path) -> Path:
    """The folder of a bundle. `shipped` is the one in the package, unless a bundle here has that name."""
    return SHIPPED if str(name) == "shipped" and not Path("shipped/bundle.json").exists() else Path(name)


def save_text(folder: Path, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
    record = {"lowercase": vocabulary.lowercase, "triples": vocabulary.triples, "pieces": vocabulary.pieces}
    write_stamped(folder / "vocabulary.json", VERSION, record)
    write_stamped(folder / "lexicon.json", VERSION, asdict(lexicon))


def load_text(folder: Path, settings: params.Encode) -> SourceEncoder:
    record, lexicon = (read_stamped(folder / f"{name}.json", VERSION) for name in ("vocabulary", "lexicon"))
    if settings.domain == "molecule":
        return MoleculeEncoder(settings, CaptionVocabulary(record["pieces"]), Lexicon(**lexicon))
    return SourceEncoder(settings, Vocabulary(**record), Lexicon(**lexicon))


def save_planner(path: Path, weights: dict[str, float]) -> None:
    write_stamped(path, VERSION, {"weights": weights})


def load_planner(path: Path) -> dict[str, float]:
    return read_stamped(path, VERSION)["weights"]


def save_schedule(path: Path, schedule: Schedule, measured: dict[str, Any] | None = None) -> None:
    levels = {"base": schedule.base, "learned": schedule.learned}
    tensors.save(path, "schedule", levels, {"kind": schedule.kind, "measured": measured or {}})


def load_schedule(path: Path) -> tuple[Schedule, dict[str, Any]]:
    """A schedule, and what was measured to make it."""
    levels, record = tensors.load(path, "schedule")
    return Schedule(record["kind"], levels["base"], levels["learned"]), record["measured"]


def new_model(p: params.Params, encoder: SourceEncoder) -> Denoiser:
    return Denoiser(p, len(encoder.vocabulary), encoder.features)


@dataclass
class Bundle:
    params: params.Params
    model: Denoiser
    schedule: Schedule
    encoder: SourceEncoder
    planner: dict[str, float]

    def save(self, folder: Path) -> None:
        with atomic_folder(folder) as partial:
            write_stamped(partial / "bundle.json", VERSION, {"params": self.params.model_dump(include=SECTIONS)})
            tensors.save(partial / "weights.safetensors", "weights", self.model.state_dict())
            save_schedule(partial / "schedule.safetensors", self.schedule)
            save_text(partial, self.encoder.vocabulary, self.encoder.lexicon)
            save_planner(partial / "planner.json", self.planner)

    @classmethod
    def load(cls, folder: Path) -> Bundle:
        manifest = folder / "bundle.json"
        if not manifest.is_file():
            raise Dlm4gError(f"no model at {folder}: expected a bundle folder, which holds a bundle.json")
        schedule, _ = load_schedule(folder / "schedule.safetensors")
        try:
            stored = read_stamped(manifest, VERSION)["params"]
            unstored = {"schedule": {"kind": schedule.kind, "grid": 2}, "detector": {"model": "none"}}  # that suit any
            p = params.parse(stored | unstored, manifest)
            encoder = load_text(folder, p.encode)
            model = new_model(p, encoder)
            model.load_state_dict(tensors.load(folder / "weights.safetensors", "weights")[0])
            return cls(p, model.eval(), schedule, encoder, load_planner(folder / "planner.json"))
        except (KeyError, TypeError, RuntimeError) as error:
            raise Dlm4gError(f"{folder}: the bundle's files do not fit together ({first_line(error)})") from None

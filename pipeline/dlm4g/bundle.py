"""One folder that restores a model whole: safetensors and JSON, read offline and without pickle."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from dlm4g import params
from dlm4g.diffusion.schedule import Schedule
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.source import SourceEncoder
from dlm4g.encoding.vocabulary import Vocabulary
from dlm4g.errors import Dlm4gError, first_line
from dlm4g.lexicon import vectors
from dlm4g.lexicon.glossary import Glossary
from dlm4g.lexicon.lexicon import Lexicon
from dlm4g.lexicon.tagger import Linear
from dlm4g.lexicon.vectors import WordVectors
from dlm4g.lexicon.word_classes import Dictionary
from dlm4g.model.denoiser import Denoiser
from dlm4g.model.layers import WordReader
from dlm4g.molecules.encoding.fragments import MoleculeEncoder
from dlm4g.molecules.encoding.vocabulary import CaptionVocabulary
from dlm4g.runtime import tensors
from dlm4g.runtime.files import atomic_folder, read_stamped, write_stamped

VERSION = 2  # of bundle.json: version 2 has the parameters of `encode.labels`, and may come with a glossary
PARTS_VERSION = 1  # of its other JSON files
SECTIONS = {"version", "encode", "model", "diffusion", "sample"}  # the parameters that generating reads
_READABLE = ("spellings", "words", "endings", "idioms", "given_names")  # the fields in glossary.json
SHIPPED = Path(__file__).parent / "shipped"


def located(name: str | Path) -> Path:
    """The folder of a bundle. `shipped` is the one in the package, unless a bundle here has that name."""
    return SHIPPED if str(name) == "shipped" and not Path("shipped/bundle.json").exists() else Path(name)


def save_text(folder: Path, encoder: SourceEncoder) -> None:
    """Write what an encoder knows of words."""
    vocabulary, lexicon = encoder.vocabulary, encoder.lexicon
    if isinstance(encoder, PointerEncoder):
        save_glossary(folder, encoder.glossary)
    record = {"lowercase": vocabulary.lowercase, "triples": vocabulary.triples, "pieces": vocabulary.pieces}
    write_stamped(folder / "vocabulary.json", PARTS_VERSION, record)
    write_stamped(folder / "lexicon.json", PARTS_VERSION, asdict(lexicon))


def load_text(folder: Path, settings: params.Encode) -> SourceEncoder:
    record, lexicon = (read_stamped(folder / f"{name}.json", PARTS_VERSION) for name in ("vocabulary", "lexicon"))
    if settings.domain == "molecule":
        return MoleculeEncoder(settings, CaptionVocabulary(record["pieces"]), Lexicon(**lexicon))
    if settings.labels == "pointers":
        return PointerEncoder(settings, Vocabulary(**record), Lexicon(**lexicon), load_glossary(folder))
    return SourceEncoder(settings, Vocabulary(**record), Lexicon(**lexicon))


def save_glossary(folder: Path, glossary: Glossary) -> None:
    table, pieces = torch.from_numpy(glossary.vectors.table), glossary.vectors.pieces
    record: dict[str, Any] = {"pieces": pieces, "dictionary": glossary.dictionary.groups}
    record["irregular"] = glossary.dictionary.irregular
    record["taggers"] = {name: tagger.to_json() for name, tagger in glossary.taggers.items()}
    tensors.save(folder / "words.safetensors", "words", {"vectors": table}, record)
    write_stamped(folder / "glossary.json", PARTS_VERSION, {name: getattr(glossary, name) for name in _READABLE})


def load_glossary(folder: Path) -> Glossary:
    stored, record = tensors.load(folder / "words.safetensors", "words")
    return Glossary(
        WordVectors(record["pieces"], stored["vectors"].numpy()),
        Dictionary(record["dictionary"], record["irregular"]),
        taggers={name: Linear.from_json(tagger) for name, tagger in record["taggers"].items()},
        **read_stamped(folder / "glossary.json", PARTS_VERSION),
    )


def save_planner(path: Path, weights: dict[str, float]) -> None:
    write_stamped(path, PARTS_VERSION, {"weights": weights})


def load_planner(path: Path) -> dict[str, float]:
    return read_stamped(path, PARTS_VERSION)["weights"]


def save_schedule(path: Path, schedule: Schedule, measured: dict[str, Any] | None = None) -> None:
    levels = {"base": schedule.base, "learned": schedule.learned}
    tensors.save(path, "schedule", levels, {"kind": schedule.kind, "measured": measured or {}})


def load_schedule(path: Path) -> tuple[Schedule, dict[str, Any]]:
    """A schedule, and what was measured to make it."""
    levels, record = tensors.load(path, "schedule")
    return Schedule(record["kind"], levels["base"], levels["learned"]), record["measured"]


def new_model(p: params.Params, encoder: SourceEncoder) -> Denoiser:
    words = None
    if encoder.vectors is not None:
        words = WordReader(torch.from_numpy(encoder.vectors) / vectors.SCALE, vectors.PIECES, p.model.width)
    return Denoiser(p, len(encoder.vocabulary), encoder.features, words)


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
            save_text(partial, self.encoder)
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

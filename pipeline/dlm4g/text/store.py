"""The JSON files of a model: its vocabulary, lexicon and planner."""

from dataclasses import asdict
from pathlib import Path

from dlm4g import params
from dlm4g.files import read_stamped, write_stamped
from dlm4g.text.fragments import MoleculeEncoder
from dlm4g.text.lexicon import Lexicon
from dlm4g.text.pieces import Pieces
from dlm4g.text.source import SourceEncoder
from dlm4g.text.vocabulary import Vocabulary

VERSION = 1
SHIPPED = Path(__file__).parents[1] / "shipped"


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
        return MoleculeEncoder(settings, Pieces(record["pieces"]), Lexicon(**lexicon))
    return SourceEncoder(settings, Vocabulary(**record), Lexicon(**lexicon))


def save_planner(path: Path, weights: dict[str, float]) -> None:
    write_stamped(path, VERSION, {"weights": weights})


def load_planner(path: Path) -> dict[str, float]:
    return read_stamped(path, VERSION)["weights"]

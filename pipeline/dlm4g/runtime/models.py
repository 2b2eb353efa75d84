"""Where a model's folder is. Finding one imports nothing that runs it."""

from pathlib import Path

SHIPPED = Path(__file__).parents[1] / "shipped"


def located(name: str | Path) -> Path:
    """Return the folder of a bundle. `shipped` is the one in the package, unless a bundle here has that name."""
    return SHIPPED if str(name) == "shipped" and not Path("shipped/bundle.json").exists() else Path(name)

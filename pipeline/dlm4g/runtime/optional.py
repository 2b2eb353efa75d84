"""The light distribution, dlm4g-slim, leaves out the heavy packages. What needs one says what to install."""

from collections.abc import Iterator
from contextlib import contextmanager

from dlm4g.errors import Dlm4gError

READERS = {"pyarrow": "Parquet", "rdkit": "molecules"}
COMPLETE = "the complete dlm4g: `pip uninstall dlm4g-slim`, then `pip install .` in a clone of the repository"


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        advice = f"Install {COMPLETE}"
        if package in READERS:
            advice = f"To read {READERS[package]}, `pip install {package}` is enough. For more, install {COMPLETE}"
        raise Dlm4gError(f"this needs {package}, which is not installed. {advice}") from None

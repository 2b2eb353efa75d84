"""The light distribution, dlm4g-slim, leaves out the heavy packages. What needs one says what to install."""

from collections.abc import Iterator
from contextlib import contextmanager

from dlm4g.errors import Dlm4gError

READERS = {"pyarrow": "Parquet", "rdkit": "molecules"}
HEAVY = {*READERS, "bert_score", "countryinfo", "gliner", "jinja2", "nltk", "onnx", "pandas", "polars", "rapidfuzz"}
HEAVY |= {"networkx", "onnxruntime", "sacrebleu", "scipy", "sklearn", "tokenizers", "torch", "transformers"}
COMPLETE = "the complete dlm4g: `pip uninstall dlm4g-slim`, then `pip install .` in a clone of the repository"


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failed import of one of the heavy packages into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (package := error.name) not in HEAVY:
            raise
        advice = f"Install {COMPLETE}"
        if package in READERS:
            advice = f"To read {READERS[package]}, `pip install {package}` is enough. For more, install {COMPLETE}"
        raise Dlm4gError(f"this needs {package}, which is not installed. {advice}") from None

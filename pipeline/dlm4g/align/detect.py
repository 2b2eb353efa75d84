"""GLiNER, a model for named-entity recognition, detects the mentions in a text without seeing its graph."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.errors import Dlm4gError, first_line
from dlm4g.graph import Span
from dlm4g.runtime.console import progress, quiet_libraries
from dlm4g.runtime.files import atomic_folder, read_stamped, write_stamped

VERSION = 1
MANIFEST = "detector.json"
BATCH_SIZE = 32  # on a CPU; a GPU takes 8 times that
# GLiNER cuts text past 384 words or 512 subwords, its labels included, so longer text goes in windows.
WINDOW_SUBWORDS = 300
_WORD = re.compile(r"\w[\w\u0300-\u036f]*(?:-\w[\w\u0300-\u036f]*)*|\S")  # GLiNER's own words, accents attached


class Token(NamedTuple):
    start: int
    end: int
    text: str


class Detector:
    """A detector is a GLiNER and the labels that it is asked for. `name` goes into the signature of scores."""

    def __init__(self, model: Any, labels: Sequence[str], name: str) -> None:
        self.model, self.labels, self.name = model, list(labels), name
        tokenizer = model.data_processor.transformer_tokenizer
        self._subwords = lru_cache(maxsize=100_000)(lambda word: len(tokenizer.tokenize(word)))

    def windows(self, text: str) -> Iterator[list[Token]]:
        """Yield the text's words in runs that are short enough for GLiNER to read whole.

        A word that yields no subword would shift every later span, so such words are left out.
        """
        window: list[Token] = []
        size = 0
        for match in _WORD.finditer(text):
            letters = unicodedata.normalize("NFC", match.group())
            word = "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "MC")[:100]
            if subwords := self._subwords(word):
                if size + subwords > WINDOW_SUBWORDS:
                    stops = [i + 1 for i, token in enumerate(window) if token.text == "." and 2 * i > len(window)]
                    cut = max(stops, default=len(window))
                    yield window[:cut]
                    window = window[cut:]
                    size = sum(self._subwords(token.text) for token in window)
                window.append(Token(*match.span(), word))
                size += subwords
        if window:
            yield window

    def detect(self, texts: Sequence[str], threshold: float = 0.5) -> list[list[Span]]:
        """Return the mentions in each text. A mention's `element` is the detector's label for it."""
        from dlm4g.runtime.device import autocast

        windows = [(number, window) for number, text in enumerate(texts) for window in self.windows(text)]
        windows.sort(key=lambda item: len(item[1]))
        inputs = [" ".join(token.text for token in window) for _, window in windows]
        results, size = [], BATCH_SIZE * (8 if self.model.device.type == "cuda" else 1)
        for start in progress(range(0, len(inputs), size), "detecting", leave=False):
            batch = inputs[start : start + size]
            with autocast(self.model.device):
                results += self.model.inference(batch, self.labels, threshold=threshold, batch_size=size)
        mentions: list[list[Span]] = [[] for _ in texts]
        for (number, window), joined, found in zip(windows, inputs, results, strict=True):
            for entity in found:
                first, last = (window[joined.count(" ", 0, entity[side])] for side in ("start", "end"))
                mentions[number].append(Span(first.start, last.end, entity["label"], "entity", "detector"))
        return [sorted(spans) for spans in mentions]


def load(model: str, labels: Sequence[str] = tuple(params.Detector().labels), device: str = "cpu") -> Detector | None:
    """Load a published GLiNER by name or folder, or a folder that `save` wrote. The name `none` gives None."""
    name, manifest = model, Path(model) / MANIFEST
    if manifest.is_file():
        saved = read_stamped(manifest, VERSION)
        name, labels = saved["name"], saved["labels"]
    if name == "none":
        return None
    if not Path(model).is_dir() and (model.startswith(("/", ".", "~")) or Path(model).parent.exists()):
        raise Dlm4gError(f"no detector at {model}; give a folder, or a hub name such as urchade/gliner_small-v2.1")
    from gliner import GLiNER

    from dlm4g.runtime.device import device as checked_device

    on = checked_device(device)
    quiet_libraries()
    try:
        return Detector(GLiNER.from_pretrained(model, map_location=on.type).eval(), labels, name)
    except (OSError, ValueError) as error:
        raise Dlm4gError(f"could not load the GLiNER {model} ({first_line(error)})") from None


def save(detector: Detector | None, folder: Path) -> None:
    """Write a detector, or the fact that there is none, to a folder that `load` reads."""
    with atomic_folder(folder) as partial:
        if detector:
            detector.model.save_pretrained(partial, safe_serialization=True)
        name, labels = (detector.name, detector.labels) if detector else ("none", [])
        write_stamped(partial / MANIFEST, VERSION, {"name": name, "labels": labels})

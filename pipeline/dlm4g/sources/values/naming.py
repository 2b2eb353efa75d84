"""The text of a label. One that is no `Cell` may be spelled as corpora spell: `Alan_Bean`, or `"52.0"(minutes)`."""

import re
from collections import Counter
from collections.abc import Iterable

from dlm4g.graph import Cell
from dlm4g.sources.labels import names, values
from dlm4g.sources.values import markup

_QUOTED = re.compile(r'"[^"]+"')


def text_of(label: str) -> str:
    """Return a label without markup and, unless it is a cell, without a literal's quotes and its unit's brackets.

    Markup that shows no text, such as `<p></p>`, gives the empty string.
    """
    if not isinstance(label, Cell):
        if label.endswith((")", ')"')) and (value := values.parse(label)) and value.kind == "quantity":
            return value.written
        if label.startswith('"') and _QUOTED.fullmatch(label):
            label = label[1:-1]
    return markup.shown(label)


def is_underscored(label: str) -> bool:
    """Say whether a label is spelled as a name whose underscores stand for spaces."""
    return "_" in label and not isinstance(label, Cell) and names.is_identifier(label) and not names.is_code(label)


def spelling(label: str) -> str:
    """Say how a label that is no cell parts its words: with "underscores", with "spaces", or not at all."""
    if is_underscored(label):
        return "underscores"
    return "spaces" if " " in label and label[0].isupper() else ""


def spaced_names(labels: Iterable[str]) -> dict[str, str]:
    """Write each underscored label with spaces. `Castle_(novel)` is Castle, unless another label would be too."""
    short = {label: names.short_name(label) if is_underscored(label) else label for label in labels}
    uses = Counter(short.values())
    return {
        label: name if uses[name] == 1 else names.full_name(label) for label, name in short.items() if name != label
    }

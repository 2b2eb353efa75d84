"""What an edit to a graph changed in its text."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from dlm4g.graph import Output


@dataclass(frozen=True)
class Revision:
    """The texts of a graph before and after an edit."""

    before: Output
    after: Output

    @property
    def changes(self) -> list[tuple[str, str]]:
        """The words that went and the words that came, place by place. Either may be empty."""
        return [(old, new) for old, new in self._stretches() if old != new]

    @property
    def diff(self) -> str:
        """One text, with [-what went-] and {+what came+}."""
        return " ".join(old if old == new else _marked(old, new) for old, new in self._stretches())

    def _stretches(self) -> Iterator[tuple[str, str]]:
        old, new = self.before.text.split(), self.after.text.split()
        for _, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            yield " ".join(old[a:b]), " ".join(new[c:d])

    def to_json(self) -> dict[str, Any]:
        changes = [{"before": old, "after": new} for old, new in self.changes]
        return {"id": self.after.id, "before": self.before.to_json(), "after": self.after.to_json(), "changes": changes}


def _marked(old: str, new: str) -> str:
    return (f"[-{old}-]" if old else "") + (f"{{+{new}+}}" if new else "")

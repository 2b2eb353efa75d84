"""Whatever a reader of linked data leaves out or doubts is counted, and reported in one line for each reason."""

from collections import Counter
from collections.abc import Callable, Iterable

from dlm4g.runtime.console import note
from dlm4g.sources.rdf.terms import Statement, local

SHOWN = 4  # examples in a line


class Tally:
    def __init__(self, name: str) -> None:
        self.name = name
        self._passed: dict[str, Counter[str]] = {}
        self._warned: dict[str, Counter[str]] = {}

    def passed(self, what: str, example: str) -> None:
        """Count one thing that is not said. `what` is a plural, such as "empty values"."""
        self._passed.setdefault(what, Counter())[example] += 1

    def warn(self, warning: str, example: str) -> None:
        self._warned.setdefault(warning, Counter())[example] += 1

    def without(
        self, statements: Iterable[Statement], unwanted: Callable[[Statement], object], what: str
    ) -> list[Statement]:
        """Return the statements that are wanted, and count the others by their predicates."""
        kept = []
        for statement in statements:
            if unwanted(statement):
                self.passed(what, local(statement.predicate))
            else:
                kept.append(statement)
        return kept

    def report(self) -> None:
        for what, examples in self._passed.items():
            note(f"{self.name}: passed over {what} ({_listed(examples)})")
        for warning, examples in self._warned.items():
            note(f"warning: {self.name}: {warning} ({_listed(examples)})")


def _listed(examples: Counter[str]) -> str:
    commonest = sorted(examples, key=lambda example: (-examples[example], example))[:SHOWN]
    shown = ", ".join("".join(filter(str.isprintable, example[:60])) for example in commonest)
    return f"{examples.total():,}: {shown}{', ...' * (len(examples) > SHOWN)}"

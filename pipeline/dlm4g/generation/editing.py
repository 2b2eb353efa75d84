"""After an edit to a graph, keeping as much of its plan and its words as still holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from dlm4g.generation.draft import Draft, Part, Plan
from dlm4g.graph import Output, Triple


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
        return " ".join(
            old if old == new else f"[-{old}-]" * bool(old) + f"{{+{new}+}}" * bool(new)
            for old, new in self._stretches()
        )

    def _stretches(self) -> Iterator[tuple[str, str]]:
        old, new = self.before.text.split(), self.after.text.split()
        for _, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            yield " ".join(old[a:b]), " ".join(new[c:d])

    def to_json(self) -> dict[str, Any]:
        changes = [{"before": old, "after": new} for old, new in self.changes]
        return {"id": self.after.id, "before": self.before.to_json(), "after": self.after.to_json(), "changes": changes}


def revised(parts: Sequence[Part], after: Draft) -> Plan:
    """A changed triple takes the place of the old one. New facts go last, where they disturb no pronoun."""
    old = [triple for part in parts for triple in part.group.graph.triples]
    successors = {triple: triple for triple in set(old).intersection(after.triples)}
    came = [triple for triple in after.triples if triple not in successors]
    for same in (("head", "relation"), ("relation", "tail"), ("head", "tail"), ("relation",)):
        for triple in old:
            if triple not in successors and (like := next((t for t in came if _alike(t, triple, same)), None)):
                successors[triple] = like
                came.remove(like)
    plan: Plan = []
    for part in parts:
        own = [
            s._replace(triples=tuple(successors[t] for t in s.triples if t in successors)) for s in part.group.sentences
        ]
        if remaining := [sentence for sentence in own if sentence.triples]:
            plan += after.fitted(remaining)
    return plan + (after.plan(came) if came else [])


def _alike(a: Triple, b: Triple, fields: Sequence[str]) -> bool:
    return all(getattr(a, field) == getattr(b, field) for field in fields)


def reused(part: Part, before: Sequence[Part]) -> tuple[int, ...]:
    """The tokens that said the same facts before, unless they lean on a sentence that has gone."""
    for old in before:
        if old.group.sentences == part.group.sentences:
            return () if part._replace(tokens=old.tokens).unsaid else old.tokens
    return ()

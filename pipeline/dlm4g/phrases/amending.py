"""A chat model's phrases file gets what the user has already decided: how the input is read, and what is left out."""

from collections.abc import Collection, Iterable
from io import StringIO
from typing import Any

from ruamel.yaml import YAML

from dlm4g.phrases.file import RELATIONS, SKIP, SUBJECT, VALUES, Phrases
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.values import column_key


def with_settings(answer: Phrases, own: Phrases, columns: Collection[str]) -> Phrases:
    """Give an answer those keys of the user's `subject`, and `values` for these `columns`, that it does not set.

    The answer must have no fault. Its entries keep their line numbers.
    """
    content, wanted = _yaml().load(answer.source), set(map(column_key, columns))
    for key, value in (own.sections.get(SUBJECT) or {}).items():
        _section(content, SUBJECT).setdefault(key, value)
    for name, entry in (own.sections.get(VALUES) or {}).items():
        if column_key(str(name)) in wanted:
            values = _section(content, VALUES)
            spelled = next((other for other in values if column_key(str(other)) == column_key(str(name))), name)
            for key, value in entry.items():
                values.setdefault(spelled, {}).setdefault(key, value)
    return Phrases(content, answer.name, _dumped(content))


def with_skips(source: str, names: Iterable[str]) -> str:
    """Return the text of a phrases file of version 2 in which these relations are skipped."""
    content = _yaml().load(source)
    for name in names:
        relations = _section(content, RELATIONS)
        spelled = next((other for other in relations if relation_key(str(other)) == relation_key(name)), name)
        relations[spelled] = SKIP
    return _dumped(content)


def _section(content: Any, name: str) -> Any:
    content[name] = content.get(name) or {}
    return content[name]


def _dumped(content: Any) -> str:
    written = StringIO()
    _yaml().dump(content, written)
    return written.getvalue().strip("\n") + "\n"


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml

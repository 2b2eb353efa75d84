"""The `subject` section says what each row is about."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.phrases import styles
from dlm4g.phrases.faults import Fault, collected, line_of
from dlm4g.phrases.keys import relation_key

SWITCHES = ("person", "plural", "surname")
LISTS = ("people", "things")


class Subject(NamedTuple):
    column: str = ""  # that names each row
    noun: str = ""
    person: bool | None = None
    plural: bool = False
    surname: bool = False  # the last word of a name is a surname, which may stand for it
    article: str = ""
    case: str = ""
    people: frozenset[str] = frozenset()  # the keys of the relations whose subjects are all people
    things: frozenset[str] = frozenset()  # and of those whose subjects never are


def parsed_subject(given: Mapping[Any, Any] | None, faults: list[Fault]) -> Subject:
    """Read the section, and add what is wrong with it to `faults`."""
    fields: dict[str, Any] = {}
    for key, value in (given or {}).items():
        with collected(faults, line_of(given or {}, key), "subject"):
            if key not in Subject._fields:
                raise Dlm4gError(f"unknown key {str(key)[:80]}; the subject's keys are {', '.join(Subject._fields)}")
            if key in SWITCHES and not isinstance(value, bool):
                raise Dlm4gError(f"{key} must be true or false; found {str(value)[:80]}")
            if key in LISTS:
                if not isinstance(value, list):
                    raise Dlm4gError(f"{key} must be a list of relations, such as [birth place, employer]")
                fields[key] = frozenset(relation_key(str(label)) for label in value)
            else:
                fields[key] = value if key in SWITCHES else styles.checked(key, value)
    return Subject(**fields)

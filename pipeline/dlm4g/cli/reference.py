"""The command reference is made from the commands: `python -m dlm4g.cli.reference > docs/commands.md`."""

from collections.abc import Iterator
from enum import Enum
from inspect import cleandoc
from pathlib import Path
from typing import Any

import typer

from dlm4g.cli import app

OPENING = """\
# Commands

This page is made from the code, by `python -m dlm4g.cli.reference > docs/commands.md`.
`dlm4g --version` prints the installed version. [Formats](formats.md) has the commands' output and exit status.
"""


def page() -> str:
    """Return the reference in Markdown."""
    group: Any = typer.main.get_command(app)
    return "\n".join([OPENING, *(line for name, command in group.commands.items() for line in _section(name, command))])


def _section(name: str, command: Any) -> Iterator[str]:
    yield f"## `dlm4g {name}`\n\n{cleandoc(command.help)}\n"
    yield "| Argument or option | Meaning |\n|---|---|"
    yield from (f"| `{_typed(parameter)}` | {_meaning(parameter)} |" for parameter in command.params)
    yield ""


def _typed(parameter: Any) -> str:
    """Show how a parameter is given. Typer's own words for that change with its version."""
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        return value if parameter.required or value.startswith("[") else f"[{value}]"
    return " / ".join(parameter.opts + parameter.secondary_opts) + ("" if parameter.is_flag else f" {value}")


def _meaning(parameter: Any) -> str:
    default, choices = parameter.default, ""
    if isinstance(default, Enum):
        choices = f"One of {', '.join(choice.value for choice in type(default))}."
    is_shown = isinstance(default, str | int | float | Path) and not isinstance(default, bool)
    said = [parameter.help or "", choices, f"[default: {default}]" if is_shown else ""]
    return " ".join(" ".join(said).replace("|", r"\|").split())


if __name__ == "__main__":
    print(page(), end="")

"""Every reader cuts a file into unparsed graphs, and returns them in the form that is defined here."""

from collections.abc import Iterator
from typing import Any

# Each item is a place in the file, such as "line 3", with the unparsed graph that starts there or with its error.
Found = Iterator[tuple[str, Any]]

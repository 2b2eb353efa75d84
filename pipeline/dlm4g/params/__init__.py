"""The parameters of a run: their typed sections, their conflicts, and reading them from a file."""

from dlm4g.params.conflicts import conflicts as conflicts
from dlm4g.params.loading import flatten as flatten
from dlm4g.params.loading import load as load
from dlm4g.params.loading import parse as parse
from dlm4g.params.loading import parse_yaml as parse_yaml
from dlm4g.params.loading import read_yaml as read_yaml
from dlm4g.params.loading import unknown as unknown
from dlm4g.params.sections import *  # noqa: F403

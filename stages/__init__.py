"""One thin command for each stage of dvc.yaml: read params.yaml, call the library, write the outputs."""

import sys
from pathlib import Path

# A queued experiment runs in a copy of the workspace. It must run that copy's library, not the installed one.
sys.path.insert(0, str(Path(__file__).parents[1] / "pipeline"))

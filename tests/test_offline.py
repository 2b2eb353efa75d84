"""Writing a text leaves no trace: nothing in the home folder, and no connection."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT

WATCHED = """
import sys
sys.addaudithook(lambda event, _: event.startswith(("socket.connect", "socket.getaddr")) and print("NETWORK", event))
from dlm4g.cli import main
main()
"""


def run(code, home, *arguments):
    """Run Python as a new user would, with none of the variables that turn telemetry off."""
    kept = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name and "XDG_" not in name}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=kept | {"HOME": str(home)}, capture_output=True, text=True, check=True).stdout


def test_generate_leaves_a_fresh_home_folder_empty_and_tries_no_connection(tmp_path):
    written = run(WATCHED, tmp_path, "generate", ROOT / "data/products.csv", "--model", "shipped")
    assert "Trailblazer Backpack" in written
    assert "NETWORK" not in written
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_hubs_client_sends_no_telemetry(tmp_path):
    code = "import dlm4g; from huggingface_hub import constants; print(constants.HF_HUB_DISABLE_TELEMETRY)"
    assert run(code, tmp_path).strip() == "True"

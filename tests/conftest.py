import os

os.environ["OMP_NUM_THREADS"] = "1"  # the tests run side by side, and their models are too small to gain from more

import shutil
from typing import NamedTuple

import pytest
from helpers import ROOT
from hypothesis import settings
from workspaces import ENVIRONMENT, PATH, warm_python

from dlm4g.align.link import link
from dlm4g.cli import app
from dlm4g.graph import Pair
from dlm4g.runtime.console import guarded
from dlm4g.sources.corpora import starter

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SLOWEST = ["test_processes", "test_pipeline", "test_docs", "test_captions", "test_start", "test_detector"]
SLOWEST += ["test_semantic", "test_truth", "test_baselines", "test_training", "test_shards"]


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that the workers end together."""
    items.sort(key=lambda item: SLOWEST.index(item.path.stem) if item.path.stem in SLOWEST else len(SLOWEST))


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run the `dlm4g` command in an empty folder. An error that would print a traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            guarded(lambda: app([str(argument) for argument in arguments]))
        return Result(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def warm_programs():
    with warm_python() as folder:
        yield folder


@pytest.fixture(scope="module")
def warm(warm_programs):
    """From here to the end of the file, DVC and its stages start without importing PyTorch and its like anew."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(ENVIRONMENT, "PATH", f"{warm_programs}{os.pathsep}{PATH}")
        yield


@pytest.fixture
def cold(monkeypatch):
    """In a file that is `warm`, this test's programs still start, end and are killed as a user's are."""
    monkeypatch.setitem(ENVIRONMENT, "PATH", PATH)


@pytest.fixture(scope="session")
def corpus():
    return starter.draw(ROOT / "data/phrasebook.yaml", 200, seed=0)


@pytest.fixture(scope="session")
def pairs(corpus):
    return [Pair(e.graph, text, link(e.graph, text).links) for e in corpus if e.split == "train" for text in e.texts]

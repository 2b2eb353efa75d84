"""The light distribution works with only its own dependencies, and says what to install for the rest."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import import_module
from importlib.metadata import packages_distributions, requires

import pytest
from helpers import BUNDLE, ROOT, saved
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from dlm4g import Dlm4gError
from dlm4g.runtime.optional import explained

SLIM, COMPLETE = (tomllib.loads((f / "pyproject.toml").read_text())["project"] for f in (ROOT / "slim", ROOT))
INPUTS = ROOT / "tests/inputs"


def needed(requirements):
    """Return the distributions that pip would install for these requirements."""
    wanted = [r for r in map(Requirement, requirements) if not r.marker or r.marker.evaluate({"extra": ""})]
    return {canonicalize_name(r.name) for r in wanted}.union(*(needed(requires(r.name) or ()) for r in wanted))


@pytest.fixture(scope="module")
def slim(tmp_path_factory):
    """Run `dlm4g` from the built wheel, in a Python that can import nothing but the wheel's dependencies."""
    folder = tmp_path_factory.mktemp("slim")
    source = tmp_path_factory.mktemp("source")  # building leaves files behind
    for name in ("slim", "pipeline"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("build", "*.egg-info"))
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(folder)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source / "slim", capture_output=True, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    allowed = needed(SLIM["dependencies"]) | {"dlm4g"}
    absent = [m for m, owners in packages_distributions().items() if allowed.isdisjoint(map(canonicalize_name, owners))]
    absent = sorted(set(absent) - sys.stdlib_module_names)
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); from dlm4g.cli import main; main()"

    def run(*arguments):
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    run.folder = folder
    return run


def test_its_version_and_bounds_are_the_complete_distributions():
    assert SLIM["version"] == COMPLETE["version"]
    slim, complete = (set(p["dependencies"]).union(*p["optional-dependencies"].values()) for p in (SLIM, COMPLETE))
    assert slim <= complete


@pytest.mark.slow
def test_it_reads_tables_rdf_and_property_graphs_and_writes_what_the_complete_one_does(slim, cli, tmp_path):
    names = ("exports/foaf.ttl", "exports/ports.graphml", "misread/x_pct.xlsx")
    for file in (ROOT / "data/products.csv", *(INPUTS / name for name in names)):
        saved(tmp_path / "mixed" / file.name, file.read_bytes())
    done = slim("generate", tmp_path / "mixed", "--device=auto")
    assert (done.returncode, done.stdout) == (0, cli("generate", tmp_path / "mixed").out), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["generate", INPUTS / "misread/f32.parquet"], "`pip install pyarrow` is enough"),
        (["generate", INPUTS / "clean.csv", "--model", BUNDLE], "needs torch"),
        (["init", "mine"], "holds no pipeline"),
    ],
)
def test_what_needs_more_says_what_to_install(slim, arguments, advice):
    done = slim(*arguments)
    assert (done.returncode, advice in done.stderr, "the complete dlm4g" in done.stderr) == (2, True, True), done.stderr


def test_only_a_heavy_package_gets_the_advice_to_install():
    with pytest.raises(Dlm4gError, match="needs torch"), explained():
        raise ModuleNotFoundError(name="torch")
    with pytest.raises(ModuleNotFoundError), explained():
        import_module("a_plugin_of_the_user")

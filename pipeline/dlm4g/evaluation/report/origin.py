"""A report says where its figures come from: the data, the preset, the seeds and the commit."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from dlm4g import params
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.report.figures import counted
from dlm4g.params import presets

NAMED_CHANGES = 5  # changed files that are named; the rest are counted


def is_synthetic(cases: Cases) -> bool:
    return any(graph.id.startswith("synthetic-") for graph in cases.graphs)


def corpus(p: params.Params) -> str:
    """Name the corpus that was scored, and any other that was trained on. A file overrides `data.name`."""
    trained = p.data.name if p.data.path == params.Data().path else p.data.path
    return f"{p.cases.data}, after training on {trained}" if p.cases.data else trained


def data(p: params.Params, cases: Cases) -> str:
    count, unseen = len(cases.examples), sum(not example.seen for example in cases.examples)
    share = "a seeded sample of the" if count == p.cases.graphs else "the whole"
    limit = f", without graphs of over {p.data.max_triples} triples" if p.data.max_triples and not p.cases.data else ""
    sizes = f"{counted(count, 'graph')}, {unseen:,} of them unseen, and {counted(len(cases.edits), 'edit')}"
    return f"{corpus(p)}{limit}; {share} {p.cases.split} split: {sizes}"


def preset(p: params.Params) -> str:
    name, differences = presets.nearest(p)
    changes = (f"{key}={_value(ours)} (not {_value(theirs)})" for key, (ours, theirs) in differences.items())
    return f"nearest to {name}, with {', '.join(changes)}" if differences else f"{name}, unchanged"


def _value(value: object) -> str:
    return "unset" if value is None else json.dumps(value, ensure_ascii=False)


def seeds(p: params.Params) -> str:
    """Give the seeds of training and sampling, and any other that is not 0."""
    every = {key: value for key, value in params.flatten(p.model_dump()).items() if key.endswith(".seed")}
    named = [f"{key}={value}" for key, value in every.items() if value or key in ("train.seed", "sample.seed")]
    return ", ".join(named) + ("; the other seeds are 0" if len(named) < len(every) else "")


def commit(folder: Path, code: Sequence[str]) -> str:
    """Name the commit that is checked out in a folder, and the files under the paths `code` that differ from it."""

    def git(*arguments: str) -> list[str]:
        command = ["git", "--no-optional-locks", "-c", "core.quotePath=false", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=True)
        return done.stdout.splitlines()

    try:
        [head] = git("rev-parse", "--short=12", "HEAD")
        committed = git("ls-tree", "HEAD", "--", *code)  # none, if the folder only lies in another project's repository
        changed = [line[3:] for line in git("status", "--porcelain", "--untracked-files=all", "--", *code)]
    except FileNotFoundError:
        return "unknown: git is not installed"
    except subprocess.CalledProcessError:
        committed = []
    if not committed:
        return "unknown: git finds no commit of this code"
    more = f" and {len(changed) - NAMED_CHANGES} more" if len(changed) > NAMED_CHANGES else ""
    return f"{head}, with uncommitted changes to {', '.join(changed[:NAMED_CHANGES])}{more}" if changed else head

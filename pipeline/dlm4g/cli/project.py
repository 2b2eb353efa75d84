"""The `init`, `use` and `ablate` commands make a DVC workspace, set its parameters and run its experiments."""

from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dlm4g.cli.output import emit
from dlm4g.errors import Dlm4gError
from dlm4g.project import workspace
from dlm4g.runtime.console import note


def init(folder: Annotated[Path, Argument(metavar="DIR", help="The folder, which is made if need be.")]) -> None:
    """Make a DVC workspace, for training on your own pairs."""
    workspace.create(folder)
    note(f"Made {folder}. There, `dvc repro` builds a demonstration. To train on your own pairs, first run")
    note("  dlm4g use fine-tune --set data.path=FILE")


def use(
    preset: Annotated[str | None, Argument(help="Without one, the present values stay.")] = None,
    settings: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="May be repeated.")] = None,
    params: Annotated[Path, Option(help="The file to rewrite.")] = Path("params.yaml"),
) -> None:
    """Rewrite params.yaml with a preset, keeping its comments."""
    from dlm4g.params import presets

    if not preset and not settings:
        raise Dlm4gError(f"name a preset ({', '.join(presets.names())}), or give --set KEY=VALUE")
    chosen = presets.use(params, preset, settings or [])
    note(f"Wrote {params}. `dvc repro` builds what has changed.")
    if "mauve" in chosen.semantic.metrics and not find_spec("mauve"):
        note("warning: scoring will stop without the GPL-licensed mauve-text; `pip install '.[mauve]'` installs it,")
        note("  and `dlm4g use --set 'semantic.metrics=[meteor,bertscore]'` does without it")


def ablate(
    studies: Annotated[
        list[str] | None,
        Argument(
            help="Any of steps, schedules, mappings, blend and aliases; for the paper's method also systems and"
            " systems-steps. [default: all]"
        ),
    ] = None,
    seeds: Annotated[int, Option(min=1, help="Training seeds for the schedules and systems; others have one.")] = 3,
    jobs: Annotated[int, Option(min=1, help="Experiments at a time; steps, which is timed, has one.")] = 1,
) -> None:
    """Run the paper's ablations on params.yaml as DVC experiments, and print their tables."""
    from dlm4g.project import ablations
    from dlm4g.project.experiments import Experiments
    from dlm4g.project.tables import formats, paper

    experiments = Experiments()
    available = ablations.studies(experiments.base, seeds)
    if unknown := set(studies or ()).difference(available):
        raise Dlm4gError(f"unknown study {min(unknown)}; choose from {', '.join(available)}")
    chosen = {name: study for name, study in available.items() if name in (studies or available)}
    runs = {name: study.runs for name, study in chosen.items()}
    experiments.check(chain(*runs.values()))
    experiments.run(runs.pop("steps", []))
    experiments.run(chain(*runs.values()), jobs)
    emit(formats.markdown([paper.ablated(name, study, experiments) for name, study in chosen.items()]))

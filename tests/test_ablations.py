from types import SimpleNamespace

import pytest

from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.shape import Shape
from dlm4g.params import presets
from dlm4g.project import ablations
from dlm4g.project.tables import formats, paper
from dlm4g.project.tables.settings import settings_of


def base(preset):
    return presets.resolve(presets.read(preset))


@pytest.mark.parametrize("preset", ["webnlg-ablation", "paper-63m"])
def test_every_run_of_every_study_is_possible_and_differs_from_the_others(preset):
    for study in ablations.studies(base(preset), seeds=3).values():
        runs = [[f"{key}={value}" for key, value in run.items()] for run in study.runs]
        assert len({repr(presets.resolve(presets.read(preset), settings)) for settings in runs}) == len(runs) > 1


def test_the_systems_are_the_presets_and_have_equal_parameters():
    study, sizes = ablations.studies(base("paper-small"), seeds=1)["systems"], []
    for run, name in zip(study.runs, ["paper-small", "seqdiffuseq", "diffuseq", "flowseq"], strict=True):
        p = presets.resolve(presets.read("paper-small"), [f"{key}={value}" for key, value in run.items()])
        assert p == base(name)
        assert study.label(settings_of(p)).lower() == name.replace("paper-small", "dlm4g")
        sizes.append(sum(weight.numel() for weight in Denoiser(p, Shape(3780, 65)).parameters()))
    assert max(sizes) / min(sizes) < 1.02


def test_every_study_of_the_papers_method_makes_a_table_with_a_row_for_each_variant():
    def changed(run):
        return presets.resolve(presets.read("paper-ablation"), [f"{key}={value}" for key, value in run.items()])

    def metrics(run):
        return {"bleu_lc": 10 + run.get("train.seed", 0) + 5 * (run.get("diffusion.loss") == "flow")}

    experiments = SimpleNamespace(base=changed({}), changed=changed, metrics=metrics)
    studies = ablations.studies(experiments.base, seeds=2)
    lines = formats.markdown([paper.ablated(name, study, experiments) for name, study in studies.items()])
    shown = " ".join(" ".join(lines).split())
    assert "| FlowSeq | 2 | 15.50 ± 6.35 |" in shown
    assert "| FlowSeq less DLM4G | 2 | +5.00 ± 0.00 |" in shown
    assert "| DiffuSeq, 40 |" in shown

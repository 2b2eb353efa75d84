"""The training loss against closed forms. Each network's heads ignore their input, so its outputs are known."""

from dataclasses import replace
from math import exp, log, sqrt

import numpy as np
import pytest
import torch
from helpers import tiny

from dlm4g.diffusion import reestimate
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.noising import draw_times
from dlm4g.diffusion.schedule import Schedule
from dlm4g.diffusion.shape import Shape
from dlm4g.training.dataset import Batch
from dlm4g.training.objective import Noise, loss, teacher_loss
from dlm4g.training.teacher import Teacher

TOKEN_PROBABILITIES = [0.1, 0.2, 0.3, 0.4]
LENGTH_PROBABILITIES = [0.05, 0.05, 0.3, 0.5, 0.1]
EMBEDDINGS = [[0.0, 0.0], [1.0, 0.0], [0.0, 2.0], [1.0, 1.0]]
PREDICTED_LATENT = [1.0, -1.0]
FLOW = ("sample.sampler=euler", "schedule.kind=sqrt")

# Five tokens and one place of padding. The first text's second token is clean, at t = 0.
BATCH = Batch(
    source=torch.tensor([[[1, 1], [2, 3]], [[1, 2], [0, 0]]]),
    target=torch.tensor([[1, 2, 3], [3, 1, 0]]),
    aligned=torch.tensor([[True, False, False], [False, True, False]]),
    mask=torch.tensor([[True, True, True], [True, True, False]]),
)
NOISE = Noise(torch.tensor([[1, 0, 2], [1, 2, 1]]), torch.tensor([1.0, -2.0]).expand(2, 3, 2), twice=False)
SCHEDULE = Schedule("aligned", base=torch.tensor([1, 0.64, 0.04]), learned=torch.tensor([[1, 0.81, 0.36]] * 3))

# A clean token weighs 0.05, and the length term 0.1.
CROSS_ENTROPY = -(log(0.2) + 0.05 * log(0.3) + log(0.4) + log(0.4) + log(0.2)) / 5
LENGTH_TERM = -0.1 * (log(0.5) + log(0.3)) / 2
# From (1, -1) to tokens 1, 2 and 3, the mean squared errors are 0.5, 5 and 2.
SQUARED_ERROR = (0.5 + 0.05 * 5 + 2 + 2 + 0.5) / 5
# -log p(S | g(S)) = log sum_v exp(-|g(S) - g(v)|^2 / 2), from these squared distances. It ignores t.
SQUARED_DISTANCES = {1: (1, 0, 5, 1), 2: (4, 5, 0, 2), 3: (2, 1, 2, 0)}
ROUNDING = sum(log(sum(exp(-d / 2) for d in SQUARED_DISTANCES[token])) for token in (1, 2, 3, 3, 1)) / 5
# The teacher also predicts the end of each text, which is token 0.
NEXT_TOKEN = -(log(0.2) + log(0.3) + log(0.4) + log(0.1) + log(0.4) + log(0.2) + log(0.1)) / 7


def make_constant(layer, output):
    layer.weight.data.zero_()
    layer.bias.data.copy_(output)


def denoiser(objective, *settings):
    p = tiny(
        *(f"diffusion.loss={objective}", "encode.max_target=4", "model.latent=2", "model.normalize_latents=false"),
        *("encode.length=predicted", "model.self_conditioning=false", *settings),
    )
    model = Denoiser(p, Shape(tokens=4, features=4))
    model.tokens.weight.data.copy_(torch.tensor(EMBEDDINGS))
    logits = torch.tensor(TOKEN_PROBABILITIES).log()
    make_constant(model.head, logits if objective == "cross_entropy" else torch.tensor(PREDICTED_LATENT))
    if model.length:
        make_constant(model.length, torch.tensor(LENGTH_PROBABILITIES).log())
    return model


def teacher():
    model = Teacher(tiny().model, longest=3, tokens=4, features=4)
    make_constant(model.head, torch.tensor(TOKEN_PROBABILITIES).log())
    return model


def inputs_of(layer):
    """Return a list that gains the layer's input at each call."""
    seen = []
    layer.register_forward_pre_hook(lambda _, arguments: seen.append(arguments[0]))
    return seen


@pytest.mark.parametrize("parts", [[slice(2)], [slice(1), slice(1, 2)]], ids=["whole", "row by row"])
@pytest.mark.parametrize(
    ("objective", "expected"),
    [("cross_entropy", CROSS_ENTROPY + LENGTH_TERM), ("squared_error", SQUARED_ERROR + ROUNDING + LENGTH_TERM)],
)
def test_the_loss_equals_its_closed_form_however_the_batch_is_divided(objective, expected, parts):
    model = denoiser(objective)
    found = sum(loss(model, SCHEDULE, BATCH.rows(part), NOISE.rows(part), BATCH.mask) for part in parts)
    assert found.item() == pytest.approx(expected, abs=1e-5)


def test_with_padded_targets_the_padding_is_predicted_and_the_length_is_not():
    batch = BATCH._replace(mask=torch.ones(2, 3, dtype=torch.bool))
    found = loss(denoiser("cross_entropy", "encode.length=padded"), SCHEDULE, batch, NOISE, batch.mask)
    assert found.item() == pytest.approx((5 * CROSS_ENTROPY - log(0.1)) / 6, abs=1e-5)


def test_the_gradient_of_the_logits_is_the_probabilities_less_the_targets():
    model = denoiser("cross_entropy")
    loss(model, SCHEDULE, BATCH, NOISE, BATCH.mask).backward()
    counts = torch.tensor([0, 2, 0.05, 2])  # of each token, by weight; padding has none
    torch.testing.assert_close(model.head.bias.grad, (counts.sum() * torch.tensor(TOKEN_PROBABILITIES) - counts) / 5)


def test_aligned_tokens_are_noised_by_the_learned_schedule_and_the_rest_by_the_baseline():
    model = denoiser("cross_entropy")
    latents = inputs_of(model.latent_in)
    loss(model, SCHEDULE, BATCH, NOISE, BATCH.mask)
    levels = [(1, 0.81), (2, 1), (3, 0.04), (3, 0.64), (1, 0.36)]
    expected = [
        [sqrt(level) * clean + sqrt(1 - level) * eps for clean, eps in zip(EMBEDDINGS[token], (1, -2), strict=True)]
        for token, level in levels
    ]
    torch.testing.assert_close(latents[0][BATCH.mask], torch.tensor(expected))


# With the cross-entropy, the estimate is the mean embedding: 0.2 (1, 0) + 0.3 (0, 2) + 0.4 (1, 1).
@pytest.mark.parametrize(
    ("objective", "estimate"), [("cross_entropy", [0.6, 1.0]), ("squared_error", PREDICTED_LATENT)]
)
def test_self_conditioning_feeds_the_first_estimate_to_a_second_pass(objective, estimate):
    model = denoiser(objective, "model.self_conditioning=true")
    latents = inputs_of(model.latent_in)
    loss(model, SCHEDULE, BATCH, NOISE._replace(twice=True), BATCH.mask)
    first, second = latents
    assert not first.requires_grad
    torch.testing.assert_close(second[..., :2], first[..., :2])
    torch.testing.assert_close(first[..., 2:], torch.zeros(2, 3, 2))
    torch.testing.assert_close(second[..., 2:], torch.tensor(estimate).expand(2, 3, 2))


@pytest.mark.parametrize("parts", [[slice(2)], [slice(1), slice(1, 2)]], ids=["whole", "row by row"])
def test_the_teachers_loss_equals_its_closed_form_however_the_batch_is_divided(parts):
    model = teacher()
    found = sum(teacher_loss(model, SCHEDULE, BATCH.rows(part), NOISE.rows(part), BATCH.mask) for part in parts)
    assert found.item() == pytest.approx(NEXT_TOKEN, abs=1e-5)


def test_the_teacher_reads_each_text_one_token_behind_its_target():
    model = teacher()
    tokens = inputs_of(model.tokens)
    teacher_loss(model, SCHEDULE, BATCH, NOISE, BATCH.mask)
    assert tokens[-1].tolist() == [[0, 1, 2, 3], [0, 3, 1, 0]]


def test_the_flow_loss_is_the_velocitys_error_and_the_cross_entropy_of_one_step():
    model = denoiser("flow", "diffusion.timesteps=2", "schedule.grid=2", "sample.steps=2", *FLOW)
    latents, total = inputs_of(model.latent_in), 0.0
    found = loss(model, SCHEDULE, BATCH, NOISE, BATCH.mask)
    table, eps, velocity = torch.tensor(EMBEDDINGS), torch.tensor([1.0, -2.0]), torch.tensor(PREDICTED_LATENT)
    for token, t, seen in zip(BATCH.target[BATCH.mask], NOISE.t[BATCH.mask], latents[0][BATCH.mask], strict=True):
        z = (1 - t / 2) * table[token] + t / 2 * eps
        torch.testing.assert_close(seen, z)
        reached = (-(z + t / 2 * velocity - table).square().sum(-1) / 2).log_softmax(-1)
        total += (1 if t else 0.05) * ((velocity - (table[token] - eps)).square().mean() - reached[token])
    assert found.item() == pytest.approx(total.item() / 5 + LENGTH_TERM, abs=1e-5)


def test_times_drawn_by_their_loss_keep_the_mean_of_uniform_times():
    chances = reestimate.chances(np.array([[1.0, 3.0], [1.0, 3.0]]), np.array([1, 2]), 2)
    assert chances.tolist() == pytest.approx([0, 0.25, 0.75], abs=1e-3)
    torch.manual_seed(0)
    drawn = draw_times("shared", torch.zeros(20_000, 3), 2, chances)
    assert drawn.float().mean().item() == pytest.approx(1.75, abs=0.01)
    model, weighted = denoiser("squared_error", "encode.length=padded"), replace(SCHEDULE, chances=chances)

    def at(t, schedule):
        return loss(model, schedule, BATCH, NOISE._replace(t=torch.full((2, 3), t)), BATCH.mask).item()

    assert at(1, weighted) == pytest.approx(2 * at(1, SCHEDULE), rel=1e-2)
    assert sum(chances[t] * at(t, weighted) for t in (1, 2)) == pytest.approx((at(1, SCHEDULE) + at(2, SCHEDULE)) / 2)


def test_the_joint_layout_reads_the_source_and_ignores_its_padding():
    model = Denoiser(tiny("model.layout=joint", "encode.length=padded"), Shape(tokens=4, features=4)).eval()
    z, t = torch.randn(1, 3, model.settings.latent), torch.ones(1, 3, dtype=torch.long)
    alone, padded, other = (
        model.decode(model.encode(torch.tensor([source])), z, t, t > 0).states
        for source in ([[1, 1], [2, 3]], [[1, 1], [2, 3], [0, 0]], [[1, 1], [3, 3]])
    )
    torch.testing.assert_close(alone, padded)
    assert not torch.allclose(alone, other)
    assert not [name for name in model.state_dict() if name.startswith("encoder") or "cross" in name]
